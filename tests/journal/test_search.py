"""Finding calls by their words, on both databases, and after an upgrade."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sql
from alembic import command, config

from onevoice.errors import Problem
from onevoice.journal import erase, indexing, queries, schema, search_index
from onevoice.journal.call_writer import Batch, CallRow, CallWriter
from onevoice.journal.database import Database
from onevoice.journal.journal import Journal
from onevoice.router.entries import CallEnded, Entry, HandedOff, SignalFired, ToolEnded, ToolStarted
from onevoice.router.items import Message
from onevoice.router.rules import Rules
from tests.journal.jobs import Stub, eventually, sqlite_only

FORMAT_1 = Path(__file__).with_name("format_1") / "journal.sql"
CALLS = {
    "loan": [
        ToolStarted("t", "verify_identity", {"city": ["Łódź"], "months": 48}, None, False, False, 0),
        ToolEnded("t", "verify_identity", "done", '{"payment": 375.48}', 0.1),
        SignalFired("s", "applicationConfirmed", {"id": "LN-20417"}),
        HandedOff("h", "shop", "closer", "confirmed"),
    ],
    "call-36ab99f0-36": ["My application is for $12,000. Please verify my identity, and don't go.", "बता दो"],
    "pets": ["My cat is 36, and likes the Café Straße. I paid 7%."],
    "hindi": ["मुझे बात करनी है, ज़रूर ४२"],
    "chinese": ["我想预约明天去北京的航班"],
    "japanese": ["東京都でｺｰﾋｰをiPhoneで注文"],
    "kyoto": ["東京から京都へ、コーピー"],
    "others": ["예약을 하고 싶어요", "ฉันต้องการจองโรงแรม", "مَرْحَبًا", "ΚΑΛΗΜΈΡΑ"],
    "syntax": ['NEAR(a b) OR "quoted" it\'s \\ {x}: ^y <-> !z & \0 \ud800'],
}
FOUND = {
    "loan": [
        *("LN-20417", "ln20417", "20417", "ln 20417", "closer", "applicationConfirmed", "verify_identity"),
        *("lodz 48", "375.48", "$375,48", "375", "+1 (555) 010-2030", "010 2030", "2030", "loan shop"),
    ],
    "call-36ab99f0-36": ["call-36ab99f0-36", "36ab99f0", "application", "12000", "12.000", "$", "DON’T"],
    "pets": ["cat", "36", "cafe", "CAFÉ", "cafe\u0301", "strasse", "%", "7%", "lik*", "cat ? 36", '"cat"'],
    "hindi": ["बात", "जरूर", "42"],
    "chinese": ["北京", "预约", "航", "明天去北京"],
    "japanese": ["東京都", "コーヒー", "iphone", "iPhoneで"],
    "others": ["예약", "โรงแรม", "مرحبا", "καλημερα"],
    "syntax": ["NEAR(a", "OR", "it's", "{x}: ^y <-> !z &"],
    None: [
        *(
            "ca",
            "call",
            "ब",
            "上海",
            "left",
            "_",
            "*",
            '"',
            "'",
            "\\",
            "\0",
            "\ud800",
            "cat OR dog",
            "NOT cat",
        ),
        *("c%t", "c_t", "words:cat", "x" * 300, "€", "😀"),
    ],
}


def put(database, call_id, *bodies, ended=True, number=None, at=None):
    bodies = [Message(f"m{n}", "user", b) if isinstance(b, str) else b for n, b in enumerate(bodies)]
    bodies += [CallEnded("caller_left")] * ended
    call = CallWriter(CallRow(call_id, "shop", "owner", at or time.time(), time.time() + 3600), Rules())
    call.take(Batch([Entry.of(body, time.time(), 1, "shop") for body in bodies], caller_number=number))
    call.store(database)


def found(database, search, **how):
    page = queries.calls(database, search=search, limit=4, **how)
    later = found(database, search, after=page.next) if page.next else []
    return [call.id for call in page.calls] + later


def slots(database):
    with database.reading() as connection:
        return dict(connection.execute(sql.select(schema.texts.c.call_id, schema.texts.c.slot)).all())


@pytest.fixture
def database(store):
    with closing(Database(store.url)) as database:
        yield database


@pytest.mark.parametrize("ended", [True, False], ids=["indexed", "in progress"])
def test_a_call_is_found_by_the_whole_words_that_it_shows_in_any_script(database, ended):
    for call_id, bodies in CALLS.items():
        put(database, call_id, *bodies, ended=ended, number="+15550102030" if call_id == "loan" else None)
    assert all(slots(database).values()) is ended
    wanted = {search: [call_id] if call_id else [] for call_id in FOUND for search in FOUND[call_id]}
    assert {search: found(database, search) for search in wanted} == wanted
    assert len(found(database, "caller_left")) == len(CALLS) * ended
    with pytest.raises(Problem, match="300 characters"):
        found(database, "x" * 301)
    assert not found(database, "".join(map(chr, range(0x4E00, 0x4E00 + 300))))


def test_rare_and_common_words_come_newest_first_across_shards_and_follow_deletion(database, monkeypatch):
    monkeypatch.setattr(search_index, "SHARD", 4)
    monkeypatch.setattr(search_index, "MOST_CANDIDATES", 6)
    order = [7, 2, 11, 5, 1, 9, 12, 3, 8, 4, 10, 6]  # calls do not end in the order in which they began
    for n in order:
        put(database, f"c{n}", "common", "rare" * (n % 3 == 0), at=n, ended=n != 6)
    assert found(database, "common") == [f"c{n}" for n in range(12, 0, -1)]
    assert found(database, "rare common") == ["c12", "c9", "c6", "c3"]
    erase.forget(database, "c7", "c2", "c11", "c9", "c10")  # a whole shard, part of one, and the last slot
    put(database, "new", "rare")
    assert found(database, "rare") == ["new", "c12", "c6", "c3"]


def test_a_call_with_more_words_than_the_index_holds_is_still_stored(database):
    put(database, "long", "first", " ".join(f"{n:064}" for n in range(18_000)))
    assert found(database, "first") == ["long"]


@sqlite_only
def test_a_word_that_is_masked_after_the_call_leaves_the_index(store, database):
    for n in range(20):
        put(database, f"c{n}", "hello", "xylophonist" * (n == 7))
    assert "xylophonist" in store.on_disk()
    entries = schema.entries.c
    with database.writing() as connection:
        masked = Entry.of(Message("m1", "user", "[withheld]"), 0, 0, "").data
        line = (entries.call_id == "c7") & (entries.seq == 1)
        connection.execute(sql.update(schema.entries).where(line), {"data": masked})
        indexing.refresh(connection, "c7")
    database.sweep()
    assert found(database, "withheld hello") == ["c7"] and not found(database, "xylophonist")
    assert "ylophonis" not in store.on_disk()


@sqlite_only
def test_a_call_that_was_indexed_twice_is_forgotten_whole(store, database, monkeypatch):
    monkeypatch.setattr(search_index, "SHARD", 4)
    for n in range(9):
        put(database, f"c{n}", "hello", "xylophonist" * (n == 1))
    with database.writing() as connection:
        indexing.refresh(connection, "c1")
    assert found(database, "xylophonist") == ["c1"]
    erase.forget(database, "c1")
    assert "ylophonis" not in store.on_disk() and len(found(database, "hello")) == 8


@pytest.fixture
def format_1(store, tmp_path):
    """The journal that release ae88f85 wrote, copied row by row into that release's tables."""
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(FORMAT_1.read_text())
        old.row_factory = sqlite3.Row
        (tmp_path / "store").mkdir()
        engine = sql.create_engine(store.url.replace("postgresql:", "postgresql+psycopg:"))
        with engine.begin() as connection:
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", "onevoice.journal:migrations")
            command.upgrade(settings, "0001")
            tables = sql.MetaData()
            tables.reflect(connection, only=lambda name, _: name != "onevoice_version")
            for table in tables.sorted_tables:
                for row in old.execute(f"SELECT * FROM {table.name}"):
                    connection.execute(sql.insert(table), dict(row))
        yield engine
        engine.dispose()


