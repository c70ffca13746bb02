"""Identity answers reach neither the database, its log, nor an export."""

import json
import random
import stat

import pytest

from onevoice.journal import erase, queries
from onevoice.journal.call_writer import CallRow, CallWriter
from onevoice.journal.database import Database, JournalError
from onevoice.journal.erase import forget
from onevoice.journal.export import export
from onevoice.journal.leases import Lease, RoomRef
from onevoice.local.realtime import Call, Reply, Say
from onevoice.router import events
from onevoice.router.entries import LookedUp
from onevoice.router.rules import Rules
from tests.harness import obey, verdict, written
from tests.journal.jobs import Stub, job, rows, sqlite_only

pytestmark = pytest.mark.virtual_time

RULES = """
prompt: prompt.md
code: bank.py
facts: {verified: {tool: check}}
tools: {pay: {confirm: "{{ args.amount }} pounds"}}
signals: {checked: {after: check, payload: {given: "{{ given }}"}}}
"""
CODE = '''
from livekit.agents import RunContext, function_tool

@function_tool
async def check(context: RunContext, {name}: str) -> bool:
    """Check the caller."""
    context.userdata["given"] = {name}
    context.userdata["customer"]["checks"] += 1
    return {name} == context.userdata["customer"]["expected"]

@function_tool
async def pay(amount: int) -> str:
    """Pay."""
    return "Paid."
'''


def bank(tmp_path, name, expected):
    folder = written(tmp_path / "bank", agent_yaml=RULES, bank_py=CODE.format(name=name))
    return folder, {"customer": {"expected": expected, "checks": 0}}


def leaked(store, journal, line, *secrets):
    disk, tables = store.on_disk().lower(), str(rows(journal)).lower()
    assert line.id in disk
    exported = json.dumps(export(journal.database, line.id)).lower()
    return [secret for secret in secrets if any(secret.lower() in text for text in (disk, tables, exported))]


def said(journal, line):
    items = export(journal.database, line.id)["history"]["items"]
    return [item["content"][0] for item in items if item.get("role") in ("user", "assistant")]


async def test_a_date_of_birth_is_withheld_however_early_it_is_said_and_wherever_it_is_echoed(store, journal):
    async with job(journal, "loan", obey()) as line:
        line.session.log(LookedUp("on the fourth of March", ("a",), (), ahead=True))
        search = Call("search_knowledge", {"question": "zorbing for those born 4 March 1985"})
        await line.turn(
            "I was born on the fourth of March 1985", search, Say("March 4th, nineteen eighty-five?")
        )
        await line.call_journal.stored()
        assert said(journal, line)[1:] == ["I was born on the [withheld]", "[withheld]?"]
        await line.turn("Yes", Call("verify_identity", '{"date_of_birth": "1985-03-04'), Say("Once more?"))
        await line.turn(
            "As I said", Call("verify_identity", {"date_of_birth": "1985-03-04"}), obey("1985, good.")
        )
        await line.turn("Yes, 4 March 1985", verdict("unclear", "born 4 March 1985"), obey())
    assert not leaked(
        store, journal, line, "March 1985", "1985-03", "eighty-five", "March 4", "fourth", "1985, good"
    )
    assert "[withheld], good. To confirm: A loan of 12000 dollars over 36 months." in said(journal, line)[-3]


async def test_a_word_answer_is_held_back_until_the_check_and_the_rest_is_then_stored(
    store, journal, tmp_path
):
    folder, record = bank(tmp_path, "maiden_name", "Quillfeather")
    async with job(journal, folder, metadata=record) as line:
        await line.turn("Hello, mother was a Quillfeather", Say("Quillfeather, you say?"))
        await line.turn("Nice weather", Say("It is."))
        await line.call_journal.stored()
        assert said(journal, line) == ["[withheld]"] * 4
        await line.turn("It's Kwilfether", Call("check", {"maiden_name": "Quillfeather"}), Say("Thanks."))
        await line.turn("Spelt Q U I L L F E A T H E R", Say("Got it."))
    assert not leaked(store, journal, line, "Quillfeather", "Kwilfether", "Q U I L L")
    assert said(journal, line) == [
        *("Hello, mother was a [withheld]", "[withheld], you say?", "Nice weather", "It is."),
        *("It's [withheld]", "Thanks.", "Spelt [withheld]", "Got it."),
    ]
    assert [call.id for call in queries.calls(journal.database, search="weather").calls] == [line.id]


