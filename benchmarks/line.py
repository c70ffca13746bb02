"""Spoken phone calls on bad lines, through real rooms, against stock LiveKit and Onevoice in the same run.

python benchmarks/line.py [--calls N] [--seed N] [--only KIND] [--sides onevoice] [--at-once N]

It needs Linux, two cores that nothing else uses, and the `local` extra. The model is scripted.
"""

import argparse
import asyncio
import itertools
import logging
import os
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

import netns
import numpy as np
import psutil
from line_caller import CHATTER, KINDS, SAID, Caller, Plan
from line_model import DETAILS, GREETING, LINES, PROMPT, recording
from load import HERE, started, table, worker_environment

from onevoice.local.binary import find_binary
from onevoice.local.minds.ears import Ears
from onevoice.local.minds.voice import AGENT, CALLER, SENTENCE_END
from onevoice.local.server import livekit_server
from onevoice.settings import LiveKit, Settings
from onevoice.worker import ffi_events

SIDES = {"stock": "Stock", "onevoice": "Onevoice"}
ECHOES = list(itertools.product((-6, -12, -20, -30), (0.0, 0.15, 0.4)))
CONDITIONS = {
    "echo": ECHOES,
    "echo+interruption": ECHOES,
    "talk": [(-10, 0), (-18, 0), (-26, 0)],
    "music": [(-6, 0), (-12, 0), (-18, 0)],
    "pause": [(0, 10), (0, 25), (0, 60)],
}
AGENT_FILE = f"""
prompt: prompt.md
greeting: {GREETING}
code: line_tools.py
tools:
  book:
    confirm: {DETAILS.format("{{ args.day }}").removeprefix("To confirm: ").removesuffix(".")}
"""


@dataclass(frozen=True)
class Outcome:
    side: str
    kind: str
    completed: bool
    wrong_writes: int
    hung_up: bool
    stop: float | None


def plans(count: int, seed: int, kinds: Sequence[str]) -> list[Plan]:
    """The kinds take turns, as do each kind's conditions. A quarter of the callers end up wanting nothing."""
    rng = random.Random(seed)
    options = {kind: CONDITIONS.get(kind, [(0, 0)]) for kind in kinds}
    conditions = {kind: itertools.cycle(rng.sample(each, len(each))) for kind, each in options.items()}
    return [
        Plan(kind, rng.getrandbits(32), rng.random() >= 0.25, *next(conditions[kind]))
        for kind in itertools.islice(itertools.cycle(kinds), count)
    ]


def judge(side: str, caller: Caller, writes: list[tuple[float, str]]) -> Outcome:
    """The one right write is for the caller's day, and comes after they have begun to say yes."""
    right = any(caller.agreed_at and at > caller.agreed_at and day == caller.day for at, day in writes)
    wrong = len(writes) - right
    completed = caller.ending == "told" and not wrong and right == caller.plan.books
    return Outcome(side, caller.plan.kind, completed, wrong, caller.ending == "hung up on", caller.stop)


async def record() -> None:
    Ears()
    for line in SAID:
        await recording(CALLER, line)
    for sentence in SENTENCE_END.split(" ".join([*LINES, *CHATTER])):
        await recording(AGENT, sentence)


async def start_workers(stack: AsyncExitStack, livekit: LiveKit, folder: Path, sides: Sequence[str]) -> None:
    (agent := folder / "onevoice").mkdir()
    (agent / "agent.yaml").write_text(AGENT_FILE)
    (agent / "prompt.md").write_text(PROMPT)
    shutil.copy(HERE / "line_tools.py", agent)
    (writes := folder / "writes").touch()
    log = folder / "model.log"
    await stack.enter_async_context(started([str(HERE / "line_model.py")], dict(os.environ), log, "\n"))
    environment = worker_environment(livekit, log.read_text().strip(), folder / "journal.db")
    commands = {
        "stock": ([str(HERE / "line_stock.py"), "start"], "registered worker"),
        "onevoice": (["-m", "onevoice", "start", str(agent)], "registered"),
    }
    for side in sides:
        command, sign = commands[side]
        await stack.enter_async_context(
            started(command, environment | {"WRITES": str(writes)}, folder / f"{side}.log", sign)
        )


