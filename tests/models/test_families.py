"""Which models are taken, and what happens when a call moves from one to another."""

import asyncio

import pytest
from livekit.agents import Agent, AgentSession, APIConnectionError, function_tool, inference, llm
from livekit.plugins import openai

import onevoice
from onevoice.definition import load
from onevoice.local.pipeline import LocalSTT, LocalTTS
from onevoice.local.realtime import Call, Say, SpeltEars
from onevoice.models.backend import UnsupportedModel
from onevoice.models.requirements import check_abilities
from onevoice.router.abilities import Abilities
from onevoice.router.commands import Command, ModelCommand, PrepareForTurn
from onevoice.router.rules import Rules
from onevoice.session.resume import ResumeState
from tests.harness import written
from tests.models.calls import Voice, services

pytestmark = pytest.mark.virtual_time

STORY = "Once upon a time there was a very long story, and it went on and on, for as long as anyone listened."


def take_down(model):
    model.server.refuse(True, 401)
    model.server.drop()


@pytest.mark.parametrize("second", ["pipeline", "realtime"])
@pytest.mark.parametrize("first", ["pipeline", "realtime"])
async def test_after_a_failover_the_caller_is_heard_and_can_interrupt(first, second):
    async with services() as run:
        first = await getattr(run, first)(Say("One."))
        second = await getattr(run, second)(Say("Two."), Say(STORY, seconds=7), Say("Sorry."))
        call = await run.call(llm=first, fallbacks=[second])
        assert await call.turn("First") == ["One."]
        take_down(first)
        assert await call.turn("Second") == ["Two."]
        assert second.script.requests[0].heard == "Second" and "One." in second.script.requests[0].text
        call.speak("A story")
        await call.until(lambda: call.output.playing)
        await asyncio.sleep(1)
        call.speak("Stop")
        await call.until(lambda: "Sorry." in call.heard)
        assert STORY not in call.heard
        said = [message.text_content for message in call.session.history.messages() if message.role == "user"]
        assert said == ["First", "Second", "A story", "Stop"]


async def test_a_recogniser_that_keeps_failing_is_replaced():
    class Broken(LocalSTT):
        async def _recognize_impl(self, *_, **__):
            raise APIConnectionError(retryable=False)

    async with services() as run:
        first, second = (
            await run.pipeline(stt=Broken(SpeltEars())),
            await run.realtime(Say("Sorry?"), Say("Yes?")),
        )
        call = await run.call(llm=first, fallbacks=[second])
        while "next_provider" not in call.repairs:
            asked = len(call.heard)
            call.speak("Hello")
            await call.until(lambda asked=asked: len(call.heard) > asked)
        assert "say it again" in call.heard[0] and len(call.heard) <= 4
        assert await call.turn("Hello") == ["Yes?"]


@pytest.mark.parametrize("family", ["pipeline", "realtime"])
async def test_after_a_failover_an_agent_with_its_own_model_takes_the_call(family):
    async with services() as run:
        members = [await run.realtime(), await run.realtime(Call("act"))]
        own = await getattr(run, family)(Say("Billing."), Say("Yes."))
        parts = (
            {"stt": own.stt, "llm": own.llm, "tts": own.tts, "vad": own.vad}
            if family == "pipeline"
            else {"llm": own}
        )

        @function_tool
        async def act():
            """Hands over."""
            return Agent(instructions="Bill.", turn_handling={"turn_detection": None}, **parts)

        take_down(members[0])
        call = await run.call(
            Agent(instructions="Help.", tools=[act]), llm=llm.RealtimeModelFallbackAdapter(members)
        )
        await call.until(lambda: members[1].server.connections)
        assert await call.turn("Billing") == ["Billing."]
        assert await call.turn("Hello?") == ["Yes."]


async def test_a_second_session_on_the_same_model_has_a_connection_of_its_own():
    async with services() as run:
        model = await run.realtime(Say("To the supervisor."), Say("To the caller."))
        call = await run.call(llm=model)
        async with AgentSession(llm=call.session.llm, vad=None) as other:
            await other.start(Agent(instructions="Brief the supervisor."))
            await other.generate_reply()
            assert other.history.messages()[-1].text_content == "To the supervisor."
        assert await call.turn("Hello") == call.heard == ["To the caller."]
        assert "supervisor" not in model.script.requests[-1].text


async def test_a_realtime_model_that_writes_is_voiced_by_the_tts_and_told_of_a_cut(tmp_path):
    rules = load(written(tmp_path, agent_yaml="prompt: prompt.md\ngreeting: Hello there."))
    async with services() as run:
        model, voice = await run.realtime(Say(STORY), Say("Sorry."), modalities=["text"]), Voice()
        call = await run.call(llm=model, tts=LocalTTS(voice), rules=rules)
        await call.until(lambda: call.heard)
        assert voice.said == ["Hello there."] and not model.script.requests
        call.speak("A story")
        await call.until(lambda: call.output.playing)
        await asyncio.sleep(2)
        call.speak("Stop")
        await call.until(lambda: "Sorry." in call.heard)
        seen = model.script.requests[-1].text
        assert "Once upon a time" in seen and "listened" not in seen
        assert not model.server.connections[0].errors


async def test_livekit_inferences_realtime_model_is_routed():
    async with services() as run:
        secret = "a secret that is long enough for a token"
        model = await run.realtime(
            Say("Hello."), kind=inference.RealtimeModel, model="openai/gpt-realtime-2", api_secret=secret
        )
        call = await run.call(llm=model)
        assert await call.turn("Hi") == ["Hello."]


