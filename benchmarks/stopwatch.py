"""Times pieces of work on a small input and a large one, and sets the two side by side."""

import resource
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field

ENOUGH = 10.0  # seconds, after which a piece of work is not run again


@dataclass(frozen=True)
class Size:
    name: str
    calls: int
    live: int  # of those calls
    turns: int
    minutes: int  # of a recording
    speech: int  # seconds, of one turn
    webhooks: int  # that wait in the outbox
    passages: int
    scenarios: int
    items: int  # 500 fill the 32,000 characters of a tool's result
    words: int  # 600 fill the 3,000 of a reply


SMALL = Size(
    "small",
    calls=10,
    live=1,
    turns=10,
    minutes=1,
    speech=3,
    webhooks=10,
    passages=10,
    scenarios=1,
    items=10,
    words=10,
)
LARGE = Size(
    "large",
    calls=100_000,
    live=500,
    turns=720,
    minutes=60,
    speech=120,
    webhooks=10_000,
    passages=10_000,
    scenarios=200,
    items=500,
    words=600,
)


@dataclass(frozen=True)
class Timing:
    input: str
    seconds: float
    cpu: float | None


@dataclass
class Stopwatch:
    """Keeps the median of `runs` for each piece of work."""

    runs: int
    size: Size = SMALL
    rows: dict[str, dict[str, Timing]] = field(default_factory=dict)

    def time(self, name: str, given: str, work: Callable[[], object]) -> None:
        """The CPU time includes that of child processes, and changes little when the machine is busy."""

        def both() -> tuple[float, float]:
            began, used = time.perf_counter(), _cpu()
            work()
            return time.perf_counter() - began, _cpu() - used

        self._keep(name, given, both)

    def take(self, name: str, given: str, work: Callable[[], float]) -> None:
        """For work that returns its own seconds, since only a part of it counts."""
        self._keep(name, given, lambda: (work(),))

    def table(self) -> str:
        lines = ["| What | Small input | Time | CPU | Large input | Time | CPU |", "|---" * 7 + "|"]
        for name, sizes in self.rows.items():
            cells = (_cells(sizes.get(size.name)) for size in (SMALL, LARGE))
            lines.append(f"| {name} | {' | '.join(cells)} |")
        return "\n".join(lines)

    def _keep(self, name: str, given: str, run: Callable[[], tuple[float, ...]]) -> None:
        results, until = [], time.monotonic() + ENOUGH
        while not results or (len(results) < self.runs and time.monotonic() < until):
            results.append(run())
        seconds, *cpu = map(statistics.median, zip(*results, strict=True))
        timing = self.rows.setdefault(name, {})[self.size.name] = Timing(
            given, seconds, cpu[0] if cpu else None
        )
        print(f"{name} | {_cells(timing)}", file=sys.stderr, flush=True)


def _cpu() -> float:
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _cells(timing: Timing | None) -> str:
    return f"{timing.input} | {_shown(timing.seconds)} | {_shown(timing.cpu)}" if timing else " | | "


def _shown(seconds: float | None) -> str:
    if seconds is None:
        return ""
    rounded = float(f"{seconds:.2g}")
    return f"{rounded:g} s" if rounded >= 1 else f"{1000 * rounded:g} ms"
