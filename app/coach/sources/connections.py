"""A person's sign-ins at providers: making them, using their tokens, and ending them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Literal

from app.coach.person import PROFILE, Person
from app.coach.sources.feeds import progress_of
from app.coach.writes import new_id
from app.errors import BadInput, ReconnectNeeded, Unavailable
from app.providers.contract import Access, Account, Secrets
from app.training.profile import Basics, Profile
from app.training.values import value
from app.training.workouts import Source
from app.vault.reading import Draft, Reader
from app.vault.records import Record

TITLES: dict[Source, str] = {
    "fitbod": "Fitbod",
    "garmin": "Garmin",
    "opengym": "openGym",
    "spotter": "Spotter",
    "import": "imported files",
}


@value
class Connection:
    id: str  # new at every sign-in, so that work begun under an older one stops
    account_id: str
    account_name: str | None = None
    connected_at: datetime
    state: Literal["connected", "needs_reconnect", "moved", "disconnected"] = "connected"


CONNECTIONS = Record("connections", dict[Source, Connection])
SECRETS = Record("secrets", dict[str, str])


class OtherAccount(BadInput):
    """The sign-in is good, but the stored history came from another account at that provider."""


class Superseded(Unavailable):
    def __init__(self) -> None:
        super().__init__("The connection was changed in the meantime. Try again.")


async def connect(person: Person, source: Source, account: Account, *, replacing: bool = False) -> None:
    """Store a proved sign-in. Another account's history goes only if the person has agreed to `replacing` it."""

    async def apply(draft: Draft) -> None:
        connections = await draft.read(CONNECTIONS)
        if source in connections and connections[source].account_id != account.id:
            if not replacing:
                raise OtherAccount(f"This is not the {TITLES[source]} account that was connected before.")
            await _forget(person, draft, source)
        made = Connection(
            id=new_id("connection"), account_id=account.id, account_name=account.name, connected_at=person.now()
        )
        draft.put(CONNECTIONS, {**connections, source: made})
        draft.put(SECRETS.at(source), account.secrets)
        draft.put(PROFILE, with_basics(await draft.read(PROFILE), account.basics, source))
        for record in (progress_of(feed) for feed in person.services.feeds if feed.source == source):
            draft.put(record, replace(await draft.read(record), problem=None, failed_at=None))

    await person.store.change(apply, dry_run=True)  # a refusal must not take the account from its holder
    await person.services.vault.claim(person.store, source, account.id)
    await person.store.change(apply)


async def disconnect(person: Person, source: Source, *, keep_history: bool) -> None:
    """Forget the tokens. No provider offers a way to revoke just ours."""

    async def apply(draft: Draft) -> None:
        connections = dict(await draft.read(CONNECTIONS))
        ended = connections.pop(source, None)
        if ended and keep_history:
            connections[source] = replace(ended, id=new_id("connection"), state="disconnected")
        else:
            await _forget(person, draft, source)
        draft.put(CONNECTIONS, connections)
        draft.drop(SECRETS.at(source))

    await person.store.change(apply)


def with_basics(profile: Profile, basics: Basics, source: Source) -> Profile:
    """Take what a provider knows, except where the person or another provider has already spoken."""
    taken = {
        each.name: fact
        for each in fields(Basics)
        if (fact := getattr(basics, each.name)) is not None
        and (getattr(profile, each.name) is None or profile.supplied_by.get(each.name) == source)
    }
    return replace(profile, **taken, supplied_by=profile.supplied_by | dict.fromkeys(taken, source))


async def using[R](person: Person, source: Source, work: Callable[[Access], Awaitable[R]]) -> R:
    """Act at a provider for this person. A refused sign-in is remembered, and reported with the page that fixes it."""
    connection = (await person.store.read(CONNECTIONS)).get(source)
    if source not in person.services.sources:
        raise BadInput(f"{TITLES[source]} is switched off on this server. Only the host can switch it on.")
    if connection is None or connection.state != "connected":
        raise reconnect_error(person, source, connection)
    if not await person.services.vault.holds(person.store, source, connection.account_id):
        raise await _ended(person, source, replace(connection, state="moved"))
    try:
        return await work(Access(account_id=connection.account_id, tokens=_Tokens(person, source, connection.id)))
    except ReconnectNeeded:
        raise await _ended(person, source, replace(connection, state="needs_reconnect")) from None


def reconnect_error(person: Person, source: Source, connection: Connection | None) -> ReconnectNeeded:
    title, page = TITLES[source], person.page(f"/connect/{source}")
    if connection is None or connection.state == "disconnected":
        return ReconnectNeeded(f"{title} is not connected. The person can connect it at {page}")
    cause = (
        "was connected to another Spotter account" if connection.state == "moved" else "no longer accepts the sign-in"
    )
    return ReconnectNeeded(
        f"{title} {cause}, so retrying will not help. Ask the person to reconnect at {page} and keep their link."
    )


async def require_current(reader: Reader, source: Source, connection_id: str) -> None:
    connection = (await reader.read(CONNECTIONS)).get(source)
    if connection is None or connection.id != connection_id:
        raise Superseded


async def _ended(person: Person, source: Source, ended: Connection) -> ReconnectNeeded:
    async def apply(draft: Draft) -> None:
        await require_current(draft, source, ended.id)
        draft.put(CONNECTIONS, {**await draft.read(CONNECTIONS), source: ended})
        draft.drop(SECRETS.at(source))

    await person.store.change(apply)
    return reconnect_error(person, source, ended)


async def _forget(person: Person, draft: Draft, source: Source) -> None:
    for feed in (*person.services.feeds, *person.services.idle_feeds):
        if feed.source == source:
            await feed.forget(draft)
            draft.drop(progress_of(feed))


@dataclass(frozen=True)
class _Tokens:
    """`app.providers.contract.Tokens`, kept in the person's store."""

    person: Person
    source: Source
    connection_id: str

    async def get(self, usable: Callable[[Secrets], bool], renew: Callable[[Secrets], Awaitable[Secrets]]) -> Secrets:
        secrets = await self._stored()
        return (
            secrets if usable(secrets) else await self.person.services.background.shielded(self._renew(usable, renew))
        )

    async def _renew(
        self, usable: Callable[[Secrets], bool], renew: Callable[[Secrets], Awaitable[Secrets]]
    ) -> Secrets:
        store = self.person.store
        async with self.person.services.vault.queues.turn(f"{store.person_id}/tokens/{self.source}"):
            await store.catch_up()
            if usable(secrets := await self._stored()):
                return secrets
            renewed = await renew(secrets)

            async def apply(draft: Draft) -> None:
                await require_current(draft, self.source, self.connection_id)
                draft.put(SECRETS.at(self.source), renewed)

            await store.change(apply)
            return renewed

    async def _stored(self) -> Secrets:
        secrets = await self.person.store.read(SECRETS.at(self.source))
        await require_current(self.person.store, self.source, self.connection_id)
        if not secrets:  # dropped by a concurrent call that found the sign-in dead
            raise ReconnectNeeded
        return secrets
