"""Finds a socket that has died without closing."""

import asyncio
import time
from collections.abc import Callable


class Watchdog:
    """After `quiet` seconds with nothing heard it calls `probe`, and after as many more, `dead`."""

    def __init__(self, quiet: float, probe: Callable[[], None], dead: Callable[[], None]) -> None:
        self._quiet, self._probe, self._dead = quiet, probe, dead
        self.heard_at = time.monotonic()
        self._watch(quiet)

    def heard(self) -> None:
        self.heard_at = time.monotonic()

    def stop(self) -> None:
        self._timer.cancel()

    def _watch(self, delay: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(delay, self._check, time.monotonic() + delay)

    def _check(self, due: float) -> None:
        now = time.monotonic()
        if now - due > self._quiet / 2:
            self.heard_at = now  # this loop was blocked, so it is we who have not been listening
        silence = now - self.heard_at
        if silence >= 2 * self._quiet:
            self._dead()
        elif silence >= self._quiet:
            self._watch(self._quiet)
            self._probe()
        else:
            self._watch(self._quiet - silence)
