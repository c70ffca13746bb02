"""Where each call's audio is."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "onevoice_recordings",
        Column("name", Text, primary_key=True),
        Column("location", Text, primary_key=True),
        Column("call_id", Text, ForeignKey("onevoice_calls.id", ondelete="SET NULL")),
    )
    op.create_index("onevoice_recordings_call", "onevoice_recordings", ["call_id"])
