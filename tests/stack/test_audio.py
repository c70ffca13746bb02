"""The worker's own audio path, and what it assumes of LiveKit's native library, in real rooms."""

import asyncio
import logging
import threading
import weakref
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import numpy as np
import pytest
from livekit import api, rtc
from livekit.agents.voice.events import UserInputTranscribedEvent

from onevoice import AgentSession
from onevoice.local.caller import Caller, Ticket
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import RATE, Call, RealtimeServer, Say
from onevoice.local.server import new_room
from onevoice.session.utterance import words_played
from onevoice.worker import audio_output, ffi_events
from onevoice.worker.audio_output import Captions, RoomAudioOutput, VoiceTracks
from onevoice.worker.rooms import server_api
from tests.stack.programs import onevoice, settings_for

STORY = " ".join(f"word{number}" for number in range(40))
MICROPHONE = rtc.TrackPublishOptions(source=rtc.TrackSource.SOURCE_MICROPHONE)
TOOLS = '''
import pathlib, time
from livekit.agents import function_tool

@function_tool
async def block() -> str:
    """Blocks the call's loop."""
    pathlib.Path("blocked").touch()
    while not pathlib.Path("released").exists():
        time.sleep(0.02)
    raise RuntimeError("and then it fails")
'''


def answer(request):
    if request.heard == "Block" and not request.outputs:
        return Call("block")
    if request.heard == "Story":
        return Say(STORY, seconds=20)
    return Say(f"You said {request.heard}.", seconds=0.6)


