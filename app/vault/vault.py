"""Who may open what: people, their credentials, invitations, and who holds each provider account."""

import secrets
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.errors import Unavailable
from app.vault import roster, summaries
from app.vault.cache import RecordCache
from app.vault.credentials import (
    LINK_KINDS,
    Credential,
    CredentialKind,
    LinkGone,
    NotAllowed,
    Unlocked,
    add,
    described,
    held_by,
    renew_account_key,
)
from app.vault.database import Database
from app.vault.queue import Queues
from app.vault.records import Record
from app.vault.replicas import ReplicaLocks
from app.vault.sealing import BrokenSeal, DataKey, digest, new_credential
from app.vault.store import PersonGone, Store, sealed_row
from app.vault.tables import credentials, invitations, people, provider_accounts, records

INVITATION_LIFE = timedelta(days=14)
HOST_LABEL = "host"
USE_NOTED_EVERY_S = 600
_CREDENTIAL = select(credentials, people.c.revision).join(people).where(credentials.c.digest == bindparam("digest"))
_LIVE_CREDENTIALS = (
    select(credentials)
    .where(credentials.c.person_id == bindparam("person"))
    .where(or_(credentials.c.expires_at.is_(None), credentials.c.expires_at > bindparam("now")))
    .order_by(credentials.c.created_at)
)


class InvitationSpent(NotAllowed):
    def __init__(self) -> None:
        super().__init__("This invitation is wrong, used or expired. Ask the host for a new one.")


