"""One call's side of the journal. It follows a session on its loop, and hands what happens to the writer."""

import asyncio
import atexit
import functools
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import structlog
from livekit.agents import get_job_context, llm

from onevoice.journal import leases, queries, stored_call
from onevoice.journal.call_writer import Batch, CallRow, CallWriter, Fenced
from onevoice.journal.changes import Change, Changes
from onevoice.journal.database import JournalError
from onevoice.journal.expected import Schemas, tools_with_secrets
from onevoice.journal.journal import LAST_ENTRIES, Journal
from onevoice.journal.leases import Lease, RoomRef
from onevoice.journal.masked_state import without_masks
from onevoice.journal.stored_call import JobState, StoredCall, UnreadableState
from onevoice.router.entries import (
    Body,
    CallEnded,
    CallResumed,
    Entry,
    HandedOff,
    RecordArchived,
    Recovered,
    SignalEnded,
    SignalFired,
    ToolEnded,
    TurnAnswered,
)
from onevoice.router.rules import Rules
from onevoice.session.agent_session import AgentSession
from onevoice.session.resume import EarlierSignal, ResumeState
from onevoice.settings import Settings
from onevoice.tools.record import Record

LINGER = 0.05  # seconds: the writer competes for the interpreter, so the router's burst of work goes first
INTENT_WAIT = 2.0  # seconds, after which a write is refused
SIGNAL_WAIT = 0.5  # after which a signal goes out unrecorded
READ_WAIT = 3.0  # for an earlier call, after which this one starts afresh
# The record is compared with its old self only where an agent's code may have run.
AFTER_CODE = ToolEnded | HandedOff | TurnAnswered | CallEnded
log = structlog.get_logger(__name__)


