"""The receipts of forms, links and keys that are not saved yet, and a label for everyone."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, LargeBinary, String

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "form_receipts",
        Column("digest", String, primary_key=True),
        Column("browser", String, ForeignKey("credentials.digest", ondelete="CASCADE"), nullable=False, index=True),
        Column("page", String, index=True),
        Column("sealed", LargeBinary, nullable=False),
        Column("expires_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "unsaved_keys",
        Column("id", String, primary_key=True),
        Column("browser", String, ForeignKey("credentials.digest", ondelete="CASCADE"), nullable=False, index=True),
        Column("sealed", LargeBinary, nullable=False),
        Column("expires_at", BigInteger, nullable=False, index=True),
    )
    op.execute("UPDATE people SET label = 'person-' || substr(id, 1, 6) WHERE label IS NULL")
