"""Has GPT-Live say a text, and tells that speech from what the model says of its own accord.

Its audio is one stream, which LiveKit's adapter cuts into stretches at each silence. Nothing marks a stretch
as the answer to a request. So a text is sent only while the model is quiet, and the stretches that follow are
taken for its speech until they have covered it. Every other stretch is dropped. A text that is given up
before its first sound may be said all the same, so the next one waits until that sound would have come.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from livekit import rtc
from livekit.agents import llm
from livekit.agents.types import TimedString

from onevoice.livekit_internals.gpt_live import GPTLiveSession, forget_words_before
from onevoice.livekit_internals.realtime import hide_from_plugin
from onevoice.prompts import phrase
from onevoice.tools.spoken.language import words

LONGEST_APPEND = 800  # bytes. The service takes 500 tokens, and there is no tokenizer here
TOO_TALKATIVE = 1.5  # seconds of waiting for its own speech to end, before it is told to stop
FIRST_SOUND = 4.0  # seconds from the request
USUAL_START, SPREAD = (
    0.7,
    0.3,
)  # seconds to the first sound until one is slower, and how much it varies
NEXT_SOUND = 1.5  # seconds from a silence that came too early
CLOSING_SILENCE = 0.85  # seconds, a little more than LiveKit leaves at the end of a stretch
MARGIN, TAIL = 0.1, 0.25  # seconds of audio that pass after a word, and after the text's last one
ENDING = 12  # letters by which the end of the text is known
NEARLY_ALL, ENOUGH = 0.8, 0.5  # shares of the text's length. The model may put it in its own words


class Coverage(Enum):
    """How much of its text the voice has said."""

    TO_THE_END = auto()
    IN_OTHER_WORDS = auto()
    TOO_LITTLE = auto()


class _Mark(Enum):
    SOUND = auto()  # a stretch begins
    SILENCE = auto()


_Piece = str | rtc.AudioFrame | _Mark


class Saying:
    """One text, and what the voice has made of it. Audio passes only as far as it has been transcribed."""

    def __init__(self, text: str) -> None:
        self.text, self.said = text, ""
        self.seconds = 0.0  # of audio that has passed
        self._held: deque[rtc.AudioFrame] = deque()
        self._stretch_began = 0.0  # in seconds of the audio that passes
        self._words_until = 0.0
        self._sound_ended = False

    @property
    def share(self) -> float:
        return len(_letters(self.said)) / max(len(_letters(self.text)), 1)

    @property
    def coverage(self) -> Coverage:
        if self.share >= NEARLY_ALL and _letters(self.said).endswith(_letters(self.text)[-ENDING:]):
            return Coverage.TO_THE_END
        return Coverage.IN_OTHER_WORDS if self.share >= ENOUGH else Coverage.TOO_LITTLE

    @property
    def is_over(self) -> bool:
        return bool(self._held) and self.coverage is Coverage.TO_THE_END

    @property
    def seems_whole(self) -> bool:
        """At the end of a stretch. If more is held than its closing silence, words are still to come."""
        transcribed = self.coverage is Coverage.TO_THE_END or self._held_seconds < CLOSING_SILENCE
        return self.share >= NEARLY_ALL and transcribed

    @property
    def _held_seconds(self) -> float:
        return sum(frame.duration for frame in self._held)

    def take(self, piece: _Piece) -> Iterator[TimedString | rtc.AudioFrame]:
        if piece is _Mark.SOUND:
            yield from self.transcribed_audio()
            self._held.clear()
            self._stretch_began, self._sound_ended = self.seconds, False
        elif piece is _Mark.SILENCE:
            self._sound_ended = True
        elif isinstance(piece, rtc.AudioFrame):
            self._held.append(piece)
        elif isinstance(piece, str):
            yield self._add_words(piece)
        # Words that come after their sound have no times, so the rest of it waits for the last of them.
        if not self._sound_ended or self.coverage is Coverage.TO_THE_END:
            yield from self.transcribed_audio()

    def transcribed_audio(self) -> Iterator[rtc.AudioFrame]:
        while self._held and self.seconds + self._held[0].duration <= self._words_until:
            self.seconds += self._held[0].duration
            yield self._held.popleft()

    def _add_words(self, piece: str) -> TimedString:
        end, so_far = getattr(piece, "end_time", None), self.seconds + self._held_seconds
        after_silence = self.said[-1:].strip() and self.seconds <= self._stretch_began and piece[:1].strip()
        text = f" {piece}" if after_silence else piece if self.said else piece.lstrip()
        self.said += text
        margin = TAIL if self.coverage is Coverage.TO_THE_END else MARGIN
        self._words_until = self._stretch_began + end + margin if isinstance(end, float) else so_far
        # A late word that is found true must not release the audio of those after it.
        return TimedString(text, end_time=self.seconds if self._sound_ended else self._words_until)


class Voice:
    def __init__(self, adapted: llm.RealtimeSession[Any], plugin: GPTLiveSession) -> None:
        self._adapted, self._plugin = adapted, plugin
        self._text_at: int | None = 0  # ms on the session's timeline, once the server has said
        self.delegation_id: str | None = None  # the model's latest, until it has been answered
        self._quiet = asyncio.Event()
        self._quiet.set()
        self._sounded = asyncio.Event()  # since the latest text was sent
        self._asked_at, self._slowest_start = -math.inf, USUAL_START
        self._turn = asyncio.Lock()
        self._pieces: asyncio.Queue[_Piece] | None = None  # while speech has been asked for
        self._readers: set[asyncio.Task[None]] = set()
        adapted.on("generation_created", self._stretch_began)
        plugin.on("openai_server_event_received", self._drop_earlier_words)

    @property
    def is_asked(self) -> bool:
        return self._pieces is not None

    async def say(
        self, saying: Saying, caller_speaks: Callable[[], bool]
    ) -> AsyncGenerator[TimedString | rtc.AudioFrame, None]:
        async with self._turn:
            await self._until_quiet()
            pieces = self._pieces = asyncio.Queue[_Piece]()
            self._asked_at, self._text_at = time.monotonic(), None
            self._sounded.clear()
            delegation_id, self.delegation_id = self.delegation_id, None
            for part in _parts(saying.text):
                self._plugin.append_commentary(part, delegation_id=delegation_id)
            patience: float | None = FIRST_SOUND
            try:
                while not saying.is_over:
                    async with asyncio.timeout(patience):
                        piece = await pieces.get()
                    if piece is _Mark.SILENCE and (saying.seems_whole or caller_speaks()):
                        return
                    if piece is _Mark.SOUND and patience == FIRST_SOUND:
                        self._slowest_start = max(self._slowest_start, time.monotonic() - self._asked_at)
                    if isinstance(piece, _Mark):
                        patience = NEXT_SOUND if piece is _Mark.SILENCE else None
                    for passed in saying.take(piece):
                        yield passed
            except TimeoutError:
                for frame in saying.transcribed_audio():
                    yield frame
            except (asyncio.CancelledError, GeneratorExit):
                if not (self._sounded.is_set() and self._quiet.is_set()):
                    self._stop()
                raise
            finally:
                self._pieces = None

    def _stop(self) -> None:
        """The model may go on all the same, unheard."""
        self._plugin.append_instructions(phrase("voice_stop"))

    async def _until_quiet(self) -> None:
        due = self._asked_at + self._slowest_start + SPREAD
        with suppress(TimeoutError):
            async with asyncio.timeout(max(due - time.monotonic(), 0)):
                await self._sounded.wait()
        with suppress(TimeoutError):
            async with asyncio.timeout(TOO_TALKATIVE):
                await self._quiet.wait()
        if not self._quiet.is_set():
            self._stop()
        while not self._quiet.is_set():
            await self._quiet.wait()

    def _drop_earlier_words(self, event: dict[str, Any]) -> None:
        """The late transcript of a short "Okay" would put the text's words out of step with their sound."""
        kind, at = event.get("type"), event.get("start_ms")
        if at is None:
            return
        if kind == "session.commentary.appended" and self._text_at is None:
            self._text_at = at
            forget_words_before(self._adapted, at)
        elif kind == "session.output_transcript.delta" and at < (self._text_at or 0):
            hide_from_plugin(event)

    def _stretch_began(self, stretch: llm.GenerationCreatedEvent) -> None:
        self._quiet.clear()
        self._sounded.set()
        self._readers.add(reader := asyncio.create_task(self._read(stretch, self._pieces or asyncio.Queue())))
        reader.add_done_callback(self._stretch_ended)

    def _stretch_ended(self, reader: asyncio.Task[None]) -> None:
        self._readers.discard(reader)
        if not self._readers:
            self._quiet.set()

    async def _read(self, stretch: llm.GenerationCreatedEvent, pieces: asyncio.Queue[_Piece]) -> None:
        """Words that come after their sound has ended are a stretch of their own, with no audio."""
        async for message in stretch.message_stream:
            if first := await anext(aiter(message.audio_stream), None):
                pieces.put_nowait(_Mark.SOUND)
                pieces.put_nowait(first)
            await asyncio.gather(_pass(message.text_stream, pieces), _pass(message.audio_stream, pieces))
            pieces.put_nowait(_Mark.SILENCE)


async def _pass(stream: Any, pieces: asyncio.Queue[_Piece]) -> None:
    async for piece in stream:
        pieces.put_nowait(piece)


def _letters(text: str) -> str:
    return "".join(words(text))


def _parts(text: str) -> Iterator[str]:
    """Each is cut at the end of a sentence or a word, if it has one."""
    while text:
        part = text.encode()[:LONGEST_APPEND].decode(errors="ignore")
        if part != text:
            ends = (part.rfind(end) + 1 for end in (". ", "。", " "))
            part = part[: next((at for at in ends if at > len(part) // 2), len(part))]
        yield part.strip()
        text = text[len(part) :]
