"""Which calls have audio and where, reading it, and deleting it.

A call's row in `onevoice_recordings` is written before its first file. When the call is deleted, or its
caller declines, the row stays without its call until the files are gone, so that no outage can strand them.
"""

import re
import secrets
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import sqlalchemy as sql
from sqlalchemy import Connection

from onevoice.journal import queries, schema
from onevoice.journal.database import Database
from onevoice.journal.file_stores import FileStore, StoreError, store_at

READERS = 8  # threads that fetch a recording's parts
LONGEST = 86_400  # seconds. A part that starts later in its call comes from a broken clock
_PART = re.compile(r"(\d+)\.ogg")
_rows = schema.recordings.c


def part_name(start_ms: int) -> str:
    return f"{start_ms}.ogg"


def register(database: Database, call_id: str, location: str) -> bool:
    """Whether the call's audio is still wanted. If not, any that is at `location` is due to be deleted."""
    calls, entries = schema.calls.c, schema.entries.c
    row = {"name": call_id, "location": location}
    with database.writing() as connection:
        # The lock keeps the call from being deleted or written to until this commits.
        exists = connection.scalar(sql.select(calls.id).where(calls.id == call_id).with_for_update())
        declined = sql.select(entries.seq).where(
            entries.call_id == call_id, entries.kind == "recording_declined"
        )
        wanted = bool(exists) and connection.scalar(declined.limit(1)) is None
        database.put(connection, schema.recordings, [row | {"call_id": call_id if wanted else None}])
    return wanted


def give_up(connection: Connection, call_id: str) -> None:
    """Makes the call's audio due to be deleted."""
    connection.execute(sql.update(schema.recordings).where(_rows.call_id == call_id).values(call_id=None))


def locations(connection: Connection, call_id: str) -> list[str]:
    """More than one if workers with different stores have had the call."""
    return list(connection.scalars(sql.select(_rows.location).where(_rows.call_id == call_id)))


def purge(
    database: Database, *, only: Collection[str] = (), skip: Collection[str] = (), limit: int | None = None
) -> dict[str, StoreError]:
    """Deletes the audio that is due, or that of `only` these calls. Returns the failures, by location."""
    due = sql.select(_rows.name, _rows.location).where(_rows.call_id.is_(None), _rows.location.not_in(skip))
    with database.reading() as connection:
        rows = connection.execute((due.where(_rows.name.in_(only)) if only else due).limit(limit)).all()
    failures: dict[str, StoreError] = {}
    for name, location in (row for row in rows if row.location not in failures):
        try:
            store_at(location).delete(name)
        except StoreError as error:
            failures[location] = error
            continue
        with database.writing() as connection:
            connection.execute(
                sql.delete(schema.recordings).where(_rows.name == name, _rows.location == location)
            )
    return failures


def audio(database: Database, call_id: str) -> bytes | None:
    """One Ogg file that starts when the call did, with silence for whatever is missing."""
    from onevoice.journal import opus

    with database.reading() as connection:
        began = queries.summary_in(connection, call_id).started_at
        found = locations(connection, call_id)
    parts = sorted(
        (
            (int(match[1]) // opus.PACKET_MS, store, name)
            for store in map(store_at, found)
            for name in store.names(call_id)
            if (match := _PART.fullmatch(name)) and int(match[1]) / 1000 < began + LONGEST
        ),
        key=lambda part: part[0],
    )

    def packets() -> Iterator[bytes]:
        position = round(began * 1000 / opus.PACKET_MS)
        with ThreadPoolExecutor(READERS) as readers:
            files = readers.map(lambda part: part[1].get(call_id, part[2]), parts)
            for (start, _, _), file in zip(parts, files, strict=True):
                yield from repeat(opus.SILENCE, start - position)
                own = opus.from_ogg(file)
                yield from own[max(position - start, 0) :]  # an old job may have run on beside the new one
                position = max(position, start + len(own))

    return opus.to_ogg(packets()) if parts else None


def check(store: FileStore) -> None:
    """Tries all that is ever done with a store. Raises `StoreError`."""
    name, data = f"check_{secrets.token_hex(8)}", b"onevoice"
    store.location()
    store.put(name, "file", data)
    try:
        read = [store.get(name, each) for each in store.names(name)]
    finally:
        store.delete(name)
    if read != [data] or store.names(name):
        raise StoreError(store, "a file was not read back, or not deleted")
