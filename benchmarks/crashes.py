"""Fails jobs and kills workers at random moments of loan and quiz calls, and checks how each call ends.

python benchmarks/crashes.py [--faults 50] [--calls 3] [--seed 1]

A real LiveKit server, two worker processes and a SQLite journal, in a closed network namespace. The model is
scripted, with the delays of a hosted one. Callers type, and listen to each agent's track over WebRTC.
"""

import argparse
import asyncio
import itertools
import json
import logging
import multiprocessing
import os
import random
import re
import shutil
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from importlib import resources
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

import netns
import numpy as np
from livekit import rtc
from livekit.agents import JobContext, get_job_context

from onevoice import logs
from onevoice.definition.model import Definition
from onevoice.journal import queries
from onevoice.journal.database import Database
from onevoice.journal.journal import Journal
from onevoice.local.binary import find_binary
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import REFERENCE, Call, RealtimeServer, Request, Say, text_of
from onevoice.local.server import livekit_server, token
from onevoice.models.from_settings import Models
from onevoice.settings import LiveKit, Settings
from onevoice.worker.agents import prepare
from onevoice.worker.call_journal import CallJournal
from onevoice.worker.job import Calls
from onevoice.worker.server import Worker

AGENT, BORN, BYE = "either", "4 March 1985", "Goodbye"
SIGNALS = {"loan": "applicationConfirmed", "quiz": "evaluationCompleted"}
FACTS = {"loan": ["verified", "confirmed"], "quiz": ["passed"]}
ANSWERS = {
    "date of birth": BORN,
    "36 months. Is that correct": "No, make it 48 months",
    "48 months. Is that correct": "Yes",
    "closest to the sun": "Mercury",
    "gas": "Oxygen",
    "seasons": "The tilt of the axis",
    "?": "Yes",
}
TOOLS = {
    BORN: Call("verify_identity", {"date_of_birth": BORN}),
    "No, make it 48 months": Call("change_term", {"months": 48}),
    BYE: Call("end_call"),
}
# Put before each of the loan's two writes: the lender's own system notes it, and takes a while.
NOTED = """    import asyncio, onevoice
    call = onevoice.current_call()
    with open({path!r}, "a") as noted:
        print(call.id, {name!r}, call.idempotency_key, file=noted)
    await asyncio.sleep(0.3)
"""


def model(request: Request) -> Say | Call:
    heard, items = request.heard, request.items
    if request.forced == "grade_answer":
        return Call("grade_answer", {"verdict": "correct", "answer": heard})
    if request.forced:
        return Call("record_answer", {"verdict": "yes" if heard == "Yes" else "no"})
    tool = TOOLS.get(heard)
    if (
        tool
        and request.tool_choice != "none"
        and tool.name not in [item.get("name") for item in request.turn]
    ):
        return tool
    spoke = max((at for at, item in enumerate(items) if item.get("role") == "assistant"), default=-1)
    given = "\n".join(text_of(item) for item in items[spoke + 1 :])
    lines = [json.loads(line) for line in re.findall(r'^Say: (".*")$', given, re.MULTILINE)]
    return Say(" ".join(lines) or "Very well.", seconds=0.8)


class Failing(Calls):
    async def converse(
        self,
        job: JobContext,
        definition: Definition,
        metadata: Mapping[str, Any],
        call_journal: CallJournal,
        *rest: Any,
    ) -> None:
        owner = Path(f"{job.job.room.name}.owner")
        owner.with_suffix(".new").write_text(f"{os.getpid()} {call_journal.call_id} {job.job.id}")
        owner.with_suffix(".new").replace(owner)
        await super().converse(job, definition, metadata, call_journal, *rest)
        while not call_journal.finished and job.room.isconnected():
            if os.access(f"{job.job.id}.fail", os.F_OK):
                raise RuntimeError("a fault, on purpose")
            await asyncio.sleep(0.02)


