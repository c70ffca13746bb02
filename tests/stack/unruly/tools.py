"""Code as people write it for LiveKit, and code as they should not. Files in the folder let it go on."""

import asyncio
import ctypes
import gc
import os
import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path

import aiohttp
import asyncpg
import httpx
from livekit.agents import RunContext, function_tool, get_job_context
from livekit.agents.utils import http_context

HTTPX = httpx.AsyncClient()
LOCK = asyncio.Lock()
SQLITE = sqlite3.connect(":memory:")
session = pool = caller = None


def load(call):
    return {"name": call.metadata.get("name"), "balance": 100}


def wait_for(name):
    Path(f"{name}.waiting").touch()
    while not Path(name).exists():
        time.sleep(0.02)


async def fetch():
    global session
    session = session or aiohttp.ClientSession()
    async with LOCK, session.get(os.environ["BACKEND"]) as response:
        return await response.text()


@function_tool
async def clients(context: RunContext) -> str:
    """Uses each client."""
    global pool, caller
    caller = context.userdata["name"]
    pool = pool or await asyncpg.create_pool(os.environ["POSTGRES"], min_size=1)
    found = await asyncio.gather(fetch(), fetch())
    found.append((await HTTPX.get(os.environ["BACKEND"])).text)
    async with http_context.http_session().get(os.environ["BACKEND"]) as response:
        found.append(await response.text())
    found += [await pool.fetchval("SELECT 'ok'"), SQLITE.execute("SELECT 'ok'").fetchone()[0]]
    await get_job_context().room.local_participant.set_attributes({"served": caller})
    return f"{caller} {' '.join(found)}"


@function_tool
async def blocks(context: RunContext) -> str:
    """Blocks, and then needs its loop."""
    wait_for("unblock")
    async with asyncio.timeout(30):
        return f"unblocked {(await HTTPX.get(os.environ['BACKEND'])).text} {await fetch()}"


@function_tool
async def blocks_for_good(context: RunContext) -> str:
    """Blocks its loop in C."""
    threading.Event().wait()


@function_tool
def hangs(context: RunContext) -> str:
    """Blocks a thread in C."""
    threading.Event().wait()


@function_tool
async def spins() -> str:
    """Never ends, on threads of both kinds."""
    threading.Thread(target=time.sleep, args=[3600], daemon=False).start()
    await asyncio.to_thread(wait_for, "never")


async def go_on():
    while True:
        with suppress(BaseException):
            await asyncio.sleep(60)


@function_tool
async def refuses(context: RunContext) -> str:
    """Leaks a task, and neither can be cancelled."""
    context.userdata["task"] = asyncio.create_task(go_on())
    await go_on()


@function_tool
async def jams(context: RunContext) -> str:
    """Blocks the loop from a callback."""
    asyncio.get_running_loop().call_later(0.1, threading.Event().wait)
    return "jammed"


@function_tool
def holds_gil() -> str:
    """Holds the GIL until the test opens the pipe."""
    Path("gil.waiting").touch()
    ctypes.PyDLL(None).open(b"gil", os.O_RDONLY)
    return "let go"


@function_tool
def pays(context: RunContext) -> str:
    """A write that takes as long as the test likes."""
    wait_for(f"pay-{context.userdata['name']}")
    context.userdata["balance"] -= 30
    return "R-77"


@function_tool
def counts() -> str:
    """What the process holds: LiveKit's participants, and routers."""
    gc.collect()
    kinds = [type(each).__name__ for each in gc.get_objects()]
    return f"held {kinds.count('LocalParticipant')} {kinds.count('CallState')}"


@function_tool
async def process() -> str:
    """The process that runs the call."""
    return f"process {os.getpid()}"
