"""Lets the caller's words through whole, given the moments at which their voice is plain."""

import numpy as np
from numpy.typing import NDArray

RATE = 24_000
STEP = RATE // 100  # samples. Times are counted in these steps of 10 ms
ONSET, HANGOVER = 4, 25  # so many steps of the caller's voice keep the gate open for so many more
LEAD_IN = 8  # steps before that, as far as they are in the same frame


class Gate:
    def __init__(self) -> None:
        self._voiced = self._open = 0

    def passing(self, voiced: NDArray[np.bool_]) -> NDArray[np.bool_]:
        passing = voiced.tolist()
        for step, is_voiced in enumerate(passing.copy()):
            self._voiced = self._voiced + 1 if is_voiced else 0
            self._open = HANGOVER if self._voiced >= ONSET else max(self._open - 1, 0)
            if self._open:
                first = max(step - LEAD_IN, 0)
                passing[first : step + 1] = [True] * (step + 1 - first)
        return np.array(passing, np.bool_)
