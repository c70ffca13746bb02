"""What becomes of each LiveKit idiom behind the router."""

import asyncio
import threading
import time
from dataclasses import dataclass
from datetime import date

import aiohttp
import pytest
from livekit.agents import Agent, AgentTask, RunContext, StopResponse, ToolError, function_tool, llm
from livekit.agents.beta.tools import EndCallTool

import onevoice
from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import Call, RealtimeServer, Reply, Say
from onevoice.router.rules import Rules, ToolRule
from tests.harness import call, model_for, obey
from tests.providers import both_families

pytestmark = [pytest.mark.virtual_time, both_families]

ANSWER = "That is a good question, and our opening hours are on the website."


def tool(body, name="act"):
    async def act(context: RunContext):
        return await body(context)

    return function_tool(act, name=name, description="Act.")


def returning(value):
    async def body(_):
        if isinstance(value, Exception):
            raise value
        return value

    return tool(body)


async def test_methods_functions_raw_schemas_and_toolsets_all_take_the_lane():
    schema = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}

    @function_tool(raw_schema={"name": "raw", "description": "Raw.", "parameters": schema})
    async def raw(raw_arguments: dict[str, object], context: RunContext):
        return raw_arguments["n"] + context.userdata["base"]

    class Desk(Agent):
        @function_tool
        async def method(self, day: date):
            """A method."""
            return f"{self.id} {day:%A}"

    agent = Desk(instructions="Hi.", tools=[raw, llm.Toolset(id="set", tools=[returning("in a set")])])
    async with call(agent=agent, userdata={"base": 40}) as line:
        calls = (
            Call("method", {"day": "2027-03-02"}),
            Call("raw", {"n": 2}),
            Call("act"),
            Call("raw", {"n": "x"}),
        )
        await line.turn("Go", Reply(*calls), Say("Done all."))
        refusal, *results = sorted(line.requests[-1].outputs, key=lambda output: "Note" not in output)
        assert results == ["desk Tuesday", "42", "in a set"]
        assert "n: 'x' is not of type 'integer'" in refusal


@dataclass
class Slot:
    day: date
    free: bool = True


@pytest.mark.parametrize(
    ("value", "output"),
    [
        ({"name": "Zoë", "vip": True, "note": None}, '{"name": "Zoë", "vip": true, "note": null}'),
        ([Slot(date(2027, 3, 2))], '[{"day": "2027-03-02", "free": true}]'),
        (None, "Done."),
        (llm.ToolResult({"a": 1}), '{"a": 1}'),
        (ToolError("No such account."), "That failed: No such account."),
    ],
)
async def test_what_a_tool_returns_reaches_the_model_as_json_or_text(value, output):
    async with call(tools=[returning(value)]) as line:
        await line.turn("Go", Call("act"), Say("So."))
        assert line.requests[-1].outputs == [output]


@pytest.mark.parametrize("value", [StopResponse(), llm.ToolResult("Row 81 written", reply_required=False)])
async def test_a_tool_that_wants_no_reply_gets_none_unless_the_turn_would_be_silent(value):
    async with call(Rules(tools={"act": ToolRule(repeatable=True)}), tools=[returning(value)]) as line:
        assert await line.turn("Go", Reply(Say(ANSWER), Call("act"))) == [ANSWER]
        assert await line.turn("Go", Call("act"), Say("Done that.")) == ["Done that."]


async def test_speech_that_tools_ask_for_is_folded_into_the_one_reply():
    async def speaks(context):
        context.session.say("One moment.")
        await context.session.say("Your code is 5.")
        await context.session.generate_reply(instructions="Mention the fee.")
        return "Fee: 3."

    async with call(tools=[tool(speaks)]) as line:
        assert await line.turn("Go", Call("act"), obey("The fee is 3.")) == ["The fee is 3. Your code is 5."]
        assert line.requests[-1].outputs == ['Fee: 3.\nSay: "Your code is 5."\nMention the fee.']
        assert line.requests[-1].instructions == line.requests[0].instructions


