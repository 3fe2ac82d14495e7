"""One consent to one OAuth client is a grant. Ending it ends all its tokens."""

import secrets
import time
from datetime import datetime

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.training.values import value
from app.vault import tokens
from app.vault.credentials import open_name, seal_name
from app.vault.store import Store
from app.vault.tables import grants, moment
from app.vault.tokens import CodeRequest, GrantScope
from app.vault.vault import Vault

MAX_GRANTS = 20


@value
class Grant:
    """What its owner may see of one."""

    id: str
    name: str | None
    scope: GrantScope
    created_at: datetime
    used_at: datetime | None


async def create(vault: Vault, store: Store, name: str, scope: GrantScope, request: CodeRequest) -> str:
    """The new grant's code. Unless that is exchanged, the grant expires with it."""
    await tokens.sweep(vault)
    id = f"{time.time_ns():016x}{secrets.token_hex(8)}"  # sorts by age, also within a second
    row = {"id": id, "person_id": store.person_id, "scope": scope, "sealed_name": seal_name(store.key, name, id)}
    times = {"created_at": vault.seconds(), "expires_at": vault.seconds(tokens.LIFE["code"])}
    async with vault.changing(store) as connection:
        await _make_room(connection, store)
        await connection.execute(insert(grants).values(row | times))
        return await tokens.add_code(vault, connection, store.key, id, scope, request)


async def grants_of(vault: Vault, store: Store) -> list[Grant]:
    live = select(grants).where(grants.c.person_id == store.person_id, grants.c.expires_at > vault.seconds())
    return [
        Grant(
            id=row.id,
            name=open_name(store.key, row.sealed_name, row.id),
            scope=row.scope,
            created_at=moment(row.created_at),
            used_at=moment(row.used_at) if row.used_at else None,
        )
        for row in await vault.database.rows(live.order_by(grants.c.id))
    ]


async def revoke(vault: Vault, store: Store, id: str) -> None:
    async with vault.database.transaction() as connection:
        await connection.execute(delete(grants).where(grants.c.person_id == store.person_id, grants.c.id == id))


async def _make_room(connection: AsyncConnection, store: Store) -> None:
    """Claude asks anew each time that it connects, so grants pile up. The longest unused go."""
    last_active = func.coalesce(grants.c.used_at, grants.c.created_at)
    theirs = select(grants.c.id).where(grants.c.person_id == store.person_id)
    surplus = theirs.order_by(last_active.desc(), grants.c.used_at.is_(None), grants.c.id.desc()).offset(MAX_GRANTS - 1)
    await connection.execute(delete(grants).where(grants.c.id.in_(surplus)))
