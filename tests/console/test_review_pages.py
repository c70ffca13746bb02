"""What a reviewer does in the browser: finding calls, keeping their place, and reading what went wrong."""

import asyncio
import re
import shlex
import sys
import time
from contextlib import closing
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from onevoice.cli import main
from onevoice.console.server import console
from onevoice.journal import queries
from onevoice.journal.call_writer import Batch, CallRow, CallWriter
from onevoice.journal.database import Database
from onevoice.router import commands, events
from onevoice.router.entries import CallEnded, Entry
from onevoice.router.rules import Limits, Rules, ToolFact, ToolRule
from onevoice.tools.result import Result
from tests.console.test_review import EVENTFUL, asks, said
from tests.journal.conftest import Postgres, postgres  # noqa: F401
from tests.journal.jobs import eventually
from tests.router.scripted import FAILS, Call, tool

PHONE = {"width": 360, "height": 700}
# Far from UTC, with no summer time, and not about to begin a new day.
ZONE = next(z for z in map(ZoneInfo, ("Pacific/Kiritimati", "Asia/Tokyo")) if datetime.now(z).hour < 22)
HUNG_UP = (9, "ended", {"reason": "caller_left"})


@pytest.fixture
def database(request, database):
    if getattr(request, "param", "sqlite") == "sqlite":
        yield database
        return
    with closing(Database(Postgres(request.getfixturevalue("postgres")).url)) as other:
        yield other


def says(text):
    return (1, *said("u", "user", text)), HUNG_UP


async def shows(page, *call_ids):
    await expect(page.locator("tbody tr small")).to_have_text([re.compile(f"· {each}$") for each in call_ids])


async def finds_calls(page, store):
    signal = {"id": "s", "name": "confirmed", "payload": {"id": "LN-20417"}}
    store("loan", (1, "signal", signal), *says("My application. बता"), agent="lender", ago=1000)
    store("pet", *says("My cat is 36 and pays 7% at the café. बात"), ago=2000)
    store("id-36ab", *says("我想去北京"), ago=400 * 86_400)
    store("eventful", *EVENTFUL, ago=3000)
    wanted = {"LN-20417": "loan", "cafe": "pet", "lender": "loan", "cat": "pet", "desk": "eventful"}
    for search, call_id in (
        wanted | {"36": "pet", "北京": "id-36ab", "बात": "pet", "book": "eventful", "%": "pet"}
    ).items():
        await page.get_by_label("Search calls").fill(search)
        await expect(page).to_have_title(f"{search} · Calls · Onevoice")
        await shows(page, call_id)
    await page.get_by_label("Search calls").fill("北京")
    await expect(page.locator("tbody tr")).to_contain_text(str((datetime.now(ZONE) - timedelta(400)).year))
    await page.get_by_label("Search calls").fill("")

    await page.get_by_label("Ending").select_option(label="Caller hung up")
    await shows(page, "loan", "pet", "id-36ab")
    await page.get_by_label("Trouble").select_option("failures")
    await expect(page.get_by_text("No calls match")).to_be_visible()
    await page.get_by_label("Ending").select_option("")
    await shows(page, "eventful")
    await page.get_by_label("Trouble").select_option("")
    await shows(page, "loan", "pet", "eventful", "id-36ab")
    await page.get_by_label("Trouble").select_option("false_replies")
    await shows(page, "eventful")
    await page.get_by_label("Trouble").select_option("")


