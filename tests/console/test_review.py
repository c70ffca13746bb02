"""Review over a journal whose calls are written here, so that every time is known."""

import aiohttp
import pytest
from playwright.async_api import expect

from onevoice.console.server import console
from onevoice.router.entries import Entry
from onevoice.router.items import Message

MARKUP = "</script><img src=x onerror=alert(1)>"
READ = {"key": None, "write": False, "secret": False}


def said(item_id, role, text, **more):
    return "item", Entry.of(Message(item_id, role, text, **more), 0, 0, "").data


def response(purpose, asked_at, status="completed"):
    times = {"asked_at": asked_at, "first_output_at": asked_at + 0.1}
    return "response", {
        "id": "r",
        "purpose": purpose,
        "status": status,
        "reason": None,
        "calls": 0,
        "usage": {},
        **times,
    }


def asks(question):
    lookup = {"question": question, "found": [], "locked": [], "ahead": False}
    return (
        (1, *said("u", "user", question)),
        (1, "turn", {"source": "text", "spoke_at": None}),
        (2, "lookup", lookup),
    )


# The caller cuts a reply short, and the tool of the first turn ends in the second.
EVENTFUL = [
    (0.0, "handoff", {"id": "0", "old_agent_id": None, "new_agent_id": "shop", "reason": "start"}),
    (2.0, *said("u1", "user", "")),
    (2.0, "turn", {"source": "voice", "spoke_at": 1.0}),
    (2.2, *said("u1", "user", MARKUP)),
    (2.3, *response("forced", 2.0)),
    (
        2.5,
        "tool_started",
        {"id": "t", "name": "book", "arguments": {"n": float("nan")}, "queued_at": 2.3, **READ},
    ),
    (2.6, "draft", {"used": False}),
    (2.7, *response("draft", 2.0, "cancelled")),
    (3.0, "speech", {"id": "a1", "purpose": "holding"}),
    (3.6, *said("a1", "assistant", "One mo", interrupted=True)),
    (4.0, *said("u2", "user", "Hello?")),
    (4.0, "turn", {"source": "voice", "spoke_at": 3.5}),
    (4.1, *response("holding", 2.8, "cancelled")),
    (4.2, "repair", {"what": "tool_timeout"}),
    (4.5, "tool_ended", {"id": "t", "name": "book", "outcome": "unknown", "output": MARKUP, "seconds": 2.0}),
    (4.5, "signal", {"id": "s", "name": "booked", "payload": {"note": MARKUP}}),
    (4.6, "tool_refused", {"id": "r", "name": "pay", "why": "needs", "arguments": {"note": MARKUP}, **READ}),
    (4.7, "signal_ended", {"id": "s", "outcome": "undelivered"}),
    (5.0, "speech", {"id": "a2", "purpose": "reply"}),
    (5.2, *said("a2", "assistant", "I am not sure that it went through.")),
    (7.0, "answered", {"latency": 1.0, "responses": 1}),
    (7.1, "handoff", {"id": "h", "old_agent_id": "shop", "new_agent_id": "desk", "reason": MARKUP}),
    (7.2, "quiz", {"fact": "f", "question": "Why?", "said": "", "grade": "wrong", "judged_by": "code"}),
    (
        7.2,
        "reply_stopped",
        {"id": "a3", "why": "claimed_done", "tool": "book", "words": MARKUP, "reported_only": False},
    ),
    (7.2, "speech_delayed", {"id": "a3", "seconds": 0.4}),
    (7.2, "notice", {"text": MARKUP}),
    (7.3, "resumed", {}),
    (7.3, "language", {"language": "es"}),
    (7.4, "transfer", {"name": "branch", "outcome": "busy"}),
    (8.0, "ended", {"reason": "model_failed"}),
]


