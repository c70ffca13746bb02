"""Finds where the caller's audio has fallen quiet, from its level alone.

A sound that this misses would be missing from an early reply. So whatever stands out from the line's steady
noise counts as a sound, and a line on which speech does not stand far above that noise is never quiet.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from onevoice.models.levels import variances
from onevoice.models.openai_realtime.wire import RATE

BYTES_PER_MS = 2 * RATE // 1000
WINDOW_MS = 20
NOISE_PIECES = 100  # of the plugin's 100 ms. The quietest of them is taken for the line's noise
# Ratios of power
ABOVE_NOISE = 4  # 6 dB
FAINTEST = 10_000  # 40 dB under the loudest speech is its echo in the room, or the codec's
CLEAR = 300  # 25 dB, by which that speech must exceed the faintest sound that can be told
# Powers
INAUDIBLE = 20.0**2
AUDIBLE = 100.0**2  # 50 dB under full scale. It is no echo, however loud a bang has come before it


class _Piece(NamedTuple):
    start: int
    pcm: bytes


class QuietDetector:
    """A position is in bytes from the start of the session's audio."""

    def __init__(self) -> None:
        self.position = 0
        self.sound_end = 0
        self._pieces: deque[_Piece] = deque()
        self._peaks: deque[float] = deque()  # the loudest window of each
        self._levels: deque[float] = deque(maxlen=NOISE_PIECES)

    @property
    def quiet_ms(self) -> int:
        return (self.position - self.sound_end) // BYTES_PER_MS

    def add(self, pcm: bytes, *, keep_ms: int) -> None:
        start, self.position = self.position, self.position + len(pcm)
        count = max(len(pcm) // (WINDOW_MS * BYTES_PER_MS), 1)
        if not (size := len(pcm) // 2 // count):
            return
        powers = variances(np.ndarray((count, size), "<i2", pcm))
        self._levels.append(sum(powers) / count)
        self._pieces.append(_Piece(start, pcm))
        self._peaks.append(max(powers))
        while self._pieces[0].start < start - keep_ms * BYTES_PER_MS:
            self._pieces.popleft()
            self._peaks.popleft()
        speech = max(self._peaks)
        threshold = max(min(self._levels) * ABOVE_NOISE, min(speech / FAINTEST, AUDIBLE), INAUDIBLE)
        if speech < threshold * CLEAR:
            self.sound_end = self.position
        elif sounds := [at for at, power in enumerate(powers) if power > threshold]:
            self.sound_end = start + (sounds[-1] + 1) * size * 2

    def has(self, start: int) -> bool:
        """Whether it still holds the audio from that position on."""
        return bool(self._pieces) and self._pieces[0].start <= start < self.sound_end

    def audio(self, start: int, end: int) -> bytes:
        first = self._pieces[0].start
        return b"".join(piece.pcm for piece in self._pieces)[start - first : end - first]
