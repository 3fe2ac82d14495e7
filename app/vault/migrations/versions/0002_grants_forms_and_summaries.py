"""OAuth grants and tokens, the receipts of forms, unsaved keys, summaries, and a label for everyone."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, LargeBinary, String

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "grants",
        Column("id", String, primary_key=True),
        Column("person_id", String, ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("scope", String, nullable=False),
        Column("sealed_name", LargeBinary, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("expires_at", BigInteger, nullable=False, index=True),
        Column("used_at", BigInteger),
    )
    op.create_table(
        "tokens",
        Column("digest", String, primary_key=True),
        Column("grant_id", String, ForeignKey("grants.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("kind", String, nullable=False),
        Column("wrapped_key", LargeBinary),
        Column("expires_at", BigInteger, nullable=False, index=True),
        Column("grace_ends_at", BigInteger, index=True),
        Column("salt", LargeBinary),
    )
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
    op.create_table(
        "summaries",
        Column("person_id", String, ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
        Column("slot", String, primary_key=True),
        Column("sealed", LargeBinary, nullable=False),
    )
    op.execute("UPDATE people SET label = 'person-' || substr(id, 1, 6) WHERE label IS NULL")