async def test_each_thing_stands_in_the_turn_in_which_it_began(database, store):
    start = store("one", *EVENTFUL)
    async with console(database) as url, aiohttp.request("GET", url + "api/calls/one") as answer:
        first, second = (await answer.json())["turns"]

    def spans(turn):
        return [
            (s["kind"], s["name"], round(s["start"] - start, 1), round(s["end"] - start, 1))
            for s in turn["spans"]
        ]

    assert spans(first) == [
        ("caller", "voice", 1.0, 2.0),
        ("model", "forced", 2.0, 2.3),
        ("model", "draft", 2.0, 2.7),
        ("queue", "book", 2.3, 2.5),
        ("tool", "book", 2.5, 4.5),
        ("model", "holding", 2.8, 4.1),
        ("speech", "holding", 3.0, 3.6),
    ]
    assert first["spans"][2]["data"]["used"] is False
    assert [(line["text"], line["interrupted"]) for line in first["lines"]] == [
        (MARKUP, False),
        ("One mo", True),
    ]
    assert spans(second) == [("caller", "voice", 3.5, 4.0), ("speech", "reply", 5.0, 7.0)]
    assert (first["latency"], second["latency"]) == (None, 1.0)
    assert second["notes"][1]["data"]["outcome"] == "undelivered"


async def test_every_turn_of_a_long_call_gets_its_timing_and_can_be_jumped_to(database, store, browse):
    turn = [("turn", {"source": "text", "spoke_at": None}), ("answered", {"latency": 1.0, "responses": 1})]
    store("long", *((at, *entry) for at in range(1, 86) for entry in turn))
    async with console(database) as url:
        page = await browse(url + "#/calls/long")
        await expect(page.locator(".waterfall")).to_have_count(85)
        await page.locator(".jumps button").nth(69).click()
        await expect(page.locator("#turn-70 .waterfall")).to_be_in_viewport()


async def test_review_pages_searches_and_totals_on_a_phone_with_markup_as_text(database, store, browse):
    for number in range(30):
        store(f"old-{number}", *asks(MARKUP if number % 3 else "Do you fix boats?"), ago=3 * 86_400 + number)
    store("a/b?c", *EVENTFUL, agent="bank")
    async with console(database) as url:
        page = await browse(url, viewport={"width": 360, "height": 700})
        rows = page.locator("tbody tr")

        async def fits_and_has_no_markup():
            assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            assert not await page.locator("main img").count()

        await expect(rows).to_have_count(25)
        await fits_and_has_no_markup()
        await page.get_by_role("button", name="Older").click()
        await expect(rows).to_have_count(6)
        await page.get_by_label("Search calls").fill("BOATS")
        await expect(rows).to_have_count(10)
        await page.reload()
        await expect(rows).to_have_count(10)
        await page.get_by_label("Search calls").fill("")
        await page.get_by_label("Period").select_option("1")
        await expect(rows).to_have_count(1)

        await page.get_by_role("link", name="bank").press("Enter")
        await expect(page.locator(".line span").first).to_have_text(MARKUP)
        notes = [
            "Repaired",
            "Signal",
            "Not run",
            "Handoff",
            "Wrong answer",
            "Reply stopped",
            "Speech delayed",
            "Notice heard",
            "Resumed",
            "Language",
            "Transfer",
            "Ended",
        ]
        await expect(page.locator(".notes b")).to_have_text(notes)
        await page.locator("[data-kind=tool] summary").press("Enter")
        await expect(page.locator("[data-kind=tool] dd", has_text=MARKUP)).to_be_visible()
        await fits_and_has_no_markup()

        await page.get_by_role("link", name="Totals").click()
        await expect(page.locator(".questions li > span")).to_have_text([MARKUP, "Do you fix boats?"])
        await expect(page.locator(".questions b")).to_have_text(["20×", "10×"])
        await expect(page.locator(".stats dd").first).to_have_text("31")
        await fits_and_has_no_markup()
        await page.get_by_label("Agent").select_option("bank")
        await expect(page.locator(".stats dd").first).to_have_text("1")

        await page.goto(url + "#/calls/none")
        await expect(page.get_by_role("alert")).to_contain_text("no call 'none'")
    await page.get_by_role("button", name="Try again").click()
    await expect(page.get_by_role("alert")).to_contain_text("does not answer")


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("days=-1", "days"),
        ("after=x", "mark"),
        ("agent=%00", "null"),
        ("search=" + "+".join("abcdefghijklmnopq"), "words"),
    ],
)
async def test_a_bad_query_is_named(database, query, named):
    async with console(database) as url, aiohttp.request("GET", f"{url}api/calls?{query}") as answer:
        assert answer.status == 400 and named in (await answer.json())["problem"]