def test_model_strings_name_livekit_inferences_models(monkeypatch):
    monkeypatch.setenv("LIVEKIT_API_KEY", "key")
    monkeypatch.setenv("LIVEKIT_API_SECRET", "a secret that is long enough for a token")
    pipeline = onevoice.Pipeline(stt="deepgram/nova-3", llm="openai/gpt-4.1-mini", tts="cartesia/sonic-3")
    assert [type(part) for part in (pipeline.stt, pipeline.llm, pipeline.tts)] == [
        inference.STT,
        inference.LLM,
        inference.TTS,
    ]


async def test_a_model_of_a_family_with_no_backend_is_refused_by_name():
    class Other(llm.RealtimeModel):
        pass

    other = Other(capabilities=openai.realtime.RealtimeModel(api_key="test").capabilities)
    with pytest.raises(UnsupportedModel, match=r"no backend for .*Other"):
        onevoice.AgentSession(llm=other)
    with pytest.raises(UnsupportedModel, match=r"no backend for .*Other"):
        await onevoice.AgentSession().start(Agent(instructions="", llm=other))


async def test_azures_preview_protocol_is_refused_with_the_way_out():
    model = openai.realtime.RealtimeModel.with_azure(
        azure_deployment="voice",
        azure_endpoint="http://127.0.0.1:9",
        api_key="test",
        api_version="2025-04-01-preview",
    )
    with pytest.raises(UnsupportedModel, match=r"preview.*api_version"):
        onevoice.AgentSession(llm=model)


async def test_a_model_or_fallback_that_lacks_an_ability_is_refused_before_any_connection():
    async with services() as run:
        able, deaf = await run.realtime(), await run.realtime(input_audio_transcription=None, model="deaf")
        with pytest.raises(
            UnsupportedModel, match="deaf cannot transcribe the caller's speech, which the read-back"
        ):
            await run.call(llm=able, fallbacks=[deaf], rules="loan")
        with pytest.raises(UnsupportedModel, match="cannot speak"):
            await run.call(llm=(await run.pipeline()).llm)
        assert not able.server.connections


@pytest.mark.parametrize(
    ("rules", "ability"), [(load("quiz").rules, "verdict"), (Rules(grounded=True), "call a tool")]
)
def test_a_model_that_cannot_be_forced_is_refused_only_where_that_is_needed(rules, ability):
    free = Abilities(forces_tools=False, out_of_band=False)
    check_abilities("free", free, Rules())
    with pytest.raises(UnsupportedModel, match=f"free cannot .*{ability}"):
        check_abilities("free", free, rules)


@pytest.mark.parametrize("skip_reply", [False, True])
@pytest.mark.parametrize("family", ["pipeline", "realtime"])
async def test_push_to_talk_gets_one_response_and_its_tool_runs(family, skip_reply):
    @function_tool
    async def book():
        """Books."""
        return "Booked."

    async with services() as run:
        model = await getattr(run, family)(Call("book"), Say("Done."))
        agent = Agent(instructions="Help.", tools=[book], turn_handling={"turn_detection": "manual"})
        call = await run.call(agent, llm=model)
        call.speak("Book it")
        await asyncio.sleep(3)
        assert not model.script.requests
        await call.session.commit_user_turn(skip_reply=skip_reply)
        await asyncio.sleep(4)
        assert [len(model.script.requests), len(call.of("tool_started"))] == (
            [0, 0] if skip_reply else [2, 1]
        )
        assert call.heard == ([] if skip_reply else ["Done."])
        assert [
            item.text for item in call.session.view.items.values() if getattr(item, "role", "") == "user"
        ] == ["Book it"]


async def test_a_realtime_model_can_be_kept_from_responding_by_itself():
    async with services() as run:
        model = await run.realtime(Say("Hello."))
        call = await run.call(llm=model)
        call.session._parts.models.carry_out(PrepareForTurn(None, respond=False))
        assert await call.turn("Hi") == ["Hello."]
        assert not model.script.requests[0].automatic and not model.server.connections[0].errors


async def test_a_command_that_nothing_carries_out_is_an_error():
    async with services() as run:
        for model in (await run.realtime(), await run.pipeline()):
            call = await run.call(llm=model)
            for command in (Command(), ModelCommand()):
                with pytest.raises(TypeError, match="cannot carry out"):
                    call.session._parts._carry_out(command)


async def test_after_a_restore_a_tool_that_returned_an_agent_hands_over_again():
    class Desk(Agent):
        @function_tool
        async def billing(self):
            """Hands over."""
            return Billing(instructions="Bill.")

    class Billing(Agent):
        pass

    async with services() as run:
        model = await run.pipeline(
            Call("billing"), Say("Billing."), Say("Where were we?"), Call("billing"), Say("Billing again.")
        )
        first = await run.call(Desk(instructions="Help."), llm=model)
        await first.turn("Billing")
        earlier = ResumeState(tuple(first.session.view.items.values()), first.session.view.checkpoint())
        await first.session.aclose()
        second = await run.call(Desk(instructions="Help."), llm=model, earlier=earlier)
        await second.until(lambda: second.heard and second.heard[-1] == "Where were we?")
        assert await second.turn("Billing") == ["Billing again."]
        assert isinstance(second.session.current_agent, Billing)