async def keeps_its_place(page, store):
    for number in range(60):
        store(f"boat-{number}", *says("Boats"), ago=1000 * (5 + number))
    rows, search = page.locator("tbody tr"), page.get_by_label("Search calls")

    async def is_on_page_2(top):
        await expect(rows.first).to_contain_text("boat-25")
        await expect(search).to_have_value("boats")
        await expect(page).to_have_title("boats · Calls · Page 2 · Onevoice")
        while abs(await page.evaluate("scrollY") - top) > 1:  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    await search.fill("boats")
    await expect(rows.first).to_contain_text("boat-0")
    await page.get_by_role("button", name="Older").click()
    await is_on_page_2(0)
    await rows.nth(20).evaluate("(row) => row.scrollIntoView({block: 'center'})")
    top = await page.evaluate("scrollY")
    assert top > 500
    for go_back in (
        lambda: page.evaluate("history.back()"),
        page.get_by_role("link", name="All calls").click,
    ):
        await rows.nth(20).get_by_role("link").click()
        await expect(page).to_have_title(re.compile("^Call to shop, "))
        await expect(page.locator(".line span")).to_have_text("Boats")
        await go_back()
        await is_on_page_2(top)
    await page.reload()
    await is_on_page_2(top)
    await page.get_by_role("button", name="Newer").click()
    await expect(rows.first).to_contain_text("boat-0")


async def counts_days_and_questions(page, store):
    long = "Why " + "oh why " * 570 + "end?"
    for number in range(80):
        store(
            f"q{number}",
            *asks(f"Question {number}?" if number else long),
            HUNG_UP,
            agent="faq",
            ago=number % 10 * 86_400,
        )
    await page.get_by_role("link", name="Totals").click()
    await page.get_by_label("Agent").select_option("faq")
    await expect(page.locator(".questions li")).to_have_count(80)
    whole = page.locator(".questions").get_by_text(long, exact=True)
    await expect(whole).to_be_hidden()
    await page.locator(".folded summary").click()
    await expect(whole).to_be_visible()

    await page.get_by_label("Period").select_option(label="Last 7 days")
    await expect(page.locator(".days li")).to_have_count(7)
    titles = await page.locator(".days li").evaluate_all("(all) => all.map((each) => each.title)")
    days = [datetime.now(ZONE) - timedelta(back) for back in range(6, -1, -1)]
    assert [re.sub(r", \d{4}", "", title) for title in titles] == [f"{d:%b} {d.day}: 8 calls" for d in days]
    await expect(page.locator(".stats dd").first).to_have_text("56")


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
async def test_calls_are_found_the_list_keeps_its_place_and_totals_cover_their_period(
    database, store, browse
):
    async with console(database) as url:
        page = await browse(url, timezone_id=ZONE.key)
        await finds_calls(page, store)
        await keeps_its_place(page, store)
        await counts_days_and_questions(page, store)


class Stalling(Call):
    stalls = 0

    def _respond(self, request):
        if self.stalls:
            self.stalls -= 1
            return [events.ResponseStarted(self._new_id(), request.request_id)]
        return super()._respond(request)


def keep(database, call_id, call, reason):
    """Stores what the router itself has logged."""
    entries = [log.entry for log in call.of(commands.Log)] + [
        Entry.of(CallEnded(reason), call.now, 0, "desk")
    ]
    writer = CallWriter(CallRow(call_id, "desk", "owner", entries[0].at, time.time() + 3600), call.rules)
    writer.take(Batch(entries))
    writer.store(database)


