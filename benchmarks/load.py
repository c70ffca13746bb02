"""What a call costs: real WebRTC calls against stock LiveKit, a bare relay and Onevoice, one after another.

python benchmarks/load.py [--quick] [--sides stock onevoice] [--phone] [--loss PERCENT] [--quality] [--json]

It needs Linux, two cores that nothing else uses, and the `local` extra for the speech. The model is scripted.
"""

import argparse
import asyncio
import json
import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import catalogue
import netns
import numpy as np
import psutil
from load_callers import Customer, Turn, quality
from load_model import ANSWER, GREETING, PROMPT, QUESTION, RESULT, TOOL, record, recording

from onevoice.local.binary import find_binary
from onevoice.local.child import child
from onevoice.local.server import livekit_server
from onevoice.settings import LiveKit, Settings
from onevoice.worker import ffi_events
from onevoice.worker.agents import prepare

HERE = Path(__file__).parent
SIDES = {
    "stock": "Stock",
    "tuned": "Tuned stock",
    "relay": "Bare relay",
    "onevoice": "Onevoice",
    "processes": "Onevoice, with processes",
    "knowledge": "Onevoice, with look-ahead",
}
CYCLE = 10.0  # seconds, roughly
JOIN_TIMEOUT = 15.0
STEP, MOST_CALLS = 6, 48
WORSE = 0.2  # seconds more at the 95th percentile
SATURATED = 0.9  # of the load generator's core
PASSAGES = 1000
CODE = f'''
import asyncio
from livekit.agents import function_tool

@function_tool
async def {TOOL}(number: str) -> str:
    """Where an order is."""
    await asyncio.sleep(0.01)
    return {RESULT!r}
'''
Figures = dict[str, Any]


class Tree:
    """A process and all that it has started."""

    def __init__(self, guard: int) -> None:
        self._guard = psutil.Process(guard)

    def processes(self) -> list[psutil.Process]:
        return self._guard.children(recursive=True)

    def cpu(self) -> float:
        return sum(sum(each.cpu_times()[:4]) for each in self.processes())

    def mebibytes(self) -> float:
        return sum(each.memory_full_info().pss for each in self.processes()) / 2**20


