"""Reading the journal."""

import re
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection, func

from onevoice.errors import Problem
from onevoice.journal import schema
from onevoice.journal.database import Database
from onevoice.router.entries import KINDS, Entry, RecordArchived, WriteArchived

LONGEST_PAGE = 1000
MOST_SEARCH_WORDS = 16
RECENT_QUESTIONS = 10_000  # how many of the latest are grouped
DAY = 86_400
_ARCHIVED = [kind for kind, body in KINDS.items() if body in (WriteArchived, RecordArchived)]
_calls = schema.calls.c


class NoSuchCall(Problem):
    def __init__(self, call_id: str) -> None:
        super().__init__(f"the journal has no call {call_id!r}. `onevoice calls list` shows what it has")


@dataclass(frozen=True)
class Counts:
    turns: int
    tools: int  # runs
    failures: int  # runs that failed, or whose outcome is unknown
    repairs: int
    handoffs: int
    resumes: int
    answers: int
    input_tokens: int
    output_tokens: int
    latency: float | None  # mean seconds from the end of a caller's turn to its answer
    cost: float | None  # US dollars. None if the model's price is not known


@dataclass(frozen=True)
class Summary(Counts):
    id: str
    agent: str
    started_at: float
    ended_at: float | None
    end_reason: str | None
    caller_number: str | None
    continues: str | None  # an earlier call's id
    facts: list[str]


@dataclass(frozen=True)
class Page:
    calls: list[Summary]
    next: str | None


@dataclass(frozen=True)
class Totals(Counts):
    calls: int
    unpriced: int  # calls that `cost` leaves out
    seconds: float  # of the calls that have ended
    by_day: dict[str, int]  # in UTC
    by_end_reason: dict[str, int]  # "open" for those that have not ended
    by_agent: dict[str, int]


@dataclass(frozen=True)
class Unanswered:
    question: str
    times: int
    last_at: float
    call_id: str  # where it was last asked


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def calls(
    database: Database,
    *,
    search: str = "",
    agent: str | None = None,
    since: float | None = None,
    limit: int = 50,
    after: str | None = None,
) -> Page:
    """Finds calls that have every word of `search` in their talk, id, number, tools, facts or ending."""
    if not 1 <= limit <= LONGEST_PAGE:
        raise Problem(f"a page holds from 1 to {LONGEST_PAGE} calls")
    if len(wanted := set(words(search))) > MOST_SEARCH_WORDS:
        raise Problem(f"a search can have {MOST_SEARCH_WORDS} words at most")
    query, order = sql.select(schema.calls), (_calls.started_at, _calls.id)
    if wanted:
        texts = schema.texts.c
        query = query.join(schema.texts).where(*(texts.words.contains(w, autoescape=True) for w in wanted))
        order = (texts.started_at, texts.call_id)
    if after:
        query = query.where(sql.tuple_(*order) < _position(after))
    query = query.where(*_within(_calls.agent, order[0], agent, since))
    query = query.order_by(*map(sql.desc, order)).limit(limit + 1)

    def read(part: sql.ColumnElement[bool]) -> list[dict[str, Any]]:
        with database.reading() as connection:
            return [dict(row) for row in connection.execute(query.where(part)).mappings()]

    # A rare word has every call's words read, so each half of the period gets a core.
    with ThreadPoolExecutor() as threads:
        parts = threads.map(read, _halves(database, since) if wanted else [sql.true()])
        rows = [row for part in parts for row in part]
    found = [_summary(row) for row in rows[:limit]]
    return Page(found, f"{found[-1].started_at!r}:{found[-1].id}" if len(rows) > limit else None)


def call(database: Database, call_id: str) -> Summary:
    with database.reading() as connection:
        return summary_in(connection, call_id)


def entries(database: Database, call_id: str) -> list[Entry]:
    with database.reading() as connection:
        summary_in(connection, call_id)
        return entries_in(connection, call_id)


def agents(database: Database) -> list[str]:
    with database.reading() as connection:
        return sorted(connection.scalars(sql.select(_calls.agent).distinct()))