async def shut_down(session, _):
    session.shutdown()


async def shut_down_at_once(session, _):
    session.shutdown(drain=False)


async def close(session, _):
    await session.aclose()


async def wait_then_close(session, context):
    await context.wait_for_playout()
    assert session.history.messages()[-1].text_content == "Goodbye now."
    await session.aclose()


@pytest.mark.parametrize("hang_up", [shut_down, shut_down_at_once, close, wait_then_close])
async def test_a_tool_that_says_goodbye_and_hangs_up_is_heard_to_the_end(hang_up):
    async def leaves(context):
        await context.session.generate_reply(instructions="Say goodbye.")
        await hang_up(context.session, context)

    async with call(tools=[tool(leaves)]) as line:
        await line.speak("Bye", Call("act"), Say("Goodbye now.", seconds=0.4))
        await line.until(lambda: line.ended)
        assert line.heard == ["Goodbye now."]
        assert not line.session.history.messages()[-1].interrupted


async def test_waiting_for_playout_waits_out_the_preamble_without_using_up_the_deadline():
    async def waits(context):
        await context.wait_for_playout()
        return f"Heard {len(line.heard)}."

    async with call(Rules(tools={"act": ToolRule(timeout=1.5)}), tools=[tool(waits)]) as line:
        await line.turn("Go", Reply(Say("One moment.", seconds=1.8), Call("act")), Say("There."))
        assert line.requests[-1].outputs == ["Heard 1."]


async def test_livekits_own_end_call_tool_works(monkeypatch):
    monkeypatch.setattr(EndCallTool, "_on_session_close", lambda *_: None)  # it needs a job
    async with call(tools=[EndCallTool()]) as line:
        await line.speak("Bye", Call("end_call"), Say("Goodbye now."))
        await line.until(lambda: line.ended)
        assert line.heard == ["Goodbye now."]


async def test_an_update_answers_the_call_and_the_result_is_spoken_later():
    finish = asyncio.Event()

    async def slow(context):
        await context.update("Searching flights.")
        await finish.wait()
        return "Flight 12."

    async with call(Rules(tools={"act": ToolRule(timeout=1.5)}), tools=[tool(slow)]) as line:
        assert await line.turn("Go", Call("act"), Say("I'm looking that up.")) == ["I'm looking that up."]
        await asyncio.sleep(1.6)
        assert await line.turn("Still there?", Say("Yes, I am.")) == ["Yes, I am."]
        line.script.add(lambda request: Say(request.outputs[-1]))
        finish.set()
        await line.until(lambda: line.heard[-1] == "Flight 12.")


class Billing(Agent):
    async def on_enter(self):
        await self.session.generate_reply(instructions="Introduce billing.")

    @function_tool
    async def back(self):
        """Back to the desk."""
        return Desk(instructions="You are the desk.")


class Desk(Agent):
    async def on_exit(self):
        await self.session.generate_reply(instructions="Thank them for the desk.")

    @function_tool
    async def transfer(self):
        """To billing."""
        return Billing(instructions="You are billing."), "Transferred for a refund."

    @function_tool
    async def switch(self):
        """To billing, the other way."""
        self.session.update_agent(Billing(instructions="You are billing."))

    @function_tool
    async def save_note(self):
        """Save a note."""
        await asyncio.sleep(0.05)
        return "Note 4 saved."


@pytest.mark.parametrize("way", ["transfer", "switch"])
async def test_a_handoff_and_a_tool_in_one_response_give_one_reply_from_the_new_agent(way):
    async with call(agent=Desk(instructions="You are the desk.")) as line:
        heard = await line.turn("A refund, please", Reply(Call(way), Call("save_note")), Say("Billing here."))
        assert heard == ["Billing here."]
        last = line.requests[-1]
        assert last.instructions.startswith("You are billing.")
        assert all(text in last.text for text in ("A refund, please", "Note 4 saved.", "Introduce billing."))
        await line.turn("Back", Call("back"), Say("Desk here."))
        await line.turn("Billing again", Call(way), Say("Billing again."))
        assert [entry["new_agent_id"] for entry in line.of("handoff")] == [
            "desk",
            "billing",
            "desk",
            "billing",
        ]
        assert line.connections == (4 if line.reconnects_to_hand_off else 1)


