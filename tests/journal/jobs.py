"""A journalled call through the real plugin, which can be cut off and picked up as a worker would."""

import asyncio
import secrets
import time
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
import pytest
import sqlalchemy as sql

import onevoice
from onevoice.definition import load
from onevoice.journal import leases, queries, schema
from onevoice.journal.call_writer import Batch, CallRow, CallWriter
from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import INSTANT, Call, RealtimeServer
from onevoice.router.entries import Entry
from onevoice.router.rules import Rules
from onevoice.worker.call_journal import CallJournal
from tests.harness import Line, model_for, no_drafts, obey

PLACE = leases.RoomRef("room", "RM_1", "AD_1", "agent-1")
BORN = "the fourth of March 1985"
VERIFY = Call("verify_identity", {"date_of_birth": BORN})
sqlite_only = pytest.mark.parametrize("store", ["sqlite"], indirect=True)


class Job(Line):
    async def crash(self):
        """Nothing that happens after this is stored."""
        await self.call_journal.stored()
        self.call_journal.release()
        await self.call_journal.stored()

    async def verify(self):
        return await self.turn(BORN, VERIFY, obey("Thank you."))

    @property
    def sent(self):
        return str([conn.received for conn in self.server.connections])


def fence(journal, call_id):
    """What a watcher does about a lease that has run out. Returns the offer's token."""
    while True:
        with journal.database.writing() as connection:
            (lease,) = leases.find(connection, schema.leases.c.call_id == call_id)
            if offered := leases.offer(connection, lease):
                return offered.owner


@asynccontextmanager
async def job(journal, agent, *opening, replaces=None, continues=None, metadata=None, model=None):
    definition = load(agent)
    if replaces:
        token = fence(journal, replaces.id)
        call_journal = await CallJournal.take_over(journal, replaces.id, token, definition.rules, "agent-2")
    else:
        call_id = f"call_{secrets.token_hex(4)}"
        call_journal = CallJournal(
            journal, call_id, definition.name, definition.rules, place=PLACE, continues=continues
        )
    script = Script(*opening, out_of_band=no_drafts)
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(RealtimeServer(script, profile=INSTANT))
        http = await stack.enter_async_context(aiohttp.ClientSession())
        session = onevoice.AgentSession(
            llm=model_for(server, http, **(model or {})),
            rules=definition,
            call=onevoice.Call(call_journal.call_id, metadata or {}),
            vad=None,
            aec_warmup_duration=None,
        )
        line = Job(server, script, session)
        line.call_journal, line.id = call_journal, call_journal.call_id
        await session.start(earlier=await call_journal.follow(session, continues))
        stack.push_async_callback(call_journal.aclose)
        stack.push_async_callback(session.aclose)
        conn = await server.connected()
        await conn.until(lambda: "How this call works" in conn.session["instructions"])
        await line.rest()
        yield line
        script.finish()
        codes = [e["error"]["code"] for conn in server.connections for e in conn.errors]
        assert not [code for code in codes if not code.startswith("response_cancel_not")]
        assert "internal_error" not in (line.ended or "")


class Stub:
    """Stands where a session would, for tests of what happens to entries."""

    def __init__(self, journal, call_id, agent="shop", place=None):
        self._writer = journal.writer
        self.fenced, owner, now = [], leases.new_owner(), time.time()
        row = CallRow(call_id, agent, owner, now, now + journal.retention)
        lease = place and leases.Lease(call_id, agent, owner, place)
        journal.agents.add(agent)
        call = CallWriter(row, Rules(), lease=lease, webhooks=bool(journal.webhook))
        self._buffer = journal.writer.add(call, self.fenced.append)

    def log(self, kind, /, **data):
        self._writer.submit(self._buffer, Batch([Entry(kind, time.time(), 1, "shop", data)]))
        return self

    def say(self, text):
        return self.log("item", id=secrets.token_hex(4), type="message", role="user", text=text, under=[])

    async def stored(self):
        await asyncio.wrap_future(self._writer.stored(self._buffer))


async def eventually(holds, timeout=20):
    async with asyncio.timeout(timeout):
        while not (found := holds()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found


def stored(journal, call_id, kind):
    return [entry.data for entry in queries.entries(journal.database, call_id) if entry.kind == kind]


def rows(journal):
    """As dicts, since the text of SQLAlchemy's own rows leaves out the middle of a long value."""
    with journal.database.reading() as connection:
        return {
            table.name: [dict(row) for row in connection.execute(sql.select(table)).mappings()]
            for table in schema.metadata.sorted_tables
        }
