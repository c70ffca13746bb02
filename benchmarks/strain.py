"""An hour of hanging and blocking tools, bursts at twice the capacity, and rate limits, on real workers.

python benchmarks/strain.py [--minutes N] [--seed N]

The model is scripted. SOAK_LOGS names a folder for copies of the workers' logs.
"""

import argparse
import asyncio
import json
import os
import random
import sys
import time
from collections import Counter, defaultdict
from typing import Any

import netns
import numpy as np
from soak import AGENT, Fleet, fleet, until

from onevoice.local.binary import find_binary
from onevoice.local.caller import Caller, CallFailed
from onevoice.settings import Settings
from onevoice.worker import ffi_events

WORKERS, CAP = 2, 2
ROUND = 120.0  # seconds. Each has a few single calls, a burst, and a rate limit
WARM_UP = 3  # rounds
LAST_WRITES = 80.0  # seconds for which a worker may keep an ended call whose write hangs
SILENT = 10.0  # seconds without a sound, after which a caller counts as left in silence
PATIENCE = 300.0
GREETING = 3.0  # seconds. On a busy machine, a caller here can take over a second to start listening
AUDIBLE = 300  # of a sample
TURNS = {"this": 6, "slowly": 2, "hang": 1, "stall": 1, "stray": 1}  # what `note` is given, and how often
FILES = {
    "agent.yaml": "prompt: prompt.md\ngreeting: Hello.\ncode: tools.py\ntools: {note: {timeout: 4}}\n",
    "prompt.md": "You take notes.",
    "tools.py": '''
import asyncio, threading, time
from livekit.agents import function_tool

STRAYS = set()

def hang():
    threading.Event().wait()

async def stray():
    while True:
        await asyncio.sleep(1)

@function_tool
async def note(text: str) -> str:
    """Take a note."""
    kind = text.split()[0]
    await asyncio.sleep(2 if kind == "slowly" else 0)
    if kind == "hang":
        await asyncio.to_thread(hang)
    if kind == "stall":
        time.sleep(15)
    if kind == "stray":
        STRAYS.add(task := asyncio.create_task(stray()))
        task.add_done_callback(STRAYS.discard)
    return "Noted."
''',
}


class Run:
    def __init__(self, running: Fleet, seed: int) -> None:
        self._fleet, self._random = running, random.Random(seed)
        self.counts: Counter[str] = Counter()
        self.waits: defaultdict[str, list[float]] = defaultdict(list)
        self.failures: list[str] = []

    async def round(self) -> None:
        ends = time.monotonic() + ROUND
        await asyncio.gather(*(self._call() for _ in range(CAP)))
        limit = asyncio.create_task(self._limit_rate(self._random.uniform(0, 20)))
        await asyncio.gather(*(self._call() for _ in range(2 * WORKERS * CAP)))
        await limit
        await asyncio.sleep(ends - time.monotonic())

    async def _limit_rate(self, after: float) -> None:
        await asyncio.sleep(after)
        self._fleet.model.rate_limit.exhaust(self._random.uniform(6, 20))
        self.counts["rate limits"] += 1

    async def _call(self) -> None:
        self.counts["calls"] += 1
        kinds = self._random.choices(list(TURNS), list(TURNS.values()), k=3)
        try:
            async with Caller(self._fleet.livekit, AGENT) as caller:
                waited = await _until_sound(caller)
                await caller.until(lambda: "Hello." in " ".join(caller.replies), "no greeting", PATIENCE)
                self.counts["calls queued"] += (queued := "busy" in caller.replies[0])
                self.waits["after joining the queue" if queued else "after joining"].append(waited)
                for number, kind in enumerate(kinds):
                    await self._turn(caller, f"{kind} {number}")
                    self.counts[f"turns: {kind}"] += 1
        except CallFailed as failure:
            self.failures.append(f"{time.strftime('%T')} {kinds}: {failure}")

    async def _turn(self, caller: Caller, words: str) -> None:
        await asyncio.sleep(1)  # so that the last reply is not taken for this one
        caller.audio.clear()
        await caller.type(words)
        self.waits["after a turn"].append(await _until_sound(caller))
        await caller.until(
            lambda: f"Noted {words}." in " ".join(caller.replies), f"no answer to {words!r}", 90
        )


async def _until_sound(caller: Caller) -> float:
    """Returns the seconds that it took."""
    began = time.monotonic()

    def audible() -> bool:
        frames, caller.audio = caller.audio, []
        return any(np.abs(np.frombuffer(pcm, np.int16)).max() > AUDIBLE for _, pcm in frames)

    await caller.until(audible, "no sound", PATIENCE)
    return time.monotonic() - began


async def strain(minutes: float, seed: int) -> dict[str, Any]:
    async def at_rest() -> list[dict[str, float]]:
        for worker in workers:
            await until(worker.idle)
        await asyncio.sleep(LAST_WRITES)
        return [worker.holdings() for worker in workers]

    async with fleet(WORKERS, CAP, FILES, GREETING) as running:
        run, workers, ends = Run(running, seed), running.workers, time.monotonic() + 60 * minutes
        for _ in range(WARM_UP):
            await run.round()
        warm = await at_rest()
        while time.monotonic() < ends:
            await run.round()
            print([worker.holdings() for worker in workers], run.failures, file=sys.stderr)
        held = await at_rest()
        return {
            **run.counts,
            "calls failed": run.failures,
            "left in silence": sum(wait > SILENT for waits in run.waits.values() for wait in waits),
            "seconds to a sound": {
                when: {"median": round(float(np.median(waits)), 2), "longest": round(max(waits), 2)}
                for when, waits in run.waits.items()
            },
            "places taken at the end": [await worker.calls() for worker in workers],
            "after warm-up": warm,
            "at the end": held,
            "memory growth, percent": [
                round(100 * (after["memory_mib"] / before["memory_mib"] - 1), 1)
                for before, after in zip(warm, held, strict=True)
            ],
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    find_binary(Settings.of(os.environ).server_binary)  # while it can still be fetched
    netns.enter()
    ffi_events.route()  # the callers share a process too
    print(json.dumps(asyncio.run(strain(args.minutes, args.seed)), indent=2))


if __name__ == "__main__":
    main()