class Vault:
    def __init__(self, database: Database, clock: Callable[[], datetime]) -> None:
        self.database = database
        self._replicas = ReplicaLocks(database) if database.is_shared else None
        self.queues = Queues(self._replicas)
        self._clock = clock
        self._cache = RecordCache()
        self._drafts = Queues()
        summaries.rules()  # now, since an upgrade may replace the files while this code still runs

    async def aclose(self) -> None:
        if self._replicas:
            await self._replicas.aclose()
        await self.database.aclose()

    async def unlock(self, credential: str, kinds: Collection[CredentialKind]) -> Unlocked | None:
        """The store that a credential opens. Never cached, so that revoking is immediate."""
        row = next(iter(await self.database.rows(_CREDENTIAL, digest=digest(credential))), None)
        now = self.seconds()
        if row is None or row.kind not in kinds or (row.expires_at is not None and row.expires_at <= now):
            return None
        try:
            key = DataKey.unwrap(row.wrapped_key, credential, row.person_id, row.kind)
        except BrokenSeal:
            return None
        if now - (row.used_at or 0) > USE_NOTED_EVERY_S:
            await self._note_use(row.digest)
        return Unlocked(self.store_of(key, row.revision), row.kind, row.digest)

    def store_of(self, key: DataKey, revision: int) -> Store:
        return Store(key, self.database, self._cache.of(key.person_id, revision), self._drafts)

    async def create_person(
        self,
        invitation: str | None,
        kinds: Collection[CredentialKind],
        names: Mapping[CredentialKind, str] | None = None,
        first_records: Sequence[tuple[Record[Any], Any]] = (),
    ) -> tuple[Store, dict[CredentialKind, str]]:
        """A new person with their first credentials and records, spending the invitation in the same transaction."""
        key, now = DataKey.generate(secrets.token_hex(8)), self.seconds()
        rows = [sealed_row(key, record, record.encode(content)) for record, content in first_records]
        revision = 1 if rows else 0
        async with self.database.transaction() as connection:
            label: str | None = f"person-{key.person_id[:6]}"  # never their name, which is sealed
            if invitation is not None:
                spend = delete(invitations).where(self._invited(invitation)).returning(invitations.c.label)
                if (label := await connection.scalar(spend)) is None:
                    raise InvitationSpent
                if label == HOST_LABEL:  # every start before this one left another in the server's log
                    await connection.execute(delete(invitations).where(invitations.c.label == label))
            person = {"id": key.person_id, "label": label, "created_at": now, "revision": revision}
            await connection.execute(insert(people).values(person))
            for row in rows:
                await connection.execute(insert(records).values(revision=revision, **row))
            issued = {kind: await add(connection, key, kind, (names or {}).get(kind), now) for kind in kinds}
        return self.store_of(key, revision), issued

    async def delete_person(self, store: Store) -> None:
        """Work that is under way fails at its next commit."""
        await roster.remove(self.database, store.person_id)
        self._cache.forget(store.person_id)

    @asynccontextmanager
    async def changing(self, store: Store) -> AsyncIterator[AsyncConnection]:
        """A transaction in which this person exists and cannot be deleted."""
        async with self.database.transaction() as connection:
            if not await connection.scalar(select(people.c.id).where(people.c.id == store.person_id).with_for_update()):
                raise PersonGone
            yield connection

    async def credentials_of(self, store: Store, kinds: Collection[CredentialKind]) -> list[Credential]:
        rows = await self.database.rows(_LIVE_CREDENTIALS, person=store.person_id, now=self.seconds())
        return [described(store.key, row) for row in rows if row.kind in kinds]

    async def issue(self, store: Store, kind: CredentialKind, name: str | None = None) -> str:
        async with self.changing(store) as connection:
            await connection.execute(delete(credentials).where(credentials.c.expires_at <= self.seconds()))
            return await add(connection, store.key, kind, name, self.seconds())

    async def replace_link(self, store: Store, link_digest: str) -> str:
        revoke = delete(credentials).where(held_by(store.key, LINK_KINDS), credentials.c.digest == link_digest)
        async with self.changing(store) as connection:
            if (row := (await connection.execute(revoke.returning(credentials))).first()) is None:
                raise LinkGone
            return await add(connection, store.key, row.kind, described(store.key, row).name, self.seconds())

    async def renew_account_key(self, store: Store, old_key: str, spared_browser: str) -> str:
        old = held_by(store.key, ["account"]) & (credentials.c.digest == digest(old_key))
        async with self.changing(store) as connection:
            if not await connection.scalar(select(credentials.c.digest).where(old)):
                raise NotAllowed("That account key has just been replaced. Use the new one.")
            return await renew_account_key(connection, store.key, self.seconds(), spared_browser)

    async def revoke(self, store: Store, credential_digest: str) -> None:
        """End a link or a browser's sign-in. An account key ends only by being renewed."""
        theirs = held_by(store.key, (*LINK_KINDS, "browser"))
        async with self.database.transaction() as connection:
            await connection.execute(delete(credentials).where(theirs, credentials.c.digest == credential_digest))

    async def invite(self, label: str) -> str:
        code = new_credential()
        row = {"digest": digest(code), "label": label, "expires_at": self.seconds(INVITATION_LIFE)}
        async with self.database.transaction() as connection:
            await connection.execute(delete(invitations).where(invitations.c.expires_at <= self.seconds()))
            await connection.execute(insert(invitations).values(row))
        return code

    async def is_invited(self, invitation: str) -> bool:
        return bool(await self.database.rows(select(invitations.c.label).where(self._invited(invitation))))

    async def count_people(self) -> int:
        [(count,)] = await self.database.rows(select(func.count()).select_from(people))
        return int(count)

    async def claim(self, store: Store, provider: str, account_id: str) -> None:
        """Make this person the only holder of a provider account, so that their queue is also that account's."""
        account = _account_digest(provider, account_id)
        async with self.changing(store) as connection:
            await connection.execute(delete(provider_accounts).where(provider_accounts.c.digest == account))
            await connection.execute(insert(provider_accounts).values(digest=account, person_id=store.person_id))

    async def keep_claims(self, store: Store, accounts: Mapping[str, str]) -> None:
        """Give up every provider account but these, by provider. An account's hash can be guessed from its id."""
        kept = [_account_digest(*each) for each in accounts.items()]
        mine = delete(provider_accounts).where(provider_accounts.c.person_id == store.person_id)
        async with self.database.transaction() as connection:
            await connection.execute(mine.where(provider_accounts.c.digest.not_in(kept)))

    async def holder_of(self, provider: str, account_id: str) -> str | None:
        """The id of the person who has connected this provider account."""
        account = _account_digest(provider, account_id)
        rows = await self.database.rows(select(provider_accounts).where(provider_accounts.c.digest == account))
        return rows[0].person_id if rows else None

    async def holds(self, store: Store, provider: str, account_id: str) -> bool:
        return await self.holder_of(provider, account_id) == store.person_id

    async def _note_use(self, credential_digest: str) -> None:
        used = update(credentials).where(credentials.c.digest == credential_digest).values(used_at=self.seconds())
        with suppress(Unavailable):  # a full disk should not stop people from reading
            async with self.database.transaction() as connection:
                await connection.execute(used)

    def _invited(self, invitation: str) -> ColumnElement[bool]:
        return (invitations.c.digest == digest(invitation)) & (invitations.c.expires_at > self.seconds())

    def seconds(self, ahead: timedelta = timedelta()) -> int:
        """The time as the tables keep it."""
        return int((self._clock() + ahead).timestamp())


def _account_digest(provider: str, account_id: str) -> str:
    return digest(f"{provider}:{account_id}")
