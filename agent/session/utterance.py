"""One message of the agent's speech: the only path by which a model's text and audio reach LiveKit."""

import asyncio
import re
from collections.abc import AsyncIterator
from typing import Literal, TypeVar

from livekit import rtc
from livekit.agents import llm, utils

from onevoice.router.events import SpeechPlayed

T = TypeVar("T")

FASTEST_SPEECH = 20  # characters a second
SLOW_SPEECH = 12
AS_GOOD_AS_ALL = 0.15  # seconds from the end
TO_LAST_BREAK = re.compile(r".*(?=[\s\u0e00-\u0e7f\u3000-\u9fff])", re.S)  # Thai and CJK have no spaces


class Utterance:
    def __init__(self, item_id: str, response_id: str) -> None:
        self.id, self.response_id = item_id, response_id
        self.text = ""
        self.seconds = 0.0
        self.has_audio = True  # from the model. Without, a TTS voices the text once it is released
        self.complete = False  # the model has given all of it
        self.released = False  # the router lets it play
        self.voice_failed = False
        self.cut: tuple[float, str] | None = None  # how far LiveKit played it, in seconds and in words
        self.played_out = False  # an interruption can still come between that and the end of its handle
        self._text = utils.aio.Chan[str]()
        self._audio = utils.aio.Chan[rtc.AudioFrame]()
        self._to_voice: utils.aio.Chan[str] | None = None  # while a TTS is at work

    def add_text(self, text: str) -> None:
        if not self._text.closed:
            self.text += text
            self._text.send_nowait(text)
            if self._to_voice is not None:
                self._to_voice.send_nowait(text)

    def add_audio(self, frame: rtc.AudioFrame) -> None:
        if frame.samples_per_channel and not self._audio.closed:
            self.seconds += frame.duration
            self._audio.send_nowait(frame)

    def close(self) -> None:
        """No more is coming from the model."""
        self._text.close()
        (self._audio if self._to_voice is None else self._to_voice).close()

    def start_voicing(self) -> AsyncIterator[str]:
        """Returns the text for a TTS, whose audio then goes to `add_audio`."""
        self._to_voice, self._audio = utils.aio.Chan[str](), utils.aio.Chan[rtc.AudioFrame]()
        self._to_voice.send_nowait(self.text)
        if self._text.closed:
            self._to_voice.close()
        return self._to_voice

    def end_voicing(self, *, failed: bool) -> None:
        self.voice_failed, self._to_voice = failed, None
        self._audio.close()

    def generation(self) -> llm.GenerationCreatedEvent:
        # Always with audio, or LiveKit would run a TTS itself, and keep its length and its failure from us.
        modalities = asyncio.Future[list[Literal["text", "audio"]]]()
        modalities.set_result(["audio", "text"])
        message = llm.MessageGeneration(self.id, self._text, self._read_audio(), modalities)
        return llm.GenerationCreatedEvent(_stream(message), _stream(), False, self.response_id)

    def outcome(self, *, interrupted: bool) -> SpeechPlayed:
        whole = self.complete and self._to_voice is None and not self.voice_failed
        # A TTS is behind its text, so the share of its audio that has played says little until it is done.
        pace = FASTEST_SPEECH if self.has_audio else SLOW_SPEECH
        if self.voice_failed and not interrupted:
            words = words_played(self.text, self.seconds, self.seconds, complete=False, pace=pace)
            return SpeechPlayed(self.id, words, True, self.seconds, failed=True)
        if not interrupted or (self.played_out and whole):
            return SpeechPlayed(self.id, self.text, seconds=self.seconds)
        seconds, words = self.cut or (0.0, "")
        if self.seconds and seconds:
            if whole and seconds >= max(self.seconds - AS_GOOD_AS_ALL, self.seconds / 2):
                return SpeechPlayed(self.id, self.text, seconds=self.seconds)
            estimate = words_played(self.text, seconds, self.seconds, complete=whole, pace=pace)
            words = min(estimate, _whole_words(self.text, len(words)), key=len)
        return SpeechPlayed(self.id, words, True, min(seconds, self.seconds))

    async def _read_audio(self) -> AsyncIterator[rtc.AudioFrame]:
        async for frame in self._audio:
            yield frame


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
