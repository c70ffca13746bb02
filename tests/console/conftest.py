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
FIREFOX_PREFERENCES = {
    # It looks up no name, so none of its services can reach out.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.enabled": False,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
}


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


async def launch_chromium(playwright, microphone):
    """Playwright itself turns its background networking, updates and metrics off."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert program, "these tests need Chromium on the PATH"
    flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    flags += [f"--use-file-for-fake-audio-capture={microphone}"] if microphone else []
    return await playwright.chromium.launch(executable_path=program, args=flags)


async def launch_firefox(playwright, _):
    """The system's own, over WebDriver BiDi. Its microphone is a tone."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "these tests need Firefox on the PATH"
    return await playwright.firefox.launch(
        channel="moz-firefox", executable_path=program, firefox_user_prefs=FIREFOX_PREFERENCES
    )


@pytest.fixture
async def browse():
    """Opens a page in a browser. It may raise no error, break no policy, and contact no other host."""
    expect.set_options(timeout=PATIENCE)
    faults = []
    async with async_playwright() as playwright, AsyncExitStack() as browsers:

        async def browse(url, *, browser="chromium", microphone=None, **options):
            launch = {"chromium": launch_chromium, "firefox": launch_firefox}[browser]
            opened = await launch(playwright, microphone)
            browsers.push_async_callback(opened.close)
            page = await opened.new_page(**options)
            page.set_default_timeout(PATIENCE)
            page.on("pageerror", lambda error: faults.append(error.message))
            page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
            page.on("request", lambda made: "//127.0.0.1:" in made.url or faults.append(made.url))
            await page.goto(url)
            return page

        yield browse
    assert not faults
