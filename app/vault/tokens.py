"""A grant's code and tokens. Each wraps the data key, bound to its kind, its scope and who may present it.

Whatever changes them locks their grant first, so that replicas take turns and never deadlock.
"""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal

from sqlalchemy import Column, ColumnElement, Row, bindparam, case, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.errors import Unavailable
from app.training.values import value
from app.vault.credentials import NotAllowed
from app.vault.sealing import BrokenSeal, DataKey, derived_credential, digest, new_credential
from app.vault.store import Store
from app.vault.tables import grants, people, tokens
from app.vault.vault import USE_NOTED_EVERY_S, Vault

type GrantScope = Literal["read", "read write"]
type TokenKind = Literal["code", "access", "refresh"]

# Access tokens are long-lived because chat clients often fail to refresh, and ours can be revoked at once.
LIFE: dict[TokenKind, timedelta] = {
    "code": timedelta(minutes=5),
    "access": timedelta(days=30),
    "refresh": timedelta(days=180),
}
GRACE = timedelta(minutes=2)  # a chat's parallel calls each refresh with the same token
MAX_SPENT = 1000  # refresh tokens remembered for one grant

_TOKEN = (
    select(tokens, grants.c.person_id, grants.c.scope, grants.c.used_at, people.c.revision)
    .select_from(tokens.join(grants).join(people))
    .where(tokens.c.digest == bindparam("digest"), tokens.c.expires_at > bindparam("now"))
)


class InvalidGrant(NotAllowed):
    def __init__(self) -> None:
        super().__init__(
            "The code or token is unknown, expired, spent or revoked, or was given for another client, redirect_uri "
            "or code_verifier. Sign in again."
        )


@value
class CodeRequest:
    """What a code is asked for with, and must be exchanged with."""

    client_id: str
    redirect_uri: str
    code_challenge: str

    @property
    def holder(self) -> str:
        return f"{self.client_id} {self.code_challenge} {self.redirect_uri}"


@value
class TokenPair:
    access: str = field(repr=False)
    refresh: str = field(repr=False)
    scope: GrantScope


@dataclass(frozen=True)
class UnlockedGrant:
    store: Store
    grant_id: str
    scope: GrantScope


async def unlock(vault: Vault, access_token: str) -> UnlockedGrant | None:
    """Never cached, so that revoking is immediate."""
    row = await _find(vault, access_token, ["access"])
    if row is None or (key := _unwrap(row, access_token)) is None:
        return None
    if vault.seconds() - (row.used_at or 0) > USE_NOTED_EVERY_S:
        with suppress(Unavailable):  # a full disk should not stop people from reading
            await sweep(vault)
            async with vault.database.transaction() as connection:
                await _update_grant(connection, row, used_at=vault.seconds())
    return UnlockedGrant(vault.store_of(key, row.revision), row.grant_id, row.scope)


async def add_code(
    vault: Vault, connection: AsyncConnection, key: DataKey, grant_id: str, scope: GrantScope, request: CodeRequest
) -> str:
    code = new_credential()
    await connection.execute(insert(tokens), _new_row(vault, key, grant_id, scope, "code", code, request.holder))
    return code


async def exchange(vault: Vault, code: str, request: CodeRequest) -> TokenPair:
    """A code has one try. After a wrong one its grant could never be used, so that goes too."""
    grant_id = await _grant_to_issue_for(vault, code, "code")
    async with vault.database.transaction() as connection:
        row = await _locked(vault, connection, grant_id, code)
        if row and (key := _unwrap(row, code, request.holder)):
            await connection.execute(delete(tokens).where(tokens.c.digest == row.digest))
            pair = TokenPair(access=new_credential(), refresh=new_credential(), scope=row.scope)
            return await _add_pair(vault, connection, key, row, pair, request.client_id)
        if row:
            await _end(connection, grant_id)
    raise InvalidGrant


async def refresh(vault: Vault, token: str, client_id: str) -> TokenPair:
    """The next pair, or within the grace the same one again. Later, two parties hold the token, so the grant ends."""
    grant_id = await _grant_to_issue_for(vault, token, "refresh")
    async with vault.database.transaction() as connection:
        if (row := await _locked(vault, connection, grant_id, token)) is None:
            pair = None
        elif row.wrapped_key:
            pair = await _rotate(vault, connection, row, token, client_id)
        elif row.salt and row.grace_ends_at > vault.seconds():
            pair = await _repeat(vault, connection, row, token, client_id)
        else:
            pair = None
            await _end(connection, grant_id)
    if pair is None:
        raise InvalidGrant  # out here, so that the grant's end is committed
    return pair


async def revoke(vault: Vault, token: str) -> None:
    """End the grant that an access or refresh token belongs to, if there is one."""
    if row := await _find(vault, token, ["access", "refresh"]):
        async with vault.database.transaction() as connection:
            await _end(connection, row.grant_id)


async def sweep(vault: Vault) -> None:
    """With a copy of the database, an expired token would still unwrap its row, and a salt give the next token."""

    def due(id: Column[str], deadline: Column[int]) -> ColumnElement[bool]:
        return id.in_(select(id).where(deadline <= vault.seconds()).with_for_update(skip_locked=True))

    async with vault.database.transaction() as connection:
        await connection.execute(delete(grants).where(due(grants.c.id, grants.c.expires_at)))
        await connection.execute(delete(tokens).where(due(tokens.c.digest, tokens.c.expires_at)))
        await _end_grace(connection, due(tokens.c.digest, tokens.c.grace_ends_at))


