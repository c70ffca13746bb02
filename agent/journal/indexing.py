"""Indexing calls from their stored entries: those that an earlier version wrote, or that changed later."""

from dataclasses import fields

import sqlalchemy as sql
from sqlalchemy import Connection

from onevoice.journal import schema, search_index
from onevoice.journal.database import Database
from onevoice.journal.search_index import UNINDEXED
from onevoice.journal.search_words import UNSEARCHED, SearchWords
from onevoice.router.entries import Entry

AT_ONCE = 50  # calls in a transaction, so that those in progress never wait long
_calls, _texts, _entries, _analyses = schema.calls.c, schema.texts.c, schema.entries.c, schema.analyses.c


def catch_up(database: Database) -> bool:
    """Indexes some of the calls that an earlier version stored. False if there were none."""
    # A worker of that version may still be running, and may end a call that was in progress last time.
    ended = sql.select(_calls.ended_at).where(_calls.id == _texts.call_id).scalar_subquery().is_not(None)
    with database.reading() as connection:
        for behind in (_texts.slot.is_(None), (_texts.slot == UNINDEXED) & ended):
            if call_ids := connection.scalars(sql.select(_texts.call_id).where(behind).limit(AT_ONCE)).all():
                break
        else:
            return False
    with database.writing() as connection:
        refresh(connection, *call_ids)
    return True


def refresh(connection: Connection, *call_ids: str) -> None:
    """Call it in the transaction that changes the entries or the analysis of a call that has ended."""
    about = sql.select(_calls.id, _calls.agent, _calls.caller_number, _calls.ended_at)
    # The calls' rows are locked first, as in every other transaction.
    calls = connection.execute(about.where(_calls.id.in_(call_ids)).order_by(_calls.id).with_for_update())
    for call in calls.all():
        stored = sql.select(*(_entries[field.name] for field in fields(Entry))).order_by(_entries.seq)
        stored = stored.where(_entries.call_id == call.id, _entries.kind.not_in(UNSEARCHED))
        entries, search = [Entry(*row) for row in connection.execute(stored)], SearchWords()
        search.put_call(call.id, call.agent, call.caller_number)
        search.put_findings(
            connection.scalar(sql.select(_analyses.findings).where(_analyses.call_id == call.id))
        )
        for seq, entry in enumerate(entries):
            search.put_entry(seq, entry)
        search_index.replace(connection, call.id, search.due(last=True) or "")
        if count := sum(entry.kind == "reply_stopped" for entry in entries):
            connection.execute(sql.update(schema.calls).where(_calls.id == call.id), {"false_replies": count})
        if call.ended_at is not None:
            search_index.add(connection, [call.id])
