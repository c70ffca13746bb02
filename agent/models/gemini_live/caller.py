"""Finds the caller's turns, which Gemini's protocol does not always mark.

A turn begins with the first sign of speech: an activity signal, an interruption, or words. It ends when the
model starts its answer. Its transcript comes in pieces, before that or after it, with no sure end.
"""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from livekit import rtc
from livekit.agents import llm, utils

from onevoice.models.backend import BackendHost, UnansweredAudio
from onevoice.router import events
from onevoice.router.rules import Limits

SETTLED = 0.5  # seconds with no new piece, after which a transcript is taken to be whole
NO_ANSWER = 2.5  # seconds of quiet, after which the model is not going to answer by itself
LATE_WORDS = 5.0  # seconds from the end of a turn with no transcript, within which words are still its own
LAST_PART = 1.5  # seconds from the end of a turn, for which the words after a pause in it are awaited
JUST_BEGUN = JUST_STOPPED = 0.3  # seconds
LONGEST_SOUND = 30.0  # seconds for which the microphone alone keeps a turn open
LOUDEST_QUIET = 0.02  # of full scale


@dataclass
class _Turn:
    id: str = field(default_factory=lambda: utils.shortuuid("item_"))
    began_at: float = field(default_factory=lambda: time.monotonic())
    began_on: float = field(default_factory=lambda: time.time())
    ended_at: float | None = None
    words: str = ""
    reported: str = ""
    words_from: float = 0.0  # when the first of them came, and the latest
    words_until: float = 0.0
    last_part_after: float = 0.0  # seconds from its first sound to the sound after its last pause

    @property
    def last_part_due_in(self) -> float:
        """Seconds. A late transcript has the pauses of the speech, and in one of them it looks whole."""
        if self.ended_at is None or self.words_until - self.words_from >= self.last_part_after - JUST_BEGUN:
            return 0.0
        return max(self.ended_at + LAST_PART - time.monotonic(), 0.0)

    @property
    def has_just_ended(self) -> bool:
        """So lately that the router still waits for its words."""
        return self.ended_at is not None and time.monotonic() - self.ended_at < Limits.transcript_wait


class _Onsets:
    """When the caller began to speak and when they last went on, by one kind of sign."""

    def __init__(self) -> None:
        self._first = self._last = -math.inf

    def add(self, *, quiet_for: float) -> None:
        self._last = time.monotonic()
        if quiet_for > NO_ANSWER or self._first == -math.inf:
            self._first = self._last

    def take_span(self) -> float:
        first, self._first = self._first, -math.inf
        return 0.0 if first == -math.inf else self._last - first


