"""Records a call. The call's loop only notes what happens, and one thread of the process does the work."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

import structlog
from livekit import rtc
from livekit.agents import utils
from livekit.agents.voice import SpeechHandle
from livekit.agents.voice.io import AudioInput

from onevoice.journal.database import JournalError
from onevoice.journal.privacy import Secrecy
from onevoice.journal.uploader import Part, Uploader
from onevoice.router.entries import Entry, NoticeHeard, RecordingDeclined
from onevoice.router.items import Message
from onevoice.session.agent_session import AgentSession
from onevoice.worker.audio_gate import RATE
from onevoice.worker.recording_mixer import Mixer

TICK = 2.0  # seconds
MOST_STEPS = 3000  # that wait for the mixing thread: at least two minutes of a call
log = structlog.get_logger(__name__)
_mixing = ThreadPoolExecutor(1, thread_name_prefix="mixer")


class CallRecording:
    """`journalled` returns once the journal has all that has happened so far, or raises `JournalError`."""

    def __init__(
        self,
        session: AgentSession[Any],
        uploader: Uploader,
        secrecy: Callable[[str], Secrecy],
        journalled: Callable[[], Awaitable[None]],
        earlier: Sequence[Entry] = (),
    ) -> None:
        self._session, self._uploader, self._journalled = session, uploader, journalled
        self._epoch = time.time() - time.monotonic()  # as the call's entries have it
        # None once it has stopped. Its methods run on the mixing thread, through `_steps`.
        self._mixer: Mixer | None = Mixer(session.call.id, secrecy, self._now)
        self._steps: list[Callable[[Mixer], object]] = []
        self._in_journal = False
        self._speech: SpeechHandle | None = None
        for entry in earlier:
            if isinstance(entry.body, NoticeHeard | RecordingDeclined):
                self._observe(entry)
        session.observe(self._observe)
        self._tasks = [asyncio.create_task(self._await_journal()), asyncio.create_task(self._run())]

    def listen(self, room: rtc.Room | None) -> None:
        """The session must have started."""
        if microphone := self._session.input.audio:
            self._session.input.audio = _Tap(microphone, self._heard)
        if room:
            room.on("sip_dtmf_received", lambda _: self._key_pressed(self._now))

    def playing(self, pcm: bytes, at: float) -> None:
        """From the audio output, as is `stopped`. `at` is monotonic."""
        self._speech = self._session.current_speech
        self._do(lambda mixer: mixer.agent_audio(pcm, self._epoch + at))

    def stopped(self, *, interrupted: bool) -> None:
        now, speech, self._speech = self._now, self._speech, None
        self._do(lambda mixer: mixer.agent_stopped(now, interrupted))
        if speech:
            speech.add_done_callback(self._said)

    async def aclose(self) -> None:
        await utils.aio.cancel_and_wait(*self._tasks)
        with suppress(JournalError):  # the last words are judged as they are stored
            await self._journalled()
            self._in_journal = True
        await self._mix(partial(Mixer.finish, now=self._now, may_store=self._in_journal))
        self._stop()

    @property
    def _now(self) -> float:
        return self._epoch + time.monotonic()

    def _do(self, step: Callable[[Mixer], object]) -> None:
        if len(self._steps) >= MOST_STEPS:
            log.error("the recording has fallen too far behind, and the call goes on without it")
            self._stop()
        elif self._mixer:
            self._steps.append(step)

    def _stop(self) -> None:
        self._mixer, self._steps = None, []

    def _heard(self, frame: rtc.AudioFrame) -> None:
        if (frame.sample_rate, frame.num_channels) == (RATE, 1):
            self._do(partial(Mixer.caller_audio, pcm=bytes(frame.data), arrived=self._now))

    def _key_pressed(self, at: float) -> None:
        self._do(lambda mixer: mixer.spans.key_pressed(at))

    def _said(self, speech: SpeechHandle) -> None:
        items = [item.id for item in speech.chat_items if item.type == "message"]
        self._do(lambda mixer: mixer.spans.agent_said(items))

    def _observe(self, entry: Entry) -> None:
        self._do(lambda mixer: mixer.spans.note(entry))
        match entry.body:
            case NoticeHeard():
                self._do(lambda mixer: mixer.notice_heard(entry.at))
            case RecordingDeclined():
                self._stop()
            case Message(id=item, role="user", text=text) if text and text != self._session.view.words_of(
                item
            ):
                self._do(lambda mixer: mixer.spans.doubt(item))  # the agent's own code has rewritten it

    async def _await_journal(self) -> None:
        while not self._in_journal:
            try:
                await self._journalled()
                self._in_journal = True
            except JournalError:
                await asyncio.sleep(TICK)

    async def _run(self) -> None:
        while self._mixer:
            await asyncio.sleep(TICK)
            speaking, may_store = self._session.view.caller_speaking, self._in_journal
            await self._mix(
                partial(Mixer.advance, now=self._now, caller_speaking=speaking, may_store=may_store)
            )

    async def _mix(self, make_parts: Callable[[Mixer], list[Part]]) -> None:
        mixer, steps, self._steps = self._mixer, self._steps, []

        def work(mixer: Mixer) -> None:
            for step in steps:
                step(mixer)
            for part in make_parts(mixer):
                self._uploader.submit(part)

        try:
            if mixer:
                # Shielded, since steps that were skipped could leave a secret unmarked.
                await asyncio.shield(asyncio.get_running_loop().run_in_executor(_mixing, work, mixer))
        except Exception:
            log.exception("the recording failed, and the call goes on without it")
            self._stop()


class _Tap(AudioInput):
    def __init__(self, source: AudioInput, heard: Callable[[rtc.AudioFrame], None]) -> None:
        super().__init__(label="Recording", source=source)
        self._heard = heard

    async def __anext__(self) -> rtc.AudioFrame:
        self._heard(frame := await super().__anext__())
        return frame
