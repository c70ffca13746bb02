"""How quickly the console starts, and how quickly its pages load when the journal is large.

python benchmarks/console.py [--calls 100000] [--file FILE]

The journal is one scripted loan call, copied and then varied. A page is timed in Chromium, from a reload to
its content being drawn. `--file` keeps the journal for the next run.
"""

import argparse
import asyncio
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import journal
import sqlalchemy as sql
from playwright.sync_api import sync_playwright

from onevoice import logs
from onevoice.journal import schema
from onevoice.journal.database import Database
from onevoice.journal.journal import Journal

RUNS = 7
PAGES = {  # the address, the request behind it, and what it draws last
    "The list": ("calls", "calls", "tbody tr"),
    "Search, a common word": ("calls?search=branch", "calls?search=branch", "tbody tr"),
    "Search, a word in five calls": (f"calls?search={journal.RARE}",) * 2 + ("tbody tr",),
    "Search, a word in no call": ("calls?search=unheard", "calls?search=unheard", ".results .state"),
    "A call": ("calls/copy_10000001", "calls/copy_10000001", ".waterfall"),
    "Totals, 7 days": ("totals?days=7", "totals?days=7", ".questions"),
    "Totals, all time": ("totals", "totals", ".questions"),
}
WATCH = """
    window.drawn = new Promise((resolve) => new MutationObserver((_, observer) => {
        if (!document.querySelector(%r)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, {childList: true, subtree: true}));
"""


def build(url: str, count: int) -> None:
    async def one_call(opened: Journal) -> None:
        async with journal.loan_call(opened) as turn:
            for text in ("Born 4 March 1985", "Where is your branch?", "Months 48", "Months 60"):
                await turn(text)

    with Journal(database := Database(url)) as opened:
        asyncio.run(one_call(opened))
    journal.fill(database, count)
    dice, vocabulary, calls = random.Random(0), journal.vocabulary(), schema.calls.c
    with database.writing() as connection:
        rows = [
            {
                "key": call_id,
                "when": at,
                "name": dice.choice(["loan", "clinic", "quiz", "weather"]),
                "reason": dice.choice(["caller_left", "agent_hung_up", "transferred", "silence"]),
            }
            for call_id, at in connection.execute(sql.select(calls.id, calls.started_at))
        ]
        key, name, reason = map(sql.bindparam, ("key", "name", "reason"))
        connection.execute(
            sql.update(schema.calls).where(calls.id == key).values(agent=name, end_reason=reason), rows
        )
        questions = [
            {"call_id": row["key"], "seq": 0, "agent": row["name"], "at": row["when"]}
            | {"question": f"Do you have anything on {dice.choice(vocabulary[:2000])}?"}
            for row in rows[::5]
        ]
        connection.execute(sql.insert(schema.questions), questions)
    database.sweep()
    database.close()


@contextmanager
def console(url: str) -> Iterator[str]:
    command = [sys.executable, "-m", "onevoice", "console", "--no-open", "--port", "0"]
    settings = {"ONEVOICE_DATABASE_URL": url, "ONEVOICE_CONSOLE_TOKEN": " "}
    with subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            found = re.search(r"http://\S+", line := process.stderr.readline())
            yield found[0] if found else sys.exit(line)
        finally:
            process.terminate()


def fetch(address: str) -> float:
    began = time.perf_counter()
    with urllib.request.urlopen(address) as response:
        response.read()
    return 1000 * (time.perf_counter() - began)


def start(url: str) -> float:
    began = time.perf_counter()
    with console(url) as address:
        fetch(f"{address}api/calls")
        return 1000 * (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=100_000)
    parser.add_argument("--file", type=Path)
    args = parser.parse_args()
    logs.configure("error")
    with tempfile.TemporaryDirectory() as folder:
        file = args.file or Path(folder, "journal.db")
        url = f"sqlite:///{file}"
        if not file.exists():
            build(url, args.calls)
        print("| Page | Drawn in Chromium | The server's answer alone |\n|---|---|---|")
        with console(url) as address, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_context()
            for name, (view, request, selector) in PAGES.items():
                page, drawn = browser.new_page(), []
                page.add_init_script(WATCH % selector)
                page.goto(f"{address}#/{view}")
                page.evaluate("drawn")
                for _ in range(RUNS):
                    page.reload(wait_until="commit")
                    drawn.append(page.evaluate("drawn"))
                page.close()
                answer = statistics.median(fetch(f"{address}api/{request}") for _ in range(RUNS))
                print(f"| {name} | {statistics.median(drawn):.0f} ms | {answer:.0f} ms |")
        started = statistics.median(start(url) for _ in range(RUNS))
        print(f"\n`onevoice console`, from launch to its first list of calls: {started:.0f} ms")
        print(f"Medians of {RUNS}, at a load of {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
