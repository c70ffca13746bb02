"""What the caller's microphone picks up in a timed turn: words, the gaps between them, and a faint hiss."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from onevoice.local.realtime import RATE, spelt

WORD_SECONDS = 0.28  # with its gap, three words a second
GAP, GAP_AT_PUNCTUATION = (0.02, 0.08), (0.10, 0.16)
SHORTEST_PAUSE = 0.25
LEAD_IN = 1.2
GRID = 0.1  # seconds. Audio travels in pieces of this length, or of a part of it
HISS = np.random.default_rng(0).normal(0, 33, 2 * RATE).astype("<i2").tobytes()  # at -60 dBFS


@dataclass(frozen=True)
class Speech:
    pcm: bytes  # up to the last sound
    pause: float  # in mid-sentence, or 0

    @property
    def seconds(self) -> float:
        return len(self.pcm) / 2 / RATE

    def pieces(self, seconds: float) -> Iterator[bytes]:
        """The hiss after it has no end."""
        size, left = _bytes(seconds), self.pcm
        while True:
            if len(left) < size:
                left += HISS
            yield left[:size]
            left = left[size:]


def speech(text: str, take: int, takes: int, longest_pause: float) -> Speech:
    """The same for every side. Each third take has a pause, and the takes end evenly across a piece."""
    chance, words = random.Random(f"{text} {take}"), text.split()
    gaps = [chance.uniform(*GAP_AT_PUNCTUATION if word[-1] in ",.?" else GAP) for word in words[:-1]]
    pause = 0.0
    if take % 3 == 2 and gaps:
        gaps[chance.randrange(len(gaps))] = pause = chance.uniform(SHORTEST_PAUSE, longest_pause)
    spoken = b"".join(
        HISS[: _bytes(gap)] + spelt(word, WORD_SECONDS) for gap, word in zip([0, *gaps], words, strict=True)
    )
    shift = (_bytes(GRID * (take + 0.5) / takes) - len(spoken)) % _bytes(GRID)
    return Speech(HISS[: _bytes(LEAD_IN) + shift] + spoken, pause)


def _bytes(seconds: float) -> int:
    return round(seconds * RATE) * 2