async def _find(vault: Vault, token: str, kinds: Collection[TokenKind]) -> Row[Any] | None:
    rows = await vault.database.rows(_TOKEN, digest=digest(token), now=vault.seconds())
    return next((row for row in rows if row.kind in kinds), None)


async def _grant_to_issue_for(vault: Vault, token: str, kind: TokenKind) -> str:
    """By a plain read, so that a stranger's guess holds up no writer."""
    if (row := await _find(vault, token, [kind])) is None:
        raise InvalidGrant
    await sweep(vault)
    return str(row.grant_id)


async def _locked(vault: Vault, connection: AsyncConnection, grant_id: str, token: str) -> Row[Any] | None:
    """The token's row as it is once no other replica can change it."""
    await connection.execute(select(grants.c.id).where(grants.c.id == grant_id).with_for_update())
    return (await connection.execute(_TOKEN, {"digest": digest(token), "now": vault.seconds()})).first()


async def _rotate(
    vault: Vault, connection: AsyncConnection, row: Row[Any], token: str, client_id: str
) -> TokenPair | None:
    if (key := _unwrap(row, token, client_id)) is None:
        return None
    salt = os.urandom(32)
    await _forget_earlier(connection, row.grant_id)
    await _begin_grace(vault, connection, row, salt)
    await _update_grant(connection, row, used_at=vault.seconds())
    return await _add_pair(vault, connection, key, row, _successors(token, salt, row.scope), client_id)


async def _repeat(
    vault: Vault, connection: AsyncConnection, spent: Row[Any], token: str, client_id: str
) -> TokenPair | None:
    """A spent row wraps no key, so its successor's row says whether this is the same client."""
    pair = _successors(token, spent.salt, spent.scope)
    successor = await _locked(vault, connection, spent.grant_id, pair.refresh)
    return pair if successor and _unwrap(successor, pair.refresh, client_id) else None


def _successors(spent: str, salt: bytes, scope: GrantScope) -> TokenPair:
    """Derived, so that the same answer can be given again though no token is kept."""
    access, refresh = (derived_credential(spent, salt, kind) for kind in ("access", "refresh"))
    return TokenPair(access=access, refresh=refresh, scope=scope)


async def _forget_earlier(connection: AsyncConnection, grant_id: str) -> None:
    """Using a refresh token ends the grace of the pair before it."""
    mine = tokens.c.grant_id == grant_id
    in_grace = mine & tokens.c.grace_ends_at.is_not(None)
    await connection.execute(delete(tokens).where(in_grace, tokens.c.kind == "access"))
    await _end_grace(connection, in_grace)
    spent = select(tokens.c.digest).where(mine, tokens.c.wrapped_key.is_(None)).order_by(tokens.c.expires_at.desc())
    await connection.execute(delete(tokens).where(tokens.c.digest.in_(spent.offset(MAX_SPENT - 1))))


async def _begin_grace(vault: Vault, connection: AsyncConnection, row: Row[Any], salt: bytes) -> None:
    end = vault.seconds(GRACE)
    replaced = update(tokens).where(tokens.c.grant_id == row.grant_id).values(grace_ends_at=end)
    sooner = case((tokens.c.expires_at < end, tokens.c.expires_at), else_=end)
    await connection.execute(replaced.where(tokens.c.kind == "access").values(expires_at=sooner))
    # It is remembered for as long as its successor works, in order to notice a replay.
    spent = {"wrapped_key": None, "salt": salt, "expires_at": vault.seconds(LIFE["refresh"])}
    await connection.execute(replaced.where(tokens.c.digest == row.digest).values(spent))


async def _end_grace(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    await connection.execute(update(tokens).where(which).values(salt=None, grace_ends_at=None))


async def _add_pair(
    vault: Vault, connection: AsyncConnection, key: DataKey, row: Row[Any], pair: TokenPair, client_id: str
) -> TokenPair:
    access = _new_row(vault, key, row.grant_id, row.scope, "access", pair.access)
    refresh = _new_row(vault, key, row.grant_id, row.scope, "refresh", pair.refresh, client_id)
    await connection.execute(insert(tokens), [access, refresh])
    await _update_grant(connection, row, expires_at=refresh["expires_at"])
    return pair


async def _update_grant(connection: AsyncConnection, row: Row[Any], **times: int) -> None:
    await connection.execute(update(grants).where(grants.c.id == row.grant_id).values(times))


async def _end(connection: AsyncConnection, grant_id: str) -> None:
    await connection.execute(delete(grants).where(grants.c.id == grant_id))


def _new_row(
    vault: Vault, key: DataKey, grant_id: str, scope: GrantScope, kind: TokenKind, token: str, holder: str = ""
) -> dict[str, Any]:
    return {
        "digest": digest(token),
        "grant_id": grant_id,
        "kind": kind,
        "wrapped_key": key.wrap(token, _bound_to(grant_id, scope, kind, holder)),
        "expires_at": vault.seconds(LIFE[kind]),
    }


def _unwrap(row: Row[Any], token: str, holder: str = "") -> DataKey | None:
    bound_to = _bound_to(row.grant_id, row.scope, row.kind, holder)
    try:
        return DataKey.unwrap(row.wrapped_key or b"", token, row.person_id, bound_to)
    except BrokenSeal:
        return None


def _bound_to(grant_id: str, scope: GrantScope, kind: TokenKind, holder: str) -> str:
    """The holder is checked by unwrapping, so the database need not say which client a person uses."""
    return f"{kind}/{scope}/{grant_id}/{holder}"
