"""`onevoice start` on a pipeline from settings, with real speech through a real room."""

from onevoice.local.caller import Caller
from onevoice.local.minds.ears import Ears
from onevoice.local.minds.scripted import Rule
from onevoice.local.minds.voice import CALLER, Voice
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import RealtimeServer, Say
from onevoice.local.server import new_room
from tests.harness import written
from tests.stack.programs import onevoice, settings_for


async def test_a_spoken_turn_goes_through_the_three_servers_and_the_realtime_fallback_goes_on(
    livekit, tmp_path
):
    agent = written(tmp_path / new_room(), agent_yaml="prompt: prompt.md\ngreeting: Hello.")
    question = await Voice(CALLER).say("Is there any parking?")
    first = Rule(
        lambda request: Say("Parking is free." if "parking" in request.heard else "Pardon?"), ears=Ears()
    )
    second = Rule(lambda request: Say("Still free." if "Parking is free." in request.text else "Pardon?"))
    async with ChatServer(first) as pipeline, RealtimeServer(second) as realtime:
        settings = settings_for(livekit, realtime) | {"ONEVOICE_TTS_VOICE": "any"}
        settings |= {"ONEVOICE_PROVIDER": "pipeline", "ONEVOICE_FALLBACK_PROVIDER": "openai"}
        for part in ("CHAT", "STT", "TTS"):
            settings |= {f"ONEVOICE_{part}_URL": pipeline.url, f"ONEVOICE_{part}_MODEL": "any"}
        async with onevoice("start", agent, cwd=tmp_path, **settings) as worker:
            await worker.logged("registered")
            async with Caller(livekit, agent.name) as caller:
                await caller.answered()
                await caller.reply(quiet=0.2)
                await caller.speak(question)
                await caller.reply(quiet=0.2)
                pipeline.refuse(True, 401)
                await caller.type("And on Sunday?")
                await caller.until(lambda: len(caller.replies) == 3)
                assert caller.replies == ["Hello.", "Parking is free.", "Still free."]
    assert not pipeline.errors
