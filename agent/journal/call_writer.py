"""One job's share of a call's journal, on its way to the database. Only the writer's thread touches it."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

import sqlalchemy as sql
from sqlalchemy import Connection

from onevoice.journal import analyses, leases, prices, queries, recordings, schema, search_index, webhooks
from onevoice.journal.database import Database, JournalError
from onevoice.journal.expected import Schemas
from onevoice.journal.leases import Lease
from onevoice.journal.privacy import Privacy
from onevoice.journal.stored_call import JobState
from onevoice.journal.summary import RunningSummary
from onevoice.router.entries import (
    Billed,
    CallEnded,
    Entry,
    HandedOff,
    RecordingDeclined,
    ResponseEnded,
    SignalEnded,
    SignalFired,
)
from onevoice.router.history import DIGEST_TOOL
from onevoice.router.items import Message, ToolCall, ToolOutput
from onevoice.router.rules import Rules
from onevoice.tools.builtin import NO_TOOL_FITS
from onevoice.tools.spoken.redaction import WITHHELD

SIGN_OF_LIFE = queries.LOST_AFTER / 5  # seconds
_calls = schema.calls.c


class Fenced(JournalError):
    def __init__(self, *, forgotten: bool = False) -> None:
        super().__init__("this job no longer owns its call")
        self.forgotten = forgotten


@dataclass(frozen=True)
class CallRow:
    id: str
    agent: str
    owner: str
    started_at: float
    expires_at: float
    continues: str | None = None


@dataclass
class Batch:
    """The entries of whole dispatches, and the state that follows from the last of them."""

    entries: list[Entry] = field(default_factory=list)
    state: JobState | None = None
    caller_number: str | None = None
    source: str | None = None  # of the agent
    schemas: Schemas = field(default_factory=dict)  # of the tools that take secrets
    release: bool = False  # the job has failed, and another should take the call

    def then(self, later: "Batch") -> "Batch":
        """Each part of the later one stands, unless it is empty."""
        return replace(self, **{name: value for name, value in vars(later).items() if value})


class CallWriter:
    def __init__(
        self,
        row: CallRow,
        rules: Rules,
        *,
        lease: Lease | None = None,
        before: Sequence[Entry] | None = None,
        webhooks: bool = False,
    ) -> None:
        """`before` is what earlier jobs of the same call have stored."""
        self.row, self.lease, self._webhooks = row, lease, webhooks
        self.exists, self._after_call = before is not None, rules.after_call
        self._summary, self._next = RunningSummary(), len(before or ())
        for seq, entry in enumerate(before or ()):
            self._summary.count(entry)
            self._summary.read(seq, entry)
        handoffs = [entry.body for entry in before or () if isinstance(entry.body, HandedOff)]
        self._last_agent = handoffs[-1].new_agent_id if handoffs else None
        self.privacy = Privacy(rules, before or ())
        self._latest = Batch()
        self._rows: dict[int, Entry] = {}
        self._questions: dict[int, str] = {}
        self._no_tool_fits: dict[int, tuple[int, Entry]] = {}  # by turn
        self._stored_up_to, self._seen_at = self._next, 0.0

    @property
    def finished(self) -> bool:
        return self._latest.release or self._summary.values["ended_at"] is not None

    @property
    def quiet(self) -> bool:
        """Whether it should be stored with nothing new, so that readers do not take the call for lost."""
        return self.exists and abs(time.time() - self._seen_at) > SIGN_OF_LIFE

    def take(self, batch: Batch) -> None:
        kept = [entry for entry in map(self._worth_keeping, batch.entries) if entry]
        for entry in kept:
            self._summary.count(entry)
        self._latest = latest = self._latest.then(replace(batch, entries=[], state=None))
        rows = self.privacy.mask_entries(enumerate(kept, self._next), latest.schemas)
        self._next += len(kept)
        for seq, entry in list(rows.items()):
            if isinstance(entry.body, ToolOutput) and entry.body.name == NO_TOOL_FITS:
                self._no_tool_fits[entry.turn] = seq, entry
            elif isinstance(entry.body, Message) and entry.turn in self._no_tool_fits:
                rows.setdefault(*self._no_tool_fits[entry.turn])  # its question may now read otherwise
        self._rows |= rows
        for seq, entry in rows.items():
            if question := self._summary.read(seq, entry):
                self._questions[seq] = question
        if batch.state:
            latest.state = self.privacy.mask_state(batch.state)

    def store(self, database: Database) -> bool:
        """One transaction, which may be tried again. True if it put something in the outbox."""
        call, latest, search = self.row, self._latest, self._summary.words
        self._seen_at = time.time()
        about = {"caller_number": latest.caller_number, "source": latest.source, "seen_at": self._seen_at}
        values = self._summary.values | {name: value for name, value in about.items() if value}
        search.put_call(call.id, call.agent, latest.caller_number)
        words = search.due(last=self.finished)
        key = {"call_id": call.id}
        with database.writing() as connection:
            if not self.exists:
                database.put(connection, schema.calls, [asdict(call) | values], replace=False)
            mine = sql.update(schema.calls).where(_calls.id == call.id, _calls.owner == call.owner)
            if not connection.execute(mine, values).rowcount:
                raise Fenced(
                    forgotten=not connection.scalar(sql.select(_calls.id).where(_calls.id == call.id))
                )
            rows = [key | {"seq": seq} | entry.to_json() for seq, entry in self._rows.items()]
            database.put(connection, schema.entries, rows)
            if latest.state:
                database.put(connection, schema.states, [key | {"state": latest.state.to_json()}])
            if words is not None:
                self._store_words(database, connection, words)
            questions = [
                key | {"seq": seq, "agent": call.agent, "at": self._rows[seq].at, "question": question}
                for seq, question in self._questions.items()
                if question != WITHHELD
            ]
            database.put(connection, schema.questions, questions)
            if gone := [seq for seq, question in self._questions.items() if question == WITHHELD]:
                asked = schema.questions.c
                connection.execute(
                    sql.delete(schema.questions).where(asked.call_id == call.id, asked.seq.in_(gone))
                )
            if self._after_call and not self.exists:
                analyses.enqueue(database, connection, call.id, self._after_call)
            if any(isinstance(entry.body, RecordingDeclined) for entry in self._rows.values()):
                recordings.give_up(connection, call.id)
            self._keep_lease(database, connection)
            posted = self._webhooks and self._post(database, connection)
        self.exists, self._stored_up_to, latest.state = True, self._next, None
        self._rows, self._questions = {}, {}
        if words is not None:
            search.mark_stored()
        return posted

    def add_after_the_end(self, database: Database, late: Sequence[Entry]) -> None:
        """Adds to a call that has ended, whichever job ended it. The writer must have let go of this."""
        masked = self.privacy.mask_entries(enumerate(late, self._next), self._latest.schemas)
        ours = [entry for seq, entry in sorted(masked.items()) if seq >= self._next]
        self._next += len(late)
        key, stored = {"call_id": self.row.id}, schema.entries.c
        with database.writing() as connection:
            ended = sql.update(schema.calls).where(_calls.id == self.row.id, _calls.ended_at.is_not(None))
            if not connection.execute(ended, {"seen_at": time.time()}).rowcount:
                return
            last = connection.scalar(
                sql.select(sql.func.max(stored.seq)).where(stored.call_id == self.row.id)
            )
            self._rows, self._stored_up_to = dict(enumerate(ours, (last or 0) + 1)), 0
            rows = [key | {"seq": seq} | entry.to_json() for seq, entry in self._rows.items()]
            database.put(connection, schema.entries, rows)
            if self._webhooks:
                self._post(database, connection)

    def _worth_keeping(self, entry: Entry) -> Entry | None:
        body = entry.body
        match body:
            case ResponseEnded(usage=usage) | Billed(usage=usage):
                # Format 1 has this key also where the cost is unknown.
                return replace(entry, data={**entry.data, "cost": prices.cost(usage)})
            case Message(reference=str()):
                body = replace(body, text="")  # it is read again from the agent's files
            case HandedOff(old_agent_id=None) if self._last_agent:
                if body.new_agent_id == self._last_agent:
                    return None
                body = replace(body, old_agent_id=self._last_agent, reason="resumed")
            case ToolCall(name=name) | ToolOutput(name=name) if name == DIGEST_TOOL:
                return None  # a copy of an earlier call would outlive that call's being forgotten
        return entry if body is entry.body else Entry.of(body, entry.at, entry.turn, entry.agent)

    def _store_words(self, database: Database, connection: Connection, words: str) -> None:
        call = self.row
        row = {"call_id": call.id, "started_at": call.started_at, "words": words}
        database.put(connection, schema.texts, [row | {"slot": search_index.UNINDEXED}])
        if self._summary.values["ended_at"] is not None:
            search_index.add(connection, [call.id])

    def _keep_lease(self, database: Database, connection: Connection) -> None:
        if not self.lease:
            return
        mine = schema.leases.c.call_id == self.row.id
        if not self.exists:
            database.put(connection, schema.leases, [leases.row(self.lease)], replace=False)
        if self._summary.values["ended_at"] is not None:
            connection.execute(sql.delete(schema.leases).where(mine))
        elif self._latest.release:
            connection.execute(sql.update(schema.leases).where(mine).values(status="released"))

    def _post(self, database: Database, connection: Connection) -> bool:
        call, posted = self.row, False
        for entry in (entry for seq, entry in sorted(self._rows.items()) if seq >= self._stored_up_to):
            match entry.body:
                case SignalEnded(id=signal_id, outcome="withdrawn"):
                    connection.execute(sql.delete(schema.outbox).where(schema.outbox.c.id == signal_id))
                    continue
                case SignalFired(id=message_id, name=name, payload=masked):
                    kind, payload = "signal", {**masked, "signalId": message_id}
                    content = {"call_id": call.id, "agent": call.agent, "name": name, "payload": payload}
                case CallEnded():
                    message_id, kind = f"{call.id}_ended", "call.ended"
                    content = asdict(queries.summary_in(connection, call.id))
                case _:
                    continue
            message = webhooks.Message(message_id, kind, entry.at, content)
            webhooks.post(database, connection, call.id, call.agent, message)
            posted = True
        return posted
