"""Who may open what: people, their credentials, invitations, and who holds each provider account."""

import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.errors import BadInput, Unavailable
from app.vault.cache import RecordCache
from app.vault.database import Database
from app.vault.queue import Queues
from app.vault.replicas import ReplicaLocks
from app.vault.sealing import BrokenSeal, DataKey, digest, new_credential
from app.vault.store import Store
from app.vault.tables import credentials, invitations, people, provider_accounts

type Kind = Literal["link", "read_link", "account", "browser"]

BROWSER_LIFE = timedelta(days=30)
INVITATION_LIFE = timedelta(days=14)
_USE_NOTED_EVERY_S = 600


class InvitationSpent(BadInput):
    def __init__(self) -> None:
        super().__init__("This invitation is wrong, used or expired. Ask the host for a new one.")


@dataclass(frozen=True)
class Unlocked:
    store: Store
    kind: Kind
    digest: str  # names the credential without being it


class Vault:
    def __init__(self, database: Database, clock: Callable[[], datetime]) -> None:
        self.database = database
        self._replicas = ReplicaLocks(database) if database.is_shared else None
        self.queues = Queues(self._replicas)
        self._clock = clock
        self._cache = RecordCache()
        self._drafts = Queues()

    async def aclose(self) -> None:
        if self._replicas:
            await self._replicas.aclose()
        await self.database.aclose()

    async def unlock(self, credential: str, kinds: Collection[Kind]) -> Unlocked | None:
        """The store that a credential opens. Never cached, so that revoking is immediate."""
        query = select(credentials, people.c.revision).join(people).where(credentials.c.digest == digest(credential))
        row = next(iter(await self.database.rows(query)), None)
        now = self._seconds()
        if row is None or row.kind not in kinds or (row.expires_at is not None and row.expires_at <= now):
            return None
        try:
            key = DataKey.unwrap(row.wrapped_key, credential, row.person_id, row.kind)
        except BrokenSeal:
            return None
        if now - (row.used_at or 0) > _USE_NOTED_EVERY_S:
            await self._note_use(row.digest)
        return Unlocked(self._store(key, row.revision), row.kind, row.digest)

    async def create_person(self, invitation: str | None, kinds: Collection[Kind]) -> tuple[Store, dict[Kind, str]]:
        """A new person with their first credentials, spending the invitation in the same transaction."""
        key = DataKey.generate(secrets.token_hex(8))
        async with self.database.transaction() as connection:
            label = None
            if invitation is not None:
                spend = delete(invitations).where(self._invited(invitation)).returning(invitations.c.label)
                if (label := await connection.scalar(spend)) is None:
                    raise InvitationSpent
            person = {"id": key.person_id, "label": label, "created_at": self._seconds(), "revision": 0}
            await connection.execute(insert(people).values(person))
            issued = {kind: await self._issue(connection, key, kind) for kind in kinds}
        return self._store(key, 0), issued

    async def issue(self, store: Store, kind: Kind) -> str:
        async with self.database.transaction() as connection:
            await connection.execute(delete(credentials).where(credentials.c.expires_at <= self._seconds()))
            return await self._issue(connection, store.key, kind)

    async def revoke(self, store: Store, credential_digest: str) -> None:
        theirs = credentials.c.person_id == store.person_id
        async with self.database.transaction() as connection:
            await connection.execute(delete(credentials).where(theirs, credentials.c.digest == credential_digest))

    async def invite(self, label: str) -> str:
        code = new_credential()
        row = {"digest": digest(code), "label": label, "expires_at": self._seconds(INVITATION_LIFE)}
        async with self.database.transaction() as connection:
            await connection.execute(delete(invitations).where(invitations.c.expires_at <= self._seconds()))
            await connection.execute(insert(invitations).values(row))
        return code

    async def is_invited(self, invitation: str) -> bool:
        return bool(await self.database.rows(select(invitations.c.label).where(self._invited(invitation))))

    async def count_people(self) -> int:
        [(count,)] = await self.database.rows(select(func.count()).select_from(people))
        return int(count)

    async def claim(self, store: Store, provider: str, account_id: str) -> None:
        """Make this person the only holder of a provider account, so that their queue is also that account's."""
        account = digest(f"{provider}:{account_id}")
        async with self.database.transaction() as connection:
            await connection.execute(delete(provider_accounts).where(provider_accounts.c.digest == account))
            await connection.execute(insert(provider_accounts).values(digest=account, person_id=store.person_id))

    async def holds(self, store: Store, provider: str, account_id: str) -> bool:
        account = digest(f"{provider}:{account_id}")
        rows = await self.database.rows(select(provider_accounts).where(provider_accounts.c.digest == account))
        return bool(rows) and rows[0].person_id == store.person_id

    async def _issue(self, connection: AsyncConnection, key: DataKey, kind: Kind) -> str:
        credential = new_credential()
        await connection.execute(
            insert(credentials).values(
                digest=digest(credential),
                person_id=key.person_id,
                kind=kind,
                wrapped_key=key.wrap(credential, kind),
                created_at=self._seconds(),
                expires_at=self._seconds(BROWSER_LIFE) if kind == "browser" else None,
            )
        )
        return credential

    async def _note_use(self, credential_digest: str) -> None:
        used = update(credentials).where(credentials.c.digest == credential_digest).values(used_at=self._seconds())
        with suppress(Unavailable):  # a full disk should not stop people from reading
            async with self.database.transaction() as connection:
                await connection.execute(used)

    def _store(self, key: DataKey, revision: int) -> Store:
        self._cache.observe(key.person_id, revision)
        return Store(key, self.database, self._cache, self._drafts)

    def _invited(self, invitation: str) -> ColumnElement[bool]:
        return (invitations.c.digest == digest(invitation)) & (invitations.c.expires_at > self._seconds())

    def _seconds(self, ahead: timedelta = timedelta()) -> int:
        return int((self._clock() + ahead).timestamp())
