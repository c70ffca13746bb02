"""What is wrong with an agent's files, gathered so that its author sees all of it at once."""

import difflib
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from onevoice.errors import Problem

MAX_PROBLEMS = 100


class DefinitionError(Problem):
    """Each of `problems` reads `file:line: cause`."""

    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = list(problems)


@dataclass(frozen=True)
class Place:
    file: str
    line: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Problems:
    def __init__(self) -> None:
        self._found: dict[str, None] = {}

    def add(self, place: Place | str, cause: str) -> None:
        self.extend([f"{place}: {cause}"])

    def extend(self, problems: Iterable[str]) -> None:
        self._found.update(dict.fromkeys(problems))
        if len(self._found) >= MAX_PROBLEMS:
            self.raise_any()

    def unknown(self, place: Place | str, kind: str, name: str, known: Collection[str]) -> None:
        self.add(place, f"unknown {kind} '{name}'. {advice(name, known)}".strip())

    def raise_any(self) -> None:
        if self._found:
            raise DefinitionError(sorted(self._found, key=_position)[:MAX_PROBLEMS])


def closest(name: str, known: Collection[str]) -> str | None:
    folded = {other.casefold(): other for other in known}
    matches = difflib.get_close_matches(name.casefold()[:100], folded, n=1, cutoff=0.65)
    return folded[matches[0]] if matches else None


def advice(name: str, known: Collection[str]) -> str:
    if close := closest(name, known):
        return f"Did you mean '{close}'?"
    return f"Choose from: {', '.join(sorted(known))}." if 0 < len(known) <= 20 else ""


def _position(problem: str) -> tuple[str, int]:
    place = re.match(r"(.+?):(\d+): ", problem)
    return (place[1], int(place[2])) if place else (problem, 0)
