"""Outcomes as text, JSON and JUnit XML."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from onevoice.scenarios.checks import Failure
from onevoice.scenarios.outcome import Outcome


class Report:
    def __init__(self, agent: str, folder: Path) -> None:
        self._agent, self._folder = agent, folder
        self.outcomes: list[Outcome] = []

    @property
    def ok(self) -> bool:
        return all(outcome.status != "failed" for outcome in self.outcomes)

    def add(self, outcome: Outcome) -> str:
        """Returns its text."""
        self.outcomes.append(outcome)
        runs = len(outcome.runs)
        rate = f", {_rate(outcome.passes, runs)}" if runs > 1 else "" if runs else ", but it has no script"
        head = f"{outcome.status:<8}{outcome.scenario.name} ({outcome.model}{rate})"
        lines = [*self._details(outcome), *(f"Saved as {self._path(file)}" for file in outcome.saved)]
        return "\n".join(map(_printable, [head, *(f"  {line}".rstrip() for line in lines)]))

    def summary(self) -> str:
        counts = Counter(outcome.status for outcome in self.outcomes)
        passes, runs = self._totals()
        scenarios = ", ".join(f"{counts[s]} {s}" for s in ("passed", "failed", "skipped") if counts[s])
        return f"{scenarios}. Pass rate: {_rate(passes, runs)}."

    def json(self) -> dict[str, Any]:
        passes, runs = self._totals()
        scenarios = list(map(self._json, self.outcomes))
        return {"ok": self.ok, "agent": self._agent, "pass_rate": passes / runs, "scenarios": scenarios}

    def junit(self) -> bytes:
        counts = Counter(outcome.status for outcome in self.outcomes)
        totals = {"tests": len(self.outcomes), "failures": counts["failed"], "skipped": counts["skipped"]}
        root = ElementTree.Element("testsuites")
        suite = ElementTree.SubElement(root, "testsuite", {k: str(v) for k, v in totals.items()}, errors="0")
        suite.set("name", _printable(self._agent))
        for outcome in self.outcomes:
            names = {
                "classname": self._agent,
                "name": outcome.scenario.name,
                "file": self._path(outcome.scenario.place().file),
                "time": f"{sum(run.seconds for run in outcome.runs):.3f}",
            }
            case = ElementTree.SubElement(suite, "testcase", {k: _printable(v) for k, v in names.items()})
            if outcome.status == "skipped":
                ElementTree.SubElement(case, "skipped", message="it has no script")
            elif outcome.status == "failed":
                message = (
                    f"Pass rate on the {outcome.model} model: {_rate(outcome.passes, len(outcome.runs))}"
                )
                failure = ElementTree.SubElement(case, "failure", message=message)
                failure.text = "\n".join(map(_printable, self._details(outcome)))
        ElementTree.indent(root)
        return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))

    def _json(self, outcome: Outcome) -> dict[str, Any]:
        runs = [
            {
                "seconds": round(run.seconds, 3),
                "failures": [
                    {"file": self._path(f.place.file), "line": f.place.line}
                    | {"expected": f.expected, "happened": f.happened}
                    for f in run.failures
                ],
                "transcript": [line.strip() for line in run.transcript],
            }
            for run in outcome.runs
        ]
        about = {"name": outcome.scenario.name, "about": outcome.scenario.about, "model": outcome.model}
        saved = list(map(self._path, outcome.saved))
        return about | {"status": outcome.status, "passes": outcome.passes, "runs": runs, "saved": saved}

    def _details(self, outcome: Outcome) -> list[str]:
        """Each expectation that failed, once, and then the first call that went wrong."""
        failed = [run for run in outcome.runs if run.failures]
        alike: dict[tuple[object, str], list[Failure]] = {}
        for failure in (failure for run in failed for failure in run.failures):
            alike.setdefault((failure.place, failure.expected), []).append(failure)
        lines = [line for same in alike.values() for line in self._failure(same, len(outcome.runs))]
        return [*lines, *(f"  {line}" for line in failed[0].transcript), ""] if failed else []

    def _failure(self, same: Sequence[Failure], runs: int) -> list[str]:
        first, often = same[0], f" in {len(same)} of {runs} runs" if runs > 1 else ""
        return [
            f"{self._path(first.place.file)}:{first.place.line}:{often}",
            f"  expected: {first.expected}",
            f"  happened: {first.happened}",
            "",
        ]

    def _path(self, file: str) -> str:
        path = self._folder / file
        return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)

    def _totals(self) -> tuple[int, int]:
        return sum(each.passes for each in self.outcomes), sum(len(each.runs) for each in self.outcomes)


def _rate(passes: int, runs: int) -> str:
    return f"{passes} of {runs} {'run' if runs == 1 else 'runs'}, {100 * passes // runs}%"


def _printable(text: str) -> str:
    """A model's words must neither steer a terminal nor break the XML."""
    return "".join(character if character.isprintable() else " " for character in text)
