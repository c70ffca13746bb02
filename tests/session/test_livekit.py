"""Each thing that is assumed of LiveKit, private or merely unpromised, so that an upgrade fails loudly."""

import ast
import asyncio
import os
import re
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest
from livekit import api, rtc
from livekit.agents import Agent, AgentSession, JobContext, function_tool, llm, mock_tools
from livekit.agents.voice.room_io import RoomInputOptions
from livekit.plugins.openai.realtime import RealtimeModel
from openai.types.realtime.realtime_audio_input_turn_detection import ServerVad

from onevoice.livekit_internals.realtime import (
    address_of,
    copy_with_dialer,
    handle_directly,
    options_of,
    without_openai_variables,
)
from onevoice.livekit_internals.session import room_options, wrap_exits
from onevoice.local.realtime import RATE, Call, RealtimeServer, Reply, Say, ToneEars, tone_for
from onevoice.models.families import models_in, transcriber_of
from tests.harness import call, model_for
from tests.models.calls import services

pytestmark = pytest.mark.virtual_time


@function_tool
async def weather(city: str):
    """The weather."""
    return "Rain."


LIVEKITS = r"(^|\.)_?(job|room|api|sip|plugin|capabilities|rtc|agents)$"  # objects, by their usual names
ASK = Call("weather", {"city": "Oslo"})


def internals_used(tree):
    """Private names that the module does not define itself, and anything that replaces a method."""
    nodes = list(ast.walk(tree))
    own = {n.attr for n in nodes if isinstance(n, ast.Attribute) and ast.unparse(n.value) in ("self", "cls")}
    own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)}
    for node in nodes:
        match node:
            case ast.Attribute(attr=name) if re.match(r"_(?!_|replace$|asdict$|exit$)", name):
                if name not in own:
                    yield node
            case ast.ImportFrom(module=str(module)) if module.startswith("livekit"):
                if any(part.startswith("_") for part in [*module.split("."), *(n.name for n in node.names)]):
                    yield node
            case ast.Call(func=ast.Name(id="setattr"), args=[owner, *_]) if re.search(
                LIVEKITS, ast.unparse(owner)
            ):
                yield node
            case ast.Assign(targets=[ast.Attribute(value=owner)]) if re.search(LIVEKITS, ast.unparse(owner)):
                yield node


def test_no_other_source_touches_livekits_internals():
    root = Path(__file__).parents[2]
    sources = [path for folder in ("agent", "tools", "prompts") for path in (root / folder).rglob("*.py")]
    asyncios = root / "agent/session/blocking.py"  # its private names are all asyncio's
    assert not re.search(r"^\s*(from|import) livekit", asyncios.read_text(), re.MULTILINE)
    outside = [path for path in sources if path.parent.name != "livekit_internals" and path != asyncios]
    used = [
        f"{path.relative_to(root)}:{node.lineno} {ast.unparse(node)}"
        for path in outside
        for node in internals_used(ast.parse(path.read_text()))
    ]
    assert len(outside) > 100
    assert not used, "\n".join(used)


@pytest.mark.parametrize(
    "code",
    [
        "model._opts",
        "self._session._activity",
        "from livekit.rtc._ffi_client import FfiClient",
        "job.shutdown = ours",
        "setattr(job.api.room, name, ours)",
        "model.capabilities.turn_detection = False",
    ],
)
def test_the_search_for_internals_finds_each_kind(code):
    assert list(internals_used(ast.parse(code)))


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
        assert options_of(first).turn_detection["interrupt_response"]
        assert not options_of(RealtimeModel(api_key="test", turn_detection=None)).turn_detection
        assert models_in(llm.RealtimeModelFallbackAdapter([first, second])) == [first, second]


def test_the_older_spelling_of_room_options_is_understood():
    options = {"room_input_options": RoomInputOptions(participant_identity="ana"), "record": False}
    assert room_options(options).participant_identity == "ana"
    assert options == {"record": False}


async def test_nothing_of_livekit_clouds_is_used_unless_it_is_asked_for(monkeypatch):
    for name, value in {"DEV_MODE": "1", "API_KEY": "key", "API_SECRET": "secret"}.items():
        monkeypatch.setenv(f"LIVEKIT_{name}", value)
    async with services() as run:
        model = await run.pipeline()
        call = await run.call(stt=model.stt, llm=model.llm, audio=False)
        activity = call.session._activity
        assert call.session.turn_detection.model == "turn-detector-v1"
        assert activity._turn_detection.model == "turn-detector-v1-mini"
        assert activity._interruption_detector is None


async def test_the_plugin_does_not_act_on_the_events_that_are_hidden_from_it():
    async with call() as line:
        await line.turn("Hello", Say("Hi."))
        assert not line.session._parts.models.connected.plugin_session.chat_ctx.items


async def test_a_direct_handler_comes_before_the_plugins_listeners_and_its_fault_spares_them():
    plugin, seen = rtc.EventEmitter(), []
    plugin.on("sent", lambda event: seen.append(("listener", event)))
    handle_directly(plugin, "sent", lambda event: seen.append(("direct", 1 / event)))
    for name, event in (("sent", 2), ("other", 4), ("sent", 0)):
        plugin.emit(name, event)
    assert seen == [("direct", 0.5), ("listener", 2), ("listener", 0)]


async def test_a_copy_of_a_model_ignores_the_environment_and_dials_with_its_own_dialer(monkeypatch):
    class Dialer:
        async def ws_connect(self, url, headers):
            dialled.set_result((url, headers))
            await asyncio.Future()

    dialled = asyncio.Future()
    monkeypatch.setenv("OPENAI_API_KEY", "not for Azure")
    monkeypatch.setenv("OPENAI_API_VERSION", "2025-04-01-preview")
    with without_openai_variables():
        model = RealtimeModel(base_url="http://127.0.0.1/openai", azure_deployment="voice", entra_token="t")
    plugin = copy_with_dialer(model, Dialer()).session()
    url, headers = await dialled
    assert "preview" not in url and "not for Azure" not in str(headers)
    assert address_of(plugin)[1:] == (url, headers) and os.environ["OPENAI_API_KEY"]
    with suppress(TimeoutError):
        await asyncio.wait_for(plugin.aclose(), 1)


async def test_a_model_that_only_transcribes_keeps_the_servers_turns_when_livekits_are_manual():
    async with services() as run:
        model = transcriber_of(await run.realtime())
        async with AgentSession(llm=model, vad=None, turn_handling={"turn_detection": "manual"}) as session:
            await session.start(Agent(instructions=""))
            conn = await model.server.connected()
            await conn.until(
                lambda: conn.session["audio"]["input"]["turn_detection"]["create_response"] is False
            )


async def test_each_way_out_of_a_job_can_be_wrapped():
    async with api.LiveKitAPI("http://127.0.0.1", "key", "secret") as server:
        job = SimpleNamespace(shutdown=JobContext.shutdown, room=rtc.Room(), api=server)
        wrap_exits(job, lambda name, method: lambda *_: name)
        assert [job.shutdown(), job.room.disconnect(), job.api.room.delete_room()] == [
            "shutdown",
            "disconnect",
            "delete_room",
        ]
        assert job.api.sip.transfer_sip_participant() and job.api.room.remove_participant()
