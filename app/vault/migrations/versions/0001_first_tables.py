"""People, credentials, sealed records, invitations, recovery codes and provider accounts."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary, String

revision = "0001"
down_revision = None


def _owner(*, primary_key: bool = False) -> Column[str]:
    owner = ForeignKey("people.id", ondelete="CASCADE")
    return Column("person_id", String, owner, nullable=False, primary_key=primary_key, index=not primary_key)


def upgrade() -> None:
    op.create_table(
        "people",
        Column("id", String, primary_key=True),
        Column("label", String),
        Column("created_at", BigInteger, nullable=False),
        Column("revision", BigInteger, nullable=False),
    )
    op.create_table(
        "credentials",
        Column("digest", String, primary_key=True),
        _owner(),
        Column("kind", String, nullable=False),
        Column("wrapped_key", LargeBinary, nullable=False),
        Column("sealed_name", LargeBinary),
        Column("created_at", BigInteger, nullable=False),
        Column("expires_at", BigInteger),
        Column("used_at", BigInteger),
    )
    op.create_table(
        "records",
        _owner(primary_key=True),
        Column("slot", String, primary_key=True),
        Column("revision", BigInteger, nullable=False),
        Column("version", Integer, nullable=False),
        Column("sealed", LargeBinary, nullable=False),
    )
    op.create_table(
        "invitations",
        Column("digest", String, primary_key=True),
        Column("label", String, nullable=False),
        Column("expires_at", BigInteger, nullable=False),
    )
    op.create_table(
        "recovery_codes",
        _owner(primary_key=True),
        Column("digest", String, nullable=False),
        Column("expires_at", BigInteger, nullable=False),
    )
    op.create_table("provider_accounts", Column("digest", String, primary_key=True), _owner())
