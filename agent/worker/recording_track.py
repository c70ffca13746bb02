"""One side's audio while it waits in memory. Positions are samples since the Unix epoch."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from onevoice.worker.audio_gate import RATE

BLOCK = RATE  # samples
Samples = NDArray[np.int16]


def position(at: float) -> int:
    return round(at * RATE)


class Track:
    """Whatever has not been written reads as silence."""

    def __init__(self) -> None:
        self._blocks: dict[int, Samples] = {}

    def write(self, start: int, samples: Samples) -> None:
        for number, in_block, in_samples in _overlaps(start, start + len(samples)):
            if number not in self._blocks:
                self._blocks[number] = np.zeros(BLOCK, np.int16)
            self._blocks[number][in_block] = samples[in_samples]

    def read(self, start: int, end: int) -> Samples:
        samples = np.zeros(max(end - start, 0), np.int16)
        for number, in_block, in_samples in _overlaps(start, end):
            if number in self._blocks:
                samples[in_samples] = self._blocks[number][in_block]
        return samples

    def drop_after(self, end: int) -> None:
        self._blocks = {number: block for number, block in self._blocks.items() if number <= end // BLOCK}
        if end // BLOCK in self._blocks:
            self._blocks[end // BLOCK][end % BLOCK :] = 0

    def drop_before(self, start: int) -> None:
        self._blocks = {number: block for number, block in self._blocks.items() if number >= start // BLOCK}


def _overlaps(start: int, end: int) -> Iterator[tuple[int, slice, slice]]:
    for number in range(start // BLOCK, -(-end // BLOCK)) if end > start else ():
        first, last = max(start, number * BLOCK), min(end, (number + 1) * BLOCK)
        yield number, slice(first - number * BLOCK, last - number * BLOCK), slice(first - start, last - start)
