"""What the journal adds to a turn, and how quickly it is read when it is large.

python benchmarks/journal.py [--turns 150] [--calls 100000] [--url URL]

The model is scripted and answers at once, so a turn's time is all Onevoice's. `--url` names an empty
database, which is filled; the default is a temporary SQLite file.
"""

import argparse
import asyncio
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import aiohttp
import sqlalchemy as sql
from livekit.plugins.openai.realtime import RealtimeModel

from onevoice import AgentSession, logs
from onevoice.journal import queries, schema, search_index
from onevoice.journal.database import Database
from onevoice.journal.journal import Journal
from onevoice.local.audio_output import NullAudioOutput
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import INSTANT, Call, RealtimeServer, Request, Say
from onevoice.worker.call_journal import keep_journal

TURNS_A_CALL = 3  # of each kind, after the identity check
RUNS = 5
WORDS = 150  # different ones in each call's talk, on top of the scripted call's
RARE, RARE_EVERY = "xylophone", 20_000  # a word, and the number of calls of which one has it


def model(request: Request) -> Say | Call:
    word, _, number = request.heard.partition(" ")
    if request.forced:
        return Call("record_answer", {"verdict": "unclear"})
    if word == "Born" and "verify_identity" not in str(request.turn):
        return Call("verify_identity", {"date_of_birth": number})
    if word == "Months" and "change_term" not in str(request.turn):
        return Call("change_term", {"months": int(number)})
    asked = request.notes[-1] if request.notes else ""
    return Say(asked.partition("Say: ")[2].partition("\n")[0].strip('"') or "Very well.", seconds=0.05)


@asynccontextmanager
async def loan_call(journal: Journal | None) -> AsyncIterator[Callable[[str], Awaitable[float]]]:
    """Gives a function that takes a turn, and returns the seconds until its answer began to play."""
    async with RealtimeServer(Rule(model), profile=INSTANT) as server, aiohttp.ClientSession() as http:
        llm = RealtimeModel(base_url=server.url, api_key="key", http_session=http, model="gpt-realtime-2.1")
        session = AgentSession[Any](llm=llm, rules="loan", vad=None, aec_warmup_duration=None)
        session.output.audio = NullAudioOutput()
        answers: asyncio.Queue[float] = asyncio.Queue()
        session.observe(lambda e: answers.put_nowait(e.data["latency"]) if e.kind == "answered" else None)
        call_journal = keep_journal(session, journal) if journal else None
        await session.start()
        connection = await server.connected()

        async def turn(text: str) -> float:
            await session.at_rest()
            await asyncio.sleep(0.1)
            await connection.hear(text)
            return await answers.get()

        await asyncio.sleep(0.2)
        yield turn
        await session.aclose()
        if call_journal:
            await call_journal.aclose()


