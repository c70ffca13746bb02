"""The queue and the results of `after_call`."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text

revision = "0004"
down_revision = "0003"


def _call_id() -> Column[str]:
    return Column("call_id", Text, ForeignKey("onevoice_calls.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "onevoice_analyses",
        _call_id(),
        *(Column(name, Text, nullable=False) for name in ("asked", "status", "findings")),
        Column("due_at", Double),
        Column("attempts", Integer, nullable=False),
        Column("failure", Text),
    )
    op.create_index("onevoice_analyses_due", "onevoice_analyses", ["due_at"])
    op.create_table(
        "onevoice_counted", _call_id(), *(Column(name, Text, primary_key=True) for name in ("name", "value"))
    )
