"""Tones in place of speech. Opus keeps a pitch, so a listener can tell which words a tone stands for."""

import zlib
from collections.abc import AsyncIterator, Sequence
from functools import lru_cache

import numpy as np

from .mind import RATE

LOWEST_CODE, CODE_STEP, CODES = 400, 50, 60  # in Hz; the highest stays inside a phone line's band
TONE_SECONDS = 0.15
LOUD = 500  # RMS, of 32,768


@lru_cache(maxsize=64)
def tone(pitch: float, seconds: float, rate: int = RATE) -> bytes:
    wave = np.sin(2 * np.pi * pitch / rate * np.arange(round(seconds * rate)))
    return bytes((8000 * wave).astype("<i2"))


def pitch_of(text: str) -> float:
    """The pitch at which a scripted mind says this: one of 150, 20 Hz apart."""
    return 300.0 + 20 * (zlib.crc32(text.encode()) % 150)


def pitch_in(pcm: bytes, rate: int = RATE) -> float:
    """The strongest pitch in some audio."""
    samples = np.frombuffer(pcm, "<i2")
    return float(np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples))


def tone_for(index: int, seconds: float = 0.5, rate: int = RATE) -> bytes:
    """The audio that `ToneEars(phrases)` hears as `phrases[index]`."""
    if not 0 <= index < CODES:
        raise ValueError(f"tones stand for phrases 0 to {CODES - 1}, not {index}")
    return tone(LOWEST_CODE + CODE_STEP * index, seconds, rate)


class ToneVoice:
    """Says any text as one tone, at `pitch_of(text)`."""

    def __init__(self, seconds: float | None = None) -> None:
        self._seconds = TONE_SECONDS if seconds is None else seconds

    async def speak(self, text: str) -> AsyncIterator[tuple[str, bytes]]:
        yield text, tone(pitch_of(text), self._seconds)


class ToneEars:
    """Ears that cost almost nothing: loudness is speech, and its pitch picks the phrase."""

    window_ms = 20

    def __init__(self, phrases: Sequence[str]) -> None:
        self._phrases = phrases

    def detector(self) -> "ToneEars":
        return self

    async def chances(self, windows: list[bytes]) -> list[float]:
        samples = np.frombuffer(b"".join(windows), "<i2").reshape(len(windows), -1).astype(np.float32)
        return [float(power > LOUD**2) for power in (samples**2).mean(axis=1)]

    async def transcribe(self, pcm: bytes) -> str:
        index = round((pitch_in(pcm) - LOWEST_CODE) / CODE_STEP)
        return self._phrases[index] if 0 <= index < len(self._phrases) else ""
