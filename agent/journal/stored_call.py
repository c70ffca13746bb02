"""Reading back what a job needs to pick a call up, or to continue an earlier one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql
from pydantic import ValidationError
from sqlalchemy import Connection

from onevoice.journal import queries
from onevoice.journal.changes import Change
from onevoice.journal.database import JournalError
from onevoice.journal.schema import calls, states
from onevoice.journal.turns import items
from onevoice.router.checkpoint import Checkpoint
from onevoice.router.entries import Entry, RecordArchived
from onevoice.router.history import carried
from onevoice.router.items import Item

LONGEST_CHAIN = 10  # calls that continue each other; older ones are left out


class UnreadableState(JournalError):
    def __init__(self) -> None:
        super().__init__(
            "this version cannot read the call's saved state. A newer Onevoice may have stored it"
        )


@dataclass(frozen=True)
class JobState:
    """What is stored beside a call's entries. Each one replaces the last, so it must stay small."""

    checkpoint: Checkpoint
    record: Sequence[Change]  # those that are not in `RecordArchived` entries
    callers: Sequence[str]  # the identities that the caller has had

    def to_json(self) -> dict[str, Any]:
        return {"checkpoint": self.checkpoint.to_json(), "record": self.record, "callers": self.callers}


@dataclass(frozen=True)
class StoredCall:
    entries: Sequence[Entry] = ()
    history: tuple[Item, ...] = ()  # with that of the calls that it continues
    checkpoint: Checkpoint | None = None  # None if its session never began
    record: Sequence[Change] = ()
    callers: Sequence[str] = ()

    @property
    def archived_record(self) -> list[Change]:
        """The changes that came before those in `record`."""
        bodies = (entry.body for entry in self.entries)
        return [change for body in bodies if isinstance(body, RecordArchived) for change in body.changes]


def load(connection: Connection, call_id: str, agent: str) -> StoredCall | None:
    """None if the agent has no such call: another agent's facts could have the same names.

    Raises `UnreadableState`. Half of a state would repeat writes, or forget what was refused.
    """
    chain: list[list[Entry]] = []
    link: str | None = call_id
    while link and link.isprintable() and len(chain) < LONGEST_CHAIN:
        query = sql.select(calls.c.continues).where(calls.c.id == link, calls.c.agent == agent)
        if not (row := connection.execute(query).first()):
            break
        chain.append(queries.entries_in(connection, link, archived=True))
        link = row.continues
    if not chain:
        return None
    entries, state = (
        chain[0],
        connection.scalar(sql.select(states.c.state).where(states.c.call_id == call_id)),
    )
    try:
        history = (
            *(item for older in reversed(chain[1:]) for item in carried(items(older))),
            *items(entries),
        )
        if not state:
            return StoredCall(entries, history)
        checkpoint = Checkpoint.load(state["checkpoint"], entries)
        return StoredCall(entries, history, checkpoint, state["record"], state["callers"])
    except (ValidationError, KeyError, TypeError):
        raise UnreadableState from None  # their messages quote the data
