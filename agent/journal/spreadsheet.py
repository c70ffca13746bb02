"""A period's calls as CSV, a row for each."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, TextIO

import sqlalchemy as sql
from sqlalchemy import Connection

from onevoice.journal import queries, reports
from onevoice.journal.database import Database
from onevoice.journal.schema import analyses, calls
from onevoice.journal.text import lines, printable

AT_ONCE = 200  # calls in a transaction
OF_SUMMARY = ("end_reason", "caller_number", "turns", "tools", "failures", "repairs", "latency", "cost")
COLUMNS = (
    "id",
    "agent",
    "started_at",
    "seconds",
    *OF_SUMMARY,
    "facts",
    "writes",
    "consents",
    "analysis",
    "summary",
)
# What a spreadsheet takes for the start of a formula, also in the full-width forms of East Asian keyboards.
_FORMULA = re.compile(r"[\s\u200b-\u200f\ufeff]*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def write_csv(
    database: Database, out: TextIO, *, since: float, until: float, agent: str | None = None
) -> None:
    """The calls that began from `since` and before `until`, oldest first. Few are in memory at a time."""
    within = [
        calls.c.started_at >= since,
        calls.c.started_at < until,
        *([calls.c.agent == agent] if agent else []),
    ]
    with database.reading() as connection:
        asked = connection.scalars(sql.select(analyses.c.asked).join(calls).where(*within).distinct())
        fields = sorted({name for each in asked for name in each["fields"]})
    # With all text in quotes, a caller's semicolon starts no new cell where that is the separator.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*COLUMNS, *(f"fields.{name}" for name in fields), "transcript"])
    for rows in _pages(database, within, fields):
        writer.writerows(map(_cell, row) for row in rows)


def _pages(database: Database, within: Sequence[Any], fields: Sequence[str]) -> Iterator[list[list[Any]]]:
    """No transaction stays open while the output is being read."""
    order = calls.c.started_at, calls.c.id
    query = first = sql.select(*order).where(*within).order_by(*order).limit(AT_ONCE)
    while True:
        with database.reading() as connection:
            found = connection.execute(query).all()
            rows = [row for _, call_id in found if (row := _row(connection, call_id, fields))]
        if not found:
            return
        yield rows
        query = first.where(sql.tuple_(*order) > tuple(found[-1]))


def _row(connection: Connection, call_id: str, fields: Sequence[str]) -> list[Any] | None:
    try:
        call = queries.summary_in(connection, call_id)
    except queries.NoSuchCall:  # it has just expired
        return None
    entries, analysis = queries.entries_in(connection, call_id), reports.analysis_in(connection, call_id)
    return [
        call.id,
        call.agent,
        datetime.fromtimestamp(call.started_at, UTC).astimezone().isoformat(timespec="seconds"),
        call.ended_at and round(call.ended_at - call.started_at, 1),
        *(getattr(call, name) for name in OF_SUMMARY),
        ", ".join(call.facts),
        ", ".join(f"{each['tool']}: {each['outcome']}" for each in reports.writes(entries)),
        ", ".join(f"{each['subject']}: {each['decision']}" for each in reports.consents(entries)),
        analysis and analysis.status,
        analysis and analysis.summary,
        *(analysis and analysis.fields.get(name) for name in fields),
        "\n".join(
            f"{who}: {printable(text)}" for _, who, text in lines(entries) if who in ("caller", "agent")
        ),
    ]


def _cell(value: Any) -> Any:
    if isinstance(value, bool | list):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    text = "\n".join(map(printable, value.split("\n")))
    return f"'{text}" if _FORMULA.match(text) else text