def totals(database: Database, *, agent: str | None = None, since: float | None = None) -> Totals:
    within = _within(_calls.agent, _calls.started_at, agent, since)
    sums = [func.sum(_calls[name]).label(name) for name in (*schema.COUNTS, "waited", "cost")]
    whole = sql.select(
        *sums,
        func.count().label("calls"),
        (func.count() - func.count(_calls.cost)).label("unpriced"),
        func.sum(_calls.ended_at - _calls.started_at).label("seconds"),
    )
    keys = (sql.cast(_calls.started_at, sql.BigInteger) // DAY).label("day"), _calls.end_reason, _calls.agent
    with database.reading() as connection:
        row = connection.execute(whole.where(*within)).mappings().one()
        groups = connection.execute(sql.select(*keys, func.count()).where(*within).group_by(*keys)).all()
    days, reasons, agents = Counter[str](), Counter[str](), Counter[str]()
    for day, reason, name, count in groups:
        days[datetime.fromtimestamp(day * DAY, UTC).date().isoformat()] += count
        reasons[reason or "open"] += count
        agents[name] += count
    return Totals(
        **{name: int(row[name] or 0) for name in (*schema.COUNTS, "calls", "unpriced")},
        latency=row["waited"] / int(row["answers"]) if row["answers"] else None,
        cost=row["cost"],
        seconds=row["seconds"] or 0.0,
        by_day=dict(sorted(days.items())),
        by_end_reason=dict(reasons.most_common()),
        by_agent=dict(agents.most_common()),
    )


def unanswered(
    database: Database, *, agent: str | None = None, since: float | None = None, limit: int = 50
) -> list[Unanswered]:
    """Questions that knowledge had nothing for, or that no tool of a grounded agent fitted."""
    asked = schema.questions.c
    query = sql.select(asked.question, asked.at, asked.call_id).where(
        *_within(asked.agent, asked.at, agent, since)
    )
    with database.reading() as connection:
        rows = connection.execute(query.order_by(asked.at.desc()).limit(RECENT_QUESTIONS)).all()
    alike: dict[str, list[Any]] = {}
    for row in rows:
        alike.setdefault(" ".join(words(row.question)), []).append(row)
    ranked = sorted(alike.values(), key=len, reverse=True)[:limit]
    return [Unanswered(last.question, 1 + len(rest), last.at, last.call_id) for last, *rest in ranked]


def summary_in(connection: Connection, call_id: str) -> Summary:
    query = sql.select(schema.calls).where(_calls.id == call_id)
    if not call_id.isprintable() or not (row := connection.execute(query).mappings().first()):
        raise NoSuchCall(call_id)
    return _summary(dict(row))


def entries_in(connection: Connection, call_id: str, *, archived: bool = False) -> list[Entry]:
    """With `archived`, also those that hold the older parts of the call's saved state."""
    table = schema.entries.c
    query = sql.select(*(table[field.name] for field in fields(Entry))).where(table.call_id == call_id)
    query = query if archived else query.where(table.kind.not_in(_ARCHIVED))
    return [Entry(*row) for row in connection.execute(query.order_by(table.seq))]


def _summary(row: dict[str, Any]) -> Summary:
    row["latency"] = row["waited"] / row["answers"] if row["answers"] else None
    return Summary(**{field.name: row[field.name] for field in fields(Summary)})


def _within(
    name: sql.ColumnElement[str], at: sql.ColumnElement[float], agent: str | None, since: float | None
) -> Iterable[sql.ColumnElement[bool]]:
    return [*([name == agent] if agent else []), *([at >= since] if since is not None else [])]


def _halves(database: Database, since: float | None) -> list[sql.ColumnElement[bool]]:
    """The later one first."""
    at = schema.texts.c.started_at
    with database.reading() as connection:
        first, last = (connection.scalar(sql.select(end(at))) or 0 for end in (func.min, func.max))
    middle = (max(first, since or first) + last) / 2
    return [at >= middle, at < middle]


def _position(after: str) -> tuple[float, str]:
    at, _, call_id = after.partition(":")
    try:
        return float(at), call_id
    except ValueError:
        raise Problem(f"{after!r} does not mark a place in the list of calls") from None
