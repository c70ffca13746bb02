"""Groups key presses into turns."""

import asyncio
from collections import deque
from collections.abc import Callable

KEYS = frozenset("0123456789*#")
PAUSE = 2.5  # seconds
LONGEST = 32  # keys in a turn
MOST_TURNS = 20  # in a minute; each costs a response of the model


class Keypad:
    """Calls `began` at a turn's first key, and `entered` with its keys at a `#` or after a pause."""

    def __init__(
        self, began: Callable[[], object], entered: Callable[[str], object], pause: float = PAUSE
    ) -> None:
        self._began, self._entered, self._pause = began, entered, pause
        self._loop = asyncio.get_running_loop()
        self._keys = ""
        self._timer: asyncio.TimerHandle | None = None
        self._turns = deque[float](maxlen=MOST_TURNS)

    def press(self, key: str) -> None:
        if key not in KEYS:
            return
        if not self._keys:
            now = self._loop.time()
            if len(self._turns) == MOST_TURNS and now - self._turns[0] < 60:
                return
            self._turns.append(now)
            self._began()
        self._keys += key
        self.close()
        if key == "#" or len(self._keys) == LONGEST:
            self._enter()
        else:
            self._timer = self._loop.call_later(self._pause, self._enter)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _enter(self) -> None:
        keys, self._keys = self._keys, ""
        self._entered(keys.removesuffix("#") or keys)
