"""The caller's end of a call with no room. It knows only the audio that it sends and is played."""

import asyncio
import json
import logging
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import aiohttp
import structlog
from livekit import agents, rtc
from livekit.agents.utils.audio import silence_frame
from livekit.plugins.openai.realtime import RealtimeModel

from onevoice.local.audio_output import NullAudioOutput
from onevoice.local.pipeline import Microphone
from onevoice.local.realtime import RATE, spelt, words_in

PIECE = 0.1  # seconds, as the plugin sends them
SILENCE = 0.8  # after speech: enough for the 0.5 s that ends a turn
OPTIONS: dict[str, Any] = {"vad": None, "aec_warmup_duration": None}  # the same for every side


@dataclass
class Heard:
    at: float
    words: str = ""
    over: bool = False
    until: float = 0.0


class Handset(NullAudioOutput):
    def __init__(self, session: agents.AgentSession[Any], rate: int = RATE) -> None:
        """`rate` must be the model's own, since resampling wipes the words out of the audio."""
        super().__init__()
        self._rate, self._speaking = rate, False
        self.heard: list[Heard] = []
        self._microphone = session.input.audio = Microphone()
        self._pcm = bytearray()
        session.output.audio = self

    async def capture_frame(self, frame: rtc.AudioFrame) -> None:
        if not self.playing:
            self.heard.append(Heard(time.monotonic()))
            self._pcm.clear()
        self._pcm += frame.data.tobytes()
        await super().capture_frame(frame)

    async def speak(self, text: str, word_seconds: float) -> None:
        """In real time, with the silence after it."""
        pcm, size = spelt(text, word_seconds * self._rate / RATE), round(PIECE * self._rate) * 2
        pcm += bytes(-len(pcm) % size + round(SILENCE / PIECE) * size)
        self._speaking = True
        await self.play((pcm[at : at + size] for at in range(0, len(pcm), size)), time.monotonic())
        self._speaking = False

    async def play(self, pieces: Iterable[bytes], start: float) -> None:
        """Each piece of audio is passed on when its last sample has been spoken."""
        for piece in pieces:
            frame = rtc.AudioFrame(piece, self._rate, 1, len(piece) // 2)
            start += frame.duration
            await asyncio.sleep(start - time.monotonic())
            self._microphone.frames.put_nowait(frame)

    async def send_silence(self) -> None:
        """Between the caller's turns, as a real line does."""
        while True:
            await asyncio.sleep(PIECE)
            if not self._speaking:
                self._microphone.frames.put_nowait(silence_frame(PIECE, self._rate))

    def on_playback_finished(self, *, playback_position: float, interrupted: bool, **_: Any) -> None:
        """Like a room's output, it tells the session which words were played before a cut."""
        heard = self.heard[-1]
        heard.words = words_in(bytes(self._pcm[: round(playback_position * RATE) * 2]))
        heard.over, heard.until = True, time.monotonic()
        super().on_playback_finished(
            playback_position=playback_position,
            interrupted=interrupted,
            synchronized_transcript=heard.words if interrupted else None,
        )


def model(url: str, http: aiohttp.ClientSession, key: str = "benchmark", **options: Any) -> RealtimeModel:
    return RealtimeModel(base_url=url, api_key=key, http_session=http, **options)


def say(line: str) -> str:
    return f"Say: {json.dumps(line)}"


def quiet_logs() -> None:
    logging.disable(logging.CRITICAL)
    structlog.configure(
        wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )


def table(*rows: Sequence[object]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])
