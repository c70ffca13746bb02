"""The tables. A change here needs a new file in `migrations/versions`, and its name in `REVISION`."""

import json
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

REVISION = "0004"


class Json(TypeDecorator[Any]):
    """As ASCII text, since PostgreSQL's own JSON refuses some of what a caller can type."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: object) -> str:
        return json.dumps(value, separators=(",", ":"), default=str)

    def process_result_value(self, value: Any, dialect: object) -> Any:
        return None if value is None else json.loads(value)


def _call_id(*, key: bool = True) -> Column[str]:
    owner = ForeignKey("onevoice_calls.id", ondelete="CASCADE")
    return Column("call_id", Text, owner, primary_key=key, nullable=False)


COUNTS = (
    "turns",
    "tools",
    "failures",
    "false_replies",
    "repairs",
    "handoffs",
    "resumes",
    "answers",
    "input_tokens",
    "output_tokens",
)
metadata = MetaData()

calls = Table(
    "onevoice_calls",
    metadata,
    Column("id", Text, primary_key=True),
    Column("agent", Text, nullable=False),
    Column("owner", Text, nullable=False),  # only the job that knows this may write
    Column("continues", Text),
    Column("caller_number", Text),
    Column("started_at", Double, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("end_reason", Text),
    Column("seen_at", Double),  # when the process that has the call last showed that it is alive
    Column("source", Text),  # what a command takes as AGENT to load this call's agent
    *(Column(name, BigInteger, nullable=False, default=0) for name in COUNTS),
    Column("waited", Double, nullable=False, default=0),  # seconds, over all answers
    Column("cost", Double),
    Column("facts", Json, nullable=False, default=()),
    Index("onevoice_calls_started", "started_at", "id"),
    Index("onevoice_calls_expiry", "expires_at"),
)

entries = Table(
    "onevoice_entries",
    metadata,
    _call_id(),
    Column("seq", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("agent", Text, nullable=False),
    Column("data", Json, nullable=False),
)

states = Table("onevoice_states", metadata, _call_id(), Column("state", Json, nullable=False))

# Each word of a call once, apart from the summaries so that both are quick to scan.
texts = Table(
    "onevoice_texts",
    metadata,
    _call_id(),
    Column("started_at", Double, nullable=False),
    Column("words", Text, nullable=False),
    Column("slot", BigInteger),  # its number in `search_index.py`. None if an earlier version wrote the words
    Index("onevoice_texts_started", "started_at", "call_id"),
    Index("onevoice_texts_slot", "slot"),
)

questions = Table(
    "onevoice_questions",
    metadata,
    _call_id(),
    Column("seq", Integer, primary_key=True),
    Column("agent", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("question", Json, nullable=False),
    Index("onevoice_questions_asked", "at"),
)

leases = Table(
    "onevoice_leases",
    metadata,
    _call_id(),
    Column("agent", Text, nullable=False),
    Column("owner", Text, nullable=False),
    Column("status", Text, nullable=False),  # held, released or offered
    Column("beat", BigInteger, nullable=False),
    Column("takeovers", Integer, nullable=False),
    Column("offers", Integer, nullable=False),  # since a job last took it
    Column("place", Json, nullable=False),
)

outbox = Table(
    "onevoice_outbox",
    metadata,
    Column("id", Text, primary_key=True),
    _call_id(key=False),
    Column("agent", Text, nullable=False),
    Column("body", Json, nullable=False),
    Column("due_at", Double, nullable=False),
    Column("attempts", Integer, nullable=False),
    Index("onevoice_outbox_due", "due_at"),
    Index("onevoice_outbox_call", "call_id"),
)

# A row outlives its call, until the call's audio has been deleted. See `recordings.py`.
recordings = Table(
    "onevoice_recordings",
    metadata,
    Column("name", Text, primary_key=True),  # the call's id
    Column("location", Text, primary_key=True),
    Column("call_id", Text, ForeignKey("onevoice_calls.id", ondelete="SET NULL")),
    Index("onevoice_recordings_call", "call_id"),
)

# One for each call of an agent that has `after_call`. Those that have a `due_at` are the queue.
analyses = Table(
    "onevoice_analyses",
    metadata,
    _call_id(),
    Column("asked", Json, nullable=False),
    Column("status", Text, nullable=False),  # waiting, done, skipped or failed
    Column("due_at", Double),
    Column("attempts", Integer, nullable=False),
    Column("failure", Text),  # of the latest attempt
    Column("findings", Json, nullable=False),
    Index("onevoice_analyses_due", "due_at"),
)

# The findings that totals count, a row for each value.
counted = Table(
    "onevoice_counted",
    metadata,
    _call_id(),
    Column("name", Text, primary_key=True),
    Column("value", Json, primary_key=True),
)
