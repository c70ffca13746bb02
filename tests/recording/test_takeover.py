"""One recorded call on real workers and a real S3 server, through a crash and until its caller declines."""

import asyncio
from contextlib import AsyncExitStack, closing

from onevoice.journal import queries, recordings
from onevoice.journal.database import Database
from onevoice.journal.opus import RATE
from onevoice.local.caller import Caller
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import RealtimeServer, Say, ToneEars, pitch_in, pitch_of, tone_for
from onevoice.local.server import new_room
from tests.harness import written
from tests.journal.jobs import eventually
from tests.phone.exchange import press
from tests.pipeline_script import lines
from tests.recording.conftest import InBucket
from tests.recording.sound import decoded, level
from tests.stack.programs import onevoice, settings_for

AGENT = """
prompt: prompt.md
notice: This call is recorded.
record_audio: true
limits: {silence: 200}
code: hurry.py
"""
HURRY = """
from onevoice.worker import recording, recording_mixer

recording.TICK, recording_mixer.SHORTEST_WAIT, recording_mixer.PART = 0.2, 2.0, 20 * 1440
"""
PHRASES = [
    "Is it open on Sundays?",
    "Please don't record this call.",
    "And on Mondays?",
    "Do keys work?",
    "Can I park?",
]


def voice(index):
    return tone_for(6 * index, 1.2)


def clerk(request):
    return Say(" ".join(lines(request)) or f"You asked: {request.heard}", seconds=0.5)


async def test_a_recording_goes_on_through_a_crash_and_is_deleted_when_the_caller_declines(
    livekit, s3, tmp_path
):
    agent, bucket = (
        written(tmp_path / new_room(), agent_yaml=AGENT, hurry_py=HURRY),
        InBucket(s3, versioned=True),
    )
    url = f"sqlite:///{tmp_path}/journal.db"
    ears = ToneEars([words for words in PHRASES for _ in range(6)])
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        realtime = await enter(RealtimeServer(Rule(clerk, ears=ears), key="key"))
        settings = settings_for(livekit, realtime) | {"ONEVOICE_REJOIN_SECONDS": "10"}
        settings |= {"ONEVOICE_DATABASE_URL": url, "ONEVOICE_RECORDINGS_URL": bucket.url}
        first = await enter(onevoice("start", agent, cwd=tmp_path, **settings))
        await first.logged("registered")
        database, caller = (
            stack.enter_context(closing(Database(url))),
            await enter(Caller(livekit, agent.name)),
        )

        async def hears(words):
            await caller.until(lambda: any(words in reply for reply in caller.replies), f"no {words!r}")

        async def stored(reply):
            """Both sides, once they have that reply."""
            async with asyncio.timeout(60):
                while True:
                    audio = await asyncio.to_thread(recordings.audio, database, call_id)
                    if audio and level((sides := decoded(audio))[1], pitch_of(reply)) > 3000:
                        return sides
                    await asyncio.sleep(0.5)

        await hears("This call is recorded.")
        second = await enter(onevoice("start", agent, cwd=tmp_path, **settings))
        call_id = (await eventually(lambda: queries.calls(database).calls))[0].id
        await eventually(
            lambda: [each for each in queries.entries(database, call_id) if each.kind == "notice"]
        )
        await caller.speak(voice(4))
        before_crash, _ = await stored(f"You asked: {PHRASES[4]}")

        await second.logged("registered")
        first.process.kill()
        await hears("Sorry, I lost you")
        await asyncio.gather(caller.speak(voice(3)), press(caller, "5"))
        await hears(f"You asked: {PHRASES[3]}")
        await asyncio.sleep(1.5)  # beyond the silence that follows a key
        await caller.speak(voice(0))
        asked, answered = await stored(f"You asked: {PHRASES[0]}")
        assert level(asked[: len(before_crash)], pitch_in(voice(4))) > 3000
        assert level(answered, pitch_of("This call is recorded.")) > 3000
        assert level(asked, pitch_in(voice(3))) < 100
        began = queries.call(database, call_id).started_at
        turn = [each for each in queries.entries(database, call_id) if each.kind == "turn"][-1]
        around = slice(round((turn.data["spoke_at"] - began - 1) * RATE), round((turn.at - began) * RATE))
        assert level(asked[around], pitch_in(voice(0))) > 3000

        await caller.speak(voice(1))
        await hears("not being recorded")
        await caller.speak(voice(2))
        await hears(f"You asked: {PHRASES[2]}")
        await caller.room.disconnect()
        await eventually(lambda: not bucket.files())
        assert recordings.audio(database, call_id) is None
        assert '"level": "error"' not in first.log + second.log