async def test_a_caller_who_hangs_up_before_the_check_leaves_no_answer_behind(store, journal, tmp_path):
    folder, record = bank(tmp_path, "first_pet", "Snufflebert")
    async with job(journal, folder, metadata=record) as line:
        await line.turn("Good morning", Say("Your pet?"))
        await line.turn("Wigglesworth", Call("check", {"first_pet": "Wigglesworth"}), Say("No."))
        await line.turn("Snufflebert, then", Say("And your town?"))
    assert not leaked(store, journal, line, "Snufflebert", "Wigglesworth")
    assert said(journal, line)[:2] == ["Good morning", "Your pet?"]


async def test_keypad_digits_and_the_expected_answer_are_never_stored(store, journal, tmp_path):
    folder, record = bank(tmp_path, "pin", "73914628")

    async def keys(digits, *steps):
        line.script.add(*steps)
        line.session.dispatch(events.CallerTyped(f"keys{len(line.entries)}", digits, keypad=True))
        await line.rest()

    async with job(journal, folder, metadata=record) as line:
        await keys("73914628", Call("check", {"pin": "73914628"}), Say("Thank you."))
        await keys("55501937", Say("Your new PIN is 5 5 5 0 1 9 3 7."))
        await line.turn("Pay 250", Call("pay", {"amount": 250}), obey())
        await line.crash()
    async with job(journal, folder, obey(), replaces=line, metadata=record) as second:
        assert second.session.userdata == {"customer": {"expected": "73914628", "checks": 1}}
        assert "250 pounds" in second.heard[0]
    assert not leaked(store, journal, line, "73914628", "55501937", "5 5 5 0")


@sqlite_only
async def test_a_transcript_that_comes_after_the_proof_is_masked_too(store, journal, tmp_path):
    folder, record = bank(tmp_path, "pin", "60417733")
    async with job(journal, folder, metadata=record) as line:
        steps = Reply(Call("check", {"pin": "60417733"})), Say("Thank you.")
        await line.turn("six oh four one seven seven three tree", *steps, transcript_delay=0.4)
        await line.until(lambda: any("tree" in item.get("text", "") for item in line.of("item")))
    assert said(journal, line)[0] == "[withheld] tree"


@sqlite_only
async def test_only_its_owner_can_read_the_file(store, journal):
    await Stub(journal, "a").say("Hello").stored()
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in store.path.parent.iterdir()}
    assert modes == dict.fromkeys(["journal.db", "journal.db-wal", "journal.db-shm"], 0o600)
    assert stat.S_IMODE(store.path.parent.stat().st_mode) == 0o700


@sqlite_only
async def test_forgetting_leaves_no_trace_in_the_file_while_a_worker_has_it_open(store, journal):
    chance, gone = random.Random(1), []
    for _ in range(25):  # calls side by side, so that rows are moved between pages
        names = [f"{chance.random():.6f}{('kept', 'gone')[n % 2]}" for n in range(12)]
        calls = {name: Stub(journal, name) for name in names}
        for _ in range(4):
            for name, call in calls.items():
                call.say(f"{name[-4:]} text " * chance.randint(1, 30))
            await call.stored()
        gone += names[1::2]
    assert "gone text" in store.on_disk()
    forget(journal.database, *gone)
    assert store.on_disk().count("gone") == 0
    assert queries.totals(journal.database).calls == 150


