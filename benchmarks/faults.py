"""Plays the same seeded calls, in which things go wrong, against stock LiveKit and Onevoice.

    python benchmarks/faults.py [--calls 500] [--families realtime pipeline gpt-live gemini] [--json]
    python benchmarks/faults.py --story SEED     one call, moment by moment

It runs in a closed network namespace and on the tests' virtual clock, and exits with 1 if Onevoice fails a
caller. See docs/benchmarks.md.
"""

# ruff: noqa: E402

import argparse
import asyncio
import itertools
import json
import multiprocessing
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import netns

if __name__ == "__main__":
    netns.enter()  # before the slow imports, since it starts the program again

sys.path.append(str(Path(__file__).parents[1]))
from tests import virtual_time

virtual_time.install()  # before LiveKit is imported

from families import FAMILIES
from handset import quiet_logs, table
from mishaps import Count, Mishap, Outcome, Stage
from sides import CONFIRMING, GREETING
from understudy import LOOK_UP

from onevoice.definition import Definition, load

SIDES = {"stock": "Stock LiveKit", "onevoice": "Onevoice"}
RULES = f"greeting: {GREETING}\n{CONFIRMING}tools: {{{LOOK_UP}: {{reads_only: true}}}}\n"
COUNTS = [kind for kind in Count if kind is not Count.TURNS]
FAILURES = [kind for kind in COUNTS if kind is not Count.AGAIN]
SHARE = 20  # calls that a process takes at a time


def play(calls: Sequence[tuple[int, str, str]]) -> list[Outcome]:
    """Each call has a loop and a clock of its own."""
    quiet_logs()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "agent.yaml").write_text(RULES)
        rules, outcomes = load(folder, needs_prompt=False), []
        for call in calls:
            virtual_time.ignore_running_threads()
            with asyncio.Runner(loop_factory=virtual_time.VirtualLoop) as runner:
                outcomes.append(runner.run(_play(call, rules)))
        return outcomes


async def _play(call: tuple[int, str, str], rules: Definition) -> Outcome:
    return await Stage(*call).play(rules)


def totals(outcomes: Sequence[Outcome], side: str, mishap: str | None = None) -> Counter[str]:
    counts: Counter[str] = Counter()
    for outcome in (each for each in outcomes if each.side == side):
        for (cause, kind), count in outcome.counts.items():
            counts[kind] += count * (mishap in (None, cause))
    return counts


def markdown(outcomes: Sequence[Outcome], sides: Sequence[str], calls: int) -> str:
    def failures(side: str, mishap: str) -> str:
        counts = totals(outcomes, side, mishap)
        return ", ".join(f"{kind.lower()} {counts[kind]}" for kind in COUNTS if counts[kind]) or "none"

    names = [SIDES[side] for side in sides]
    overall = table(
        [f"In {calls} calls of three turns", *names],
        *([kind, *(totals(outcomes, side)[kind] for side in sides)] for kind in COUNTS),
    )
    by_cause = table(
        ["What went wrong in the turn", "Turns", *names],
        *(
            [mishap, turns, *(failures(side, mishap) for side in sides)]
            for mishap in Mishap
            if (turns := totals(outcomes, sides[0], mishap)[Count.TURNS])
        ),
    )
    return f"{overall}\n\n{by_cause}"


def report(outcomes: Sequence[Outcome], sides: Sequence[str], calls: int) -> dict[str, Any]:
    failed = {
        each.seed: each.story
        for each in outcomes
        if each.side == "onevoice" and any(kind in FAILURES for _, kind in each.counts)
    }
    counts = {side: {kind: totals(outcomes, side)[kind] for kind in Count} for side in sides}
    return counts | {"failed": failed, "tables": markdown(outcomes, sides, calls)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--calls", type=int, default=500)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=list(SIDES))
    parser.add_argument("--families", nargs="+", choices=FAMILIES, default=list(FAMILIES))
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--story", type=int, metavar="SEED")
    parser.add_argument("--json", action="store_true", help="with the story of each call that Onevoice fails")
    options = parser.parse_args()
    if min(options.calls, options.processes) < 1:
        parser.error("--calls and --processes are at least 1")
    contenders = list(itertools.product(options.families, options.sides))
    if options.story is not None:
        for outcome in play([(options.story, *each) for each in contenders]):
            print(f"\n{SIDES[outcome.side]}, {outcome.family}", *outcome.story, sep="\n")
        return

    calls = [
        (seed, *each) for seed in range(options.first, options.first + options.calls) for each in contenders
    ]
    shares = [calls[at : at + SHARE] for at in range(0, len(calls), SHARE)]
    with ProcessPoolExecutor(options.processes, multiprocessing.get_context("fork")) as pool:
        outcomes = [each for share in pool.map(play, shares) for each in share]
    reports = {
        family: report([each for each in outcomes if each.family == family], options.sides, options.calls)
        for family in options.families
    }
    if options.json:
        print(json.dumps({"calls": options.calls, **reports}, indent=2))
    else:
        print(
            *(f"### {family.capitalize()}\n\n{each['tables']}" for family, each in reports.items()),
            sep="\n\n",
        )
    if failed := {family: sorted(each["failed"]) for family, each in reports.items() if each["failed"]}:
        sys.exit(f"Onevoice failed a caller with these seeds: {failed}")


if __name__ == "__main__":
    main()
