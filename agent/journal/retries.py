"""Tables of work that is tried until it succeeds: the outbox, and the analyses.

A row has `due_at` and `attempts`. To claim it is to put it off, so it falls due again if its process dies.
"""

import random
import time
from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sql

from onevoice.journal.database import Database

Rows = Sequence[sql.Row[Any]]


def claim(
    database: Database,
    table: sql.Table,
    candidates: sql.Select[Any],
    seconds: float,
    choose: Callable[[Rows], Rows] = list,
    **changes: Any,
) -> Rows:
    """The candidates that were due, as they were before, without those that another process claimed first."""
    now, (key,) = time.time(), table.primary_key
    is_due = table.c.due_at <= now
    with database.reading() as connection:
        rows = choose(connection.execute(candidates.where(is_due)).all())
    if not rows:
        return []
    put_off = sql.update(table).where(is_due).values(due_at=now + seconds, **changes)
    with database.writing() as connection:
        return [
            row
            for row in rows
            if connection.execute(
                put_off.where(key == getattr(row, key.name), table.c.attempts == row.attempts)
            ).rowcount
        ]


def next_attempt_at(pauses: Sequence[float], failures: int) -> float | None:
    """None once the pauses are used up. They are stretched at random, to spread the retries."""
    if failures > len(pauses):
        return None
    return time.time() + pauses[failures - 1] * random.uniform(1, 1.2)
