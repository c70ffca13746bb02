"""Other people's tools in `onevoice start`, with a real LiveKit server, PostgreSQL and HTTP clients."""

import asyncio
import json
import os
import shutil
import signal
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path

import aiohttp
import psycopg
from aiohttp import test_utils, web
from livekit import api

from onevoice.journal import queries
from onevoice.journal.database import Database
from onevoice.local.caller import Caller
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import Call, RealtimeServer, Say
from onevoice.local.server import new_room
from onevoice.router.entries import SignalFired, ToolEnded
from onevoice.worker.rejoin import CALL_ID
from onevoice.worker.rooms import server_api
from tests.journal.conftest import postgres  # noqa: F401
from tests.journal.jobs import eventually
from tests.stack.programs import is_alive, onevoice, settings_for

PATIENCE = 60  # seconds


def obliging(request):
    """Calls the tool that the caller names, and reads out its output."""
    if request.outputs:
        return Say(request.outputs[-1][-200:], seconds=0.1)
    if request.heard in [tool["name"] for tool in request.tools] and request.tool_choice != "none":
        return Call(request.heard)
    return Say("Hello.", seconds=0.1)


class Stack:
    def __init__(self, livekit, folder, settings, http):
        self.livekit, self.folder, self._settings, self._http = livekit, folder, settings, http
        self.workers = []

    @asynccontextmanager
    async def another_worker(self):
        async with onevoice("start", self.folder, cwd=self.folder, **self._settings) as worker:
            await worker.logged("registered")
            self.workers.append(worker)
            yield

    @asynccontextmanager
    async def caller(self, name="", **options):
        async with Caller(self.livekit, self.folder.name, metadata={"name": name}, **options) as caller:
            await hears(caller, "Hello.")
            (agent,) = caller.room.remote_participants.values()
            caller.call_id = await eventually(lambda: agent.attributes.get(CALL_ID), PATIENCE)
            yield caller

    async def metric(self, name):
        (line,) = (line for line in self.workers[0].log.splitlines() if "health_port" in line)
        async with self._http.get(f"http://127.0.0.1:{json.loads(line)['health_port']}/metrics") as response:
            values = dict(line.rsplit(" ", 1) for line in (await response.text()).splitlines())
        return float(values.get(name, 0))

    async def reaches(self, name, value):
        async with asyncio.timeout(PATIENCE):
            while await self.metric(name) != value:  # noqa: ASYNC110
                await asyncio.sleep(0.1)


@asynccontextmanager
async def running(livekit, tmp_path, code="", **settings):
    async def ok(_):
        await asyncio.sleep(0.01)
        return web.Response(text="ok")

    folder = shutil.copytree(Path(__file__).parent / "unruly", tmp_path / new_room())
    with (folder / "tools.py").open("a") as tools:
        tools.write(code)
    backend = web.Application()
    backend.router.add_get("/", ok)
    async with AsyncExitStack() as exits:
        enter = exits.enter_async_context
        model, server = await enter(RealtimeServer(Rule(obliging), key="key")), test_utils.TestServer(backend)
        settings |= settings_for(livekit, model) | {"BACKEND": str((await enter(server)).make_url("/"))}
        stack = Stack(livekit, folder, settings, await enter(aiohttp.ClientSession()))
        await enter(stack.another_worker())
        yield stack


async def hears(caller, words, since=0):
    def said():
        return next((reply for reply in caller.replies[since:] if words in reply), None)

    await caller.until(said, f"nobody said {words!r}", PATIENCE)
    return said()


async def ask(caller, tool, words):
    since = len(caller.replies)
    await caller.type(tool)
    return await hears(caller, words, since)


