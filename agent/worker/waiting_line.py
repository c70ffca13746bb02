"""The queue of callers for whom no worker has room. LiveKit itself drops a job that every worker refuses.

A worker that has refused a job looks whether another took it. If none did, it holds the caller. The queue
is the journal's leases that are `waiting`, oldest call first. A worker with room offers the first to a
new job, as it would a call whose job had died. It takes no new call while anyone waits.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import structlog
from livekit import api
from livekit.agents import utils
from livekit.protocol.agent import Job

from onevoice.journal import leases
from onevoice.journal.database import JournalError
from onevoice.journal.leases import Lease, RoomRef
from onevoice.observability import metrics
from onevoice.session.languages import languages_of
from onevoice.settings import Settings
from onevoice.tools.json_text import json_object
from onevoice.worker.call_journal import CallJournal, continued_call
from onevoice.worker.hold_process import HoldProcesses
from onevoice.worker.job import Calls
from onevoice.worker.outbound import SCREEN
from onevoice.worker.rescue import DISPATCH_AGAIN, dispatch_offer, offer_in
from onevoice.worker.rooms import server_api
from onevoice.worker.supervision import has_person
from onevoice.worker.waiting_call import WaitingCall, identity_for

OTHERS_ANSWER = 0.4  # seconds in which another worker takes a job, if one has room
JOURNAL_WAIT = 0.5  # after which a caller is dealt with as if nobody were waiting
# For the journal to say which worker holds a caller. If two do, each puts the other's player out of the room.
CLAIM_WAIT = 4.0
MOST_GOODBYES = 25  # at once. In a flood beyond that, the line is dropped without a word
log = structlog.get_logger(__name__)


class WaitingLine:
    def __init__(self, agent: str, calls: Calls, settings: Settings, has_room: Callable[[], bool]) -> None:
        self._agent, self._calls, self._settings, self._has_room = agent, calls, settings, has_room
        self._waiting: list[Lease] = []  # as last seen
        self._tasks: set[asyncio.Task[None]] = set()
        self._held = 0
        self._processes = HoldProcesses()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Those who still wait at the end are left to the other workers."""
        metrics.WAITING.set_function(lambda: self._held)
        loop, someone_waits = asyncio.get_running_loop(), asyncio.Event()
        offering = asyncio.create_task(self._offer_places(someone_waits))
        writer = self._calls.journal.writer
        try:
            with writer.watching_queue(self._agent, lambda: loop.call_soon_threadsafe(someone_waits.set)):
                yield
        finally:
            await utils.aio.cancel_and_wait(offering, *self._tasks)

    async def emptied(self) -> None:
        """Returns once this worker holds nobody."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def is_ahead_of(self, job: Job) -> bool:
        """Whether someone waits who must be answered before this job's caller."""
        return bool(self._waiting and not offer_in(json_object(job.metadata)) and await self._look())

    def refused(self, job: Job) -> None:
        if SCREEN not in json_object(job.metadata):  # nobody is on an outbound call yet
            self._tasks.add(task := asyncio.create_task(self._hold_unless_taken(job)))
            task.add_done_callback(self._tasks.discard)

    async def _look(self) -> list[Lease]:
        journal = self._calls.journal
        try:
            self._waiting = await journal.read(
                lambda connection: leases.waiting(connection, self._agent), JOURNAL_WAIT
            )
        except JournalError:
            self._waiting = []
        return self._waiting

    async def _offer_places(self, someone_waits: asyncio.Event) -> None:
        offered, offered_at = "", 0.0
        while True:
            await someone_waits.wait()
            someone_waits.clear()
            if not (await self._look() and self._has_room()):
                continue
            first = self._waiting[0]
            if first.owner == offered and time.monotonic() < offered_at + DISPATCH_AGAIN:
                continue
            offered, offered_at = first.owner, time.monotonic()
            try:
                async with server_api(self._calls.livekit) as server:
                    for lease in self._waiting:
                        if await dispatch_offer(lease, server):
                            break
            except Exception as error:  # it is offered again
                log.error("a waiting call could not be offered", error=type(error).__name__)

    async def _hold_unless_taken(self, job: Job) -> None:
        await asyncio.sleep(OTHERS_ANSWER)
        call_journal = None
        try:
            if not await self._is_taken(job) and (call_journal := await self._claim(job)):
                with structlog.contextvars.bound_contextvars(call=call_journal.call_id):
                    await self._hold(job, call_journal)
        except Exception:
            log.exception("a caller could not be held")
        finally:
            if call_journal:
                call_journal.release()  # so it is offered again, unless it has ended or a job has it

    async def _is_taken(self, job: Job) -> bool:
        async with server_api(self._calls.livekit) as server:
            with suppress(api.TwirpError):  # its room has closed
                dispatch = await server.agent_dispatch.get_dispatch(job.dispatch_id, job.room.name)
                return (
                    dispatch is None or bool(dispatch.state.jobs) or await has_person(server, job.room.name)
                )
        return True

    async def _claim(self, job: Job) -> CallJournal | None:
        """None if another worker was first, with a job or to hold the caller."""
        journal, rules, metadata = self._calls.journal, self._calls.agent().rules, json_object(job.metadata)
        if offer := offer_in(metadata):
            return await CallJournal.take_over(journal, *offer, rules, identity_for(offer[0]), waiting=True)
        place = RoomRef(job.room.name, job.room.sid, job.dispatch_id, identity_for(job.id))
        call_journal = CallJournal(
            journal,
            job.id,
            job.agent_name,
            rules,
            place=place,
            continues=continued_call(metadata),
            waiting=True,
        )
        return call_journal if await call_journal.still_owns(CLAIM_WAIT) else None

    async def _hold(self, job: Job, call_journal: CallJournal) -> None:
        calls, settings, rules = self._calls, self._settings, self._calls.agent().rules
        ahead = [lease.call_id for lease in await self._look()]
        position = ahead.index(call_journal.call_id) + 1 if call_journal.call_id in ahead else self._held + 1
        # A call that was under way is never turned away for the queue's length.
        admitted = position <= settings.queue_length or call_journal.stored_before.checkpoint is not None
        call = WaitingCall(
            call_journal, job.room.name, calls.livekit, languages_of(rules)[0].phrases, position
        )
        if not admitted and self._held >= settings.queue_length + MOST_GOODBYES:
            await call.end("queue_full")
            return
        self._held += 1
        try:
            async with self._processes.player() as player:
                await (call.hold(player, settings.queue_seconds) if admitted else call.turn_away(player))
        finally:
            self._held -= 1
