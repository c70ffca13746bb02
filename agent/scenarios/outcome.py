"""How scenarios went."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from onevoice.scenarios.checks import Failure, shown
from onevoice.scenarios.happened import Happened
from onevoice.scenarios.schema import Scenario


@dataclass(frozen=True)
class Run:
    failures: list[Failure]
    transcript: list[str]
    seconds: float


@dataclass(frozen=True)
class Outcome:
    scenario: Scenario
    model: str
    needed: float  # the share of runs that must pass
    runs: list[Run] = field(default_factory=list)  # none, if it was skipped

    @property
    def passes(self) -> int:
        return sum(not run.failures for run in self.runs)

    @property
    def status(self) -> str:
        if not self.runs:
            return "skipped"
        return "passed" if self.passes / len(self.runs) >= self.needed else "failed"


def transcript(turns: Iterable[Happened]) -> list[str]:
    return [f"{kind:>7}  {text}" for turn in turns for kind, text in _lines(turn)]


def _lines(turn: Happened) -> Iterator[tuple[str, str]]:
    yield from (("caller", text) for text in turn.words("user"))
    for entry in turn.entries:
        data = entry.data
        match entry.kind:
            case "tool_started":
                yield "tool", shown(data["name"], data["arguments"])
            case "tool_ended" if data["outcome"] != "done":
                yield data["outcome"], str(data["output"]).partition("\n")[0]
            case "tool_refused":
                yield "not run", f"{shown(data['name'], data['arguments'])}: {data['why']}"
            case "fact":
                yield "fact", data["name"] + ("" if data["holds"] else " no longer holds")
            case "signal":
                yield "signal", shown(data["name"], data["payload"])
    yield from (("agent", text) for text in turn.words("assistant"))
    if turn.ended:
        yield "ended", turn.ended
