"""Who owns a call in progress.

An owner keeps raising its lease's `beat`. Watchers count how often in a row they find it unchanged, so no
two hosts need to agree on the time, and a watcher that has been cut off starts counting again.
"""

import secrets
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

import sqlalchemy as sql
from sqlalchemy import Connection

from onevoice.journal.schema import calls, leases

BEAT = 0.4  # seconds
LONGEST_GAP = 1.5  # between two looks that still count as being in a row
MISSES = {"released": 0, "held": 5, "waiting": 5, "offered": 12}  # beats, after which a call is offered anew

# A worker runs these several times a second, and to build one takes longer than to run it.
_OWNED = leases.c.owner.in_(sql.bindparam("owners"))
_BEAT = sql.update(leases).where(_OWNED).values(beat=leases.c.beat + 1)
_WATCHED = sql.select(leases).where(_OWNED | leases.c.agent.in_(sql.bindparam("agents")))
_WAITING = (
    sql.select(leases)
    .where(leases.c.agent == sql.bindparam("agent"), leases.c.status == "waiting")
    .order_by(sql.select(calls.c.started_at).where(calls.c.id == leases.c.call_id).scalar_subquery())
)


@dataclass(frozen=True)
class RoomRef:
    """Where a call is, in LiveKit. Its metadata stays there, in the first dispatch."""

    room: str
    room_sid: str
    dispatch_id: str
    identity: str  # of the latest agent to join


@dataclass(frozen=True)
class Lease:
    call_id: str
    agent: str
    owner: str
    place: RoomRef
    status: Literal["held", "waiting", "released", "offered"] = "held"  # a waiting call has no job yet
    beat: int = 0
    takeovers: int = 0
    offers: int = 0


def new_owner() -> str:
    return secrets.token_hex(16)


def renew(connection: Connection, owners: Collection[str], agents: Collection[str]) -> list[Lease]:
    """Returns the leases of these owners and agents. It fails where an owner's renewal would."""
    connection.execute(_BEAT, {"owners": list(owners)})
    return _leases(connection.execute(_WATCHED, {"owners": list(owners), "agents": list(agents)}))


def find(connection: Connection, where: sql.ColumnElement[bool]) -> list[Lease]:
    return _leases(connection.execute(sql.select(leases).where(where)))


def _leases(rows: sql.CursorResult[Any]) -> list[Lease]:
    return [Lease(**{**row, "place": RoomRef(**row["place"])}) for row in rows.mappings()]


def waiting(connection: Connection, agent: str) -> list[Lease]:
    """The queue, oldest call first."""
    return _leases(connection.execute(_WAITING, {"agent": agent}))


def of_dispatch(connection: Connection, agent: str, place: RoomRef) -> Lease | None:
    """The call in progress that this dispatch began."""
    same = place.room_sid, place.dispatch_id
    mine = find(connection, leases.c.agent == agent)
    return next((each for each in mine if (each.place.room_sid, each.place.dispatch_id) == same), None)


def is_current(connection: Connection, lease: Lease) -> bool:
    """Whether nobody has taken its place. An offer is current until a job accepts it, or it is made again."""
    return bool(find(connection, leases.c.owner == lease.owner))


def offer(connection: Connection, lease: Lease) -> Lease | None:
    """Fences the owner, unless it has renewed after all or another watcher was first."""
    offered = replace(lease, owner=new_owner(), status="offered", offers=lease.offers + 1)
    return offered if _swap(connection, lease, offered) else None


def accept(
    connection: Connection, call_id: str, token: str, identity: str, *, to_wait: bool = False
) -> Lease | None:
    """An offer's token is good once. With no `identity`, the call is taken only to be closed.

    A waiting call is always on offer, with its owner as the token.
    """
    for lease in find(connection, (leases.c.call_id == call_id) & (leases.c.owner == token)):
        place = replace(lease.place, identity=identity or lease.place.identity)
        takeovers = lease.takeovers + (lease.status == "offered")
        held = Lease(call_id, lease.agent, new_owner(), place, "waiting" if to_wait else "held", 0, takeovers)
        on_offer = lease.status == "offered" or (lease.status == "waiting" and not to_wait)
        if on_offer and _swap(connection, lease, held):
            return held
    return None


def row(lease: Lease) -> dict[str, object]:
    return vars(lease) | {"place": vars(lease.place)}


def _swap(connection: Connection, old: Lease, new: Lease) -> bool:
    # The call's row first, as in every other transaction.
    fence = sql.update(calls).where(calls.c.id == old.call_id, calls.c.owner == old.owner)
    swap = sql.update(leases).where(leases.c.owner == old.owner, leases.c.beat == old.beat)
    if (
        connection.execute(fence.values(owner=new.owner, seen_at=time.time())).rowcount
        and connection.execute(swap.values(row(new))).rowcount
    ):
        return True
    connection.rollback()
    return False


class Monitor:
    """Finds the leases that their owners have stopped renewing."""

    def __init__(self) -> None:
        self._misses: dict[tuple[str, int], int] = {}
        self._looked_at = 0.0

    def expired(self, seen: Iterable[Lease], now: float) -> list[Lease]:
        before = self._misses if now - self._looked_at <= LONGEST_GAP else {}
        counted = [(lease, before.get((lease.owner, lease.beat), -1) + 1) for lease in seen]
        self._misses, self._looked_at = {(lease.owner, lease.beat): n for lease, n in counted}, now
        return [lease for lease, misses in counted if misses >= MISSES[lease.status]]

    def forget(self) -> None:
        self._misses = {}
