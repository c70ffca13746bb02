"""What recording adds to a call: CPU time, memory and storage.

    python benchmarks/recording.py [--calls 10] [--seconds 60] [--minutes 60] [--json]

The worker's own `CallRecording` is given a call in which the two sides take turns in synthetic speech with
hardly a pause. Every line is judged clean, so all of it is searched for tones, encoded and stored in a folder
and a SQLite journal. The session is a stand-in, which plays the same call with and without the recording.
"""

import argparse
import asyncio
import ctypes
import json
import sys
import tempfile
import time
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from types import SimpleNamespace

sys.path.append(str(Path(__file__).parents[1]))
import psutil
from livekit import rtc
from livekit.agents.voice.io import AudioInput

from onevoice.journal.call_writer import CallRow, CallWriter
from onevoice.journal.database import Database
from onevoice.journal.file_stores import Folder
from onevoice.journal.privacy import Secrecy
from onevoice.journal.uploader import Uploader
from onevoice.local.minds.voice import AGENT, CALLER, Voice
from onevoice.router.entries import Entry, NoticeHeard, TurnStarted
from onevoice.router.items import Message
from onevoice.router.rules import Rules
from onevoice.worker import recording
from onevoice.worker.audio_gate import RATE
from onevoice.worker.recording import CallRecording
from tests import virtual_time

ASKED = "I would like to move my appointment to next week, if you have anything in the afternoon."
ANSWERED = (
    "Of course. The doctor has time on Tuesday at half past two, and on Thursday at four. "
    "Which of those would suit you better?"
)
FRAME = 0.05  # seconds, as a pipeline has it. A realtime model's frames are twice as long
SIZE = round(2 * RATE * FRAME)
PAUSE = bytes(12 * SIZE)


class Microphone(AudioInput):
    frame = None

    async def __anext__(self):
        return self.frame


class SameThread(Executor):
    """The virtual clock looks at the frames of other threads, and so keeps their audio until a collection."""

    def submit(self, work, *arguments):
        (done := Future()).set_result(work(*arguments))
        return done


class Call:
    def __init__(self, call_id, speech, store, secrecy):
        self._asked, self._answered = speech
        self._microphone, self._observers = Microphone(label="microphone"), []
        self._session = session = SimpleNamespace(
            call=SimpleNamespace(id=call_id),
            input=SimpleNamespace(audio=self._microphone),
            view=SimpleNamespace(caller_speaking=False, words_of=lambda _: ASKED),
            observe=self._observers.append,
            current_speech=None,
        )
        self._recording, self._due = None, time.monotonic()
        if store:
            CallWriter(CallRow(call_id, "desk", "owner", time.time(), 2e9), Rules()).store(store.database)
            self._recording = CallRecording(
                session, store.uploader, lambda _: secrecy, lambda: asyncio.sleep(0)
            )
            self._recording.listen(None)

    async def run(self, seconds):
        self._log(NoticeHeard("This call is recorded."))
        end = time.monotonic() + seconds
        for turn in count():
            if time.monotonic() >= end:
                break
            await self._caller_speaks(f"asked{turn}")
            await self._agent_speaks(f"answered{turn}")
        if self._recording:
            await self._recording.aclose()

    async def _caller_speaks(self, item):
        began, self._session.view.caller_speaking = time.time(), True
        await self._hear(self._asked + PAUSE)
        self._session.view.caller_speaking = False
        for body in (Message(item, "user", ""), TurnStarted("voice", began), Message(item, "user", ASKED)):
            self._log(body)

    async def _agent_speaks(self, item):
        speech = SimpleNamespace(chat_items=[SimpleNamespace(id=item, type="message")])
        speech.add_done_callback, self._session.current_speech = lambda done: done(speech), speech
        began = time.monotonic()
        for at in range(0, len(self._answered), 2 * RATE):
            piece = self._answered[at : at + 2 * RATE]
            if self._recording:
                self._recording.playing(piece, began + at / 2 / RATE)
            await self._hear(bytes(len(piece)))
        if self._recording:
            self._recording.stopped(interrupted=False)
        self._log(Message(item, "assistant", ANSWERED))
        await self._hear(PAUSE)

    async def _hear(self, pcm):
        for at in range(0, len(pcm) - SIZE + 1, SIZE):
            self._due += FRAME
            await asyncio.sleep(self._due - time.monotonic())
            self._microphone.frame = rtc.AudioFrame(pcm[at : at + SIZE], RATE, 1, SIZE // 2)
            await anext(self._session.input.audio)

    def _log(self, body):
        entry = Entry.of(body, time.time(), 1, "desk")
        for observer in self._observers:
            observer(entry)


@contextmanager
def storing():
    with tempfile.TemporaryDirectory() as folder:
        (database := Database(f"sqlite:///{folder}/journal.db")).check()
        uploader = Uploader(database, Folder(Path(folder, "recordings")))
        try:
            yield SimpleNamespace(database=database, uploader=uploader, folder=Path(folder))
        finally:
            uploader.close(60)
            database.close()


async def cpu_share(speech, store, calls, seconds):
    """Of a core, for each call, in real time. It counts every thread of the process."""
    began, used = time.monotonic(), time.process_time()
    await asyncio.gather(*(Call(f"call{n}", speech, store, Secrecy.CLEAN).run(seconds) for n in range(calls)))
    length = time.monotonic() - began
    assert not store or store.uploader.drained(60)
    return (time.process_time() - used) / length / calls, length


async def memory(speech, store, secrecy, minutes):
    """The MB that the process has gained at most, by the end of each quarter of a call."""
    process, peaks = psutil.Process(), []
    ctypes.CDLL("libc.so.6").malloc_trim(0)  # or what was freed earlier would hide any growth
    before = process.memory_info().rss
    call = asyncio.create_task(Call(secrecy.name, speech, store, secrecy).run(minutes * 60))
    for _ in range(4):
        samples = []
        for _ in range(minutes * 3):
            await asyncio.sleep(5)
            assert store.uploader.drained(60)  # the clock does not wait for the journal's helper process
            samples.append(process.memory_info().rss)
        peaks.append(round((max(samples) - before) / 1e6, 1))
    await call
    return peaks


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--calls", type=int, default=10, help="at once, for the CPU time")
    parser.add_argument("--seconds", type=float, default=60, help="of each of those calls")
    parser.add_argument("--minutes", type=int, default=60, help="of one call on a virtual clock, for memory")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()

    speech = [asyncio.run(Voice(name).say(text)) for name, text in ((CALLER, ASKED), (AGENT, ANSWERED))]
    without, _ = asyncio.run(cpu_share(speech, None, args.calls, args.seconds))
    with storing() as store:
        share, length = asyncio.run(cpu_share(speech, store, args.calls, args.seconds))
        size = sum(file.stat().st_size for file in store.folder.rglob("*.ogg"))
    results = {
        "Added CPU, % of a core": round(100 * (share - without), 2),
        "Stored, MB an hour": round(size / args.calls / length * 3600 / 1e6, 1),
    }
    virtual_time.install()
    recording._mixing = SameThread()
    for secrecy in (Secrecy.CLEAN, Secrecy.UNDECIDED):
        virtual_time.ignore_running_threads()
        with storing() as store, asyncio.Runner(loop_factory=virtual_time.VirtualLoop) as runner:
            name = f"Memory gained by quarter, MB, {secrecy.name.lower()}"
            results[name] = runner.run(memory(speech, store, secrecy, args.minutes))
    print(
        json.dumps(results) if args.json else "\n".join(f"{name}: {each}" for name, each in results.items())
    )


if __name__ == "__main__":
    main()