class AskName(AgentTask[str]):
    async def on_enter(self):
        self.session.generate_reply(instructions="Ask for their name.")

    @function_tool
    async def got_name(self, name: str):
        """The caller gave a name."""
        self.complete(name)


async def test_a_tool_that_awaits_agent_tasks_lends_them_the_lane_with_its_deadline_paused():
    async def enrols(_):
        first = await AskName(instructions="Collect a name.")
        return f"Enrolled {first} and {await AskName(instructions='Collect another.')}."

    async with call(Rules(tools={"act": ToolRule(timeout=1.5)}), tools=[tool(enrols)]) as line:
        assert await line.turn("Enrol us", Call("act"), Say("Your name?")) == ["Your name?"]
        assert line.requests[-1].instructions.startswith("Collect a name.")
        await asyncio.sleep(1.6)
        assert await line.turn("Ana", Call("got_name", {"name": "Ana"}), Say("And theirs?")) == [
            "And theirs?"
        ]
        assert await line.turn("Leo", Call("got_name", {"name": "Leo"}), Say("Enrolled.")) == ["Enrolled."]
        assert line.requests[-1].outputs[-1] == "Enrolled Ana and Leo."
        assert line.requests[-1].instructions.startswith("You are a helpful agent.")
        assert not line.repairs


async def test_a_call_can_close_while_a_task_is_being_awaited():
    async def enrols(_):
        return await AskName(instructions="Collect a name.")

    async with call(tools=[tool(enrols)]) as line:
        await line.turn("Enrol me", Call("act"), Say("Your name?"))
        await line.session.aclose()
        assert line.ended


async def test_a_plain_function_that_blocks_runs_off_the_loop_and_can_time_out():
    release = threading.Event()

    @function_tool
    def act():
        """Blocks."""
        release.wait(20)
        return onevoice.current_call().id

    async with call(
        Rules(tools={"act": ToolRule(timeout=0.2)}), tools=[act], call=onevoice.Call("call-1")
    ) as line:
        assert await line.turn("Go", Call("act"), Say("I can't tell yet.")) == ["I can't tell yet."]
        assert not line.of("tool_ended")
        line.script.add(Say("It went through."))
        release.set()
        await line.until(lambda: len(line.heard) == 2)
        assert line.requests[-1].outputs[-1].endswith("call-1")


async def test_a_coroutine_that_blocks_its_loop_is_answered_afterwards_on_the_same_socket():
    async def blocks(_):
        await line.until(lambda: line.of("response"))
        time.sleep(2.1)  # noqa: ASYNC251
        return "Row 5."

    limits = {"socket_quiet": 0.2}
    async with call(Rules(tools={"act": ToolRule(timeout=1.5)}), tools=[tool(blocks)], limits=limits) as line:
        assert await line.turn("Go", Call("act"), Say("Row five.")) == ["Row five."]
        assert not line.repairs


async def test_a_tool_sees_its_call_and_nothing_outside_a_tool_does():
    async def looks(_):
        here = onevoice.current_call()
        return [here.metadata, here.caller_number, sorted(here.facts), bool(here.idempotency_key)]

    async with call(tools=[tool(looks)], call=onevoice.Call("c", {"plan": "gold"}, "+15550100")) as line:
        await line.turn("Go", Call("act"), Say("So."))
        assert line.requests[-1].outputs == ['[{"plan": "gold"}, "+15550100", [], true]']
    with pytest.raises(RuntimeError, match="inside a tool"):
        onevoice.current_call()


