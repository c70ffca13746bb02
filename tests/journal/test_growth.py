"""A late turn of a long call stores as much as an early one."""

from contextlib import contextmanager

import pytest
import sqlalchemy as sql

from onevoice.journal import queries
from onevoice.journal.changes import MOST_LATEST, Changes
from onevoice.journal.export import export
from onevoice.journal.search_words import SearchWords
from onevoice.local.realtime import Call, Say
from onevoice.router.entries import Entry
from onevoice.router.items import Message
from onevoice.tools.record import Record
from tests.harness import obey, written
from tests.journal.jobs import job, sqlite_only

pytestmark = pytest.mark.virtual_time

CODE = '''
from livekit.agents import RunContext, function_tool

@function_tool
async def order(context: RunContext, item: int) -> str:
    """Order an item."""
    receipt = f"Receipt R{item}. " + "Terms apply. " * 155
    context.userdata.setdefault("receipts", []).append(receipt)
    return receipt
'''


@pytest.fixture
def shop(tmp_path):
    return written(tmp_path / "shop", agent_yaml="prompt: prompt.md\ncode: shop.py", shop_py=CODE)


@contextmanager
def bytes_sent():
    """The size of each statement's parameters, in any database of this process."""
    sizes = []

    def count(_connection, _cursor, _statement, parameters, *_):
        sizes.append(len(str(parameters)))

    sql.event.listen(sql.Engine, "before_cursor_execute", count)
    try:
        yield sizes
    finally:
        sql.event.remove(sql.Engine, "before_cursor_execute", count)


async def order(line, items):
    """Returns the bytes that were stored for each turn."""
    with bytes_sent() as sizes:
        for item in items:
            said = " ".join(f"{word}{item}" for word in ("some", "new", "words", "each", "turn"))
            await line.turn(f"{said} please", Call("order", {"item": item}), Say("Done.", seconds=0.1))
        await line.call_journal.stored()
    return sum(sizes) / len(items)


@sqlite_only
async def test_writes_with_long_results_cost_the_same_late_in_a_call_and_all_survive_it(journal, shop):
    async with job(journal, shop) as first:
        _, early, _, late = [await order(first, range(start, start + 30)) for start in range(0, 120, 30)]
        await first.crash()
    assert late < early * 1.1
    assert not [e for e in export(journal.database, first.id)["entries"] if "archived" in e["kind"]]
    assert queries.calls(journal.database, search="some0 turn119").calls

    for how in ({"replaces": first}, {"continues": first.id}):
        async with job(journal, shop, *[obey()] * ("replaces" in how), **how) as line:
            mistake = Call("do_again", {"tool": "order", "times": 0})
            await line.turn("Did I order the first?", Call("order", {"item": 0}), mistake, Say("You did."))
            assert not line.ran and line.requests[-1].outputs[-1].startswith("That is already done.")
            if "replaces" in how:
                assert line.session.userdata == first.session.userdata


def test_the_search_words_of_3000_turns_are_stored_a_bounded_number_of_times_and_end_whole():
    def said(text):
        return Entry.of(Message("id", "user", text), 0, 0, "shop")

    search, written_out = SearchWords(), 0
    for turn in range(3000):
        search.put_entry(turn, said(f"order{turn} item{turn}"))
        if words := search.due(last=turn == 2999):
            search.mark_stored()
            written_out += len(words) * (turn >= 300)
    assert len(words.split()) == 6000
    assert written_out < 12 * len(words)
    search.put_entry(0, said("[withheld]"))
    assert "order0" not in search.due(last=False).split()


def test_a_record_is_put_back_from_its_archive_and_a_value_that_changes_whole_is_archived_once():
    def loaded():
        return {"secret": "never stored", "gone": 1, "orders": [], "seen": set()}

    value, archive = loaded(), []
    changes = Changes(Record(lambda: value))
    del value["gone"]
    for turn in range(200):
        value["orders"].append({"status": "new", "terms": "x" * 500})
        value["orders"][turn // 2]["status"] = f"changed in {turn}"
        value["seen"].add(f"{turn:2000}")
        archived, latest = changes.compare()
        archive += archived
        assert len(str([change for change in latest if change[0] != ["record", "seen"]])) < 2 * MOST_LATEST
    assert len(str(archive)) < 2 * len(str(value["orders"])) and "never stored" not in str(archive)
    again = loaded()
    Changes(Record(lambda: again)).restore(archive, latest)
    assert again == value
