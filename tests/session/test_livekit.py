"""Each thing that is assumed of LiveKit, private or merely unpromised, so that an upgrade fails loudly."""

import asyncio
import re
from pathlib import Path

import aiohttp
import pytest
from livekit import rtc
from livekit.agents import Agent, function_tool, llm, mock_tools
from livekit.agents.voice.room_io import RoomInputOptions
from livekit.plugins.openai.realtime import RealtimeModel
from openai.types.realtime.realtime_audio_input_turn_detection import ServerVad

import onevoice
from onevoice import livekit_internals
from onevoice.livekit_internals import options_of
from onevoice.local.realtime import RATE, Call, RealtimeServer, Reply, Say, ToneEars, tone_for
from onevoice.models.families import models_in
from tests.harness import call, model_for

pytestmark = pytest.mark.virtual_time


@function_tool
async def weather(city: str):
    """The weather."""
    return "Rain."


ASK = Call("weather", {"city": "Oslo"})


def test_no_other_module_touches_a_private_name():
    sources = [p for p in Path(onevoice.__file__).parent.glob("session/*.py") if p.name != "private.py"]
    touches = [
        m[0] for p in sources for m in re.finditer(r"(?<!self)\._(?!replace\b)[a-z]\w+", p.read_text())
    ]
    assert not touches


async def test_a_run_lasts_until_the_answer_and_holds_its_calls_and_messages():
    async with call(tools=[weather]) as line:
        line.script.add(ASK, Say("It is raining."))
        result = await line.session.run(user_input="Weather?")
        result.expect.next_event().is_function_call(name="weather", arguments={"city": "Oslo"})
        result.expect.next_event().is_function_call_output(output="Rain.")
        result.expect.next_event().is_message(role="assistant")
        result.expect.no_more_events()


async def test_mocked_tools_stand_in_for_the_real_ones():
    with mock_tools(Agent, {"weather": lambda city: f"Sun in {city}."}):
        async with call(tools=[weather]) as line:
            await line.turn("Weather?", ASK, Say("Sunny."))
            assert line.requests[-1].outputs == ["Sun in Oslo."]


async def test_a_mock_set_after_the_session_started_stands_in_too():
    async with call(tools=[weather]) as line:
        line.script.add(ASK, Say("Sunny."))
        with mock_tools(Agent, {"weather": lambda: "Sun."}):
            await line.session.run(user_input="Weather?")
        assert line.requests[-1].outputs == ["Sun."]


async def test_livekits_history_states_usage_and_events_stay_true():
    @function_tool(name="weather")
    async def slow(city: str):
        """The weather."""
        await asyncio.sleep(0.05)
        return "Rain."

    async with call(tools=[slow]) as line:
        states, executed = [], []
        line.session.on("agent_state_changed", lambda event: states.append(event.new_state))
        line.session.on("function_tools_executed", lambda event: executed.extend(event.zipped()))
        await line.turn("Weather?", ASK, Say("It is raining."))
        await line.until(lambda: line.session.agent_state == "listening")
        assert states[:2] == ["thinking", "speaking"]
        assert [(made.name, output.output) for made, output in executed] == [("weather", "Rain.")]
        for history in (line.session.history, line.session.current_agent.chat_ctx):
            kinds = [item.type for item in history.items if not item.type.startswith("agent_")]
            assert kinds == ["message", "function_call", "function_call_output", "message"]
        assert line.session.usage.model_usage[0].output_tokens > 0


async def test_a_handle_is_done_when_its_reply_has_played_or_is_interrupted():
    async with call() as line:
        line.script.add(Say("Hello there."), Say("A long story.", seconds=5))
        await line.session.generate_reply(instructions="Greet.")
        assert line.heard == ["Hello there."]
        story = line.session.generate_reply(instructions="Tell a story.")
        await line.until(lambda: line.audio_output.playing)
        story.interrupt()
        await story
        await line.rest()
        assert story.interrupted
        assert not line.audio_output.playing
        assert "A long story." not in line.heard


async def test_closing_is_seen_before_livekit_tears_down_and_on_exit_may_speak():
    class Polite(Agent):
        async def on_exit(self):
            await self.session.generate_reply(instructions="Say goodbye.")

    async with call(agent=Polite(instructions="Hi.")) as line:
        line.script.add(Say("Goodbye."))
        await line.session.aclose()
        assert line.heard == ["Goodbye."]
        await line.until(lambda: not line.conn.open)


async def test_turns_that_livekit_commits_itself_are_routed():
    options = {"turn_handling": {"turn_detection": "manual"}, "ears": ToneEars(["Weather?"])}
    async with call(tools=[weather], **options) as line:
        assert line.conn.session["audio"]["input"]["turn_detection"] is None
        line.script.add(ASK, Say("It is raining."))
        pcm = tone_for(0, 0.6, RATE)
        line.session.current_agent.realtime_llm_session.push_audio(
            rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2)
        )
        line.session.commit_user_turn(transcript_timeout=0.1)
        await line.until(lambda: line.heard)
        await line.rest()
        assert line.heard == ["It is raining."]


async def test_a_provider_that_does_not_cancel_on_speech_is_told_to():
    detection = ServerVad(type="server_vad", interrupt_response=False)
    async with call(model={"turn_detection": detection}) as line:
        await line.speak("Hello", Reply(Say("Well,"), hang=True))
        await line.until(lambda: line.audio_output.playing)
        assert (await line.turn("Stop", Say("Stopped."), speaking=0.1))[-1] == "Stopped."


async def test_a_models_options_and_a_fallback_adapters_members_can_be_read():
    async with RealtimeServer(None) as server, aiohttp.ClientSession() as http:
        first, second = model_for(server, http, tool_choice="required"), model_for(server, http, "azure")
        assert (options_of(first).tool_choice, options_of(second).tool_choice) == ("required", None)
        assert options_of(first).cancels_on_speech
        assert not options_of(RealtimeModel(api_key="test", turn_detection=None)).cancels_on_speech
        assert models_in(llm.RealtimeModelFallbackAdapter([first, second])) == [first, second]


def test_the_older_spelling_of_room_options_is_understood():
    options = {"room_input_options": RoomInputOptions(participant_identity="ana"), "record": False}
    assert livekit_internals.room_options(options).participant_identity == "ana"
    assert options == {"record": False}
