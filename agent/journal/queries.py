"""Reading the journal."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import UTC, datetime, tzinfo
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection, func

from onevoice.errors import Problem
from onevoice.journal import indexing, schema, search_index, words
from onevoice.journal.database import Database
from onevoice.router.entries import KINDS, Entry, RecordArchived, WriteArchived

LONGEST_PAGE = 1000
RECENT_QUESTIONS = 10_000  # how many of the latest are grouped
DAY = 86_400
QUARTER_HOUR = 900  # every time zone's day begins on one
LOST_AFTER = 20  # seconds without a sign of life from the process that has the call
OPEN = "open"  # stands for the ending of a call in progress
TROUBLES = ("failures", "false_replies", "repairs")  # the counts by which calls can be filtered
_ARCHIVED = [kind for kind, body in KINDS.items() if body in (WriteArchived, RecordArchived)]
_calls, _texts = schema.calls.c, schema.texts.c


class NoSuchCall(Problem):
    def __init__(self, call_id: str) -> None:
        super().__init__(f"the journal has no call {call_id!r}. `onevoice calls list` shows what it has")


@dataclass(frozen=True)
class Counts:
    turns: int
    tools: int  # runs
    failures: int  # runs that failed, or whose outcome is unknown. A caller's wrong answer is not one
    false_replies: int  # stopped, or only reported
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
    by_day: dict[str, int]  # only the days that had calls
    by_end_reason: dict[str, int]  # "open" for those that have not ended
    by_agent: dict[str, int]


@dataclass(frozen=True)
class Unanswered:
    question: str
    times: int
    last_at: float
    call_id: str  # where it was last asked


def calls(
    database: Database,
    *,
    search: str = "",
    agent: str | None = None,
    since: float | None = None,
    ended: str | None = None,
    having: str | None = None,
    limit: int = 50,
    after: str | None = None,
) -> Page:
    """Finds calls with every word of `search`, the end reason `ended`, and some of the count `having`."""
    if not 1 <= limit <= LONGEST_PAGE:
        raise Problem(f"a page holds from 1 to {LONGEST_PAGE} calls")
    if having and having not in TROUBLES:
        raise Problem(f"calls can be filtered by having {', '.join(TROUBLES)}, and not {having!r}")
    terms = words.terms(search)
    if search.strip() and not terms:
        return Page([], None)
    while (terms or having) and indexing.catch_up(database):
        pass
    query, order = _summaries(), (_calls.started_at, _calls.id)
    if terms:
        query, order = query.join_from(schema.calls, schema.texts), (_texts.started_at, _texts.call_id)
    if after:
        query = query.where(sql.tuple_(*order) < _position(after))
    if ended:
        query = query.where(func.coalesce(query.selected_columns.end_reason, OPEN) == ended)
    if having:
        query = query.where(_calls[having] > 0)
    query = query.where(*_within(_calls.agent, order[0], agent, since))
    query = query.order_by(*map(sql.desc, order)).limit(limit + 1)
    with database.reading() as connection:
        query = query.where(search_index.matching(connection, terms)) if terms else query
        rows = [dict(row) for row in connection.execute(query).mappings()]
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


def totals(
    database: Database, *, agent: str | None = None, since: float | None = None, zone: tzinfo = UTC
) -> Totals:
    """`zone` decides the day to which a call belongs."""
    ended_at, end_reason = _ending()
    within = _within(_calls.agent, _calls.started_at, agent, since)
    sums = [func.sum(_calls[name]).label(name) for name in (*schema.COUNTS, "waited", "cost")]
    whole = sql.select(
        *sums,
        func.count().label("calls"),
        (func.count() - func.count(_calls.cost)).label("unpriced"),
        func.sum(ended_at - _calls.started_at).label("seconds"),
    )
    quarter = (sql.cast(_calls.started_at, sql.BigInteger) // QUARTER_HOUR).label("quarter")
    each = sql.select(quarter, end_reason, _calls.agent).where(*within).subquery().c
    days, reasons, agents = Counter[str](), Counter[str](), Counter[str]()
    with database.reading() as connection:
        row = connection.execute(whole.where(*within)).mappings().one()
        for number, count in connection.execute(
            sql.select(each.quarter, func.count()).group_by(each.quarter)
        ):
            days[datetime.fromtimestamp(number * QUARTER_HOUR, zone).date().isoformat()] += count
        keys = each.end_reason, each.agent
        for reason, name, count in connection.execute(sql.select(*keys, func.count()).group_by(*keys)):
            reasons[reason or OPEN] += count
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
        alike.setdefault(" ".join(words.words(row.question)), []).append(row)
    ranked = sorted(alike.values(), key=len, reverse=True)[:limit]
    return [Unanswered(last.question, 1 + len(rest), last.at, last.call_id) for last, *rest in ranked]


def summary_in(connection: Connection, call_id: str) -> Summary:
    query = _summaries().where(_calls.id == call_id)
    if not call_id.isprintable() or not (row := connection.execute(query).mappings().first()):
        raise NoSuchCall(call_id)
    return _summary(dict(row))


def source_in(connection: Connection, call_id: str) -> str | None:
    """Where the call's agent was loaded from. Format 1 did not store that."""
    source: str | None = connection.scalar(sql.select(_calls.source).where(_calls.id == call_id))
    return source


def entries_in(connection: Connection, call_id: str, *, archived: bool = False) -> list[Entry]:
    """With `archived`, also those that hold the older parts of the call's saved state."""
    table = schema.entries.c
    query = sql.select(*(table[field.name] for field in fields(Entry))).where(table.call_id == call_id)
    query = query if archived else query.where(table.kind.not_in(_ARCHIVED))
    return [Entry(*row) for row in connection.execute(query.order_by(table.seq))]


def _ending() -> tuple[sql.Label[float], sql.Label[str]]:
    """When and how each call ended. A killed process cannot store that, so its silence stands for it.

    Nothing is written, so a process that was only suspended or cut off has its call back when it returns.
    """
    lost = _calls.ended_at.is_(None) & (_calls.seen_at < time.time() - LOST_AFTER)
    return (
        sql.case((lost, _calls.seen_at), else_=_calls.ended_at).label("ended_at"),
        sql.case((lost, "lost"), else_=_calls.end_reason).label("end_reason"),
    )


def _summaries() -> sql.Select[Any]:
    return sql.select(*(each for each in _calls if each.name not in ("ended_at", "end_reason")), *_ending())


def _summary(row: dict[str, Any]) -> Summary:
    row["latency"] = row["waited"] / row["answers"] if row["answers"] else None
    return Summary(**{field.name: row[field.name] for field in fields(Summary)})


def _within(
    name: sql.ColumnElement[str], at: sql.ColumnElement[float], agent: str | None, since: float | None
) -> Iterable[sql.ColumnElement[bool]]:
    return [*([name == agent] if agent else []), *([at >= since] if since is not None else [])]


def _position(after: str) -> tuple[float, str]:
    at, _, call_id = after.partition(":")
    try:
        return float(at), call_id
    except ValueError:
        raise Problem(f"{after!r} does not mark a place in the list of calls") from None
