"""Holds the model's speech until the router lets it play, then gives it to LiveKit to play."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import Any

import structlog
from livekit import rtc
from livekit.agents.utils.audio import audio_frames_from_file
from livekit.agents.voice import SpeechHandle
from livekit.agents.voice.events import SpeechCreatedEvent

from onevoice.livekit_internals.activity import RoutedSpeech
from onevoice.livekit_internals.session import HookedSession
from onevoice.models.rate_limits import limit_in_exception
from onevoice.router import commands, entries, events
from onevoice.session.router_loop import RouterLoop, new_id
from onevoice.session.utterance import Utterance
from onevoice.session.voice_ahead import VoiceAhead

PROGRESS_EVERY = 0.5  # seconds. The router need not see each piece of audio that is already playing
TTS_STALL = 10.0  # seconds without audio
RECORDING_RATE = 24_000
log = structlog.get_logger(__name__)


def has_audio_output(session: HookedSession[Any]) -> bool:
    return session.output.audio is not None and session.output.audio_enabled


def can_voice_text(session: HookedSession[Any]) -> bool:
    return session.has_tts or not has_audio_output(session)


class SpeechQueue:
    def __init__(
        self, session: HookedSession[Any], loop: RouterLoop, played: Callable[[events.SpeechPlayed], None]
    ) -> None:
        self._session, self._loop, self._played = session, loop, played
        self.utterances: dict[str, Utterance] = {}
        self._waiting: deque[Utterance] = deque()
        self._playing: set[SpeechHandle] = set()
        self._reported_at = 0.0
        self._voice_failed = False  # the last time that it was used
        self.recordings: dict[str, Sequence[rtc.AudioFrame]] = {}  # for a `Say` of these words
        self._keep: Callable[[str, list[rtc.AudioFrame]], None] | None = None
        self._recorded: dict[str, list[rtc.AudioFrame]] = {}  # by item
        self._ahead: VoiceAhead | None = None

    # From a backend

    def begin(self, response_id: str, item_id: str, *, has_audio: bool, script: str = "") -> None:
        utterance = self.utterances.setdefault(item_id, Utterance(item_id, response_id))
        utterance.has_audio, utterance.script = has_audio, script
        if script:
            self._report(utterance, complete=False)

    def expect(self, text: str) -> None:
        if self._session.preemptive_tts:
            self._voice_ahead(text)

    def unexpect(self, text: str) -> None:
        if self._ahead and self._ahead.text == text:
            self._ahead.cancel()
            self._ahead = None

    def is_wanted(self, item_id: str) -> bool:
        return item_id in self.utterances

    def add_text(self, response_id: str, item_id: str, text: str) -> None:
        if utterance := self.utterances.get(item_id):
            utterance.add_text(text)
            self._report(utterance, complete=False)
        else:
            self.progress(response_id)

    def add_audio(self, response_id: str, item_id: str, frame: rtc.AudioFrame) -> None:
        if utterance := self.utterances.get(item_id):
            utterance.add_audio(frame)
        if self._keep:
            self._recorded.setdefault(item_id, []).append(frame)
        self._grew(response_id, utterance)

    def progress(self, response_id: str) -> None:
        self._grew(response_id, None)

    def end(self, item_id: str, *, complete: bool) -> None:
        frames = self._recorded.pop(item_id, None)
        if utterance := self.utterances.get(item_id):
            utterance.complete = complete
            utterance.close()
            if self._keep and frames and complete:
                self._keep(utterance.text, frames)
            self._report(utterance, complete=True)
            if complete and not utterance.has_audio:  # the router may not have had its say yet
                asyncio.get_running_loop().call_soon(self._voice_first_held)

    def close(self, response_id: str | None = None) -> None:
        for utterance in self.utterances.values():
            if response_id in (None, utterance.response_id):
                utterance.close()

    # From the router

    def say(self, command: commands.Say) -> None:
        self._loop.dispatch(events.ResponseStarted(response_id := new_id(), command.request_id))
        if command.recording and (self._voice_failed or not can_voice_text(self._session)):
            self._loop.spawn(self._say_from_file(response_id, command.text, command.recording))
        else:
            self._say(response_id, command.text, self.recordings.get(command.text, ()))

    async def _say_from_file(self, response_id: str, text: str, path: Path) -> None:
        try:
            frames = [frame async for frame in audio_frames_from_file(str(path), sample_rate=RECORDING_RATE)]
        except Exception:
            log.exception("a recording could not be read", path=str(path))
            frames = []
        self._say(response_id, text, frames)

    def _say(self, response_id: str, text: str, frames: Sequence[rtc.AudioFrame]) -> None:
        self.begin(response_id, item_id := new_id(), has_audio=bool(frames))
        self.utterances[item_id].add_text(text)
        for frame in frames:
            # A copy, since other calls play the same frames and an output may write to one.
            shape = frame.sample_rate, frame.num_channels, frame.samples_per_channel
            self.utterances[item_id].add_audio(rtc.AudioFrame(bytes(frame.data), *shape))
        self.end(item_id, complete=True)
        self._loop.dispatch(events.ResponseEnded(response_id))

    def play(self, item_id: str, characters: int | None) -> None:
        self.utterances[item_id].release(characters)
        self._waiting.append(self.utterances[item_id])
        self.hand_over()

    def release(self, command: commands.Release) -> None:
        if utterance := self.utterances.get(command.item_id):
            utterance.release(command.characters)

    def discard(self, item_id: str) -> None:
        if utterance := self.utterances.pop(item_id, None):
            utterance.close()
            self.unexpect(utterance.text)

    def stop(self) -> None:
        for handle in self._playing:
            handle.interrupt(force=True)
        while self._waiting:
            self._done(self._waiting.popleft(), interrupted=True)

    # From the session

    def hand_over(self) -> None:
        """LiveKit takes no speech while it is between two agents, so this is called again afterwards."""
        while self._waiting and (handle := self._offer(self._waiting[0])):
            utterance = self._waiting.popleft()
            if not utterance.has_audio and has_audio_output(self._session) and self._session.has_tts:
                voicing = self._loop.spawn(self._voice(utterance, utterance.start_voicing()))
                handle.add_done_callback(lambda _, task=voicing: task.cancel())  # type: ignore[misc]
            elif not utterance.has_audio:
                utterance.end_voicing(failed=False)
            self._follow(handle, utterance)

    def record(self, keep: Callable[[str, list[rtc.AudioFrame]], None] | None) -> None:
        """`keep` gets the text and audio of each message that the model completes. None ends that."""
        self._keep, self._recorded = keep, {}

    async def drained(self) -> None:
        while self._playing:
            done = asyncio.Event()
            next(iter(self._playing)).add_done_callback(lambda _, done=done: done.set())  # type: ignore[misc]
            await done.wait()

    def _follow(self, handle: SpeechHandle, utterance: Utterance) -> None:
        def done(_: SpeechHandle) -> None:
            self._playing.discard(handle)
            self._done(utterance, interrupted=handle.interrupted)

        handle.__class__ = RoutedSpeech
        self._playing.add(handle)
        handle.add_done_callback(done)

    def _grew(self, response_id: str, utterance: Utterance | None) -> None:
        now = time.monotonic()
        if (utterance and not utterance.playing) or now - self._reported_at > PROGRESS_EVERY:
            self._reported_at = now
            if utterance:
                self._report(utterance, complete=False)
            else:
                self._loop.dispatch(events.ResponseProgressed(response_id))

    def _report(self, utterance: Utterance, *, complete: bool) -> None:
        self._reported_at = time.monotonic()
        audible = utterance.has_audio or can_voice_text(self._session)
        so_far = utterance.text, audible, complete, utterance.seconds
        self._loop.dispatch(events.SpeechGrew(utterance.response_id, utterance.id, *so_far, utterance.script))

    def _offer(self, utterance: Utterance) -> SpeechHandle | None:
        created: list[SpeechCreatedEvent] = []
        self._session.on("speech_created", note := lambda event: created.append(event))
        self._session.relay("generation_created", utterance.generation())
        self._session.off("speech_created", note)
        return created[0].speech_handle if created else None

    def _voice_first_held(self) -> None:
        held = (each for each in self.utterances.values() if not (each.playing or each.has_audio))
        if (first := next(held, None)) and first.complete:
            self._voice_ahead(first.text)

    def _voice_ahead(self, text: str) -> None:
        session, ahead = self._session, self._ahead
        if text and session.has_tts and has_audio_output(session) and not (ahead and ahead.fits(text)):
            if ahead:
                ahead.cancel()
            self._ahead = VoiceAhead(session, self._loop, text)

    async def _voice(self, utterance: Utterance, text: AsyncIterator[str]) -> None:
        def restart_clock() -> None:
            if not stall.expired():
                stall.reschedule(asyncio.get_running_loop().time() + TTS_STALL)

        def take(frame: rtc.AudioFrame) -> None:
            utterance.add_voice(frame)
            if stall.when() is not None:
                restart_clock()

        async def timed_text() -> AsyncIterator[str]:
            """The clock stops while the TTS waits for the model, whose pace is the router's to judge."""
            while not stall.expired():
                stall.reschedule(None)
                piece = await anext(text, None)
                restart_clock()
                if piece is None:
                    return
                yield piece

        run = self._session.run_tts_node
        if self._ahead and utterance.wholly_released and self._ahead.fits(utterance.text):
            run, self._ahead = self._ahead.replay, None
        try:
            async with asyncio.timeout(TTS_STALL) as stall:
                await run(timed_text(), take)
            fault = (
                "no_audio"
                if not utterance.seconds and any(map(str.isalnum, utterance.released_text))
                else None
            )
        except Exception as error:
            fault = type(error).__name__
            if limit := limit_in_exception(error):
                self._loop.dispatch(limit)
        self._voice_failed = fault is not None
        if fault:
            log.warning("the TTS failed", reason=fault)
        utterance.end_voicing(failed=fault is not None)

    def _done(self, utterance: Utterance, *, interrupted: bool) -> None:
        self.discard(utterance.id)
        if utterance.delay > entries.NOTICEABLE_DELAY:
            self._loop.log(entries.SpeechDelayed(utterance.id, utterance.delay))
        self._played(utterance.outcome(interrupted=interrupted))
