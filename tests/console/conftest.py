import shutil
import time
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright, expect

from onevoice.journal.call_writer import Batch, CallRow, CallWriter
from onevoice.journal.database import Database
from onevoice.router.entries import Entry
from onevoice.router.rules import Rules

PATIENCE = 60_000  # ms


@pytest.fixture
def database(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/journal.db")
    yield database
    database.close()


@pytest.fixture
def store(database):
    """Puts a call in the journal, from `(seconds, kind, data)`."""

    def store(call_id, *happened, agent="shop", ago=60.0):
        start, turn, entries = time.time() - ago, 0, []
        for seconds, kind, data in happened:
            turn += kind == "turn"
            times = {key: start + at for key, at in data.items() if key.endswith("_at") and at is not None}
            entries.append(Entry(kind, start + seconds, turn, agent, data | times))
        call = CallWriter(CallRow(call_id, agent, "owner", start, time.time() + 3600), Rules())
        call.take(Batch(entries))
        call.store(database)
        return start

    return store


@pytest.fixture
async def browse():
    """Opens a page in Chromium. It may raise no error, break no policy, and contact no other host."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert program, "these tests need Chromium on the PATH"
    expect.set_options(timeout=PATIENCE)
    faults = []
    async with async_playwright() as playwright, AsyncExitStack() as browsers:

        async def browse(url, **options):
            flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
            browser = await playwright.chromium.launch(executable_path=program, args=flags)
            browsers.push_async_callback(browser.close)
            page = await browser.new_page(**options)
            page.set_default_timeout(PATIENCE)
            page.on("pageerror", lambda error: faults.append(error.message))
            page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
            page.on("request", lambda made: "//127.0.0.1:" in made.url or faults.append(made.url))
            await page.goto(url)
            return page

        yield browse
    assert not faults
