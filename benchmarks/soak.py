"""Real workers under strain, with WebRTC callers and a scripted model.

python benchmarks/soak.py rollout   # two workers: a burst past their caps, a blocked call, and SIGTERM to one
python benchmarks/soak.py leaks     # 200 short calls, most cut abruptly: memory, threads and open files

SOAK_LOGS names a folder for copies of the workers' logs.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import os
import re
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import aiohttp
import netns
import psutil
from livekit import api

from onevoice.local.binary import find_binary
from onevoice.local.caller import Caller, CallFailed
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import Call, RealtimeServer, Request, Say
from onevoice.local.server import livekit_server
from onevoice.settings import LiveKit, Settings
from onevoice.worker.job_watch import LAST_THREADS
from onevoice.worker.rooms import server_api

AGENT = "soak"
SETTLE = LAST_THREADS + 3  # seconds, in which a worker lets go of its ended calls
FILES = {
    "agent.yaml": "prompt: prompt.md\ngreeting: Hello.\ncode: tools.py\nsignals: {noted: {after: note}}\n",
    "prompt.md": "You take notes.",
    "tools.py": '''
import asyncio, os, time
from livekit.agents import function_tool

@function_tool
async def note(text: str) -> str:
    """Take a note."""
    await asyncio.sleep(1 if text == "slowly" else 0)
    if text == "block":  # holds this call's whole event loop
        open("blocked", "w").close()
        while os.path.exists("blocked"):
            time.sleep(0.02)
    return "Noted."
''',
}


def mind(greeting: float, request: Request) -> Say | Call:
    if not request.heard:
        return Say("Hello.", seconds=greeting)
    if request.outputs or request.tool_choice == "none":
        return Say(f"Noted {request.heard}.", seconds=3 if request.heard == "at length" else 0.3)
    return Call("end_call") if request.heard == "bye" else Call("note", {"text": request.heard})


async def until(holds: Callable[[], Awaitable[object]], timeout: float = 90) -> None:
    async with asyncio.timeout(timeout):
        while not await holds():  # noqa: ASYNC110
            await asyncio.sleep(0.1)


@dataclass
class Worker:
    process: asyncio.subprocess.Process
    log: Path
    http: aiohttp.ClientSession

    def logged(self, event: str) -> list[dict[str, Any]]:
        lines = map(json.loads, self.log.read_text().split("\n")[:-1])
        return [line for line in lines if event in (line["event"], line["level"])]

    async def registered(self) -> bool:
        if self.process.returncode is not None:
            raise RuntimeError(
                f"a worker ended with {self.process.returncode}: {self.log.read_text()[-2000:]}"
            )
        return bool(self.logged("registered"))

    async def calls(self) -> int:
        async with self.http.get(f"http://127.0.0.1:{self.port}/metrics") as answer:
            return int(
                float(re.findall(r"^onevoice_calls_active (\S+)", await answer.text(), re.MULTILINE)[0])
            )

    async def idle(self) -> bool:
        return not await self.calls()

    async def start(self) -> None:
        await until(self.registered)
        self.port = self.logged("registered")[0]["health_port"]

    def holdings(self) -> dict[str, float]:
        own = psutil.Process(self.process.pid)
        memory = round(own.memory_info().rss / 2**20, 1)
        return {"memory_mib": memory, "threads": own.num_threads(), "open_files": own.num_fds()}


class Fleet(NamedTuple):
    livekit: LiveKit
    workers: list[Worker]
    folder: Path
    model: RealtimeServer


def agent_in(parent: str, files: Mapping[str, str]) -> Path:
    (folder := Path(parent, AGENT)).mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


@asynccontextmanager
async def fleet(
    size: int, cap: int, files: Mapping[str, str] = FILES, greeting: float = 0.3
) -> AsyncIterator[Fleet]:
    async with AsyncExitStack() as stack:
        folder = agent_in(stack.enter_context(tempfile.TemporaryDirectory()), files)
        livekit = stack.enter_context(livekit_server(find_binary(Settings.of(os.environ).server_binary)))
        model = await stack.enter_async_context(RealtimeServer(Rule(partial(mind, greeting)), key="key"))
        http = await stack.enter_async_context(aiohttp.ClientSession())
        others = ("LIVEKIT_", "OPENAI_", "AZURE_", "ONEVOICE_", "SENTRY_", "OTEL_")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(others)} | {
            "LIVEKIT_URL": livekit.url,
            "LIVEKIT_API_KEY": livekit.key,
            "LIVEKIT_API_SECRET": livekit.secret,
            "OPENAI_API_KEY": "key",
            "OPENAI_BASE_URL": model.url,
            "ONEVOICE_DATABASE_URL": f"sqlite:///{folder.parent}/journal.db",
            "ONEVOICE_PORT": "0",
            "ONEVOICE_MAX_CALLS": str(cap),
            "ONEVOICE_REJOIN_SECONDS": "0",
        }
        workers = []
        for number in range(size):
            log = folder.parent / f"{number}.log"
            with log.open("wb") as output:
                process = await asyncio.create_subprocess_exec(
                    sys.executable,
                    "-m",
                    "onevoice",
                    "start",
                    folder,
                    cwd=folder,
                    env=environment,
                    stderr=output,
                )
            stack.push_async_callback(process.wait)
            stack.callback(lambda each=process: each.kill() if each.returncode is None else None)
            workers.append(Worker(process, log, http))
        await asyncio.gather(*(worker.start() for worker in workers))
        try:
            yield Fleet(livekit, workers, folder, model)
        finally:
            if keep := os.environ.get("SOAK_LOGS"):
                for worker in workers:
                    shutil.copy(worker.log, keep)


async def turn(caller: Caller, words: str) -> float:
    """The seconds until the answer has been heard."""
    began = time.monotonic()
    await caller.type(words)
    await caller.until(lambda: f"Noted {words}." in " ".join(caller.replies), f"no answer to {words!r}", 30)
    return time.monotonic() - began


async def leave(caller: Caller) -> None:
    await caller.__aexit__()


async def rollout(cap: int, burst: int, seconds: float) -> dict[str, Any]:
    async def answered(count: int, places: int) -> list[Caller]:
        """Those beyond the `places` are queued, and hang up."""

        def taken() -> list[Caller]:
            return [caller for caller in callers if "Hello." in caller.replies]

        async def all_told() -> bool:
            return len(taken()) >= min(count, places) and all(caller.replies for caller in callers)

        joining = (Caller(livekit, AGENT, methods=["noted"]).__aenter__() for _ in range(count))
        callers = await asyncio.gather(*joining)
        await until(all_told)
        kept = taken()
        await asyncio.gather(*(leave(caller) for caller in callers if caller not in kept))
        return kept

    async def talk(callers: list[Caller], phase: str, meanwhile: Awaitable[Any]) -> Any:
        """Every caller goes on taking turns. One that is dropped or left unanswered ends the run."""
        waiting, times = asyncio.ensure_future(meanwhile), list[float]()

        async def keep_talking(caller: Caller) -> None:
            while True:
                last = waiting.done()
                times.append(await turn(caller, f"{phase} {len(caller.replies)}"))
                if last:
                    return
                await asyncio.sleep(0.5)

        await asyncio.gather(*map(keep_talking, callers))
        turns[phase] = {"turns": len(times), "slowest_s": round(max(times), 2)}
        return await waiting

    async def only_the_last_is_left() -> bool:
        return await old.calls() <= 1 and await new.idle()

    turns: dict[str, Any] = {}
    async with fleet(2, cap) as (livekit, (old, new), folder, _):
        calls = await answered(cap + 1, 2 * cap)  # so that each worker has one
        await talk(calls, "calm", asyncio.sleep(seconds))
        calls += (taken := await talk(calls, "burst", answered(burst, 2 * cap - len(calls))))
        spread = [await old.calls(), await new.calls()]

        blocked = asyncio.create_task(turn(calls[0], "block"))
        await until(lambda: asyncio.to_thread((folder / "blocked").exists))
        await talk(calls[1:], "blocked", asyncio.sleep(0))
        (folder / "blocked").unlink()
        await blocked

        old.process.send_signal(signal.SIGTERM)
        await talk(calls, "draining", asyncio.sleep(seconds))
        # One call stays on the old worker, which has room, and must get none of the new ones.
        ids = {line["call"] for line in old.logged("call answered")}
        last = next(
            caller
            for caller in calls
            if any(
                who.attributes.get("onevoice.call") in ids for who in caller.room.remote_participants.values()
            )
        )
        await asyncio.gather(*(leave(caller) for caller in calls if caller is not last))
        await until(only_the_last_is_left)
        later = await talk([last], "last call", answered(cap, cap))
        after = [await old.calls(), await new.calls()]
        await asyncio.gather(*map(leave, [last, *later]))
        return {
            "burst": {"calls": burst, "taken": len(taken), "on_each_worker": spread},
            "new_calls_while_draining": {"calls": cap, "taken": len(later), "on_each_worker": after},
            "exit_status": await asyncio.wait_for(old.process.wait(), 60),
            "calls_taken_over": len(new.logged("call picked up")),
            "errors_logged": old.logged("error") + new.logged("error"),
            "answered": turns,
        }


async def short_call(livekit: LiveKit, number: int, deleted: bool) -> None:
    async with Caller(livekit, AGENT, methods=["noted"]) as caller:
        await caller.answered()
        if (ending := number % 5) == 0:
            return  # during the greeting
        await caller.until(lambda: caller.replies)
        await turn(caller, "this")
        await caller.type(("bye", "slowly", "at length", "at length")[ending - 1])
        if ending == 1:
            await caller.until(lambda: caller.hung_up)
        await asyncio.sleep(0.4)  # then leaves during a tool or a reply, or is put out
        if ending == 4:
            async with server_api(livekit) as server:
                room = caller.room.name
                if deleted:
                    await server.room.delete_room(api.DeleteRoomRequest(room=room))
                else:
                    await server.room.remove_participant(
                        api.RoomParticipantIdentity(room=room, identity="caller")
                    )


async def leaks(calls: int, at_once: int, warm_up: int, deleted: bool) -> dict[str, Any]:
    async def place(count: int) -> dict[str, float]:
        numbers = iter(range(count))

        async def one_after_another() -> None:
            for number in numbers:
                await worker.registered()  # stops the run if it has died
                try:
                    await short_call(livekit, number, deleted)
                except CallFailed as failure:
                    failures.append(str(failure))
                if number % 20 == 19:
                    print(f"{number + 1} calls: {worker.holdings()}", file=sys.stderr)

        await asyncio.gather(*(one_after_another() for _ in range(at_once)))
        await until(worker.idle)
        await asyncio.sleep(SETTLE if count else 0)
        return worker.holdings()

    failures: list[str] = []
    async with fleet(1, 4 * at_once) as (livekit, (worker,), *_):
        cold, before, after = await place(0), await place(warm_up), await place(calls)
        return {
            "before_any_call": cold,
            f"after_{warm_up}_calls": before,
            f"after_{calls}_more": after,
            "growth_percent": {name: round(100 * (after[name] / before[name] - 1), 1) for name in before},
            "calls_failed": failures,
            "calls_ended": len(worker.logged("ended")),
            "errors_logged": worker.logged("error"),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run", choices=["rollout", "leaks"])
    parser.add_argument("--quick", action="store_true", help="a few calls only")
    parser.add_argument("--calls", type=int, default=200, help="of `leaks`")
    parser.add_argument("--deleted", action="store_true", help="every fifth room is deleted under its call")
    args = parser.parse_args()
    find_binary(Settings.of(os.environ).server_binary)  # while it can still be fetched
    netns.enter()
    if args.run == "rollout":
        run = rollout(2, 3, 0) if args.quick else rollout(3, 10, 10)
    else:
        run = leaks(5, 2, 2, args.deleted) if args.quick else leaks(args.calls, 3, 20, args.deleted)
    print(json.dumps(asyncio.run(run), indent=2))


if __name__ == "__main__":
    main()
