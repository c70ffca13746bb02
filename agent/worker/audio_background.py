"""Keeps voices from across the room from interrupting the agent.

They are told from the caller's by their level. That can be wrong, as when a caller moves away from the phone,
so everything passes while the agent is quiet, and that is when the caller's level is learnt.
"""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from onevoice.models.levels import variances
from onevoice.worker.audio_gate import STEP, Gate

AUDIBLE = 100.0  # RMS, of 32,768
FEWEST_STEPS, MOST_STEPS = 80, 600  # of the latest audible ones, from which the level is taken
LOUDEST = 90  # the percentile that is the caller's level. A bang or a key's tone is too short to move it
FAR = 0.25  # of that level, or 12 dB below it


class BackgroundSuppressor:
    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=MOST_STEPS)
        self._gate = Gate()
        self._least = 0.0  # that interrupts

    def process(self, samples: NDArray[np.int16], *, agent_speaking: bool) -> NDArray[np.int16]:
        levels = np.sqrt(variances(samples.reshape(-1, STEP)))
        passing = self._gate.passing(levels >= self._least)
        if agent_speaking:
            return samples * passing.repeat(STEP)
        if audible := levels[levels > AUDIBLE].tolist():
            self._levels += audible
            if len(self._levels) >= FEWEST_STEPS:
                self._least = FAR * sorted(self._levels)[len(self._levels) * LOUDEST // 100]
        return samples
