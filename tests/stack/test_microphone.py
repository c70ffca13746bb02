"""What a worker does with the caller's audio, by the kind of line and when the microphone goes."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from onevoice.local.caller import Caller
from onevoice.local.minds.ears import Ears
from onevoice.local.minds.scripted import Rule
from onevoice.local.minds.voice import CALLER, Voice
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import RealtimeServer, Say
from onevoice.local.server import new_room
from tests.harness import written
from tests.stack.programs import onevoice, settings_for

# The pause is longer than the silence that LiveKit itself adds when a track ends.
AGENT = "prompt: prompt.md\naudio: {phone: {pause: 1.2}, browser: {pause: 1.2, noise_reduction: off}}"


@asynccontextmanager
async def worker(livekit, tmp_path, provider):
    agent = written(tmp_path / new_room(), agent_yaml=AGENT)
    mind = Rule(lambda request: Say("It is free." if "parking" in request.heard else "Pardon?"), ears=Ears())
    async with ChatServer(mind) as pipeline, RealtimeServer(mind) as realtime:
        settings = settings_for(livekit, realtime) | {"ONEVOICE_PROVIDER": provider}
        if provider == "pipeline":
            settings["ONEVOICE_TTS_VOICE"] = "any"
            for part in ("CHAT", "STT", "TTS"):
                settings |= {f"ONEVOICE_{part}_URL": pipeline.url, f"ONEVOICE_{part}_MODEL": "any"}
        async with onevoice("start", agent, cwd=tmp_path, **settings) as program:
            await program.logged("registered")
            yield agent.name, realtime


@pytest.mark.parametrize("provider", ["openai", "pipeline"])
async def test_a_turn_ends_when_the_microphone_goes_in_mid_sentence(livekit, tmp_path, provider):
    sentence = await Voice(CALLER).say("Is there any parking for visitors at the back of the building")

    async def cut_off(agent, kind, muted):
        async with Caller(livekit, agent, kind=kind) as caller:
            await caller.answered()
            await caller.speak(sentence[: len(sentence) // 6 * 4])
            (publication,) = caller.room.local_participant.track_publications.values()
            if muted:
                publication.track.mute()
            else:
                await caller.room.local_participant.unpublish_track(publication.sid)
            await caller.until(lambda: caller.replies, timeout=15)
            return caller.replies

    async with worker(livekit, tmp_path, provider) as (agent, realtime):
        replies = await asyncio.gather(cut_off(agent, "sip", False), cut_off(agent, "standard", True))
    assert replies == [["It is free."]] * 2
    if provider == "openai":
        inputs = [each.session["audio"]["input"] for each in realtime.connections[-2:]]
        assert [each["turn_detection"]["silence_duration_ms"] for each in inputs] == [1200, 1200]
        assert {(each["noise_reduction"] or {}).get("type") for each in inputs} == {"near_field", None}