def pin(processes: Iterable[psutil.Process], cores: Sequence[int]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            for thread in process.threads():
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(thread.id, cores)


def write_agents(folder: Path) -> None:
    for name in ("onevoice", "processes", "knowledge"):
        (agent := folder / name).mkdir()
        rules = f"prompt: prompt.md\ngreeting: {GREETING}\ncode: code.py\n"
        rules += f"tools: {{{TOOL}: {{reads_only: true}}}}\n"
        if name == "knowledge":
            catalogue.build(agent, PASSAGES, None, 0)
            rules += "knowledge: {goods.csv: {}}\n"
        for file, text in {"agent.yaml": rules, "prompt.md": PROMPT, "code.py": CODE}.items():
            (agent / file).write_text(text)


@asynccontextmanager
async def started(
    command: list[str], environment: dict[str, str], log: Path, sign: str
) -> AsyncIterator[Tree]:
    with log.open("wb") as output, child([sys.executable, *command], environment, output) as guard:
        while sign not in (said := await asyncio.to_thread(log.read_text)):
            if guard.poll() is not None:
                sys.exit(f"{command} did not start:\n{said[-2000:]}")
            await asyncio.sleep(0.1)
        tree = Tree(guard.pid)
        try:
            yield tree
        finally:
            for process in tree.processes():  # a worker would wait for its calls to end
                with suppress(psutil.NoSuchProcess):
                    process.kill()


def worker_environment(livekit: LiveKit, model_url: str, journal: Path) -> dict[str, str]:
    own = {name: value for name, value in os.environ.items() if not name.startswith(("ONEVOICE_", "RUST_"))}
    return own | {
        "LIVEKIT_URL": livekit.url,
        "LIVEKIT_API_KEY": livekit.key,
        "LIVEKIT_API_SECRET": livekit.secret,
        "OPENAI_API_KEY": "key",
        "OPENAI_BASE_URL": model_url,
        "ONEVOICE_DATABASE_URL": f"sqlite:///{journal}",
        "ONEVOICE_MAX_CALLS": str(2 * MOST_CALLS),
        "ONEVOICE_REJOIN_SECONDS": "0",  # or a caller who has left would still be counted
    }


class Crowd:
    """The calls to one worker."""

    def __init__(self, livekit: LiveKit, side: str, folder: Path, worker: Tree, *, phone: bool) -> None:
        self._worker, self._model_log = worker, folder / "model"
        self._customer = partial(Customer, livekit, side, recording(folder, QUESTION), phone=phone)
        self.answer = recording(folder, ANSWER)
        self.customers: list[Customer] = []

    async def greeting(self) -> float:
        customer = self._customer()
        seconds = await asyncio.wait_for(customer.join(), JOIN_TIMEOUT)
        await asyncio.sleep(0.7)  # for a stock worker to have its next process ready
        await customer.leave()
        return seconds

    async def resize(self, calls: int, *, light: bool = False) -> None:
        await asyncio.gather(*(customer.leave() for customer in self.customers[calls:]))
        del self.customers[calls:]
        more, began = calls - len(self.customers), time.monotonic()

        async def add(index: int) -> None:
            await asyncio.sleep(0.3 * index)
            self.customers.append(customer := self._customer(light=light))
            await asyncio.wait_for(customer.join(), JOIN_TIMEOUT)
            # Spread over the cycle, as strangers' turns would be.
            customer.converse((began + CYCLE * index / more - time.monotonic()) % CYCLE)

        for fault in filter(None, await asyncio.gather(*map(add, range(more)), return_exceptions=True)):
            raise fault

    def early_work(self) -> np.ndarray:
        """What early replies have asked of the model: responses out of band, and seconds of transcription."""
        return np.array(json.loads(self._model_log.read_text().splitlines()[-1]))

    async def watch(self, seconds: float) -> tuple[float, list[Turn]]:
        """The worker's share of a core, and the turns that end meanwhile."""
        known = [len(customer.turns) for customer in self.customers]
        began, cpu = time.monotonic(), self._worker.cpu()
        await asyncio.sleep(seconds)
        share = (self._worker.cpu() - cpu) / (time.monotonic() - began)
        return share, [turn for each, n in zip(self.customers, known, strict=True) for turn in each.turns[n:]]


def percentile(turns: list[Turn], rank: int) -> float:
    return float(np.percentile([turn.pause for turn in turns], rank))


async def cost(crowd: Crowd, worker: Tree, args: argparse.Namespace) -> Figures:
    await asyncio.sleep(2)
    idle = worker.mebibytes()
    first, *later = [await crowd.greeting() for _ in range(args.greetings + 1)]
    await crowd.resize(args.calls)
    if args.loss and args.loss_on == "callers":
        lose(args.loss, {each.laddr.port for each in psutil.Process().net_connections("udp")})
    await asyncio.sleep(CYCLE)
    share, turns = await crowd.watch(args.seconds)
    early, transcribed = crowd.early_work() / sum(customer.questions for customer in crowd.customers)
    return {
        "early": float(early),
        "transcribed": float(transcribed),
        "quality": quality(crowd.answer, [turn.audio for turn in turns]) if args.quality else None,
        "cpu": 100 * share / args.calls,
        "idle": idle,
        "memory": worker.mebibytes() / args.calls,
        "turns": len(turns),
        "gaps": sum(turn.gaps for turn in turns),
        "pause": percentile(turns, 50),
        "pause95": percentile(turns, 95),
        "kbits": statistics.median(turn.sent for turn in turns),
        "first_greeting": first,
        "greeting": statistics.median(later),
    }


async def step_up(crowd: Crowd, calls: int) -> Figures:
    """The cores' load is that of the turns, or that of the joining if a caller was not greeted."""
    step: Figures = {"calls": calls, "greeted": True}
    psutil.cpu_percent(percpu=True)
    try:
        await crowd.resize(calls, light=True)
    except TimeoutError:
        step["greeted"] = False
    else:
        await asyncio.sleep(CYCLE / 2)
        psutil.cpu_percent(percpu=True)
        step["pause95"] = percentile((await crowd.watch(CYCLE + 1))[1], 95)
    core, *others = (percent / 100 for percent in psutil.cpu_percent(percpu=True))
    own_join = max(customer.own_join for customer in crowd.customers[-STEP:])
    return step | {"core": core, "generator": statistics.mean(others), "own_join": own_join}


async def capacity(crowd: Crowd, worker: Tree) -> Figures:
    """Adds calls to a worker that has one core, until its pause has grown or the other core is full."""
    cores, me = sorted(os.sched_getaffinity(0)), psutil.Process()
    everyone = [me, *me.children(recursive=True)]
    await crowd.resize(0)
    pin(everyone, cores[1:])
    pin(worker.processes(), cores[:1])
    steps: list[Figures] = []
    limit, held = "the benchmark's last step", {"calls": 0, "core": 0.0}
    for calls in range(STEP, MOST_CALLS + 1, STEP):
        steps.append(step := await step_up(crowd, calls))
        print(step, file=sys.stderr)
        saturated = step["generator"] > SATURATED
        if not step["greeted"] or step["pause95"] > min(each["pause95"] for each in steps) + WORSE:
            limit = "the load generator" if saturated else "the worker"
            limit = "both cores" if saturated and step["core"] > SATURATED else limit
            break
        held = step
        if saturated:  # more callers would only measure themselves
            limit = "the load generator"
            break
    pin(everyone, cores)
    return {"held": held["calls"], "core": held["core"], "limit": limit, "steps": steps}


async def measure(
    side: str, folder: Path, livekit: LiveKit, args: argparse.Namespace, first: bool
) -> Figures:
    log = folder / "model"
    async with started([str(HERE / "load_model.py"), str(folder)], dict(os.environ), log, "\n"):
        environment = worker_environment(livekit, log.read_text().splitlines()[0], folder / f"{side}.db")
        environment |= {"SIDE": side, "ONEVOICE_ISOLATION": "process" if side == "processes" else "thread"}
        own = (folder / side).is_dir()
        command = (
            ["-m", "onevoice", "start", str(folder / side)] if own else [str(HERE / "load_peers.py"), "start"]
        )
        async with started(
            command, environment, folder / f"{side}.log", "registered" if own else "registered worker"
        ) as worker:
            crowd = Crowd(livekit, side, folder, worker, phone=args.phone)
            figures = await cost(crowd, worker, args)
            print(side, figures, file=sys.stderr)
            if first and args.capacity and side != "knowledge":
                figures |= await capacity(crowd, worker)
            await crowd.resize(0)
            return figures


def combined(rounds: list[Figures]) -> Figures:
    medians = {
        name: statistics.median(each[name] for each in rounds)
        for name, value in rounds[-1].items()
        if isinstance(value, float)
    }
    counts = {name: sum(each[name] for each in rounds) for name in ("turns", "gaps")}
    return rounds[0] | medians | counts | {"each_cpu": [each["cpu"] for each in rounds]}


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print()


def report(sides: dict[str, Figures], calls: int) -> None:
    table(
        [f"At {calls} calls", "CPU a call", "Idle, MiB", "MiB a call", "Gaps", "Pause, ms", "95th", "kbit/s"],
        (
            [SIDES[side], f"{f['cpu']:.1f}%", f"{f['idle']:.0f}", f"{f['memory']:.1f}",
             f"{f['gaps']} in {f['turns']} answers", f"{f['pause'] * 1000:,.0f}",
             f"{f['pause95'] * 1000:,.0f}", f"{f['kbits']:.0f}"]
            for side, f in sides.items()
        ),
    )  # fmt: skip
    table(
        ["Joining to greeting", "A worker's first call, ms", "Later calls, ms"],
        (
            [SIDES[s], *(f"{f[k] * 1000:,.0f}" for k in ("first_greeting", "greeting"))]
            for s, f in sides.items()
        ),
    )
    table(
        ["In a turn", "Responses out of band", "Seconds transcribed on a second socket"],
        ([SIDES[side], f"{f['early']:.1f}", f"{f['transcribed']:.1f}"] for side, f in sides.items()),
    )
    if scored := [[SIDES[side], f"{f['quality']:.2f}"] for side, f in sides.items() if f["quality"]]:
        table(["The answers as heard", "PESQ, 1 to 4.64"], scored)
    if held := {side: f for side, f in sides.items() if "held" in f}:
        table(
            ["On one core", "Calls held", "Core used", "The next step was stopped by"],
            ([SIDES[side], f["held"], f"{f['core']:.0%}", f["limit"]] for side, f in held.items()),
        )
    if (stock := sides.get("stock")) and (ours := sides.get("onevoice")):
        targets = {"cpu": ("Half of stock's CPU", 0.5), "memory": ("A quarter of its memory", 0.25),
                   "greeting": ("Half of its time to the greeting", 0.5)}  # fmt: skip
        rows = [
            (name, ours[k] <= most * stock[k], f"{ours[k] / stock[k]:.0%}")
            for k, (name, most) in targets.items()
        ]
        rows.append(
            ("No more gaps", ours["gaps"] <= stock["gaps"], f"{ours['gaps']} against {stock['gaps']}")
        )
        table(["Target", "Result", "Figure"], ([n, "met" if met else "**missed**", f] for n, met, f in rows))
        shares = (f"{a / b:.0%}" for a, b in zip(ours["each_cpu"], stock["each_cpu"], strict=True))
        print("Of stock's CPU, by round:", ", ".join(shares))


def lose(percent: int, ports: Collection[int] = ()) -> None:
    """Drops UDP packets at random: all, or those to and from `ports`. This namespace has no other traffic."""
    listed = ", ".join(map(str, ports))
    matches = [f"udp {end} {{ {listed} }}" for end in ("sport", "dport")] if ports else ["meta l4proto udp"]
    rules = "".join(f"{match} numgen random mod 100 < {percent} drop; " for match in matches)
    chain = f"chain input {{ type filter hook input priority 0; {rules}}}"
    subprocess.run(["nft", f"flush ruleset; table inet loss {{ {chain}; }}"], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=list(SIDES))
    parser.add_argument("--calls", type=int, default=12)
    parser.add_argument("--seconds", type=float, default=31, help="measured for each side")
    parser.add_argument("--rounds", type=int, default=3, help="of stock and Onevoice, in turn")
    parser.add_argument("--greetings", type=int, default=5)
    parser.add_argument("--no-capacity", dest="capacity", action="store_false")
    parser.add_argument("--quick", action="store_true", help="one cycle, greeting and round; no capacity")
    parser.add_argument("--loss", type=int, default=0, metavar="PERCENT", help="needs nftables")
    parser.add_argument("--loss-on", choices=("all", "callers"), default="all", help="the legs that lose it")
    parser.add_argument("--phone", action="store_true", help="the callers join as phone lines")
    parser.add_argument("--quality", action="store_true", help="scores the answers; needs `pip install pesq`")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if args.quick:
        args.seconds, args.greetings, args.rounds, args.capacity = CYCLE + 1, 1, 1, False
    args.capacity &= args.loss_on == "all"  # the callers that it adds would lose nothing
    binary = find_binary(Settings.of(os.environ).server_binary)
    if not netns.inside():  # while models can still be fetched. The folder passes to the namespace
        os.environ["LOAD_FOLDER"] = tempfile.mkdtemp(prefix="onevoice-load-")
        record(folder := Path(os.environ["LOAD_FOLDER"]))
        write_agents(folder)
        if "knowledge" in args.sides:
            prepare(str(folder / "knowledge"), tools=False)
    netns.enter()
    folder = Path(os.environ["LOAD_FOLDER"])
    logging.getLogger("livekit").setLevel(logging.CRITICAL)
    ffi_events.route()  # the callers share a process too
    if args.loss and args.loss_on == "all":
        lose(args.loss)
    rounds: dict[str, list[Figures]] = {side: [] for side in args.sides}
    again = [side for side in args.sides if side in ("stock", "onevoice")]  # a machine's speed drifts
    for side in args.sides + again * (args.rounds - 1):
        with livekit_server(binary) as livekit:
            rounds[side].append(asyncio.run(measure(side, folder, livekit, args, first=not rounds[side])))
    sides = {side: combined(figures) for side, figures in rounds.items()}
    print(json.dumps(sides)) if args.json else report(sides, args.calls)
    print(f"The workers' logs are in {folder}", file=sys.stderr)


if __name__ == "__main__":
    main()
