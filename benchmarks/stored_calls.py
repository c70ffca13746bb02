"""A journal of any size, made from one scripted loan call."""

import asyncio
import itertools
import random
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import sqlalchemy as sql
from journal import loan_call
from stopwatch import Size

from onevoice.journal import leases, opus, queries, recordings, schema, search_index
from onevoice.journal.call_writer import Batch, CallRow, CallWriter
from onevoice.journal.database import Database
from onevoice.journal.file_stores import store_for
from onevoice.journal.journal import Journal
from onevoice.router.entries import Entry
from onevoice.router.rules import Rules
from onevoice.tools.after_call import AfterCall, Findings
from onevoice.worker.recording_mixer import PART

LONG = "long"  # the id of the call that has the size's turns, and its recording
APART = 20  # seconds between two calls
TURN = 10  # seconds, in the long call
WORDS = 150  # different ones in each call's talk, on top of the scripted call's
RARE, RARE_EVERY = "xylophone", 20_000  # a word, and the number of calls of which one has it
REASONS = ["billing", "booking", "other"]
ASKED = AfterCall(fields={"reason": {"type": "string", "enum": REASONS, "description": "Why they rang"}})
_calls = schema.calls.c


def build(database: Database, size: Size, audio: Path) -> None:
    """Fills an empty journal, and leaves one that it has filled before as it is."""
    if queries.calls(database, limit=1).calls:
        queries.call(database, LONG)  # which is stored last
        return

    async def one_call(journal: Journal) -> None:
        async with loan_call(journal) as turn:
            for text in ("Born 4 March 1985", "Where is your branch?", "Months 48", "Months 60"):
                await turn(text)

    with Journal(database) as journal:
        asyncio.run(one_call(journal))
    first = queries.calls(database).calls[0].id
    _copy(database, first, size.calls - 2)
    _vary(database)
    _lengthen(database, queries.entries(database, first), size.turns)
    _record(database, audio, size.minutes)
    database.sweep()


def findings(reason: str) -> Findings:
    return Findings("The caller changed the term of a loan.", {"reason": reason})


@contextmanager
def in_progress(database: Database, count: int) -> Iterator[None]:
    """Opens the long call again, and so many of the latest that `count` are live."""
    latest = [call.id for call in queries.calls(database, limit=count).calls if call.id != LONG]
    ids, place = [LONG, *latest[: count - 1]], leases.RoomRef("room", "sid", "dispatch", "agent")
    theirs = sql.update(schema.calls).where(_calls.id.in_(ids))
    with database.writing() as connection:
        connection.execute(theirs.values(ended_at=None, seen_at=time.time() + queries.DAY))
        rows = [leases.row(leases.Lease(call_id, "loan", "owner", place)) for call_id in ids]
        database.put(connection, schema.leases, rows)
    try:
        yield
    finally:
        with database.writing() as connection:
            connection.execute(sql.delete(schema.leases))
            connection.execute(theirs.values(ended_at=_calls.started_at + TURN * _calls.turns))


def _vocabulary() -> list[str]:
    dice = random.Random(0)
    return ["".join(dice.choices("etaoinshrdlucm", k=dice.randint(3, 8))) for _ in range(20_000)]


def _copy(database: Database, first: str, count: int) -> None:
    """Each copy is indexed with more words of its own."""
    numbers = sql.select(sql.literal(1).label("n")).cte("numbers", recursive=True)
    numbers = numbers.union_all(sql.select(numbers.c.n + 1).where(numbers.c.n < count))
    with database.writing() as connection:
        for table in (schema.calls, schema.texts, schema.states, schema.entries):
            key = table.c.id if table is schema.calls else table.c.call_id
            new = {key.name: "copy_" + sql.cast(numbers.c.n + 10**7, sql.Text)}
            new |= {n: table.c[n] - APART * numbers.c.n for n in ("started_at", "ended_at") if n in table.c}
            new["slot"] = sql.literal(search_index.UNINDEXED)
            copies = sql.select(*(new.get(column.name, column) for column in table.c))
            copies = copies.select_from(numbers.outerjoin(table, key == first))
            connection.execute(sql.insert(table).from_select(list(table.c), copies))
    dice, known, texts = random.Random(0), _vocabulary(), schema.texts.c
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


def _vary(database: Database) -> None:
    """Gives each call an agent, an ending and an analysis, and every fifth an unanswered question."""
    dice, topics = random.Random(0), _vocabulary()[:2000]
    with database.reading() as connection:
        calls = connection.execute(sql.select(_calls.id, _calls.started_at)).all()
    changes, questions, analyses, counted = [], [], [], []
    for number, (call_id, at) in enumerate(calls):
        agent, reason = dice.choice(["loan", "clinic", "quiz", "weather"]), dice.choice(REASONS)
        ending = dice.choice(["caller_left", "agent_hung_up", "transferred", "silence"])
        key = {"call_id": call_id}
        changes.append({"key": call_id, "agent": agent, "end_reason": ending})
        asked = {"seq": 0, "agent": agent, "at": at, "question": f"Do you sell {dice.choice(topics)}?"}
        questions += [key | asked] * (number % 5 == 0)
        found = {"asked": asdict(ASKED), "findings": asdict(findings(reason))}
        analyses.append(key | found | {"status": "done", "attempts": 1})
        counted.append(key | {"name": "reason", "value": reason})
    for statement, rows in (
        (sql.update(schema.calls).where(_calls.id == sql.bindparam("key")), changes),
        (sql.insert(schema.questions), questions),
        (sql.insert(schema.analyses), analyses),
        (sql.insert(schema.counted), counted),
    ):
        for start in range(0, len(rows), 5000):  # a transaction may not stand idle for long
            with database.writing() as connection:
                connection.execute(statement, rows[start : start + 5000])


def _lengthen(database: Database, entries: list[Entry], turns: int) -> None:
    """The call's second and third turns, one of talk and one with a write, over and over."""
    *said, end = entries
    began = entries[0].at - TURN * turns
    writer = CallWriter(
        CallRow(LONG, "loan", "owner", began, began + 30 * queries.DAY), Rules(after_call=ASKED)
    )
    for number, model in zip(
        range(turns + 1), itertools.chain([0, 1], itertools.cycle([2, 3])), strict=False
    ):
        own = [entry for entry in said if entry.turn == model] + [end] * (number == turns)
        later = began + TURN * number - own[0].at
        moved = [Entry(e.kind, e.at + later, number, e.agent, _moved(e.data, number, later)) for e in own]
        writer.take(Batch(moved))
    writer.store(database)


def _moved(data: Mapping[str, Any], turn: int, later: float) -> dict[str, Any]:
    ids = {key: f"{data[key]}_{turn}" for key in ("id", "call_id") if key in data}
    return {**data, **ids, **{key: at + later for key, at in data.items() if key.endswith("_at") and at}}


def _record(database: Database, folder: Path, minutes: int) -> None:
    noise = np.random.default_rng(0).integers(-3000, 3000, (PART, 2), np.int16)
    part, store = opus.to_ogg(opus.Encoder().encode(noise)), store_for(str(folder))
    recordings.register(database, LONG, store.location())
    began = round(1000 * queries.call(database, LONG).started_at)
    for start in range(0, 60_000 * minutes, 1000 * PART // opus.RATE):
        store.put(LONG, recordings.part_name(began + start), part)