class Caller:
    """One for each connection."""

    def __init__(self, host: BackendHost) -> None:
        self._host = host
        self.unanswered = UnansweredAudio()
        self._turn: _Turn | None = None
        self._overtaken: _Turn | None = None  # the one before, if this one began before that had any words
        self.active = False  # by the server's own signal, which not every model sends
        # The first learns what quiet is, so it is deaf on a connection that begins in the middle of speech.
        self._gates = llm.AdaptiveNoiseGate(), llm.FixedGate(LOUDEST_QUIET)
        self._gate_open = False
        self._sound_began = self._sound_at = self._sign_at = -math.inf
        self._sounds, self._signals = _Onsets(), _Onsets()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def speaking(self) -> bool:
        return self._turn is not None and self._turn.ended_at is None

    @property
    def awaits_words(self) -> bool:
        return self._turn is not None and self._turn.has_just_ended and not self._turn.reported

    @property
    def may_have_finished(self) -> bool:
        return self.speaking and not self.active

    @property
    def may_have_spoken(self) -> bool:
        """If not, what the model starts by itself answers nobody."""
        since = max(time.monotonic() - NO_ANSWER, (self._turn and self._turn.ended_at) or -math.inf)
        return self.speaking or self._sound_at > since

    @property
    def has_gone_quiet(self) -> bool:
        """After speech that has had no answer."""
        return self.may_have_spoken and not self.active and time.monotonic() - self._sound_at > JUST_STOPPED

    @property
    def may_await_answer(self) -> bool:
        """The model may be working on one unseen, and any message would make it drop that."""
        turn = self._turn
        just_began = (
            turn and self.speaking and not turn.words and time.monotonic() - turn.began_at < JUST_BEGUN
        )
        return self.may_have_spoken and not (just_began or self.active)

    def push_audio(self, frame: rtc.AudioFrame, *, alive_at: float) -> None:
        was_open, self._gate_open = self._gate_open, sum(gate.update(frame) for gate in self._gates) > 0
        if self._gate_open:
            now = time.monotonic()
            if not was_open:  # a gate closes after half a second of quiet
                self._sounds.add(quiet_for=now - self._sound_at)
            if now - self._sound_at > SETTLED:
                self._sound_began = now
            self._sound_at = now
        self.unanswered.in_speech = self.may_have_spoken
        self.unanswered.add(frame, alive_at=alive_at)

    def activity(self, active: bool) -> None:
        self.active = active
        if active:
            self._signals.add(quiet_for=time.monotonic() - self._sign_at)
            self.started(cancels=False)
        self._sign_at = time.monotonic()

    def started(self, *, cancels: bool) -> None:
        self._sign_at = time.monotonic()
        if not self.speaking:
            self.settle()
            # With words as the only sign, the speech began well before. The microphone shows when.
            ago = (
                self._sign_at - self._sound_began
                if self.may_have_spoken and not (cancels or self.active)
                else 0
            )
            self._overtaken, self._turn = self._turn if self.awaits_words else None, _Turn()
            self._after(NO_ANSWER, self._end_if_quiet)
            self._host.report(events.CallerStarted(cancels, seconds_ago=min(ago, LONGEST_SOUND)))
            self._host.relay("input_speech_started", llm.InputSpeechStartedEvent())

    def transcribed(self, piece: str, *, finished: bool, being_answered: bool) -> None:
        """`being_answered`: the model is in its answer to the last turn, which new speech would interrupt."""
        if self.active and (before := self._overtaken) and before.has_just_ended:
            # If they are this turn's after all, no harm is done: the router reads the two as one.
            before.words += piece
            return
        turn, now = self._turn, time.monotonic()
        words = turn.words.strip() if turn else ""
        awaited = turn and (words != turn.reported if words else now - (turn.ended_at or now) < LATE_WORDS)
        if piece.strip() and not (awaited or (turn and being_answered)):
            self.started(cancels=False)
        if not (turn := self._turn):
            return
        turn.words_from, turn.words_until = turn.words_from if turn.words else now, now
        turn.words += piece
        self._sign_at = -math.inf if finished and not self.speaking else now
        self._tell_livekit(turn, final=False)
        if turn.reported:  # the router may be about to act on a part
            self.settle()
        elif not self.speaking:
            self._after(self._sign_at + SETTLED - now, self.settle)

    def finished(self, *, answered: bool) -> None:
        if not self.speaking:
            self.started(cancels=False)
        turn, now = self._turn, time.monotonic()
        assert turn
        turn.ended_at, self.active = now, False
        turn.last_part_after = max(self._sounds.take_span(), self._signals.take_span())
        self.unanswered.clear()
        self._host.relay(
            "input_speech_stopped", llm.InputSpeechStoppedEvent(user_transcription_enabled=False)
        )
        self._after(self._sign_at + SETTLED - now, self.settle)
        self._host.report(events.CallerFinished(turn.id, answered=answered))

    def settle(self) -> None:
        """Reports the words of a finished turn. If more of them come, it reports them all again."""
        for turn in (self._overtaken, self._turn):
            if turn and turn is self._turn and (seconds := turn.last_part_due_in):
                self._after(seconds, self.settle)
            elif turn and turn.ended_at is not None and turn.words.strip() != turn.reported:
                first, turn.reported = not turn.reported, turn.words.strip()
                self._host.report(events.CallerTranscribed(turn.id, turn.reported))
                if first:
                    self._tell_livekit(turn, final=True)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _end_if_quiet(self) -> None:
        turn, now = self._turn, time.monotonic()
        assert turn
        last = max(self._sign_at, min(self._sound_at, self._sign_at + LONGEST_SOUND))
        if self.active or now < last + NO_ANSWER:
            self._after(max(last + NO_ANSWER - now, SETTLED), self._end_if_quiet)
        elif turn.words.strip():
            self.finished(answered=False)
        else:
            self.settle()
            self._turn = None
            self.unanswered.clear()
            self._host.relay(
                "input_speech_stopped", llm.InputSpeechStoppedEvent(user_transcription_enabled=False)
            )
            self._host.report(events.CallerStopped(noise=last - turn.began_at))

    def _after(self, seconds: float, then: Callable[[], None]) -> None:
        self.stop()
        self._timer = asyncio.get_running_loop().call_later(max(seconds, 0), then)

    def _tell_livekit(self, turn: _Turn, *, final: bool) -> None:
        words = llm.InputTranscriptionCompleted(
            turn.id, turn.words.strip(), final, turn_started_at=turn.began_on
        )
        self._host.relay("input_audio_transcription_completed", words)
