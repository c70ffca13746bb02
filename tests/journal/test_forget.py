"""Forgetting calls in a SQLite file that is too large to rebuild. The bytes are what is tested."""

import random
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from onevoice.journal import erase, queries, scrub, search_index
from onevoice.journal.call_writer import Batch, CallRow, CallWriter
from onevoice.journal.database import Database, JournalError
from onevoice.router.entries import CallEnded, Entry
from onevoice.router.items import Message
from onevoice.router.rules import Rules
from tests.journal.jobs import sqlite_only

pytestmark = sqlite_only


@pytest.fixture
def database(store, monkeypatch):
    monkeypatch.setattr(erase, "QUICK_REBUILD", 0)
    monkeypatch.setattr(search_index, "SHARD", 64)
    with closing(Database(store.url)) as database:
        yield database


def side_by_side(database, chance, marks):
    """Calls whose rows are mixed, and so get moved between pages. Returns what each call said."""
    names = [f"{chance.randrange(10**9)}{mark}" for mark in marks]
    calls = {name: CallWriter(CallRow(name, "shop", "owner", time.time(), 1e11), Rules()) for name in names}
    said = {name: [] for name in names}
    for turn in range(4):
        for (name, call), mark in zip(calls.items(), marks, strict=True):
            said[name].append(
                " ".join(f"{chance.randrange(9999)}{mark}" for _ in range(chance.randint(1, 30)))
            )
            bodies = [Message(str(turn), "user", said[name][-1]), *[CallEnded("caller_left")] * (turn == 3)]
            call.take(Batch([Entry.of(body, 0, turn, "shop") for body in bodies]))
            call.store(database)
    return said


def test_no_trace_stays_in_the_file_its_log_or_the_index_while_calls_go_on(store, database):
    chance, said, done = random.Random(1), {}, threading.Event()
    for _ in range(15):
        said |= side_by_side(database, chance, ["kept", "erased"] * 6)
    gone = [name for name in said if name.endswith("erased")]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(erase, "_scrub", lambda database: None if database.sweep() else "busy")
        for name in gone[1:]:
            erase.forget(database, name)
    left = store.on_disk()
    assert any(name in left for name in gone[1:]), "deleting alone must leave copies, or this shows nothing"

    def go_on():
        with closing(Database(store.url)) as workers:
            while not done.wait(0.01):
                said.update(side_by_side(workers, chance, ["kept"]))

    with ThreadPoolExecutor() as threads:
        writing = threads.submit(go_on)
        try:
            erase.forget(database, gone[0])
        finally:
            done.set()
        writing.result()
    said |= side_by_side(database, chance, ["kept"] * 6)  # through connections that had the old pages cached
    assert "erased" not in store.on_disk()

    with database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
    for name in said.keys() - gone:
        assert [e.body.text for e in queries.entries(database, name) if e.kind == "item"] == said[name]
    kept = next(iter(said))
    assert kept in [call.id for call in queries.calls(database, search=said[kept][0].split()[0]).calls]


def test_every_window_of_the_file_is_cleared_up_to_its_last_page(store, monkeypatch):
    monkeypatch.setattr(scrub, "WINDOW", 1 << 16)
    file, size = store.path, 4096
    file.parent.mkdir()
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE rows (x)")
        # The long row fills whole windows with pages that have no unused part.
        lengths = [3000] * 40 + [200_000] + [3000] * 41
        connection.executemany("INSERT INTO rows VALUES (?)", [("x" * length,) for length in lengths])
    clean = file.read_bytes()
    planted = bytearray(clean)
    for start in (start for start in range(size, len(clean), size) if clean[start] in scrub.LEAF):
        planted[start + 10] = 1  # right after the pointer to its only row
    assert planted[-size:] != clean[-size:]
    file.write_bytes(planted)

    scrub.scrub(str(file))
    assert file.read_bytes()[size:] == clean[size:]


def test_a_file_whose_pages_are_laid_out_otherwise_is_left_alone_until_it_is_rebuilt(store, database):
    store.path.parent.mkdir()
    with closing(sqlite3.connect(store.path)) as connection:
        connection.executescript("PRAGMA auto_vacuum = FULL; CREATE TABLE theirs (x)")
    (name,) = side_by_side(database, random.Random(1), ["erased"])
    with pytest.raises(JournalError, match=r"traces may stay.*settings that Onevoice did not give it"):
        erase.forget(database, name)
    erase.forget(database)
    assert "erased" not in store.on_disk()