async def test_an_agent_may_change_its_own_instructions_tools_and_history():
    async with call() as line:
        agent = line.session.current_agent
        await line.turn("Forget this", Say("Fine."))
        await agent.update_instructions("You are a pirate.")
        await agent.update_tools([returning("Arr.")])
        history = llm.ChatContext()
        history.add_message(role="system", content="The caller likes parrots.")
        await agent.update_chat_ctx(history)
        await line.turn("Go", Call("act"), Say("Arr."))
        assert line.requests[-1].instructions.startswith("You are a pirate.")
        assert "parrots" in line.requests[-1].text
        assert "Forget this" not in line.requests[-1].text


async def test_an_agent_that_brings_its_own_model_is_routed_too():
    script = Script(Say("A new voice."))
    async with RealtimeServer(script) as other, aiohttp.ClientSession() as http:
        second = Agent(instructions="You are the second.", llm=model_for(other, http))
        async with call(tools=[returning(second)]) as line:
            assert await line.turn("Pass me on", Call("act")) == ["A new voice."]
            assert "Pass me on" in script.requests[0].text


async def test_a_picture_added_to_the_history_reaches_the_model():
    picture = "data:image/png;base64,iVBORw0KGgo="
    async with call() as line:
        history = line.session.current_agent.chat_ctx.copy()
        history.add_message(role="user", content=["My meter", llm.ImageContent(image=picture)])
        await line.session.current_agent.update_chat_ctx(history)
        await line.turn("What does it read?", Say("Five."))
        assert picture in str(line.requests[-1].items)


async def test_calls_that_came_with_a_task_wait_for_the_tool_that_awaits_it():
    names = []

    async def collects(_):
        names.append(await AskName(instructions="Collect a name."))

    async def sends(_):
        return f"Sent to {names}."

    async with call(tools=[tool(collects, "first"), tool(collects, "second"), tool(sends, "send")]) as line:
        await line.turn("Go", Reply(Call("first"), Call("second"), Call("send")), Say("Your name?"))
        assert await line.turn("Ana", Call("got_name", {"name": "Ana"}), Say("And theirs?")) == [
            "And theirs?"
        ]
        assert await line.turn("Also Ana", Call("got_name", {"name": "Ana"}), Say("Sent.")) == ["Sent."]
        assert line.requests[-1].outputs[-1] == "Sent to ['Ana', 'Ana']."


async def test_a_write_that_waits_for_its_announcement_is_announced_and_not_run_twice():
    charges = []

    async def charge(context):
        context.session.say("Please hold.")
        await context.wait_for_playout()
        charges.append(1)
        return "Charged 5."

    async with call(tools=[tool(charge)]) as line:
        heard = await line.turn("Pay", Call("act"), Call("act"), obey(), Say("That's five paid."))
        await line.until(lambda: len(line.heard) == 2)
        assert heard[0] == "Please hold."
        assert charges == [1]


async def test_a_write_that_also_hands_off_is_not_repeated_by_the_next_agent():
    orders = []

    async def order(_):
        orders.append(1)
        return Agent(instructions="You are the kitchen.", tools=[ordering]), "Order 1 placed."

    ordering = tool(order)
    async with call(tools=[ordering]) as line:
        await line.turn("A pizza", Call("act"), Call("act"), Say("Ordered."))
        await line.turn("Is it ordered?", Call("act"), Say("It is."))
        assert orders == [1]


async def test_the_new_agent_speaks_though_the_old_one_gave_a_whole_sentence():
    async with call(tools=[returning(Agent(instructions="You are billing."))]) as line:
        heard = await line.turn("A refund", Reply(Say(ANSWER), Call("act")), Say("Billing here."))
        assert heard == [ANSWER, "Billing here."]


async def test_a_caller_on_hold_is_not_hung_up_on():
    async with call(limits={"silence": 0.1}) as line:
        line.session.input.set_audio_enabled(False)
        await asyncio.sleep(0.5)
        assert not line.requests
