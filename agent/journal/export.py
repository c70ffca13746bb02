"""A call as one JSON document, whose history LiveKit's `ChatContext.from_dict` loads."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from onevoice.journal import queries, reports
from onevoice.journal.database import Database
from onevoice.journal.turns import final_items, items
from onevoice.router.entries import Entry, HandedOff
from onevoice.router.history import repair
from onevoice.router.items import Item, Message, ToolCall, ToolOutput

FORMAT = 1


def export(database: Database, call_id: str) -> dict[str, Any]:
    with database.reading() as connection:
        summary, entries = queries.summary_in(connection, call_id), queries.entries_in(connection, call_id)
        analysis = reports.analysis_in(connection, call_id)
    return {
        "format": FORMAT,
        "call": asdict(summary),
        "history": {"items": history(entries)},
        "handoffs": [
            {**entry.data, "at": entry.at} for entry in entries if isinstance(entry.body, HandedOff)
        ],
        "entries": [entry.to_json() for entry in entries],
        **({"analysis": asdict(analysis)} if analysis else {}),
    }


def history(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """In LiveKit's shapes, with handoffs, and with each tool's output right after its call."""
    first = {e.body.id: (seq, e.at) for seq, e in final_items(entries).items() if isinstance(e.body, Item)}
    placed: list[tuple[int, dict[str, Any]]] = []
    seq, at = 0, 0.0
    for item in repair(items(entries)):
        if not isinstance(item, ToolOutput):
            seq, at = first[item.id]
        placed.append((seq, {"id": item.id, **_shape(item), "created_at": at}))
    for seq, entry in enumerate(entries):
        if isinstance(handoff := entry.body, HandedOff):
            ids = {
                "id": handoff.id,
                "old_agent_id": handoff.old_agent_id,
                "new_agent_id": handoff.new_agent_id,
            }
            placed.append((seq, {**ids, "type": "agent_handoff", "created_at": entry.at}))
    return [item for _, item in sorted(placed, key=lambda pair: pair[0])]


def _shape(item: Item) -> dict[str, Any]:
    if isinstance(item, Message):
        return {"type": "message", "role": item.role, "content": [item.text], "interrupted": item.interrupted}
    named = {"call_id": item.call_id, "name": item.name}
    if isinstance(item, ToolCall):
        return {"type": "function_call", **named, "arguments": item.arguments}
    return {"type": "function_call_output", **named, "output": item.text, "is_error": item.failed}
