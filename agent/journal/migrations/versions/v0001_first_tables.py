"""The first tables."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, Double, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def _required(kind: Any, names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names.split()]


def _of_call(name: str, *columns: Column[Any], key: bool = True) -> None:
    owner = ForeignKey("onevoice_calls.id", ondelete="CASCADE")
    op.create_table(name, Column("call_id", Text, owner, primary_key=key, nullable=False), *columns)


def upgrade() -> None:
    op.create_table(
        "onevoice_calls",
        Column("id", Text, primary_key=True),
        *_required(Text, "agent owner facts"),
        *_required(Double, "started_at expires_at waited"),
        *_required(BigInteger, "turns tools failures repairs handoffs resumes answers"),
        *_required(BigInteger, "input_tokens output_tokens"),
        *(Column(name, Text) for name in ("continues", "caller_number", "end_reason")),
        *(Column(name, Double) for name in ("ended_at", "cost")),
    )
    _of_call(
        "onevoice_entries",
        Column("seq", Integer, primary_key=True),
        *_required(Double, "at"),
        *_required(Integer, "turn"),
        *_required(Text, "kind agent data"),
    )
    _of_call("onevoice_states", *_required(Text, "state"))
    _of_call("onevoice_texts", *_required(Double, "started_at"), *_required(Text, "words"))
    _of_call(
        "onevoice_questions",
        Column("seq", Integer, primary_key=True),
        *_required(Double, "at"),
        *_required(Text, "agent question"),
    )
    _of_call(
        "onevoice_leases",
        *_required(Text, "agent owner status place"),
        *_required(BigInteger, "beat"),
        *_required(Integer, "takeovers offers"),
    )
    _of_call(
        "onevoice_outbox",
        Column("id", Text, primary_key=True),
        *_required(Text, "agent body"),
        *_required(Double, "due_at"),
        *_required(Integer, "attempts"),
        key=False,
    )
    op.create_index("onevoice_calls_started", "onevoice_calls", ["started_at", "id"])
    op.create_index("onevoice_calls_expiry", "onevoice_calls", ["expires_at"])
    op.create_index("onevoice_texts_started", "onevoice_texts", ["started_at", "call_id"])
    op.create_index("onevoice_questions_asked", "onevoice_questions", ["at"])
    op.create_index("onevoice_outbox_due", "onevoice_outbox", ["due_at"])
    op.create_index("onevoice_outbox_call", "onevoice_outbox", ["call_id"])