async def time_turns(journal: Journal, turns: int) -> None:
    times: dict[tuple[str, bool], list[float]] = {}
    for kept in [False, True] * (turns // TURNS_A_CALL):
        async with loan_call(journal if kept else None) as turn:
            await turn("Born 4 March 1985")
            for n in range(TURNS_A_CALL):
                for kind, text in (("talk", "Where is your branch?"), ("write", f"Months {40 + n}")):
                    times.setdefault((kind, kept), []).append(1000 * await turn(text))
    for kind in ("talk", "write"):
        without, with_it = (statistics.median(times[kind, kept]) for kept in (False, True))
        print(f"a {kind} turn: {without:.1f} ms, {with_it:.1f} with the journal ({with_it - without:+.1f})")


def vocabulary() -> list[str]:
    dice = random.Random(0)
    return ["".join(dice.choices("etaoinshrdlucm", k=dice.randint(3, 8))) for _ in range(20_000)]


def fill(database: Database, count: int) -> None:
    """Copies of one stored call, 20 seconds apart, each indexed with more words of its own."""
    first = queries.calls(database, limit=1).calls[0].id
    numbers = sql.select(sql.literal(1).label("n")).cte("numbers", recursive=True)
    numbers = numbers.union_all(sql.select(numbers.c.n + 1).where(numbers.c.n < count))
    with database.writing() as connection:
        for table in (schema.calls, schema.texts, schema.states, schema.entries):
            key = table.c.id if table is schema.calls else table.c.call_id
            new = {key.name: "copy_" + sql.cast(numbers.c.n + 10**7, sql.Text)}
            new |= {n: table.c[n] - 20 * numbers.c.n for n in ("started_at", "ended_at") if n in table.c}
            new["slot"] = sql.literal(search_index.UNINDEXED)
            copies = sql.select(*(new.get(column.name, column) for column in table.c))
            copies = copies.select_from(numbers.outerjoin(table, key == first))
            connection.execute(sql.insert(table).from_select(list(table.c), copies))
    dice, known, texts = random.Random(0), vocabulary(), schema.texts.c
    longer = sql.update(schema.texts).where(texts.call_id == sql.bindparam("key"))
    for newest in reversed(range(1, count + 1, 1000)):
        rows = [
            {
                "key": f"copy_{n + 10**7}",
                "more": " ".join(["", *dice.sample(known, WORDS), *[RARE] * (n % RARE_EVERY == 7)]),
            }
            for n in range(newest, min(newest + 1000, count + 1))
        ]
        with database.writing() as connection:
            connection.execute(longer.values(words=texts.words + sql.bindparam("more")), rows)
            search_index.add(connection, [row["key"] for row in rows])
    database.sweep()
    print(f"{queries.totals(database).calls} calls, of {len(queries.entries(database, first))} entries each")


def report(name: str, work: Callable[[], object], runs: int = RUNS) -> None:
    """CPU time includes that of child processes, and changes little when the machine is busy."""

    def clocks() -> tuple[float, float]:
        return time.perf_counter(), time.process_time() + sum(
            resource.getrusage(resource.RUSAGE_CHILDREN)[:2]
        )

    times = []
    for _ in range(runs):
        began = clocks()
        work()
        times.append([1000 * (end - start) for start, end in zip(began, clocks(), strict=True)])
    elapsed, cpu = map(statistics.median, zip(*times, strict=True))
    print(f"{name}: {elapsed:.1f} ms, and {cpu:.1f} ms of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=150)
    parser.add_argument("--calls", type=int, default=100_000)
    parser.add_argument("--url")
    args = parser.parse_args()
    logs.configure("error")
    with tempfile.TemporaryDirectory() as folder:
        url = args.url or f"sqlite:///{folder}/journal.db"

        def command(*words: str) -> Callable[[], object]:
            line, env = [sys.executable, "-m", "onevoice", "calls", *words], {"ONEVOICE_DATABASE_URL": url}
            return lambda: subprocess.run(line, env=os.environ | env, check=True, stdout=subprocess.DEVNULL)

        with Journal(database := Database(url)) as journal:
            if queries.calls(database).calls:
                sys.exit("--url must name a database with no calls in it")
            asyncio.run(time_turns(journal, args.turns))
        print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
        fill(database, args.calls)
        for words in (["list"], ["list", "unheard"], ["show", "copy_10000001"]):
            report(f"onevoice calls {' '.join(words)}", command(*words))
        report("a page of calls, in process", lambda: queries.calls(database))
        for word in (RARE, "unheard", "branch"):
            report(f"a search for {word}, in process", partial(queries.calls, database, search=word))
        report("totals, in process", lambda: queries.totals(database))
        report("the first onevoice calls forget", command("forget", "copy_10000001"), runs=1)
        victims = (f"copy_{10**7 + args.calls * n // (RUNS + 1)}" for n in range(1, RUNS + 1))
        report("onevoice calls forget", lambda: command("forget", next(victims))())
        print(f"load {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
