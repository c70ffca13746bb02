"""Reading back what a job needs to pick a call up, or to continue an earlier one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from onevoice.journal import export, queries
from onevoice.journal.schema import calls, states
from onevoice.router.entries import Entry
from onevoice.router.items import Item
from onevoice.router.resume import carried

LONGEST_CHAIN = 10  # calls that continue each other; older ones are left out


@dataclass(frozen=True)
class StoredCall:
    """`state` has the router's `checkpoint`, the `record`'s changes, and who the `callers` have been."""

    entries: list[Entry] = field(default_factory=list)
    history: tuple[Item, ...] = ()  # with that of the calls that it continues
    state: Mapping[str, Any] = field(default_factory=dict)


def load(connection: Connection, call_id: str, agent: str) -> StoredCall | None:
    """None if the agent has no such call: another agent's facts could have the same names."""
    chain: list[list[Entry]] = []
    link: str | None = call_id
    while link and link.isprintable() and len(chain) < LONGEST_CHAIN:
        query = sql.select(calls.c.continues).where(calls.c.id == link, calls.c.agent == agent)
        if not (row := connection.execute(query).first()):
            break
        chain.append(queries.entries_in(connection, link))
        link = row.continues
    if not chain:
        return None
    older = [item for entries in reversed(chain[1:]) for item in carried(export.items(entries))]
    state = connection.scalar(sql.select(states.c.state).where(states.c.call_id == call_id))
    return StoredCall(chain[0], (*older, *export.items(chain[0])), state or {})
