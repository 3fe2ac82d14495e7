"""The database as the newest migration leaves it. Times are seconds since 1970."""

from datetime import UTC, datetime

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary, MetaData, String, Table

metadata = MetaData()

people = Table(
    "people",
    metadata,
    Column("id", String, primary_key=True),
    Column("label", String),  # what the host knows them by: from the invitation, or made from their id
    Column("created_at", BigInteger, nullable=False),
    Column("revision", BigInteger, nullable=False),  # counts commits to their records
)

credentials = Table(
    "credentials",
    metadata,
    Column("digest", String, primary_key=True),
    Column("person_id", ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("kind", String, nullable=False),
    Column("wrapped_key", LargeBinary, nullable=False),
    Column("sealed_name", LargeBinary),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),
    Column("used_at", BigInteger),
)

form_receipts = Table(
    "form_receipts",
    metadata,
    Column("digest", String, primary_key=True),
    Column("browser", ForeignKey("credentials.digest", ondelete="CASCADE"), nullable=False, index=True),
    Column("page", String, index=True),  # a hash of the form's token, if that page's next post replaces this one
    Column("sealed", LargeBinary, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
)

unsaved_keys = Table(
    "unsaved_keys",
    metadata,
    Column("id", String, primary_key=True),
    Column("browser", ForeignKey("credentials.digest", ondelete="CASCADE"), nullable=False, index=True),
    Column("sealed", LargeBinary, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
)

grants = Table(
    "grants",
    metadata,
    Column("id", String, primary_key=True),
    Column("person_id", ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("scope", String, nullable=False),
    Column("sealed_name", LargeBinary, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),  # with its code, and later its newest refresh token
    Column("used_at", BigInteger),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", String, primary_key=True),
    Column("grant_id", ForeignKey("grants.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("kind", String, nullable=False),
    Column("wrapped_key", LargeBinary),  # none once a refresh token is spent
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("grace_ends_at", BigInteger, index=True),  # of the pair that has just been replaced
    Column("salt", LargeBinary),  # during the grace: with the spent token, it gives the pair that replaced it
)

records = Table(
    "records",
    metadata,
    Column("person_id", ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
    Column("slot", String, primary_key=True),
    Column("revision", BigInteger, nullable=False),  # the person's revision when it was last written
    Column("version", Integer, nullable=False),  # of its format
    Column("sealed", LargeBinary, nullable=False),
)

summaries = Table(
    "summaries",
    metadata,
    Column("person_id", ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
    Column("slot", String, primary_key=True),
    Column("sealed", LargeBinary, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("digest", String, primary_key=True),
    Column("label", String, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

recovery_codes = Table(
    "recovery_codes",
    metadata,
    Column("person_id", ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", String, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

provider_accounts = Table(
    "provider_accounts",
    metadata,
    Column("digest", String, primary_key=True),
    Column("person_id", ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True),
)


def moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
