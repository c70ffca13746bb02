"""Times the console's pages in Chromium, and the requests behind them, for `commands.py`."""

import shutil
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from programs import Onevoice
from stopwatch import Stopwatch
from stored_calls import LONG, RARE, in_progress

from onevoice.journal.database import Database

ADDRESS = r"http://\S+"
CONSOLE = ("console", "--no-open", "--port", 0)
# Resolves once the frame after the one that shows `selector` begins, with the milliseconds since navigation.
WATCH = """
    window.drawn = (selector) => new Promise((resolve) => {
        const look = () => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
        };
        const observer = new MutationObserver(look);
        observer.observe(document, {childList: true, subtree: true, attributes: true});
        look();
    });
"""
CLICK = """async ([button, selector]) => {
    const began = performance.now();
    [...document.querySelectorAll("button")].find((each) => each.textContent === button).click();
    return (await drawn(selector)) - began;
}"""


def review(watch: Stopwatch, onevoice: Onevoice, database: Database) -> None:
    size = watch.size
    calls, turns, live = f"{size.calls:,} calls", f"{size.turns} turns", f"{size.live} live"

    def start() -> float:
        began = time.perf_counter()
        with onevoice.started(*CONSOLE, until=ADDRESS) as console:
            _fetch(f"{console.found}api/calls")
            return time.perf_counter() - began

    watch.take("`console`, until its first list", calls, start)
    with onevoice.started(*CONSOLE, until=ADDRESS) as console, _tab(console.found) as tab:
        address = console.found

        def page(name: str, given: str, view: str, selector: str, *requests: str) -> None:
            watch.take(f"Page: {name}", given, partial(_load, tab, view, selector))
            for request in requests or [view]:
                watch.take(f"`/api/{request}`", given, partial(_fetch, f"{address}api/{request}"))

        page("the list", calls, "calls", "tbody tr", "calls", "agents")
        page("search, a common word", calls, "calls?search=branch", "tbody tr")
        page("search, a rare word", calls, f"calls?search={RARE}", "tbody tr")
        page("a filter that no call passes", calls, "calls?having=false_replies", ".results .state")
        page("totals, 7 days", calls, "totals?days=7", ".questions")
        page("totals, all time", calls, "totals", ".questions", "totals", "unanswered")
        call = f"calls/{LONG}"
        page("a call", turns, call, ".waterfall", call, f"{call}/export")
        minutes = f"{size.minutes} min"
        play = (call, ".player", "Play the recording", "audio:not([hidden])")
        watch.take("Page: a recording, until it plays", minutes, partial(_click, tab, *play))
        watch.take(f"`/api/{call}/recording`", minutes, partial(_fetch, f"{address}api/{call}/recording"))
        with in_progress(database, size.live):
            page("live", live, "live", ".bubble")
            watch.take(f"`/api/live/{LONG}`", turns, partial(_fetch, f"{address}api/live/{LONG}"))


def talk(watch: Stopwatch, onevoice: Onevoice, agent: Path) -> None:
    passages = f"{watch.size.passages:,} passages"
    with onevoice.started("demo", agent, "--no-open", until=ADDRESS) as demo, _tab(demo.found) as tab:
        watch.take("Page: talk", passages, partial(_load, tab, "talk", ".orb"))
        watch.take("`/api/agent`", passages, partial(_fetch, f"{demo.found}api/agent"))
        call = partial(_click, tab, "talk", ".orb", "Call by typing", ".bubble")
        watch.take("Page: talk, from a click to the greeting", passages, call)


@contextmanager
def _tab(address: str) -> Iterator[Page]:
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.add_init_script(WATCH)
        tab.goto(address)
        yield tab


def _load(tab: Page, view: str, selector: str) -> float:
    tab.evaluate("(view) => (sessionStorage.clear(), history.replaceState(null, '', `#/${view}`))", view)
    tab.reload(wait_until="commit")
    return float(tab.evaluate("(selector) => drawn(selector)", selector) / 1000)


def _click(tab: Page, view: str, ready: str, button: str, selector: str) -> float:
    _load(tab, view, ready)
    return float(tab.evaluate(CLICK, [button, selector]) / 1000)


def _fetch(address: str) -> float:
    began = time.perf_counter()
    with urllib.request.urlopen(address) as response:
        response.read()
    return time.perf_counter() - began
