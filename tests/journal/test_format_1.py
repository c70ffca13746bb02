"""A journal that release ae88f85 wrote is read as it read it, and its calls are picked up.

`shown.txt` and `exported.jsonl` are what that release's `onevoice calls` made of `format_1/journal.sql`.
"""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import pytest
import sqlalchemy as sql

from onevoice.cli import main
from onevoice.journal import queries, schema
from onevoice.journal.database import Database
from onevoice.journal.journal import Journal
from onevoice.journal.turns import by_turn
from onevoice.local.realtime import Call, Say
from onevoice.router.checkpoint import SavedWrite
from onevoice.router.rules import Rules
from onevoice.worker.call_journal import CallJournal
from tests.harness import obey, verdict
from tests.journal.jobs import fence, job, rows, stored

pytestmark = pytest.mark.virtual_time

OLD = Path(__file__).with_name("format_1")
SORRY = "Sorry, I lost you for a moment."
PAY, CHECK = Call("pay", {"amount": 40}), Call("check", {"pin": "4821"})
NOT_AGAIN = Call("do_again", {"tool": "pay", "times": 0})


@pytest.fixture
def journal(tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection, connection:
        connection.executescript((OLD / "journal.sql").read_text())
        # Or else each call would be over its longest length.
        now = "UPDATE onevoice_states SET state = json_set(state, '$.checkpoint.started_at', ?)"
        connection.execute(now, [time.time()])
    monkeypatch.setenv("ONEVOICE_DATABASE_URL", url := f"sqlite:///{tmp_path}/old.db")
    with Journal(Database(url)) as journal:
        yield journal


@pytest.fixture
def shop(tmp_path):
    return shutil.copytree(OLD / "shop", tmp_path / "shop")


@pytest.fixture
def calls(journal, tmp_path, capsys, monkeypatch):
    def calls(*arguments):
        assert main(["calls", *arguments]) == 0
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as zone:
        zone.setenv("TZ", "UTC")
        time.tzset()
        yield calls
    time.tzset()


def old(name):
    return SimpleNamespace(id=f"call_{name}")


def state_of(journal, call_id):
    return next(row["state"] for row in rows(journal)["onevoice_states"] if row["call_id"] == call_id)


def test_it_is_listed_shown_and_exported_as_before(journal, calls):
    exports = [json.loads(line) for line in (OLD / "exported.jsonl").read_text().splitlines()]
    for exported in exports:
        exported["call"]["false_replies"] = 0  # a count that has been added since
    ids = [exported["call"]["id"] for exported in exports]
    assert (
        "\n".join([calls("list"), *(calls("show", each) for each in ids)]) == (OLD / "shown.txt").read_text()
    )
    assert json.loads(calls("list", "--json"))["calls"] == [exported["call"] for exported in exports]
    for call_id, exported in zip(ids, exports, strict=True):
        own = [row for row in rows(journal)["onevoice_entries"] if row["call_id"] == call_id]
        entries = [{key: row[key] for key in ("kind", "at", "turn", "agent", "data")} for row in own]
        assert json.loads(calls("export", call_id)) == exported | {"entries": entries}


def test_spoken_words_stand_in_the_turn_that_they_opened(journal):
    turns = by_turn(queries.entries(journal.database, "call_held"))
    assert [(turn.words("user"), turn.words("assistant")) for turn in turns[2:]] == [
        (["Pay forty"], ["Paid."]),
        (["A table for two"], ["To confirm: A table for 2. Is that correct?"]),
    ]


async def test_a_held_call_is_read_back_again_and_a_finished_write_is_not_repeated(journal, shop):
    async with job(journal, shop, obey(), replaces=old("held")) as line:
        assert line.heard == [f"{SORRY} To confirm: A table for 2. Is that correct?"]
        assert (line.session.facts, line.session.userdata) == ({"verified"}, {"paid": Decimal(40)})
        await line.turn("Yes", verdict("yes"), obey())
        assert line.signals == [("booked", {"people": 2})]
        await line.turn("Did you pay forty?", PAY, NOT_AGAIN, Say("Yes, already."))
        assert line.requests[-1].outputs[-1].startswith("That is already done.") and line.ran == ["book"]


@pytest.mark.parametrize("name", ["running", "unknown"])
async def test_a_write_of_unknown_outcome_runs_again_only_on_a_yes_and_with_its_key(journal, shop, name):
    (started,) = stored(journal, old(name).id, "tool_started")
    async with job(journal, shop, obey(), replaces=old(name)) as line:
        assert "may or may not" in line.requests[0].text
        await line.turn("Try again", PAY, obey())
        assert not line.ran
        await line.turn("Yes", verdict("yes"), obey())
    assert (shop / "paid").read_text() == f"40 {started['key']}\n"


async def test_a_quiz_goes_on_at_its_open_question(journal):
    async with job(journal, "quiz", obey(), replaces=old("quiz")) as line:
        assert line.heard == [f"{SORRY} Which gas do we need to breathe to stay alive?"]
        await line.turn("Oxygen", Call("grade_answer", {"verdict": "correct", "answer": "Oxygen"}), obey())
    assert state_of(journal, line.id)["checkpoint"]["quizzes"]["passed"]["score"] == 2


async def test_the_agent_that_was_handed_the_call_still_has_it(journal, shop):
    async with job(journal, shop, obey(), replaces=old("handoff")) as line:
        assert line.session.current_agent.id == "billing"
        assert "You do bills." in line.requests[0].instructions and "My bill" in line.requests[0].text


async def test_a_transfer_that_was_being_dialled_is_dialled_again(journal, shop):
    async with job(journal, shop, obey(), obey(), replaces=old("dialling")) as line:
        await line.until(lambda: line.of("transfer"))
        await line.rest()
        assert line.of("transfer") == [{"name": "branch", "outcome": "not_a_phone_call"}]


@pytest.mark.parametrize("how", ["taken over", "continued"])
async def test_a_call_that_continues_another_keeps_its_gates_and_its_writes(journal, shop, how):
    taken_over = job(journal, shop, obey(), replaces=old("continued"), continues="call_monday")
    async with taken_over if how == "taken over" else job(journal, shop, continues="call_monday") as line:
        await line.turn("Hello?", Say("Your PIN?"))
        assert "my boat" in line.sent and "ZEBRA" not in line.sent
        await line.turn("4821", CHECK, Say("Thanks."))
        assert "ZEBRA" in line.requests[-1].text
        await line.turn("Did you pay forty?", PAY, NOT_AGAIN, Say("Yes, already."))
        assert line.ran == ["check"]


async def test_what_is_stored_today_has_the_keys_that_the_old_release_needs(journal, shop):
    """It builds its writes from whatever keys they have, so one more would make it fail."""
    before = state_of(journal, "call_held")
    async with job(journal, shop, obey(), replaces=old("held")) as line:
        await line.crash()
    after = state_of(journal, "call_held")
    assert after.keys() >= before.keys() and after["checkpoint"].keys() >= before["checkpoint"].keys()
    ((key, write),) = before["checkpoint"]["writes"].items()
    assert after["checkpoint"]["writes"][key].keys() == write.keys() - {
        "repeats"
    }  # which has a default there
    assert len(SavedWrite.model_fields) == len(write) - 1
    assert after["checkpoint"]["held"] == before["checkpoint"]["held"]
    assert all("cost" in response for response in stored(journal, line.id, "response"))


async def test_the_state_of_a_later_version_is_refused_whole(journal, shop):
    state = state_of(journal, "call_held")
    state["checkpoint"]["version"] = 2
    with journal.database.writing() as connection:
        connection.execute(sql.update(schema.states).values(state=state))

    token = fence(journal, "call_held")
    offered = rows(journal)
    assert await CallJournal.take_over(journal, "call_held", token, Rules(), "agent-2") is None
    assert rows(journal) == offered  # a newer worker can still accept it

    async with job(journal, shop, continues="call_monday") as later:
        await later.turn("Hello?", Say("Hello."))
        assert "my boat" not in later.sent
    assert stored(journal, later.id, "repair") == [{"what": "earlier_call_missing"}]

    closing_job = await CallJournal.take_over(journal, "call_held", token, Rules())
    closing_job.end("given_up")
    await closing_job.stored()
    assert queries.call(journal.database, "call_held").end_reason == "given_up"