async def test_livekits_code_works_on_every_call_and_no_tool_keeps_anything(livekit, tmp_path, postgres):  # noqa: F811
    async def served(name):
        async with stack.caller(name) as caller:
            for _ in range(2):
                assert await ask(caller, "clients", " ok") == f"{name} ok ok ok ok ok ok"

    async def abandoned(*tools):
        async with stack.caller() as caller:
            for tool in tools:
                await ask(caller, tool, "That failed")

    async def deleted():
        """A later call publishes its track again."""
        async with stack.caller() as caller, server_api(livekit) as server:
            await server.room.delete_room(api.DeleteRoomRequest(room=caller.room.name))
            await caller.until(lambda: caller.hung_up, timeout=PATIENCE)

    async def answered_late():
        async with stack.caller(methods=["unblocked"]) as caller:
            await ask(caller, "blocks", "may or may not")
            (stack.folder / "unblock").touch()
            await hears(caller, "unblocked ok ok")
            await caller.until(lambda: caller.rpcs)

    def connections():
        with psycopg.connect(postgres.url("postgres")) as connection:
            clients = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'unruly'"
            return connection.execute(clients).fetchone()[0]

    async with running(
        livekit, tmp_path, POSTGRES=f"{postgres.url('postgres')}&application_name=unruly"
    ) as stack:
        (worker,) = stack.workers
        await asyncio.gather(served("Ana"), deleted())
        await asyncio.gather(
            served("Bo"),
            served("Cy"),
            answered_late(),
            abandoned("blocks_for_good", "hangs"),
            abandoned("refuses", "spins", "hangs"),
        )
        await stack.reaches("onevoice_calls_active", 0)
        await eventually(lambda: not connections(), PATIENCE)
        async with stack.caller() as caller, asyncio.timeout(PATIENCE):
            while await ask(caller, "counts", "held") != "held 1 1":  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            await ask(caller, "blocks_for_good", "That failed")
            worker.process.send_signal(signal.SIGTERM)
            await worker.logged("draining")
        assert await worker.finished() == (0, "")

    lines = [json.loads(line) for line in worker.log.splitlines()]
    assert [line for line in lines if line["level"] in ("error", "critical")] == []
    assert {"blocks", "blocks_for_good"} <= {
        line["function"] for line in lines if "is blocking" in line["event"]
    }


async def begins(stack, caller, tool, sign):
    await caller.type(tool)
    await eventually((stack.folder / f"{sign}.waiting").exists, PATIENCE)


def outcomes(database, caller):
    """What the journal has last of its call's payment, and its signals."""
    bodies = [entry.body for entry in queries.entries(database, caller.call_id)]
    ended = [body.outcome for body in bodies if isinstance(body, ToolEnded) and body.name == "pays"]
    return ended and ended[-1], [body.payload for body in bodies if isinstance(body, SignalFired)]


async def test_a_write_that_ends_while_a_neighbour_holds_the_gil_reaches_the_worker_that_took_over(
    livekit, tmp_path
):
    paid = {"receipt": "R-77", "balance": 70}
    async with running(livekit, tmp_path) as stack, AsyncExitStack() as calls:
        os.mkfifo(stack.folder / "gil")
        payer = await calls.enter_async_context(stack.caller("Ana", methods=["paid"]))
        hog = await calls.enter_async_context(stack.caller())
        await begins(stack, payer, "pays", "pay-Ana")
        async with stack.another_worker():
            await begins(stack, hog, "holds_gil", "gil")
            await hears(payer, "may or may not")
            (stack.folder / "pay-Ana").touch()
            os.close(await asyncio.to_thread(os.open, stack.folder / "gil", os.O_WRONLY))
            await hears(payer, "R-77")
            await payer.until(lambda: payer.rpcs, timeout=PATIENCE)
            assert paid.items() <= json.loads(payer.rpcs[0].payload).items()
            with closing(Database()) as database:
                await eventually(lambda: outcomes(database, payer) == ("done", [paid]), PATIENCE)


async def test_with_a_process_for_each_call_the_gil_stops_nobody_else_and_all_is_still_counted_and_stored(
    livekit, tmp_path
):
    """Nothing asks for processes here. The code can only be imported once in each."""
    once = "import prometheus_client\nprometheus_client.Counter('imports', 'Imports')"
    async with running(livekit, tmp_path, code=once) as stack, AsyncExitStack() as calls:
        (worker,), database = stack.workers, calls.enter_context(closing(Database()))
        os.mkfifo(stack.folder / "gil")
        hog = await calls.enter_async_context(stack.caller())
        async with stack.caller("Ana") as neighbour:
            before = await ask(neighbour, "process", "process")
            await begins(stack, hog, "holds_gil", "gil")
            await hears(hog, "may or may not")
            assert await ask(neighbour, "process", "process") == before != f"process {worker.process.pid}"
            os.close(await asyncio.to_thread(os.open, stack.folder / "gil", os.O_WRONLY))
            await hears(hog, "let go")
            await begins(stack, neighbour, "pays", "pay-Ana")

        await stack.reaches('onevoice_calls_total{reason="caller_left"}', 1)
        (stack.folder / "pay-Ana").touch()
        late = ("done", [{"receipt": "R-77", "balance": 70}])
        await eventually(lambda: outcomes(database, neighbour) == late, PATIENCE)
        await stack.reaches('onevoice_tool_seconds_count{tool="process"}', 2)
        await stack.reaches("onevoice_calls_active", 1)

        await ask(hog, "blocks_for_good", "That failed")
        processes = worker.descendants()
        worker.process.send_signal(signal.SIGTERM)
        await calls.aclose()
        assert await worker.finished() == (0, "")
        await eventually(lambda: not any(map(is_alive, processes)), PATIENCE)
