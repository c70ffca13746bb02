"""One message of the agent's speech: the only path by which a model's text and audio reach LiveKit.

Nothing passes until the router releases it. The router counts characters of the text. A TTS is given only
those, or else has voiced the whole text ahead. Of a model's own audio, as much passes as its transcript's
times give them, or with no times, as much as the fastest speaker would need for them.
"""

import asyncio
import math
import re
import time
from collections import deque
from collections.abc import AsyncIterator
from typing import Literal, TypeVar

from livekit import rtc
from livekit.agents import llm, utils
from livekit.agents.types import TimedString

from onevoice.router.events import SpeechPlayed

T = TypeVar("T")

FASTEST_SPEECH = 20  # characters a second
SLOW_SPEECH = 12
AS_GOOD_AS_ALL = 0.15  # seconds from the end
SYLLABLES = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")  # each takes as long as two letters
TO_LAST_BREAK = re.compile(r".*(?=[\s\u0e00-\u0e7f\u3000-\u9fff])", re.S)  # Thai and CJK have no spaces


class Utterance:
    def __init__(self, item_id: str, response_id: str) -> None:
        self.id, self.response_id = item_id, response_id
        self.text = ""
        self.script = ""  # what the voice was given to say, if it may put that in other words
        self.seconds = 0.0
        self.has_audio = True  # from the model. Without, a TTS voices the text once it is released
        self.complete = False  # the model has given all of it
        self.playing = False  # the router has said so, though LiveKit may not have begun
        self.voice_failed = False
        self.cut: tuple[float, str] | None = None  # how far LiveKit played it, in seconds and in words
        self.played_out = False  # an interruption can still come between that and the end of its handle
        self.delay = 0.0  # seconds of silence, while audio waited for its text to be released
        self._closed = False
        self._released: int | None = 0  # characters. None: all
        self._passed_characters, self._passed_seconds = 0, 0.0
        self._held_audio: deque[rtc.AudioFrame] = deque()
        self._times: list[tuple[int, float]] = []  # so many characters have been said after so many seconds
        self._silent_from = 0.0  # when the audio that has passed runs out, or the held audio came if later
        self._text = utils.aio.Chan[str]()
        self._audio = utils.aio.Chan[rtc.AudioFrame]()
        self._to_voice: utils.aio.Chan[str] | None = None  # while a TTS is at work

    @property
    def released_text(self) -> str:
        return self.text[: self._passed_characters]

    @property
    def wholly_released(self) -> bool:
        return self.complete and self.released_text == self.text

    # From the model

    def add_text(self, text: str) -> None:
        if not self._closed:
            self.text += text
            if isinstance(text, TimedString) and utils.is_given(text.end_time):
                self._times.append((len(self.text.rstrip()), text.end_time))
            self._pass_on()

    def add_audio(self, frame: rtc.AudioFrame) -> None:
        if frame.samples_per_channel and not self._closed:
            if not self._held_audio:
                self._silent_from = max(self._silent_from, time.monotonic())
            self.seconds += frame.duration
            self._held_audio.append(frame)
            self._pass_on()

    def close(self) -> None:
        """No more is coming."""
        self._closed = True
        self._pass_on()

    # From the router

    def release(self, characters: int | None) -> None:
        if not self.playing:
            self.playing, self._silent_from = True, time.monotonic()
        self._released = characters
        self._pass_on()

    def _pass_on(self) -> None:
        if not self.playing or self._text.closed:
            return
        text = self.text[: self._released]
        if new := text[self._passed_characters :]:
            self._passed_characters = len(text)
            self._text.send_nowait(new)
            if self._to_voice is not None:
                self._to_voice.send_nowait(new)
        everything = self._released is None or (self.complete and text == self.text)
        if self._held_audio:
            self._pass_audio(math.inf if everything else self._seconds_for(text))
        if self._closed and (everything or not self.complete):
            self._text.close()
            if self._to_voice is not None:
                self._to_voice.close()
            elif self.has_audio:
                self._audio.close()

    def _seconds_for(self, text: str) -> float:
        if self._times:
            return next((at for said, at in reversed(self._times) if said <= len(text)), 0.0)
        return (len(text) + len(SYLLABLES.findall(text))) / FASTEST_SPEECH

    def _pass_audio(self, until: float) -> None:
        while self._held_audio:
            frame = self._held_audio[0]
            if frame.duration <= until - self._passed_seconds:
                self._held_audio.popleft()
            elif (samples := int((until - self._passed_seconds) * frame.sample_rate)) > 0:
                frame, self._held_audio[0] = _split(frame, samples)
            else:
                return
            self.delay += (silence := max(time.monotonic() - self._silent_from, 0))
            self._silent_from += silence + frame.duration
            self._passed_seconds += frame.duration
            self._audio.send_nowait(frame)

    # With a TTS

    def start_voicing(self) -> AsyncIterator[str]:
        """Returns the text for it."""
        self._to_voice = utils.aio.Chan[str]()
        if self._passed_characters:
            self._to_voice.send_nowait(self.released_text)
        if self._text.closed:
            self._to_voice.close()
        return self._to_voice

    def add_voice(self, frame: rtc.AudioFrame) -> None:
        self.seconds = self._passed_seconds = self.seconds + frame.duration
        self._audio.send_nowait(frame)

    def end_voicing(self, *, failed: bool) -> None:
        self.voice_failed, self._to_voice = failed, None
        self._audio.close()

    # To LiveKit, and back

    def generation(self) -> llm.GenerationCreatedEvent:
        # Always with audio, or LiveKit would run a TTS itself, and keep its length and its failure from us.
        modalities = asyncio.Future[list[Literal["text", "audio"]]]()
        modalities.set_result(["audio", "text"])
        message = llm.MessageGeneration(self.id, self._text, self._audio, modalities)
        return llm.GenerationCreatedEvent(_stream(message), _stream(), False, self.response_id)

    def outcome(self, *, interrupted: bool) -> SpeechPlayed:
        text, passed = self.released_text, self._passed_seconds
        withheld = text != self.text or bool(self._held_audio)
        whole = self.complete and self._to_voice is None and not (self.voice_failed or withheld)
        # A TTS is behind its text, so the share of its audio that has played says little until it is done.
        pace = FASTEST_SPEECH if self.has_audio and not withheld else SLOW_SPEECH
        if not interrupted and (self.voice_failed or withheld):
            if self.voice_failed or self._held_audio:
                text = _whole_words(text, int(passed * pace))
            return SpeechPlayed(self.id, text.rstrip(), True, passed, failed=self.voice_failed)
        if not interrupted or (self.played_out and whole):
            return SpeechPlayed(self.id, self.text, seconds=self.seconds)
        seconds, words = self.cut or (0.0, "")
        if self.seconds and seconds:
            if whole and seconds >= max(self.seconds - AS_GOOD_AS_ALL, self.seconds / 2):
                return SpeechPlayed(self.id, self.text, seconds=self.seconds)
            estimate = words_played(self.text, seconds, self.seconds, complete=whole, pace=pace)
            words = min(estimate, _whole_words(self.text, len(words)), key=len)
        return SpeechPlayed(self.id, words, True, min(seconds, self.seconds))


def _split(frame: rtc.AudioFrame, samples: int) -> tuple[rtc.AudioFrame, rtc.AudioFrame]:
    rate, channels, pcm = frame.sample_rate, frame.num_channels, bytes(frame.data)
    return (
        rtc.AudioFrame(pcm[: samples * channels * 2], rate, channels, samples),
        rtc.AudioFrame(pcm[samples * channels * 2 :], rate, channels, frame.samples_per_channel - samples),
    )


def words_played(
    text: str, played: float, length: float, *, complete: bool, pace: int = FASTEST_SPEECH
) -> str:
    """The text runs ahead of the audio, so the cautious estimate of what was heard is the right one."""
    share = len(text) * played / length if length else 0
    return _whole_words(text, int(share if complete else min(share, played * pace)))


def _whole_words(text: str, most: int) -> str:
    if most >= len(text):
        return text
    return found[0] if (found := TO_LAST_BREAK.match(text, 0, most + 1)) else ""


def no_speech() -> llm.GenerationCreatedEvent:
    return llm.GenerationCreatedEvent(_stream(), _stream(), True)


async def _stream(*values: T) -> AsyncIterator[T]:
    for value in values:
        yield value
