"""The calls that are in progress, as a supervisor sees them."""

import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Literal

import sqlalchemy as sql
from sqlalchemy import Connection

from onevoice.journal import schema
from onevoice.journal.database import Database
from onevoice.journal.leases import RoomRef
from onevoice.journal.queries import LOST_AFTER
from onevoice.router.entries import (
    Briefing,
    Entry,
    ItemRemoved,
    PersonJoined,
    PersonLeft,
    Supervised,
    TransferEnded,
    TransferStarted,
)
from onevoice.router.items import Message

MOST_CALLS = 500  # the longest-running ones
LATEST = 300  # of a call's entries of the kinds that its transcript is made from
OF_PEOPLE = ("transfer_started", "briefing", "transfer", "person_joined", "person_left")
_calls, _entries, _leases = schema.calls.c, schema.entries.c, schema.leases.c


@dataclass(frozen=True)
class Holder:
    """Who has a call. With `nobody`, it waits for a worker."""

    who: Literal["agent", "nobody", "ringing_console", "ringing_phone", "person"] = "agent"
    handoff: str = ""
    supervisor: str = ""
    briefing: Briefing | None = None


@dataclass(frozen=True)
class LiveCall:
    id: str
    agent: str
    started_at: float
    caller_number: str | None
    turns: int
    facts: list[str]
    holder: Holder


def calls(database: Database) -> list[LiveCall]:
    with database.reading() as connection:
        return _live(connection)


def call(database: Database, call_id: str) -> tuple[LiveCall | None, list[Entry]]:
    """None once it has ended. The entries are its latest words, with what people have done among them."""
    with database.reading() as connection:
        kinds = (*OF_PEOPLE, "supervised", "item", "item_removed")
        newest = _select(_entries.call_id == call_id, _entries.kind.in_(kinds)).order_by(_entries.seq.desc())
        latest = [Entry(*row[1:]) for row in connection.execute(newest.limit(LATEST))]
        return next(iter(_live(connection, _calls.id == call_id)), None), _shown(reversed(latest))


def place(database: Database, call_id: str) -> RoomRef | None:
    """Where the call's job is, if it has one."""
    held = sql.select(_leases.place).where(_leases.call_id == call_id, _leases.status == "held")
    with database.reading() as connection:
        found = connection.scalar(held)
    return RoomRef(**found) if found else None


def recorded(database: Database, call_id: str, act_id: str) -> Supervised | None:
    acts = _select(_entries.call_id == call_id, _entries.kind == "supervised")
    with database.reading() as connection:
        bodies = [Entry(*row[1:]).body for row in connection.execute(acts)]
    return next((body for body in bodies if isinstance(body, Supervised) and body.id == act_id), None)


def _live(connection: Connection, *where: sql.ColumnElement[bool]) -> list[LiveCall]:
    columns = [_calls[field.name] for field in fields(LiveCall)[:-1]]
    alive = _calls.ended_at.is_(None) & (_calls.seen_at >= time.time() - LOST_AFTER)
    query = sql.select(*columns, _leases.status).join(schema.leases).where(alive, *where)
    rows = connection.execute(query.order_by(_calls.started_at).limit(MOST_CALLS)).all()
    holders: dict[str, Holder] = defaultdict(Holder)
    changes = _select(_entries.call_id.in_([row.id for row in rows]), _entries.kind.in_(OF_PEOPLE))
    for call_id, *entry in connection.execute(changes.order_by(_entries.seq)):
        holders[call_id] = _after(holders[call_id], Entry(*entry))
    for row in rows:
        if row.status != "held" and holders[row.id].who != "person":
            holders[row.id] = Holder("nobody")
    return [
        LiveCall(**{c.name: getattr(row, c.name) for c in columns}, holder=holders[row.id]) for row in rows
    ]


def _after(holder: Holder, entry: Entry) -> Holder:
    match entry.body:
        case TransferStarted() as transfer:
            return Holder("ringing_console" if transfer.console else "ringing_phone", transfer.name)
        case Briefing() as briefing:
            return replace(holder, briefing=briefing)
        case PersonJoined() as person:
            return Holder("person", person.handoff, person.supervisor, holder.briefing)
        case TransferEnded(outcome="transferred"):
            return holder
        case TransferEnded() | PersonLeft():
            return Holder()
    return holder


def _shown(entries: Iterable[Entry]) -> list[Entry]:
    """An item that has been stored again keeps its place."""
    shown: dict[object, Entry] = {}
    for at, entry in enumerate(entries):
        match entry.body:
            case Message(role="user" | "assistant") as message:
                shown[message.id] = entry
            case ItemRemoved() as removed:
                shown.pop(removed.id, None)
            case TransferStarted() | TransferEnded() | PersonJoined() | PersonLeft() | Supervised():
                shown[at] = entry
    return [entry for entry in shown.values() if entry.kind != "item" or entry.data["text"]]


def _select(*where: sql.ColumnElement[bool]) -> sql.Select:  # type: ignore[type-arg]
    return sql.select(_entries.call_id, *(_entries[field.name] for field in fields(Entry))).where(*where)