def work(folder: str, environment: dict[str, str]) -> None:
    os.chdir(folder)
    os.dup2(os.open("workers.log", os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    settings = Settings.of(environment)
    logs.configure("info")
    agents = {"loan": prepare("./loan")[0], "quiz": prepare("quiz")[0]}

    async def serve(calls: Calls) -> None:
        async with Worker(AGENT, calls, settings).registered() as running:
            os.close(os.open(f"{os.getpid()}.ready", os.O_CREAT))
            await running

    def agent() -> Definition:
        return agents[get_job_context().job.room.name.partition("-")[0]]

    with Journal.of(settings) as journal:
        asyncio.run(serve(Failing(settings.livekit(), Models(settings), agent, journal, 15)))


class Customer:
    """Answers whatever was last asked, and says goodbye once the page has had its signal."""

    def __init__(self, livekit: LiveKit, kind: str, number: int) -> None:
        self.kind, self.name, self.room = kind, f"{kind}-{number}", rtc.Room()
        self._url = livekit.url
        self._token = token(livekit, self.name, "caller", agent=AGENT, metadata={"callerIdentity": "caller"})
        self.sound: dict[str, list[float]] = {}  # by agent: when each frame of speech arrived
        self.signal_ids: set[str] = set()
        self.faults, self.over, self.hung_up = 0, False, False
        self._asked = ""
        self._ears: dict[str, asyncio.Task[None]] = {}
        self._tasks: list[asyncio.Task[None]] = []

    async def call(self) -> None:
        self.room.on("disconnected", lambda _: setattr(self, "hung_up", True))
        self.room.on("track_subscribed", self._on_track)
        # WebRTC gives a departed agent's receiver to the next one, whose audio would be counted twice.
        self.room.on("track_unsubscribed", lambda track, *_: self._ears.pop(track.sid).cancel())
        self.room.register_text_stream_handler(
            "lk.transcription", lambda text, _: self._spawn(self._read(text))
        )
        await self.room.connect(self._url, self._token)
        self.room.local_participant.register_rpc_method(SIGNALS[self.kind], self._on_signal)
        answer, deadline = BORN, time.monotonic() + 120
        while not self.hung_up and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
            last = max((times[-1] for times in self.sound.values() if times), default=0)
            if self._asked and time.monotonic() - last > 0.5:
                asked, self._asked = self._asked, ""
                answer = next((answer for cue, answer in ANSWERS.items() if cue in asked), answer)
                with suppress(Exception):  # the line may have dropped
                    await self.room.local_participant.send_text(
                        BYE if self.signal_ids else answer, topic="lk.chat"
                    )
        self.over, hung_up = True, self.hung_up
        for task in self._tasks:
            task.cancel()
        await self.room.disconnect()
        self.hung_up = hung_up

    async def hears_again(self, since: float, before: set[str]) -> float | None:
        while not self.over:
            if firsts := [times[0] for who, times in self.sound.items() if times and who not in before]:
                return min(firsts) - since
            await asyncio.sleep(0.05)
        return None

    def overlapped(self) -> bool:
        spans = sorted((times[0], times[-1]) for times in self.sound.values() if times)
        return any(later[0] < earlier[1] for earlier, later in itertools.pairwise(spans))

    def _spawn(self, work: Any) -> None:
        self._tasks.append(asyncio.create_task(work))

    def _on_track(self, track: rtc.Track, _: object, who: rtc.Participant) -> None:
        self._spawn(self._listen(track, who.identity))
        self._ears[track.sid] = self._tasks[-1]

    def _on_signal(self, request: rtc.RpcInvocationData) -> str:
        self.signal_ids.add(json.loads(request.payload)["signalId"])
        return ""

    async def _listen(self, track: rtc.Track, who: str) -> None:
        times, stream = (
            self.sound.setdefault(who, []),
            rtc.AudioStream(track, sample_rate=8000, frame_size_ms=40),
        )
        try:
            async for event in stream:
                if np.frombuffer(event.frame.data, np.int16).max() > 1000:
                    times.append(time.monotonic())
        finally:
            await stream.aclose()

    async def _read(self, text: rtc.TextStreamReader) -> None:
        with suppress(rtc.StreamError):
            self._asked = await text.read_all()


class Run:
    def __init__(self, folder: Path, livekit: LiveKit, environment: dict[str, str], seed: int) -> None:
        self.folder, self._livekit, self._environment = folder, livekit, environment
        self._chance, self._numbers = random.Random(seed), itertools.count()
        # Forked from a process that has done the imports, so that a restart does not starve the calls.
        self._processes = multiprocessing.get_context("forkserver")
        self._processes.set_forkserver_preload(["onevoice.worker.server", "onevoice.worker.agents"])
        self.workers: dict[int, BaseProcess] = {}
        self.customers: list[Customer] = []
        self.gaps: dict[str, list[float]] = {"job failed": [], "worker killed": []}
        self.loads: list[float] = []
        self.done = False

    async def start_worker(self) -> None:
        worker = self._processes.Process(target=work, args=(str(self.folder), self._environment), daemon=True)
        await asyncio.to_thread(worker.start)
        self.workers[worker.pid or 0] = worker
        while not (self.folder / f"{worker.pid}.ready").exists():
            assert worker.is_alive(), (self.folder / "workers.log").read_text()[-2000:]
            await asyncio.sleep(0.05)

    async def keep_calling(self) -> None:
        while not self.done:
            number = next(self._numbers)
            self.customers.append(customer := Customer(self._livekit, ("loan", "quiz")[number % 2], number))
            await customer.call()

    def owner(self, customer: Customer) -> list[str]:
        """The worker's process id, the call's id and the job's."""
        path = self.folder / f"{customer.name}.owner"
        return path.read_text().split() if path.exists() else ["", "", ""]

    async def strike(self, kind: str) -> None:
        assert all(worker.is_alive() for worker in self.workers.values()), "a worker died by itself"
        hit: list[Customer] = []
        # A call is given up at its fourth fault, on purpose, so none gets that many.
        while not hit or any(customer.faults >= 3 for customer in hit):
            await asyncio.sleep(self._chance.uniform(0, 3))
            if live := [each for each in self.customers if not each.over and self.owner(each)[0]]:
                pid, _, job_id = self.owner(victim := self._chance.choice(live))
                hit = [victim] if kind == "job failed" else [c for c in live if self.owner(c)[0] == pid]
        waits = [
            each.hears_again(time.monotonic(), {f"agent-{self.owner(each)[2]}", *each.sound}) for each in hit
        ]
        if kind == "job failed":
            (self.folder / f"{job_id}.fail").touch()
        else:
            self.workers.pop(int(pid)).kill()
        for customer in hit:
            customer.faults += 1
        gaps = [gap for gap in await asyncio.gather(*waits) if gap is not None]
        self.gaps[kind] += gaps
        self.loads.append(os.getloadavg()[0])
        print(f"{kind}: {[each.name for each in hit]} heard again after {[round(gap, 1) for gap in gaps]} s")
        if len(self.workers) < 2:
            await self.start_worker()

    def report(self, database: Database) -> bool:
        noted = [line.split() for line in (self.folder / "writes").read_text().splitlines()]
        wrong: dict[str, list[str]] = {
            name: []
            for name in ("unfinished", "write repeated", "fact lost", "signal lost or doubled", "two voices")
        }
        reruns = 0
        for customer in self.customers:
            if not (call_id := self.owner(customer)[1]):
                wrong["unfinished"].append(customer.name)
                continue
            entries = queries.entries(database, call_id)
            unknown = Counter(e.data["name"] for e in entries if e.data.get("outcome") == "unknown")
            runs = Counter((name, key) for call, name, key in noted if call == call_id)
            reruns += sum(runs.values()) - len(runs)
            checks = (
                not customer.hung_up or queries.call(database, call_id).end_reason != "agent_hung_up",
                len({name for name, _ in runs}) < len(runs)
                or any(n > 1 + unknown[w] for (w, _), n in runs.items()),
                [e.data["name"] for e in entries if e.kind == "fact"] != FACTS[customer.kind],
                len(customer.signal_ids) != 1,
                customer.overlapped(),
            )
            for names, failed in zip(wrong.values(), checks, strict=True):
                names += [f"{customer.name} {call_id}"] * failed
        load = statistics.mean(self.loads)
        print(f"\n{len(self.customers)} calls, mean load {load:.1f} on {os.cpu_count()} cores")
        for kind, gaps in (self.gaps | {"all": list(itertools.chain(*self.gaps.values()))}).items():
            print(
                f"{kind}: {len(gaps)} gaps, median {statistics.median(gaps):.1f} s, worst {max(gaps):.1f} s"
            )
        print(f"writes of unknown outcome that ran again under the same key: {reruns}")
        for name, names in wrong.items():
            print(f"{name}: {len(names)}", *names)
        return not any(wrong.values())


def lender(folder: Path) -> None:
    shutil.copytree(str(resources.files("onevoice.prompts") / "loan"), folder / "loan")
    code = (folder / "loan" / "loan.py").read_text()
    for name, line in {
        "confirm_application_details": "    context.userdata.confirmed = True\n",
        "change_term": "    if not SHORTEST_TERM <= months <= LONGEST_TERM:\n",
    }.items():
        assert line in code
        code = code.replace(line, NOTED.format(path=str(folder / "writes"), name=name) + line)
    (folder / "loan" / "loan.py").write_text(code)


async def measure(folder: Path, livekit: LiveKit, args: argparse.Namespace) -> bool:
    async with RealtimeServer(Rule(model), key="key", profile=REFERENCE) as server:
        environment = {
            "LIVEKIT_URL": livekit.url,
            "LIVEKIT_API_KEY": livekit.key,
            "LIVEKIT_API_SECRET": livekit.secret,
            "OPENAI_API_KEY": "key",
            "OPENAI_BASE_URL": server.url,
            "ONEVOICE_PORT": "0",
            "ONEVOICE_DATABASE_URL": f"sqlite:///{folder}/journal.db",
        }
        run = Run(folder, livekit, environment, args.seed)
        try:
            await asyncio.gather(run.start_worker(), run.start_worker())
            lines = [asyncio.create_task(run.keep_calling()) for _ in range(args.calls)]
            for kind in itertools.islice(itertools.cycle(run.gaps), args.faults):
                await run.strike(kind)
            run.done = True
            await asyncio.gather(*lines)
        finally:
            for worker in run.workers.values():
                worker.kill()
    return run.report(Database(environment["ONEVOICE_DATABASE_URL"]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("faults", 50), ("calls", 3), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    args = parser.parse_args()
    binary = find_binary(Settings.of(os.environ).server_binary)
    netns.enter()
    logging.getLogger("livekit").setLevel(logging.CRITICAL)  # it reports each deleted room as an error
    lender(folder := Path(tempfile.mkdtemp(prefix="onevoice-crashes-")))
    with livekit_server(binary) as livekit:
        passed = asyncio.run(measure(folder, livekit, args))
    shutil.rmtree(folder) if passed else print(f"The journal and the logs are in {folder}")
    return 0 if passed else 1


if __name__ == "__main__":
    raise SystemExit(main())
