"""A call's analysis and the totals of its fields, in Chromium."""

from playwright.async_api import expect

from onevoice.console.server import console
from onevoice.errors import Problem
from onevoice.journal.analyses import Analyses, Analyst
from onevoice.models.analysis import read_answer
from onevoice.tools.after_call import AfterCall
from tests.journal.test_after_call import store_call

MARKUP = "<img src=x onerror=alert(1)> wanted a table."
FIELDS = {"reason": {"type": "string", "enum": ["booking", "other"]}, "paid": {"type": "boolean"}}
ANSWERS = {
    "a": {"summary": MARKUP, "reason": "booking", "paid": "perhaps"},
    "b": {"summary": "They paid.", "reason": "booking", "paid": True},
}


async def analyse(asked, transcript):
    if not (answer := ANSWERS.get(transcript[0][-2])):
        raise Problem("the text model failed (HTTP 500)")
    return read_answer(asked, answer)


async def test_a_call_shows_its_analysis_as_text_and_the_totals_count_its_fields(browse, database):
    for name in "abc":
        store_call(database, name, AfterCall(fields=FIELDS), f"I am {name}")
    queue = Analyses(database, Analyst(analyse), posts=False, on_done=list)
    queue.start_due(["shop"])
    queue.wait(60)
    async with console(database) as url:
        page = await browse(url + "#/calls/a")
        card = page.locator(".analysis")
        await expect(card.locator("p")).to_have_text(MARKUP)
        await expect(card.locator("dd")).to_have_text(["booking", "The model's value did not fit"])
        await page.goto(url + "#/calls/c")
        await expect(card).to_have_text("It will be tried again. The text model failed (HTTP 500).")
        await page.get_by_role("link", name="Totals").click()
        await expect(card).to_have_text("2 calls analysed, 1 waitingPaidYes1Reasonbooking2")
