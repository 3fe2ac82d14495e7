"""Sealed summaries of the history."""

from alembic import op
from sqlalchemy import Column, ForeignKey, LargeBinary, String

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "summaries",
        Column("person_id", String, ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
        Column("slot", String, primary_key=True),
        Column("sealed", LargeBinary, nullable=False),
    )
