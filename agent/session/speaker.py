"""Holds the model's speech until the router lets it play, then gives it to LiveKit to play and interrupt."""

import asyncio
import re
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import Literal, TypeVar

from livekit import rtc
from livekit.agents import llm, utils
from livekit.agents.voice import SpeechHandle

from onevoice.router.events import SpeechPlayed

T = TypeVar("T")

RATE = 24_000
FASTEST_SPEECH = 20  # characters a second
AS_GOOD_AS_ALL = 0.15  # seconds from the end
TO_LAST_BREAK = re.compile(r".*(?=[\s\u0e00-\u0e7f\u3000-\u9fff])", re.S)  # Thai and CJK have no spaces


class Utterance:
    def __init__(self, item_id: str, response_id: str) -> None:
        self.id, self.response_id = item_id, response_id
        self.text = ""
        self.seconds = 0.0
        self.has_audio = True
        self.complete = False
        self.released = False
        self.cut: tuple[float, str] | None = None  # how far LiveKit played it, in seconds and in words
        self.played_out = False  # an interruption can still come between that and the end of its handle
        self._text = utils.aio.Chan[str]()
        self._audio = utils.aio.Chan[rtc.AudioFrame]()

    def add_text(self, text: str) -> None:
        if not self._text.closed:
            self.text += text
            self._text.send_nowait(text)

    def add_audio(self, pcm: bytes) -> None:
        if pcm and not self._audio.closed:
            self.seconds += len(pcm) / 2 / RATE
            self._audio.send_nowait(rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2))

    def close(self) -> None:
        self._text.close()
        self._audio.close()

    def generation(self) -> llm.GenerationCreatedEvent:
        modalities = asyncio.Future[list[Literal["text", "audio"]]]()
        modalities.set_result(["audio", "text"] if self.has_audio else ["text"])
        message = llm.MessageGeneration(self.id, self._text, self._audio, modalities)
        return llm.GenerationCreatedEvent(_stream(message), _stream(), False, self.response_id)

    def outcome(self, *, interrupted: bool) -> SpeechPlayed:
        if not interrupted or (self.played_out and self.complete):
            return SpeechPlayed(self.id, self.text, seconds=self.seconds)
        seconds, words = self.cut or (0.0, "")
        if self.has_audio and self.seconds and seconds:
            if self.complete and seconds >= max(self.seconds - AS_GOOD_AS_ALL, self.seconds / 2):
                return SpeechPlayed(self.id, self.text, seconds=self.seconds)
            estimate = words_played(self.text, seconds, self.seconds, complete=self.complete)
            words = min(estimate, _whole_words(self.text, len(words)), key=len)
        return SpeechPlayed(self.id, words, True, min(seconds, self.seconds))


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


def nothing() -> llm.GenerationCreatedEvent:
    return llm.GenerationCreatedEvent(_stream(), _stream(), True)


async def _stream(*values: T) -> AsyncIterator[T]:
    for value in values:
        yield value


class Speaker:
    def __init__(
        self,
        offer: Callable[[llm.GenerationCreatedEvent], SpeechHandle | None],
        report: Callable[[SpeechPlayed], None],
    ) -> None:
        """`offer` returns None while LiveKit is between two agents and takes no speech."""
        self._offer, self._report = offer, report
        self.utterances: dict[str, Utterance] = {}
        self._waiting: deque[Utterance] = deque()
        self._playing: set[SpeechHandle] = set()

    def play(self, item_id: str) -> None:
        self.utterances[item_id].released = True
        self._waiting.append(self.utterances[item_id])
        self.hand_over()

    def discard(self, item_id: str) -> None:
        if utterance := self.utterances.pop(item_id, None):
            utterance.close()

    def hush(self) -> None:
        for handle in self._playing:
            handle.interrupt(force=True)
        while self._waiting:
            self._done(self._waiting.popleft(), interrupted=True)

    def close(self, response_id: str | None = None) -> None:
        """No more is coming, of one response or of any."""
        for utterance in self.utterances.values():
            if response_id in (None, utterance.response_id):
                utterance.close()

    async def drained(self) -> None:
        while self._playing:
            await asyncio.gather(*(handle.wait_for_playout() for handle in self._playing))
            await asyncio.sleep(0)

    def hand_over(self) -> None:
        while self._waiting and (handle := self._offer(self._waiting[0].generation())):
            self.follow(handle, self._waiting.popleft())

    def follow(self, handle: SpeechHandle, utterance: Utterance | None = None) -> None:
        """Until it is done, `hush` stops it."""

        def done(_: SpeechHandle) -> None:
            self._playing.discard(handle)
            if utterance:
                self._done(utterance, interrupted=handle.interrupted)

        self._playing.add(handle)
        handle.add_done_callback(done)

    def _done(self, utterance: Utterance, *, interrupted: bool) -> None:
        self.discard(utterance.id)
        self._report(utterance.outcome(interrupted=interrupted))
