"""Plays the same seeded calls, in which things go wrong, against stock LiveKit and Onevoice.

    python benchmarks/faults.py [--calls 500] [--json]
    python benchmarks/faults.py --story SEED     one call, moment by moment

It runs in a closed network namespace, and exits with 1 if Onevoice fails a caller. See docs/benchmarks.md.
"""

import argparse
import asyncio
import json
import multiprocessing
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import netns

if __name__ == "__main__":
    netns.enter()  # before the slow imports, since it starts the program again

from handset import quiet_logs, table
from mishaps import Count, Mishap, Outcome, Stage
from sides import CONFIRMING, GREETING
from understudy import LOOK_UP

from onevoice.definition import Definition, load

SIDES = {"stock": "Stock LiveKit", "onevoice": "Onevoice"}
RULES = f"greeting: {GREETING}\n{CONFIRMING}tools: {{{LOOK_UP}: {{reads_only: true}}}}\n"
COUNTS = [kind for kind in Count if kind is not Count.TURNS]
FAILURES = [kind for kind in COUNTS if kind is not Count.AGAIN]
APART = 0.15  # seconds between the starts of calls


def play(calls: Sequence[tuple[int, str]], at_once: int) -> list[Outcome]:
    async def all_of(rules: Definition) -> list[Outcome]:
        lines, door = asyncio.Semaphore(at_once), asyncio.Lock()

        async def one(seed: int, side: str) -> Outcome:
            async with lines:
                async with door:
                    await asyncio.sleep(APART)
                return await Stage(seed, side).play(rules)

        return await asyncio.gather(*(one(*call) for call in calls))

    quiet_logs()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "agent.yaml").write_text(RULES)
        return asyncio.run(all_of(load(folder, needs_prompt=False)))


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--calls", type=int, default=500)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=list(SIDES))
    parser.add_argument("--at-once", type=int, default=50, help="calls in each process")
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--story", type=int, metavar="SEED")
    parser.add_argument("--json", action="store_true", help="with the story of each call that Onevoice fails")
    options = parser.parse_args()
    if min(options.calls, options.at_once, options.processes) < 1:
        parser.error("--calls, --at-once and --processes are at least 1")
    if options.story is not None:
        for outcome in play([(options.story, side) for side in options.sides], options.at_once):
            print(f"\n{SIDES[outcome.side]}", *outcome.story, sep="\n")
        return

    seeds = range(options.first, options.first + options.calls)
    shares = [
        [(seed, side) for seed in seeds[at :: options.processes] for side in options.sides]
        for at in range(options.processes)
    ]
    with ProcessPoolExecutor(options.processes, multiprocessing.get_context("fork")) as pool:
        outcomes = [
            each for share in pool.map(partial(play, at_once=options.at_once), shares) for each in share
        ]
    failed = {
        each.seed: each.story
        for each in outcomes
        if each.side == "onevoice" and any(kind in FAILURES for _, kind in each.counts)
    }
    if options.json:
        counts = {side: {kind: totals(outcomes, side)[kind] for kind in Count} for side in options.sides}
        tables = markdown(outcomes, options.sides, options.calls)
        print(json.dumps({"calls": options.calls, **counts, "failed": failed, "tables": tables}, indent=2))
    else:
        print(markdown(outcomes, options.sides, options.calls))
    if failed:
        sys.exit(f"Onevoice failed a caller with these seeds: {sorted(failed)}")


if __name__ == "__main__":
    main()
