"""What came of a call: what code knows from its entries, and what a text model found in its transcript."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection, func

from onevoice.journal.database import Database
from onevoice.journal.schema import analyses, calls, counted
from onevoice.journal.turns import final_items
from onevoice.router.entries import CallEnded, ConsentDecided, Entry, ToolEnded, ToolStarted, TransferEnded
from onevoice.router.items import Message


@dataclass(frozen=True)
class Analysis:
    status: str  # waiting, done, skipped or failed
    failure: str | None  # why the latest attempt gave nothing
    summary: str | None
    fields: Mapping[str, Any]
    invalid: list[str]


@dataclass(frozen=True)
class FieldTotals:
    by_status: dict[str, int]  # calls
    fields: dict[str, list[tuple[Any, int]]]  # each value and its calls, the commonest first


def analysis_in(connection: Connection, call_id: str) -> Analysis | None:
    """None if the call's agent had no `after_call`."""
    row = connection.execute(sql.select(analyses).where(analyses.c.call_id == call_id)).first()
    return Analysis(row.status, row.failure, **row.findings) if row else None


def field_totals(database: Database, *, agent: str | None = None, since: float | None = None) -> FieldTotals:
    within = [*([calls.c.agent == agent] if agent else []), calls.c.started_at >= (since or 0)]

    def count(connection: Connection, table: sql.Table, *keys: str) -> Sequence[Any]:
        columns = [table.c[key] for key in keys]
        query = sql.select(*columns, func.count()).select_from(table.join(calls)).where(*within)
        return connection.execute(query.group_by(*columns).order_by(func.count().desc(), *columns)).all()

    with database.reading() as connection:
        statuses, values = count(connection, analyses, "status"), count(connection, counted, "name", "value")
    fields: dict[str, list[tuple[Any, int]]] = {}
    for name, value, times in values:
        fields.setdefault(name, []).append((value, times))
    return FieldTotals(dict(statuses), dict(sorted(fields.items())))


def writes(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """Each run of a tool that changes something. One whose job died first has an unknown outcome."""
    outcomes = {entry.body.id: entry.body.outcome for entry in entries if isinstance(entry.body, ToolEnded)}
    return [
        {
            "tool": run.name,
            "arguments": run.arguments,
            "outcome": outcomes.get(run.id, "unknown"),
            "at": entry.at,
        }
        for entry in entries
        if isinstance(run := entry.body, ToolStarted) and run.write and not run.secret
    ]


def consents(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    return [
        {
            "subject": each.subject,
            "decision": each.decision,
            "read": each.read,
            "said": each.said,
            "at": entry.at,
        }
        for entry in entries
        if isinstance(each := entry.body, ConsentDecided)
    ]


def transcript(entries: Sequence[Entry]) -> Iterator[str]:
    """What was said, and how each tool ended, with none of its data. Quoting keeps speech on its own line."""
    final = final_items(entries)
    for seq, entry in enumerate(entries):
        match final.get(seq, entry).body:
            case Message(role="user" | "assistant" as role, text=text) if text and seq in final:
                yield f"{'caller' if role == 'user' else 'agent'}: {json.dumps(text, ensure_ascii=False)}"
            case ToolEnded(name=name, outcome=outcome):
                yield f"tool {name}: {outcome}"
            case TransferEnded(name=name, outcome=outcome):
                yield f"transfer {name}: {outcome}"
            case CallEnded(reason=reason):
                yield f"ended: {reason}"
