"""An agent's code that blocks, hangs or will not be cancelled."""

import asyncio
import threading
import time
from contextlib import suppress

import anyio
import pytest
from livekit.agents import Agent, RunContext, function_tool

from onevoice.local.realtime import Call, Say
from onevoice.router.rules import Rules, ToolRule
from onevoice.session.agent_code import AgentCode, call_function, within
from tests.harness import call
from tests.journal.jobs import eventually


async def test_blocked_functions_come_back_in_any_order_each_as_its_own_task_and_never_two_at_once():
    gates, inside = [[threading.Event() for _ in range(2)] for _ in range(3)], []

    async def alone():
        """A coroutine is entered only by the thread that has the loop."""
        inside.append(1)
        assert sum(range(100)) and len(inside) == 1
        inside.pop()

    async def recovers():
        with anyio.move_on_after(0):  # its caller is then resumed by `throw`
            await asyncio.sleep(60)

    async def blocks(number):
        task = asyncio.current_task()
        await recovers()
        for gate in gates[number]:
            gate.wait()
            with anyio.fail_after(60):
                assert asyncio.current_task() is task
                await alone()
        await asyncio.sleep(0)
        return number

    async def spawns():
        return await asyncio.gather(*map(blocks, range(3)))

    def blocked():
        return len(AgentCode.here().stand_in.blocked)

    everything, home = asyncio.create_task(call_function(spawns)), threading.current_thread()
    for count, number, gate in ((3, 0, 0), (3, 2, 0), (3, 0, 1), (2, 1, 0), (2, 2, 1), (1, 1, 1)):
        await eventually(lambda count=count: blocked() == count)
        gates[number][gate].set()
        await alone()
    assert await everything == [0, 1, 2]
    await eventually(lambda: threading.current_thread() is home)


async def test_a_limit_holds_for_code_that_blocks_or_refuses_to_end_and_the_end_of_the_call_stops_it():
    ended, stuck = [], threading.Event()

    async def refuses():
        try:
            while True:
                with suppress(asyncio.CancelledError):
                    await asyncio.sleep(60)
        finally:
            ended.append("refuses")

    def polls():
        try:
            while True:
                time.sleep(0.01)
        finally:
            ended.append("polls")

    async def blocks():
        polls()

    async def another_call():
        await asyncio.sleep(0)

    for function in (refuses, polls, blocks, stuck.wait):
        with pytest.raises(TimeoutError):
            await within(0.01, call_function(function))
    await eventually(lambda: len(AgentCode.here().busy_threads) == 3)
    await AgentCode.here().stop_tasks()
    AgentCode.here().stop_threads(0)
    await eventually(lambda: sorted(ended) == ["polls", "polls", "refuses"])
    await asyncio.to_thread(asyncio.run, call_function(another_call))  # with that thread still in C
    stuck.set()


async def test_a_caller_is_answered_while_a_tool_blocks_and_hears_its_late_result():
    release = threading.Event()

    @function_tool
    async def act(context: RunContext):
        """Blocks."""
        release.wait(60)
        context.session.say("Your code is 5.")
        return "Booked."

    async with call(Rules(tools={"act": ToolRule(timeout=0.3)}), tools=[act]) as line:
        assert await line.turn("Go", Call("act"), Say("I can't tell yet.")) == ["I can't tell yet."]
        line.script.add(Say("It went through."))
        release.set()
        await line.until(lambda: len(line.heard) == 2)
        assert line.requests[-1].outputs[-1].endswith('Booked.\nSay: "Your code is 5."')


@pytest.mark.virtual_time
@pytest.mark.providers("pipeline")
async def test_hooks_that_hang_cost_neither_the_turn_nor_the_end_of_the_call():
    class Hangs(Agent):
        async def on_user_turn_completed(self, turn_ctx, new_message):
            await asyncio.Event().wait()

        async def on_exit(self):
            await asyncio.Event().wait()

    async with call(agent=Hangs(instructions="Hi.")) as line:
        await line.speak("Hello there", Say("Good morning."))
        await line.until(lambda: line.heard == ["Good morning."], 30)
        await line.session.aclose()
        assert line.ended
