"""Taking calls out of the journal. Every other table follows the call's row, and so does its audio."""

import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import sqlalchemy as sql

from onevoice.journal import queries, recordings, search_index
from onevoice.journal.database import TIMEOUT, Database, JournalError
from onevoice.journal.schema import calls, leases

QUICK_REBUILD = 20_000_000  # bytes: well within the time that a write waits for its intent
AT_ONCE = 50  # calls in a transaction, so that those in progress never wait long
PAUSE = 0.05  # seconds
BEING_READ = "another program is reading it"
SCRUB = Path(__file__).with_name("scrub.py")


def forget(database: Database, *call_ids: str) -> None:
    """All of them or none. SQLite leaves copies behind as it moves rows, so those are then cleared too."""
    with database.writing() as connection:
        for call_id in call_ids:
            queries.summary_in(connection, call_id)
        _delete(connection, call_ids)
    unreached = recordings.purge(database, only=call_ids)
    try:
        cause = _scrub(database) if call_ids and database.size() > QUICK_REBUILD else _rebuild(database)
    except JournalError as error:
        cause = str(error).rpartition(": ")[2]
    if unreached:
        raise JournalError(
            f"deleted, but audio stays. {next(iter(unreached.values()))}. A worker that can reach it will "
            "delete it, as will `onevoice calls forget` with no ID"
        )
    if cause:
        raise JournalError(
            f"deleted, but traces may stay in {database.name}, because {cause}. "
            "At a quiet time, run `onevoice calls forget` with no ID"
        )


def expired(database: Database) -> int:
    """Deletes some of the calls that are past their retention, and returns how many."""
    old = sql.select(calls.c.id).where(calls.c.expires_at < time.time()).limit(AT_ONCE)
    with database.writing() as connection:
        count = _delete(connection, connection.scalars(old).all())
    if count:
        database.sweep()
    return count


def _rebuild(database: Database) -> str | None:
    """Returns why traces may stay. Workers cannot write meanwhile, so a large file waits for a quiet time."""
    with database.reading() as connection:
        busy = database.size() > QUICK_REBUILD and connection.scalar(sql.select(leases.c.call_id).limit(1))
    swept = database.sweep(rebuild=not busy) or _empty_log(database)
    return "calls are in progress" if busy else None if swept else BEING_READ


def _scrub(database: Database) -> str | None:
    """Returns why traces may stay."""
    if not _empty_log(database):
        return BEING_READ
    done = subprocess.run([sys.executable, "-P", SCRUB, str(database.name)], capture_output=True, text=True)
    if done.returncode:
        return done.stderr.strip().rpartition("\n")[2] or "clearing them was cut short"
    return None if _empty_log(database) else BEING_READ


def _empty_log(database: Database) -> bool:
    """SQLite waits for a reader, but gives up at once if a worker happens to be copying the log too."""
    deadline = time.monotonic() + TIMEOUT
    while not (swept := database.sweep()) and time.monotonic() < deadline:
        time.sleep(PAUSE)
    return swept


def _delete(connection: sql.Connection, call_ids: Sequence[str]) -> int:
    search_index.remove(connection, call_ids)
    return connection.execute(sql.delete(calls).where(calls.c.id.in_(call_ids))).rowcount
