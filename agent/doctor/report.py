"""The lines that are printed: one for each thing that was tried."""

import json
import time
from collections.abc import Awaitable
from dataclasses import asdict, dataclass
from enum import StrEnum, auto

from onevoice.errors import Problem
from onevoice.models.trial import ProbeFailed, Undecided


class Skipped(Exception):
    """This agent, with these settings, does not rely on it."""


class Status(StrEnum):
    OK = auto()
    WARN = auto()
    FAIL = auto()
    SKIP = auto()


@dataclass(frozen=True)
class Line:
    name: str
    status: Status
    seconds: float
    detail: str


class Report:
    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self.lines: list[Line] = []

    def count(self, status: Status) -> int:
        return sum(line.status is status for line in self.lines)

    def say(self, text: str) -> None:
        print(json.dumps({"note": text}) if self._as_json else text, flush=True)

    async def check(self, name: str, attempt: Awaitable[str], advice: str = "") -> bool:
        """Whether it did not fail. Any other exception's message could hold a secret, so it is left out."""
        began = time.monotonic()
        try:
            status, detail = Status.OK, await attempt
        except Skipped as reason:
            status, detail = Status.SKIP, str(reason)
        except Undecided as doubt:
            status, detail = Status.WARN, str(doubt)
        except Exception as error:
            cause = str(error) if isinstance(error, Problem | ProbeFailed) else type(error).__name__
            status, detail = Status.FAIL, f"{cause.rstrip('.')}. {advice}" if advice else cause
        self.lines.append(line := Line(name, status, round(time.monotonic() - began, 3), detail))
        took = "" if status is Status.SKIP else f"{1000 * line.seconds:.0f} ms"
        shown = f"{status.upper() if status is Status.FAIL else status:<5}{name:<25}{took:>8}  {detail}"
        print(json.dumps(asdict(line)) if self._as_json else shown, flush=True)
        return status is not Status.FAIL
