"""How scenarios went."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from onevoice.journal.text import lines, printable
from onevoice.router.entries import Entry
from onevoice.scenarios.checks import Failure
from onevoice.scenarios.schema import Scenario

LONGEST_LINE = 1000  # characters, since a tool may return a whole document


@dataclass(frozen=True)
class Run:
    failures: list[Failure]
    transcript: list[str]
    seconds: float
    said: Sequence[str] = ()  # the turns of a simulated caller


@dataclass(frozen=True)
class Outcome:
    scenario: Scenario
    model: str
    needed: float  # the share of runs that must pass
    runs: list[Run] = field(default_factory=list)  # none, if it was skipped
    saved: list[str] = field(default_factory=list)  # the fixed scenarios that were made of failed runs

    @property
    def passes(self) -> int:
        return sum(not run.failures for run in self.runs)

    @property
    def status(self) -> str:
        if not self.runs:
            return "skipped"
        return "passed" if self.passes / len(self.runs) >= self.needed else "failed"


def transcript(entries: Sequence[Entry]) -> list[str]:
    return [f"{label:>12}  {printable(text)[:LONGEST_LINE]}" for _, label, text in lines(entries)]