async def test_a_call_says_in_plain_words_what_went_wrong_and_puts_its_outcome_first_on_a_phone(
    database, store, browse
):
    failing = Call(Rules())
    failing.turn("Hello", FAILS)  # this one is repaired
    failing.turn("Are you open?", *[FAILS] * 7, wait=20)
    keep(database, "failing", failing, failing.of(commands.HangUp)[0].reason)

    stalling = Stalling(Rules(limits=Limits(response_stall=6)))
    stalling.stalls = 1
    stalling.turn("Are you open?", wait=8)
    keep(database, "stalling", stalling, "user_initiated")

    rules = Rules(
        facts={"verified": ToolFact("check")},
        tools={"check": ToolRule(), "pay": ToolRule(needs=frozenset({"verified"}))},
    )
    guessing = Call(rules, results={"check": Result(value=False)})
    guessing.turn("Pay it", tool("pay"))
    guessing.turn("It is 1234", tool("check", pin="1234"))
    keep(database, "guessing", guessing, "caller_left")
    transfer = (1, "transfer", {"name": "nurse", "outcome": "not_a_phone_call"})
    card, old = (
        said("u", "user", "My card is 4111 1111 1111 1111"),
        said("a", "assistant", "Born [withheld]?"),
    )
    store("browser", (1, *card), (1, *old), transfer, HUNG_UP, ago=0)

    async with console(database) as url:
        page = await browse(url, viewport=PHONE)
        await expect(page.locator("tbody tr", has_text="failing").locator(".badge")).to_have_text(
            ["Model failed", "1 repair"]
        )
        await expect(page.locator("tbody tr", has_text="guessing").locator(".badge")).to_have_text(
            ["Caller hung up"]
        )

        await page.goto(url + "#/calls/failing")
        await expect(page.locator(".notes b")).to_have_text(["Repaired", *["Failed attempt"] * 7, "Ended"])
        await expect(page.locator(".stats")).to_contain_text("7 failed attempts")
        await expect(page.locator("[data-kind=pause] .took").last).to_have_text("2.00 s")
        outcome, timeline = [await page.locator(each).bounding_box() for each in (".outcome", ".timeline")]
        assert outcome["y"] + outcome["height"] <= timeline["y"]
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")

        await page.goto(url + "#/calls/stalling")
        stall = page.locator(".waterfall details", has_text="stalled")
        await expect(stall.locator(".took")).to_have_text("6.00 s")
        bar, track = [await stall.locator(each).bounding_box() for each in (".span", ".track")]
        assert bar["width"] > track["width"] / 2
        await expect(page.locator(".heading .badge")).to_have_text("Closed by its program")

        await page.goto(url + "#/calls/guessing")
        await expect(page.locator("[data-kind=tool] .badge")).to_have_text("wrong answer")
        await expect(page.locator(".stats")).to_contain_text("none failed")
        await expect(page.locator(".notes .badge")).to_have_text("A fact that it needs does not hold")

        await page.goto(url + "#/calls/browser")
        await expect(page.locator(".notes")).to_contain_text("Only a phone call can be transferred")
        await expect(page.locator(".withheld")).to_have_text(
            ["Withheld: a card number", re.compile("may be an answer to an identity check")]
        )


async def test_a_killed_chat_is_closed_and_the_command_on_its_page_keeps_it_as_a_test(
    database, browse, tmp_path, monkeypatch
):
    folder = tmp_path / "my agents" / "it's $HOME"
    folder.mkdir(parents=True)
    (folder / "agent.yaml").write_text("prompt: prompt.md\ngreeting: Hello.")
    (folder / "prompt.md").write_text("Help the caller.")
    monkeypatch.setenv("ONEVOICE_DATABASE_URL", f"sqlite:///{database.name}")
    monkeypatch.setattr(queries, "LOST_AFTER", 3600)
    command = (sys.executable, "-m", "onevoice", "chat", folder.name)
    chat = await asyncio.create_subprocess_exec(*command, cwd=folder.parent, stdin=asyncio.subprocess.PIPE)
    async with console(database) as url:
        try:
            chat.stdin.write(b"Do you fix boats?\n")
            page = await browse(url)
            await eventually(lambda: any(call.answers for call in queries.calls(database).calls), 120)
            await page.reload()
            await expect(page.locator("tbody .badge")).to_have_text("In progress")
        finally:
            chat.kill()
            await chat.wait()
        monkeypatch.setattr(queries, "LOST_AFTER", 0)
        await page.locator("tbody a").click()
        await expect(page.locator(".heading .badge")).to_have_text("Its process died")
        program, *arguments = shlex.split(await page.locator(".command").inner_text())
    monkeypatch.chdir(tmp_path)
    assert program == "onevoice" and await asyncio.to_thread(main, arguments) == 0
    (scenario,) = (folder / "scenarios").iterdir()
    assert "Do you fix boats?" in scenario.read_text()