def test_calls_in_format_1_are_indexed_by_the_first_search(format_1, database, monkeypatch):
    monkeypatch.setattr(indexing, "AT_ONCE", 2)
    with format_1.begin() as connection:
        connection.execute(sql.text("DELETE FROM onevoice_leases WHERE call_id = 'call_quiz'"))
    calls = {call.id: call for call in queries.calls(database).calls}
    assert set(slots(database).values()) == {None}
    assert (calls["call_quiz"].end_reason, calls["call_held"].end_reason) == ("lost", None)

    # That release did not search an agent's or a handoff's name.
    assert set(found(database, "shop")) == {call.id for call in calls.values() if call.agent == "shop"}
    assert found(database, "billing") and found(database, "table two") == ["call_held"]
    indexed = {call_id for call_id, slot in slots(database).items() if slot}
    assert indexed and indexed == {call.id for call in calls.values() if call.ended_at} - {"call_quiz"}

    # A worker of that release is still running, and ends its call.
    said = json.dumps(Entry.of(Message("last", "user", "Olé"), 0, 0, "").data)
    with format_1.begin() as connection:
        entry = (
            "(call_id, seq, at, turn, kind, agent, data) VALUES ('call_held', 999, 0, 9, 'item', '', :said)"
        )
        connection.execute(sql.text(f"INSERT INTO onevoice_entries {entry}"), {"said": said})
        connection.execute(sql.text("UPDATE onevoice_calls SET ended_at = 1 WHERE id = 'call_held'"))
    assert found(database, "ole") == ["call_held"] and slots(database)["call_held"]


@sqlite_only
async def test_a_worker_indexes_them_unasked(format_1, store):
    with format_1.begin() as connection:
        connection.execute(sql.text("UPDATE onevoice_calls SET expires_at = 1e11"))
    with Journal(Database(store.url)) as journal:
        await eventually(lambda: None not in slots(journal.database).values())
        assert any(slots(journal.database).values())


async def test_a_quiet_call_stays_open_while_its_process_lives_and_is_lost_without_it(store, monkeypatch):
    def seen_at(database):
        with database.reading() as connection:
            return connection.scalar(sql.select(schema.calls.c.seen_at))

    monkeypatch.setattr("onevoice.journal.call_writer.SIGN_OF_LIFE", 0)
    with Journal(database := Database(store.url)) as journal:
        await Stub(journal, "quiet").say("Hello").stored()
        first = seen_at(database)
        await eventually(lambda: seen_at(database) > first)
        assert found(database, "", ended="open") == ["quiet"]
    monkeypatch.setattr(queries, "LOST_AFTER", 0)
    call = queries.call(database, "quiet")
    assert (call.end_reason, call.ended_at) == ("lost", seen_at(database))
    assert found(database, "hello", ended="lost") == ["quiet"] and not found(database, "", ended="open")
    assert queries.totals(database).by_end_reason == {"lost": 1}
    database.close()
