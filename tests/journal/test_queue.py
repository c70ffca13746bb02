"""Callers for whom no worker has room, on real workers and a real LiveKit server."""

import asyncio
import re
import time
from contextlib import AsyncExitStack
from types import SimpleNamespace

import aiohttp
import numpy as np
from livekit import api
from livekit.protocol.agent import Job

from onevoice.journal import leases, queries
from onevoice.journal.call_writer import CallWriter
from onevoice.journal.leases import RoomRef
from onevoice.router.rules import Rules
from onevoice.tools.languages import language_of
from onevoice.worker.call_journal import CallJournal
from onevoice.worker.job import Calls
from onevoice.worker.rooms import server_api
from onevoice.worker.waiting_line import JOURNAL_WAIT, WaitingLine
from tests.journal.jobs import eventually, sqlite_only
from tests.journal.test_workers import SORRY, agents, bank, hears, verified

QUEUED, TURNED_AWAY = map(language_of("en").phrases.say, ("queued", "turned_away"))


def queue(stack):
    with stack.database.reading() as connection:
        return [lease.place.room for lease in leases.waiting(connection, stack.folder.name)]


async def counted(stack, sample):
    total = 0
    async with aiohttp.ClientSession() as http:
        for worker in stack.workers:
            port = re.search(r'"health_port": (\d+)', worker.log)[1]
            async with http.get(f"http://127.0.0.1:{port}/metrics") as answer:
                total += float(re.search(rf"^{re.escape(sample)} (\S+)", await answer.text(), re.M)[1])
    return total


@sqlite_only
async def test_callers_wait_with_sound_and_are_answered_in_order_or_turned_away(livekit, store, tmp_path):
    limits = {"ONEVOICE_MAX_CALLS": "1", "ONEVOICE_QUEUE_LENGTH": "3"}
    async with (
        bank(livekit, store, tmp_path, workers=2, grace=0, **limits) as stack,
        AsyncExitStack() as calls,
    ):

        async def call(words, **options):
            await hears(caller := await calls.enter_async_context(stack.caller(**options)), words)
            return caller

        one, two = await call("Hello."), await call("Hello.")
        first, impatient, second = await call(QUEUED), await call(QUEUED), await call(QUEUED, kind="sip")
        refused = await call(TURNED_AWAY)
        assert queue(stack) == [each.room.name for each in (first, impatient, second)]
        await first.until(lambda: np.frombuffer(first.heard(), np.int16).max(initial=0) > 1000)

        await impatient.room.disconnect()
        await one.room.disconnect()
        await verified(first)
        await eventually(lambda: len(agents(first)) == 1)
        assert first.replies == [QUEUED, "Hello.", "I heard 4821."]
        third = await call(QUEUED)
        await two.room.disconnect()
        await hears(second, "Hello.")
        await refused.until(lambda: refused.hung_up)
        assert queue(stack) == [third.room.name]

        stored = queries.calls(stack.database).calls
        assert len(stored) == 7 and not any(each.resumes for each in stored)
        assert {"left_queue", "queue_full"} <= {each.end_reason for each in stored}
        assert await counted(stack, "onevoice_calls_queued_total") == 5
        assert await counted(stack, 'onevoice_calls_total{reason="queue_full"}') == 1
        async with server_api(livekit) as server:
            sent = await server.agent_dispatch.list_dispatch(first.room.name)
        assert len(sent) > 1 and {each.restart_policy for each in sent} == {api.JRP_NEVER}

        # A call whose worker dies waits too, ahead of later calls, and then goes on where it was.
        call_id = await verified(first)
        (owner,) = [w for w in stack.workers if re.search(f'{call_id}.*"call answered', w.log)]
        owner.process.kill()
        await eventually(lambda: queue(stack) == [first.room.name, third.room.name], 30)
        await second.room.disconnect()
        await hears(first, SORRY)
        assert "Hello." not in third.replies


@sqlite_only
async def test_a_caller_who_has_waited_too_long_is_told_and_let_go(livekit, store, tmp_path):
    limits = {"ONEVOICE_MAX_CALLS": "1", "ONEVOICE_QUEUE_SECONDS": "1"}
    async with bank(livekit, store, tmp_path, **limits) as stack, stack.caller() as talking:
        await hears(talking, "Hello.")
        async with stack.caller() as waiting:
            await waiting.until(lambda: waiting.hung_up)
        assert waiting.replies[-1] == TURNED_AWAY
        call = queries.calls(stack.database).calls[0]
        assert call.end_reason == "waited_too_long"
        assert [entry.kind for entry in queries.entries(stack.database, call.id)] == ["queued", "ended"]


@sqlite_only
async def test_a_slow_journal_does_not_let_two_workers_hold_one_caller(journal, monkeypatch):
    job = Job(id="AJ_refused", agent_name="bank", dispatch_id="AD_1", room=api.Room(name="room", sid="RM_1"))
    calls = Calls(None, None, lambda: SimpleNamespace(rules=Rules()), journal, 0)
    first, second = (WaitingLine("bank", calls, None, bool) for _ in range(2))
    assert await first._claim(job)
    store = CallWriter.store
    monkeypatch.setattr(CallWriter, "store", lambda *given: time.sleep(JOURNAL_WAIT + 0.1) or store(*given))
    assert await second._claim(job) is None


@sqlite_only
async def test_a_job_that_livekit_cloud_sends_again_leaves_a_call_that_has_an_owner(journal):
    """By its protocol, Cloud restarts a dispatch: a job with a new id, in the same room and dispatch."""
    owner = CallJournal(journal, "AJ_first", "bank", Rules(), place=RoomRef("room", "RM_1", "AD_1", "agent"))
    await owner.stored()
    left = asyncio.Future()
    again = Job(id="AJ_again", agent_name="bank", dispatch_id="AD_1", room=api.Room(name="room", sid="RM_1"))
    job = SimpleNamespace(job=again, local_participant_identity="agent-again", shutdown=left.set_result)
    job.init_recording = dict
    definition, watch = SimpleNamespace(rules=Rules()), SimpleNamespace(on_over=[])
    await Calls(None, None, None, journal, 0).answer(job, definition, watch)
    assert left.result() == "not this job's call"
    assert [call.id for call in queries.calls(journal.database).calls] == ["AJ_first"]
