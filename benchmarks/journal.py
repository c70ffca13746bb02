"""What the journal adds to a turn.

python benchmarks/journal.py [--turns 150] [--url URL]

The model is scripted and answers at once, so a turn's time is all Onevoice's. `--url` names a database to
write to; the default is a temporary SQLite file.
"""

import argparse
import asyncio
import os
import statistics
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
from livekit.plugins.openai.realtime import RealtimeModel

from onevoice import AgentSession, logs
from onevoice.journal.database import Database
from onevoice.journal.journal import Journal
from onevoice.local.audio_output import NullAudioOutput
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import INSTANT, Call, RealtimeServer, Request, Say
from onevoice.worker.call_journal import keep_journal

TURNS_A_CALL = 3  # of each kind, after the identity check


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=150)
    parser.add_argument("--url")
    args = parser.parse_args()
    logs.configure("error")
    with (
        tempfile.TemporaryDirectory() as folder,
        Journal(Database(args.url or f"sqlite:///{folder}/journal.db")) as journal,
    ):
        asyncio.run(time_turns(journal, args.turns))
    print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