def test_a_large_file_is_not_rebuilt_under_a_call_in_progress(tmp_path, monkeypatch):
    monkeypatch.setattr(erase, "QUICK_REBUILD", 0)
    database = Database(f"sqlite:///{tmp_path}/journal.db")
    for name, place in (("old", None), ("live", RoomRef("room", "sid", "dispatch", "agent"))):
        lease = place and Lease(name, "desk", "owner", place)
        CallWriter(CallRow(name, "desk", "owner", 0, 1), Rules(), lease=lease).store(database)
    forget(database, "old")
    with pytest.raises(JournalError, match="calls are in progress"):
        forget(database)
    assert [call.id for call in queries.calls(database).calls] == ["live"]
    forget(database, "live")
    database.close()


@pytest.mark.parametrize(
    ("name", "answer", "kept"),
    [
        ("pin", "44178203", ["It is [withheld]", "You owe $2500 over 36 months. Was it [withheld]?"]),
        (
            "first_pet",
            "Snufflebert",
            ["It is [withheld]", "You owe $2500 over 36 months. Was it [withheld]?"],
        ),
        ("answer", "snufflebert", ["[withheld]", "[withheld]"]),
    ],
)
async def test_an_answer_that_is_repeated_or_echoed_after_a_crash_is_not_stored(
    store, journal, tmp_path, name, answer, kept
):
    folder, record = bank(tmp_path, name, answer)
    async with job(journal, folder, metadata=record) as first:
        await first.turn(f"It is {answer}", Call("check", {name: answer}), Say("Thanks."))
        await first.turn("I owe 2500", Say("You do."))
        await first.crash()
    async with job(journal, folder, obey(), replaces=first, metadata=record) as second:
        await second.turn(f"It is {answer}", Say("I have that."))
        await second.turn("Pay 250", Call("pay", {"amount": 250}), obey())
        await second.turn("Yes", verdict("yes"), obey("Paid."))
        await second.turn(f"It is {answer}", Say(f"You owe $2500 over 36 months. Was it {answer}?"))
    assert not leaked(store, journal, second, answer)
    assert said(journal, second)[2:4] == ["I owe 2500", "You do."]
    assert said(journal, second)[-2:] == kept
    entries = queries.entries(journal.database, second.id)
    assert [entry.data["read"] for entry in entries if entry.kind == "consent"] == ["250 pounds"]
    assert [entry.data["arguments"] for entry in entries if entry.kind == "tool_started"][-1] == {
        "amount": 250
    }
    items = export(journal.database, second.id)["history"]["items"]
    calls = [item for item in items if item["type"] == "function_call" and item["name"] == "pay"]
    assert json.loads(calls[0]["arguments"]) == {"amount": 250}


@sqlite_only
async def test_an_answer_that_is_an_amount_is_not_stored_after_a_crash(store, journal, tmp_path):
    code = CODE.format(name="last_payment").replace(": str) -> bool", ": float) -> bool")
    folder = written(tmp_path / "bank", agent_yaml=RULES, bank_py=code)
    record = {"customer": {"expected": 375.48, "checks": 0}}
    async with job(journal, folder, metadata=record) as first:
        await first.turn("It was $375.48", Call("check", {"last_payment": 375.48}), Say("Thanks."))
        await first.crash()
    async with job(journal, folder, obey(), replaces=first, metadata=record) as second:
        await second.turn("I said it was $375.48", Say("I have that."))
    assert said(journal, second)[-2] == "I said it was $[withheld]"


@sqlite_only
async def test_a_read_back_before_the_check_is_masked_like_talk(store, journal, tmp_path):
    folder, record = bank(tmp_path, "pin", "44178203")
    async with job(journal, folder, metadata=record) as line:
        await line.turn("44178203", Call("pay", {"amount": 44178203}), obey())
        await line.turn("No", verdict("no"), obey())
    (consent,) = [
        entry.data for entry in queries.entries(journal.database, line.id) if entry.kind == "consent"
    ]
    assert consent["read"] == "[withheld] pounds"
