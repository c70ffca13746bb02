"""Full-text search, and what the console needs to know about a call.

Stored calls are left without a slot, and `indexing.catch_up` then indexes them a few at a time. Doing that
here would lock the tables against calls in progress for as long as it took. SQLite's FTS5 tables are made
as they are needed.
"""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("onevoice_calls", Column("false_replies", BigInteger, nullable=False, server_default="0"))
    op.add_column("onevoice_calls", Column("seen_at", Double))
    op.add_column("onevoice_calls", Column("source", Text))
    op.add_column("onevoice_texts", Column("slot", BigInteger))
    op.create_index("onevoice_texts_slot", "onevoice_texts", ["slot"])
    # No worker would ever close these.
    op.execute(
        "UPDATE onevoice_calls SET seen_at ="
        " coalesce((SELECT max(at) FROM onevoice_entries WHERE call_id = onevoice_calls.id), started_at)"
        " WHERE ended_at IS NULL AND id NOT IN (SELECT call_id FROM onevoice_leases)"
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "CREATE INDEX onevoice_search_words ON onevoice_texts"
            " USING gin (array_to_tsvector(string_to_array(words, ' '))) WHERE slot > 0"
        )
