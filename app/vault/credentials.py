"""One person's credentials, as rows: each wraps their data key, and carries its name sealed."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import ColumnElement, Row, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.errors import BadInput
from app.training.values import value
from app.vault.sealing import BrokenSeal, DataKey, digest, new_credential
from app.vault.store import Store
from app.vault.tables import credentials, moment

type CredentialKind = Literal["link", "read_link", "account", "browser"]

LINK_KINDS: tuple[CredentialKind, ...] = ("link", "read_link")
BROWSER_LIFE = timedelta(days=30)
MAX_LINKS = 20
MAX_BROWSERS = 20
_NAME_FORMAT = 1


class NotAllowed(BadInput):
    """A key, code or invitation does not open what it was offered for."""


class LinkGone(BadInput):
    def __init__(self) -> None:
        super().__init__("That link has already been replaced or revoked. Choose one from the list.")


@dataclass(frozen=True)
class Unlocked:
    store: Store
    kind: CredentialKind
    digest: str  # names the credential without being it


@value
class Credential:
    """What its owner may see of one."""

    digest: str
    kind: CredentialKind
    name: str | None
    created_at: datetime
    used_at: datetime | None


def held_by(key: DataKey, kinds: Collection[CredentialKind]) -> ColumnElement[bool]:
    return (credentials.c.person_id == key.person_id) & credentials.c.kind.in_(kinds)


def seal_name(key: DataKey, name: str, row_id: str) -> bytes:
    return key.seal(name.encode(), row_id, _NAME_FORMAT)


def open_name(key: DataKey, sealed: bytes | None, row_id: str) -> str | None:
    try:
        return key.open(sealed, row_id, _NAME_FORMAT).decode() if sealed else None
    except BrokenSeal:
        return None  # it can still be revoked


def described(key: DataKey, row: Row[Any]) -> Credential:
    return Credential(
        digest=row.digest,
        kind=row.kind,
        name=open_name(key, row.sealed_name, row.digest),
        created_at=moment(row.created_at),
        used_at=moment(row.used_at) if row.used_at else None,
    )


async def add(connection: AsyncConnection, key: DataKey, kind: CredentialKind, name: str | None, now: int) -> str:
    await _make_room(connection, key, kind)
    credential = new_credential()
    await connection.execute(
        insert(credentials).values(
            digest=digest(credential),
            person_id=key.person_id,
            kind=kind,
            wrapped_key=key.wrap(credential, kind),
            sealed_name=seal_name(key, name, digest(credential)) if name else None,
            created_at=now,
            expires_at=now + int(BROWSER_LIFE.total_seconds()) if kind == "browser" else None,
        )
    )
    return credential


async def renew_account_key(connection: AsyncConnection, key: DataKey, now: int, spared_browser: str = "") -> str:
    ended = held_by(key, ("account", "browser")) & (credentials.c.digest != spared_browser)
    await connection.execute(delete(credentials).where(ended))
    return await add(connection, key, "account", None, now)


async def _make_room(connection: AsyncConnection, key: DataKey, kind: CredentialKind) -> None:
    """A browser pushes out the oldest, since signing in must always work. A link is never revoked unasked."""
    newest = select(credentials.c.digest).order_by(credentials.c.created_at.desc())
    if kind == "browser":
        surplus = newest.where(held_by(key, ["browser"])).offset(MAX_BROWSERS - 1)
        await connection.execute(delete(credentials).where(credentials.c.digest.in_(surplus)))
    elif kind in LINK_KINDS and await connection.scalar(newest.where(held_by(key, LINK_KINDS)).offset(MAX_LINKS - 1)):
        raise BadInput(f"An account can have {MAX_LINKS} links. Revoke one that you no longer use, then try again.")