class CallJournal:
    """With a `place`, the call has a lease, and a job that fails or dies is replaced."""

    def __init__(
        self,
        journal: Journal,
        call_id: str,
        agent: str,
        rules: Rules,
        *,
        place: RoomRef | None = None,
        continues: str | None = None,
        waiting: bool = False,
        taken: tuple[Lease, StoredCall] | None = None,
    ) -> None:
        owner, now = leases.new_owner(), time.time()
        lease, self.stored_before = taken or (
            Lease(call_id, agent, owner, place, "waiting" if waiting else "held") if place else None,
            StoredCall(),
        )
        entries = self.stored_before.entries
        started_at = entries[0].at if entries else now
        row = CallRow(
            call_id, agent, lease.owner if lease else owner, started_at, now + journal.retention, continues
        )
        call = CallWriter(
            row, rules, lease=lease, before=entries if taken else None, webhooks=bool(journal.webhook)
        )
        self.call_id, self._agent, self._journal = call_id, agent, journal
        self.fenced: asyncio.Future[Fenced] = asyncio.Future()  # done once the call is no longer this job's
        self.takeovers = lease.takeovers if lease else 0
        self.finished = self._released = False
        self._changed_late: list[Change] = []
        self._loop = asyncio.get_running_loop()
        self._session: AgentSession[Any] | None = None
        self._entries: list[Entry] = []
        self._timer: asyncio.TimerHandle | None = None
        self._changes: Changes | None = None
        self._changed: Sequence[Change] = self.stored_before.record
        self.privacy, self._takes_secrets = call.privacy, tools_with_secrets(rules)
        self._schemas: Schemas = {}
        journal.agents.add(agent)
        self._buffer = journal.writer.add(
            call, lambda why: self._loop.call_soon_threadsafe(self._fenced, why)
        )

    @classmethod
    async def take_over(
        cls,
        journal: Journal,
        call_id: str,
        token: str,
        rules: Rules,
        identity: str = "",
        *,
        waiting: bool = False,
    ) -> Self | None:
        """None if the offer has lapsed, another job has taken it, or this version cannot read the call.

        With no `identity`, the call is taken only to be closed.
        """

        def accept() -> tuple[Lease, StoredCall] | None:
            with journal.database.writing() as connection:
                if not (lease := leases.accept(connection, call_id, token, identity, to_wait=waiting)):
                    return None
                if not identity:
                    return lease, StoredCall(queries.entries_in(connection, call_id, archived=True))
                stored = stored_call.load(connection, call_id, lease.agent)
            return (lease, stored) if stored else None

        try:
            taken = await asyncio.to_thread(accept)
        except UnreadableState as error:  # the offer stays open, for a worker that can read it
            log.error("a call is left to another worker", call=call_id, cause=str(error))
            return None
        return cls(journal, call_id, taken[0].agent, rules, taken=taken) if taken else None

    async def follow(self, session: AgentSession[Any], continues: str | None = None) -> ResumeState:
        """Returns what `session.start` should be given as `earlier`."""
        self.attach(session)
        before = self.stored_before
        if before.checkpoint:
            self._log(CallResumed())
            bodies = [entry.body for entry in before.entries]
            ended = {body.id: body.outcome for body in bodies if isinstance(body, SignalEnded)}
            signals = [
                EarlierSignal(signal.id, signal.name, without_masks(signal.payload), ended.get(signal.id))
                for signal in bodies
                if isinstance(signal, SignalFired)
            ]
            return ResumeState(
                before.history, before.checkpoint, True, self._restore_record, before.callers, signals
            )
        if continues and (other := await self._read(continues)):
            return ResumeState(other.history, other.checkpoint, False, self._restore_record)
        return ResumeState(restore_record=self._restore_record)

    def attach(self, session: AgentSession[Any]) -> None:
        self._session = session
        session.observe(self._observe)
        session.before_write(self._record_intent)
        session.before_signal(self._record_signal)

    def end(self, reason: str) -> None:
        """For a call whose session never began, or never closed."""
        if not any(isinstance(entry.body, CallEnded) for entry in self._entries):
            self._log(CallEnded(reason))
        self._flush()

    def release(self) -> None:
        """This job stores no more and starts no write, and another is sent for."""
        self._released |= not self.finished
        self._flush(release=True)
        self.finished = True

    def abandon(self) -> None:
        """Like `release`, from another thread, for a job whose loop is blocked."""
        self._journal.writer.submit(self._buffer, Batch(release=True))

    async def stored(self, seconds: float = LAST_ENTRIES) -> None:
        """Raises `JournalError` unless all that has happened so far is committed in time."""
        self._flush()
        try:
            await asyncio.wait_for(asyncio.wrap_future(self._journal.writer.stored(self._buffer)), seconds)
        except TimeoutError:
            raise JournalError("the journal is away") from None

    async def lost_entries(self) -> bool:
        """Once the session has closed: whether the job stopped storing before that."""
        with suppress(JournalError):
            await self.stored()
        return self._released or self._buffer.failure is not None

    async def add_after_the_end(self, entries: Sequence[Entry]) -> None:
        with suppress(Fenced):
            await self.stored()
        await asyncio.to_thread(self._buffer.call.add_after_the_end, self._journal.database, entries)

    def record_changes(self) -> Sequence[Change]:
        archived, latest = self._changes.compare() if self._changes else ([], [])
        self._changed_late += archived
        return [*self._changed_late, *latest]

    def apply_record_changes(self, changes: Sequence[Change]) -> None:
        """Those of an earlier job. This job may have gone on from the ones that it began with."""
        if self._changes:
            self._changes.apply(change for change in changes if change not in self.stored_before.record)

    async def aclose(self) -> None:
        self.end("job_ended")
        with suppress(JournalError):  # the writer goes on trying
            await self.stored()

    async def _record_intent(self) -> None:
        if self.finished:
            raise Fenced
        await self.stored(INTENT_WAIT)

    async def _record_signal(self) -> bool:
        """Whether it is this job's to send. A page should not learn what a crash could undo."""
        return await self.still_owns(SIGNAL_WAIT)

    async def still_owns(self, seconds: float) -> bool:
        """Stores what has happened, if there is time. False if the call turns out to be another job's."""
        with suppress(JournalError):
            await self.stored(0 if self._journal.writer.away else seconds)
        return not isinstance(self._buffer.failure, Fenced)

    async def _read(self, call_id: str) -> StoredCall | None:
        found = None
        with suppress(JournalError):
            found = await self._journal.read(
                lambda connection: stored_call.load(connection, call_id, self._agent), READ_WAIT
            )
        if found is None:
            log.warning("the call that `resume` names could not be read, so this one starts afresh")
            self._log(Recovered("earlier_call_missing"))
        return found

    def _restore_record(self, record: Record) -> None:
        assert self._session
        definition = self._session.definition
        self._changes = Changes(record, [definition.record, *definition.tools])
        self._changes.restore(self.stored_before.archived_record, self._changed)

    def log(self, body: Body) -> None:
        """For a call that has no session."""
        self._log(body)
        self._flush()

    def _log(self, body: Body) -> None:
        last = (self._entries or self.stored_before.entries)[-1:]
        turn, agent = (last[0].turn, last[0].agent) if last else (0, self._agent)
        self._entries.append(Entry.of(body, time.time(), turn, agent))

    def _observe(self, entry: Entry) -> None:
        if self._changes is None and self._session:
            self._restore_record(self._session.record)
        self._entries.append(entry)
        if isinstance(entry.body, CallEnded):
            self._loop.call_soon(self._flush)  # the loop may be about to close
        elif self._timer is None:
            self._timer = self._loop.call_later(LINGER, self._flush)

    def _flush(self, *, release: bool = False) -> None:
        if self._timer:
            self._timer.cancel()
        entries, self._entries, self._timer = self._entries, [], None
        if self.finished or not (entries or release):
            return
        self.finished = any(isinstance(entry.body, CallEnded) for entry in entries)
        batch = Batch(entries, release=release)
        # Until the router has an agent, its state is not yet that of the call.
        if (session := self._session) and self._changes and session.view.agent.agent:
            if any(isinstance(entry.body, AFTER_CODE) for entry in entries):
                archived, self._changed = self._changes.compare()
                if archived:
                    first = entries[0]
                    entries.insert(0, Entry.of(RecordArchived(archived), first.at, first.turn, first.agent))
            callers = list(session.callers)
            batch.source = session.definition.source
            batch.state = JobState(session.view.checkpoint(), self._changed, callers)
            batch.caller_number, batch.schemas = (
                session.call.caller_number,
                self._schemas_with_secrets(session),
            )
        self._journal.writer.submit(self._buffer, batch)

    def _schemas_with_secrets(self, session: AgentSession[Any]) -> Schemas:
        """Each tool's is kept from the first agent that has it."""
        if new := self._takes_secrets & session.functions.keys() - self._schemas.keys():
            self._schemas = {**self._schemas, **{name: _parameters(session.functions[name]) for name in new}}
        return self._schemas

    def _fenced(self, why: Fenced) -> None:
        self.finished = True
        self.fenced.set_result(why)


def continued_call(metadata: Mapping[str, Any]) -> str | None:
    earlier = metadata.get("resume")
    return earlier if isinstance(earlier, str) and earlier.isprintable() else None


def keep_journal(session: AgentSession[Any], journal: Journal | None = None) -> CallJournal:
    """Journals a session of your own worker. Call it before `session.start`."""
    job = get_job_context(required=False)
    agent = (job.job.agent_name if job else "") or session.definition.name
    with _opening:
        journal = journal or _of_process()
    call_journal = CallJournal(journal, session.call.id, agent, session.definition.rules)
    call_journal.attach(session)
    if job:
        job.add_shutdown_callback(call_journal.aclose)
    return call_journal


_opening = threading.Lock()


@functools.cache
def _of_process() -> Journal:
    journal = Journal.of(Settings.load())
    atexit.register(journal.close)
    return journal


def _parameters(tool: llm.Tool) -> Mapping[str, Any]:
    if isinstance(tool, llm.RawFunctionTool):
        schema = tool.info.raw_schema
    else:
        assert isinstance(tool, llm.FunctionTool)
        schema = llm.utils.build_legacy_openai_schema(tool, internally_tagged=True)
    return dict(schema.get("parameters", {}).get("properties", {}))