def loud_seconds(pcm):
    windows = np.frombuffer(pcm, "<i2").reshape(-1, RATE // 100)
    return (windows.max(axis=1) > 2000).sum() / 100


async def eventually(holds):
    async with asyncio.timeout(20):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def ticking():
    """The native library has one such thread for each audio source."""
    count = 0
    for task in Path("/proc/self/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):  # it has ended since it was listed
            count += (task / "comm").read_text().startswith("AudioSourceCapt")
    return count


@asynccontextmanager
async def worker(livekit, tmp_path):
    (folder := tmp_path / new_room()).mkdir()
    files = {"agent.yaml": "prompt: p.md\ncode: tools.py\n", "tools.py": TOOLS, "p.md": "Talk."}
    for name, text in files.items():
        (folder / name).write_text(text)
    async with (
        RealtimeServer(Rule(answer), key="key") as model,
        onevoice("start", folder, cwd=folder, **settings_for(livekit, model)) as program,
    ):
        await program.logged("registered")
        yield folder


async def test_a_call_is_served_in_full_while_its_neighbours_tool_blocks_and_then_fails(livekit, tmp_path):
    async with worker(livekit, tmp_path) as folder, Caller(livekit, folder.name) as stuck:
        await stuck.answered()
        await stuck.type("Block")
        await eventually((folder / "blocked").exists)
        async with Caller(livekit, folder.name) as caller:
            await caller.answered()
            await caller.type("one")
            await caller.reply(quiet=0.3)
            assert not stuck.replies
            (folder / "released").touch()
            await caller.type("two")
            await caller.until(lambda: len(caller.replies) == 2)
            assert caller.replies == ["You said one.", "You said two."]
            await caller.until(lambda: loud_seconds(caller.heard()) > 1)


async def test_an_interruption_stops_the_audio_and_leaves_only_played_words_on_the_page(livekit, tmp_path):
    async with worker(livekit, tmp_path) as folder, Caller(livekit, folder.name) as caller:
        await caller.answered()
        await caller.type("Story")
        await caller.until(lambda: loud_seconds(caller.heard()) > 1.5)
        await caller.type("stop")
        await caller.until(lambda: len(caller.replies) == 2)
        await caller.reply(quiet=0.4)
        cut, after = caller.replies
        assert after == "You said stop."
        assert f"{STORY} ".startswith(f"{cut} ")
        played = loud_seconds(caller.heard()) - 0.6
        assert 2 * played - 2 < len(cut.split()) <= 2.3 * played + 1  # two words a second, the first shorter


@pytest.mark.parametrize(
    ("text", "complete", "heard"),
    [
        ("One two three four.", True, "One two"),
        ("こんにちは、元気ですか", True, "こんにちは"),
        ("word " * 100, False, "word word word word"),
    ],
)
def test_half_of_the_audio_stands_for_at_most_half_of_the_words(text, complete, heard):
    assert words_played(text, 1, 2, complete=complete) == heard


async def test_words_are_shown_at_once_while_there_is_no_audio_to_wait_for():
    class Page:
        def __init__(self):
            self.seen = []

        async def capture_text(self, text):
            self.seen.append(text)

        def flush(self):
            self.seen.append(None)

    captions = Captions(page := Page())
    await captions.capture_text("Never played.")
    captions.flush()
    captions.muted = True
    await captions.capture_text("Typed.")
    captions.flush()
    await captions.aclose()
    assert page.seen == ["Typed.", None]


async def test_a_track_that_the_server_stranded_serves_a_later_call_on_another_loop(livekit):
    tracks = VoiceTracks()

    async def put_out():
        async with Caller(livekit, room=(room := new_room()), microphone=False) as agent:
            output = RoomAudioOutput(agent.room, MICROPHONE, tracks)
            await eventually(lambda: agent.room.local_participant.track_publications)
            async with server_api(livekit) as server:
                await server.room.delete_room(api.DeleteRoomRequest(room=room))
            await eventually(lambda: agent.hung_up)
            await output.aclose()

    await asyncio.to_thread(asyncio.run, put_out())
    async with Caller(livekit, room=(room := new_room())) as caller:
        async with Caller(livekit, room=room, identity="agent", kind="agent", microphone=False) as agent:
            before = ticking()
            output = RoomAudioOutput(agent.room, MICROPHONE, tracks)
            assert ticking() <= before
            pcm = (8000 * np.sin(np.arange(RATE) / 8)).astype("<i2").tobytes()
            await output.capture_frame(rtc.AudioFrame(pcm, RATE, 1, RATE))
            output.flush()
            await caller.until(lambda: loud_seconds(caller.heard()) > 0.5)
        await output.aclose()


async def test_speech_that_nobody_subscribes_to_still_ends(livekit, monkeypatch):
    monkeypatch.setattr(audio_output, "NOBODY_LISTENS", 0.2)
    async with Caller(livekit, microphone=False) as agent:
        output = RoomAudioOutput(agent.room, MICROPHONE, VoiceTracks())
        await output.capture_frame(rtc.AudioFrame(bytes(RATE // 5), RATE, 1, RATE // 10))
        output.flush()
        assert not (await asyncio.wait_for(output.wait_for_playout(), 20)).interrupted
    await output.aclose()


async def test_a_track_that_cannot_be_published_is_reported(livekit):
    grants = api.VideoGrants(room_join=True, room=new_room(), can_publish=False)
    access = api.AccessToken(livekit.key, livekit.secret).with_identity("agent").with_grants(grants)
    async with Caller(Ticket(livekit.url, access.to_jwt()), microphone=False) as agent:
        output, failed = RoomAudioOutput(agent.room, MICROPHONE, VoiceTracks()), asyncio.Event()
        output.on_failure(failed.set)
        await asyncio.wait_for(failed.wait(), 30)
    await output.aclose()


async def test_a_call_is_woken_neither_by_anothers_audio_nor_by_the_native_log(livekit, caplog, monkeypatch):
    monkeypatch.setenv("LIVEKIT_RTC_DEBUG", "1")
    caplog.set_level(logging.DEBUG, "livekit")
    ffi_events.route()
    events, connected, done = [], threading.Event(), threading.Event()

    class Counting(asyncio.SelectorEventLoop):
        def call_soon_threadsafe(self, callback, *args, **options):
            events.extend(each.WhichOneof("message") for each in args if hasattr(each, "WhichOneof"))
            return super().call_soon_threadsafe(callback, *args, **options)

    async def bystand():
        async with Caller(livekit, microphone=False):
            connected.set()
            await eventually(done.is_set)

    def run():
        with asyncio.Runner(loop_factory=Counting) as runner:
            runner.run(bystand())

    bystander = asyncio.create_task(asyncio.to_thread(run))
    await eventually(connected.is_set)
    async with Caller(livekit) as caller:
        await caller.speak(bytes(RATE // 5))
    done.set()
    await bystander
    assert "room_event" in events
    assert "capture_audio_frame" not in events and events.count("connect") <= 2  # its room's, and its own
    assert not [record for record in caplog.records if "libwebrtc" in record.getMessage()]


async def test_a_session_can_forget_the_events_that_it_has_emitted():
    session = AgentSession(vad=None)
    session.emit("user_input_transcribed", event := UserInputTranscribedEvent(transcript="Hi", is_final=True))
    kept = weakref.ref(event)
    del event
    assert kept()
    session.forget_events()
    assert not kept()
