"""LiveKit's own tasks, behind the router."""

import asyncio
from types import SimpleNamespace

import pytest
from livekit.agents import Agent, AgentSession, AgentTask, function_tool
from livekit.agents.beta.workflows import GetEmailTask, TaskGroup, WarmTransferTask, warm_transfer

from onevoice.local.realtime import Call, Say
from tests.models.calls import NO_GUESSES, services

pytestmark = pytest.mark.virtual_time


class Question(AgentTask):
    def __init__(self, about):
        super().__init__(instructions=f"Ask about {about}.")

    async def on_enter(self):
        self.session.generate_reply(instructions="Ask.")

    @function_tool
    async def note(self, answer: str):
        """Notes the answer."""
        self.complete(answer)


@pytest.mark.parametrize("family", ["pipeline", "realtime"])
async def test_an_email_address_is_confirmed_when_it_was_spoken(family):
    @function_tool
    async def sign_up():
        """Signs up."""
        return (await GetEmailTask()).email_address

    async with services() as run:
        model = await getattr(run, family)(
            Call("sign_up"),
            Say("Your email?"),
            Call("update_email_address", {"email": "ana@example.com"}),
            Say("Is that ana at example dot com?"),
            Call("confirm_email_address"),
            lambda request: Say(f"I have {request.outputs[-1]}."),
        )
        call = await run.call(Agent(instructions="Help.", tools=[sign_up]), llm=model)
        assert await call.turn("Sign me up") == ["Your email?"]
        assert await call.turn("ana at example") == ["Is that ana at example dot com?"]
        assert await call.turn("Yes") == ["I have ana@example.com."]


@pytest.mark.parametrize("awaited_by", ["tool", "on_enter"])
async def test_a_task_group_gives_one_reply_a_turn_and_is_summarised(awaited_by):
    results = {}

    async def survey():
        group = TaskGroup()
        for about in ("food", "service"):
            group.add(lambda about=about: Question(about), id=about, description=about)
        results.update((await group).task_results)

    class Host(Agent):
        async def on_enter(self):
            if awaited_by == "on_enter":
                await survey()
                self.session.generate_reply(instructions="Thank them.")

        @function_tool
        async def begin(self):
            """Begins."""
            await survey()
            return "Finished."

    async def summary(request):
        await asyncio.sleep(2)
        return Say("They liked it.")

    async with services() as run:
        opening = [Call("begin")] if awaited_by == "tool" else []
        steps = [Say("The food?"), Call("note", {"answer": "good"}), Say("The service?")]
        model = await run.pipeline(
            *opening, *steps, Call("note", {"answer": "fast"}), summary, Say("Thanks.")
        )
        call = await run.call(Host(instructions="Host."), llm=model, turn_handling=NO_GUESSES)
        if opening:
            await call.turn("Begin")
        await call.until(lambda: call.heard == ["The food?"])
        assert await call.turn("Good") == ["The service?"]
        assert await call.turn("Fast") == ["Thanks."]
        assert results == {"food": "good", "service": "fast"}
        assert model.script.requests[-1].instructions.startswith("Host.")
        model.script.finish()


@pytest.mark.parametrize("family", ["pipeline", "realtime"])
async def test_a_warm_transfer_briefs_the_supervisor_while_the_caller_holds(family, monkeypatch):
    """The open-source server cannot move a participant, so the dialling and the merging are left out."""
    monkeypatch.setattr(
        warm_transfer, "get_job_context", lambda: SimpleNamespace(room=SimpleNamespace(on=lambda *_: 0))
    )
    briefing = []

    class Transfer(WarmTransferTask):
        async def _dial_human_agent(self):
            await asyncio.sleep(60)
            briefing.append(session := AgentSession(llm=self.session.llm, vad=None))
            await session.start(Agent(instructions=self.instructions, tools=self.tools))
            return session

        async def _merge_calls(self):
            pass

    class Desk(Agent):
        @function_tool
        async def escalate(self):
            """Fetches a supervisor."""
            await self.session.say("Please hold.")
            await Transfer(
                sip_call_to="+15550102", sip_trunk_id="trunk", hold_audio=None, chat_ctx=self.chat_ctx
            )
            return "The supervisor is on the line."

    async with services() as run:
        steps = [Say("Please hold."), Say("A caller wants a refund."), Call("connect_to_caller")]
        model = await getattr(run, family)(Call("escalate"), *steps, Say("Here they are."))
        call = await run.call(Desk(instructions="Help."), llm=model)
        call.speak("A refund")
        await asyncio.sleep(70)
        await briefing[0].run(user_input="Hello?")
        assert "A refund" in model.script.requests[-1].instructions
        assert call.heard == ["Please hold."]
        briefing[0].generate_reply(user_input="Put them through")
        await call.until(lambda: len(call.heard) == 2)
        assert call.heard[1] == "Here they are."
