"""One job's share of a call's journal, on its way to the database. Only the writer's thread touches it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from onevoice.journal import leases, prices, queries, schema
from onevoice.journal.answers import AnswerKind
from onevoice.journal.database import Database, JournalError
from onevoice.journal.leases import Lease
from onevoice.journal.privacy import Privacy
from onevoice.journal.summary import RunningSummary
from onevoice.router.entries import Entry
from onevoice.router.history import DIGEST_TOOL
from onevoice.router.rules import Rules
from onevoice.tools.spoken.identity import WITHHELD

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
    state: Mapping[str, Any] | None = None
    caller_number: str | None = None
    takes: AnswerKind = AnswerKind.WORDS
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
        self.exists = before is not None
        self._tally, self._next = RunningSummary(), len(before or ())
        for seq, entry in enumerate(before or ()):
            self._tally.count(entry)
            self._tally.read(seq, entry)
        agents = [entry.data["new_agent_id"] for entry in before or () if entry.kind == "handoff"]
        self._last_agent = agents[-1] if agents else None
        self._privacy = Privacy(rules, self._tally.values["facts"], spoken=self._tally.values["turns"] > 0)
        self._latest = Batch()
        self._rows: dict[int, Entry] = {}
        self._questions: dict[int, str] = {}
        self._payloads: dict[
            str, Mapping[str, Any]
        ] = {}  # unmasked: the outbox holds them only until delivery
        self._stored_up_to, self._stored_words = self._next, ""

    @property
    def finished(self) -> bool:
        return self._latest.release or self._tally.values["ended_at"] is not None

    def take(self, batch: Batch) -> None:
        kept = [entry for entry in map(self._worth_keeping, batch.entries) if entry]
        for entry in kept:
            self._tally.count(entry)
            if entry.kind == "signal" and self._webhooks:
                self._payloads[entry.data["id"]] = entry.data["payload"]
        self._latest = latest = self._latest.then(replace(batch, entries=[], state=None))
        rows = self._privacy.take(enumerate(kept, self._next), latest.takes)
        self._next += len(kept)
        self._rows |= rows
        for seq, entry in rows.items():
            if (question := self._tally.read(seq, entry)) and question != WITHHELD:
                self._questions[seq] = question
        if batch.state:
            latest.state = self._privacy.state(batch.state)

    def store(self, database: Database) -> bool:
        """One transaction, which may be tried again. True if it put something in the outbox."""
        call, latest, words = self.row, self._latest, self._tally.words
        values = self._tally.values | (
            {"caller_number": latest.caller_number} if latest.caller_number else {}
        )
        words = " ".join([words, *queries.words(f"{call.id} {latest.caller_number or ''}")])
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
                database.put(connection, schema.states, [key | {"state": latest.state}])
            if words != self._stored_words:
                database.put(
                    connection, schema.texts, [key | {"started_at": call.started_at, "words": words}]
                )
            questions = [
                key | {"seq": seq, "agent": call.agent, "at": self._rows[seq].at, "question": question}
                for seq, question in self._questions.items()
            ]
            database.put(connection, schema.questions, questions)
            self._keep_lease(database, connection)
            posted = self._webhooks and self._post(database, connection)
        self.exists, self._stored_up_to, self._stored_words = True, self._next, words
        self._rows, self._questions, self._payloads = {}, {}, {}
        latest.state = None
        return posted

    def _worth_keeping(self, entry: Entry) -> Entry | None:
        data = entry.data
        if entry.kind == "response":
            return replace(entry, data={**data, "cost": prices.cost(data["usage"])})
        if entry.kind == "item" and data.get("reference"):
            return replace(entry, data={**data, "text": ""})  # it is read again from the agent's files
        if entry.kind == "handoff" and data["old_agent_id"] is None and self._last_agent:
            change = {"old_agent_id": self._last_agent, "reason": "resumed"}
            return (
                None if data["new_agent_id"] == self._last_agent else replace(entry, data={**data, **change})
            )
        # A copy of an earlier call would outlive that call's being forgotten.
        return None if entry.kind == "item" and data.get("name") == DIGEST_TOOL else entry

    def _keep_lease(self, database: Database, connection: Connection) -> None:
        if not self.lease:
            return
        mine = schema.leases.c.call_id == self.row.id
        if not self.exists:
            database.put(connection, schema.leases, [leases.row(self.lease)], replace=False)
        if self._tally.values["ended_at"] is not None:
            connection.execute(sql.delete(schema.leases).where(mine))
        elif self._latest.release:
            connection.execute(sql.update(schema.leases).where(mine).values(status="released"))

    def _post(self, database: Database, connection: Connection) -> bool:
        call, posted = self.row, False
        for entry in (entry for seq, entry in sorted(self._rows.items()) if seq >= self._stored_up_to):
            data = entry.data
            if entry.kind == "signal_ended" and data["outcome"] == "withdrawn":
                connection.execute(sql.delete(schema.outbox).where(schema.outbox.c.id == data["id"]))
                continue
            if entry.kind == "signal":
                message_id, kind = data["id"], "signal"
                content = {"call_id": call.id, "agent": call.agent, "name": data["name"]}
                content["payload"] = {**self._payloads[message_id], "signalId": message_id}
            elif entry.kind == "ended":
                message_id, kind = f"{call.id}_ended", "call.ended"
                content = asdict(queries.summary_in(connection, call.id))
            else:
                continue
            body = {
                "type": kind,
                "timestamp": datetime.fromtimestamp(entry.at, UTC).isoformat(),
                "data": content,
            }
            row = {"id": message_id, "call_id": call.id, "agent": call.agent, "body": body}
            database.put(
                connection, schema.outbox, [row | {"due_at": entry.at, "attempts": 0}], replace=False
            )
            posted = True
        return posted