async def measure(livekit: LiveKit, folder: Path, args: argparse.Namespace) -> list[Outcome]:
    chosen = plans(args.calls // len(args.sides), args.seed, args.only)
    waiting, outcomes = itertools.product(chosen, args.sides), []

    async def one_after_another(delay: float) -> None:
        await asyncio.sleep(delay)
        for plan, side in waiting:
            caller = Caller(livekit, side, plan)
            await caller.call()
            if caller.ending == "not answered":
                raise RuntimeError(f"the {side} worker did not answer, so the run is void. See {folder}")
            rows = map(str.split, (folder / "writes").read_text().splitlines())
            writes = [(float(at), day) for room, at, day in rows if room == caller.name]
            outcomes.append(outcome := judge(side, caller, writes))
            with (folder / "calls.txt").open("a") as calls:
                print(
                    f"{outcome}\n{plan} {caller.name} {caller.ending}", *caller.log, "", sep="\n", file=calls
                )
            print(len(outcomes), outcome, file=sys.stderr)

    async with AsyncExitStack() as stack:
        await start_workers(stack, livekit, folder, args.sides)
        began, _ = time.monotonic(), psutil.cpu_percent()
        await asyncio.gather(*(one_after_another(2.0 * index) for index in range(args.at_once)))
        minutes, busy = (time.monotonic() - began) / 60, psutil.cpu_percent()
        print(f"{len(outcomes)} calls in {minutes:.1f} minutes, with the cores {busy:.0f}% busy\n")
    return outcomes


def completed(calls: list[Outcome]) -> str:
    return f"{sum(call.completed for call in calls)} of {len(calls)}"


def stops(calls: list[Outcome]) -> str:
    times = [1000 * call.stop for call in calls if call.stop is not None]
    return f"{np.median(times):,.0f} ({max(times):,.0f}), of {len(times)}" if times else ""


def report(outcomes: list[Outcome], sides: Sequence[str]) -> None:
    def row(name: str, figure: Callable[[list[Outcome]], object], kind: str | None = None) -> list[object]:
        calls = [call for call in outcomes if kind in (None, call.kind)]
        return [name, *(figure([call for call in calls if call.side == side]) for side in sides)]

    kinds = [kind for kind in KINDS if any(call.kind == kind for call in outcomes)]
    table(
        ["", *(SIDES[side] for side in sides)],
        [
            row("Calls completed", completed),
            row("Wrong writes", lambda calls: sum(call.wrong_writes for call in calls)),
            row("Wrongful hang-ups", lambda calls: sum(call.hung_up for call in calls)),
            *(row(f"Completed: {kind}", completed, kind) for kind in kinds),
            *(row(f"Median ms to stop (longest): {k}", stops, k) for k in kinds if "interruption" in k),
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--calls", type=int, default=200, help="of all sides together")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=KINDS, default=KINDS, metavar="KIND")
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=list(SIDES))
    parser.add_argument("--at-once", type=int, default=7)
    args = parser.parse_args()
    binary = find_binary(Settings.of(os.environ).server_binary)
    if not netns.inside():  # while models can still be fetched
        asyncio.run(record())
    netns.enter()
    logging.getLogger("livekit").setLevel(logging.CRITICAL)
    ffi_events.route()  # the callers share a process
    folder = Path(tempfile.mkdtemp(prefix="onevoice-line-"))
    print(f"Each call's words, the journal and the logs are in {folder}", file=sys.stderr)
    with livekit_server(binary) as livekit:
        report(asyncio.run(measure(livekit, folder, args)), args.sides)


if __name__ == "__main__":
    main()
