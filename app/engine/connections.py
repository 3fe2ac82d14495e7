"""A person's sign-ins at providers: making them, using their tokens, and ending them."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from app.engine.access import Access, Account, Secrets
from app.engine.feeds import progress_of
from app.engine.person import Person
from app.engine.tokens import Renewal, RotatingTokens
from app.errors import BadInput, Blocked, ReconnectNeeded, Unavailable
from app.records.profile_changes import take_basics
from app.training.ids import new_id
from app.training.sources import Source, title
from app.training.values import value
from app.vault.reading import Draft, Reader
from app.vault.records import Record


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


class SwitchedOff(BadInput):
    def __init__(self, source: Source) -> None:
        super().__init__(f"{title(source)} is switched off on this server. Only the host can switch it on.")


class Superseded(Unavailable):
    def __init__(self) -> None:
        super().__init__("The connection was changed in the meantime. Try again.")


async def connect(person: Person, source: Source, account: Account, *, replacing: bool = False) -> None:
    """Store a proved sign-in. Another account's history goes only if the person has agreed to `replacing` it."""

    async def apply(draft: Draft) -> None:
        connections = await draft.read(CONNECTIONS)
        if source in connections and connections[source].account_id != account.id:
            if not replacing:
                raise OtherAccount(f"This is not the {title(source)} account that was connected before.")
            await _forget(person, draft, source)
        made = Connection(
            id=new_id("connection"), account_id=account.id, account_name=account.name, connected_at=person.now()
        )
        draft.put(CONNECTIONS, {**connections, source: made})
        draft.put(SECRETS.at(source), account.secrets)
        await take_basics(draft, account.basics, source)
        await _clear_problems(person, draft, source)

    await person.store.change(apply, dry_run=True)  # a refusal must not take the account from its holder
    await person.services.vault.claim(person.store, source, account.id)
    await person.store.change(apply)
    await _release_ended(person)


async def is_held_by_another(person: Person, source: Source, account: Account) -> bool:
    """Whether connecting this account would take it from someone else's Spotter account."""
    return await person.services.vault.holder_of(source, account.id) not in (None, person.store.person_id)


async def notice_move(person: Person, source: Source) -> None:
    """Whoever takes an account cannot write that into its last holder's sealed records, so the holder has to look."""
    connection = (await person.store.read(CONNECTIONS)).get(source)
    if connection is None or connection.state != "connected":
        return
    if not await person.services.vault.holds(person.store, source, connection.account_id):
        with suppress(Superseded):
            await _ended(person, source, replace(connection, state="moved"))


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
    await _release_ended(person)


async def using[R](person: Person, source: Source, work: Callable[[Access], Awaitable[R]]) -> R:
    """Act at a provider for this person. A refused sign-in is remembered, and reported with the page that fixes it."""
    connection = (await person.store.read(CONNECTIONS)).get(source)
    if source not in person.services.connectors:
        raise SwitchedOff(source)
    if connection is None or connection.state != "connected":
        raise reconnect_error(person, source, connection)
    if not await person.services.vault.holds(person.store, source, connection.account_id):
        raise await _ended(person, source, replace(connection, state="moved"))
    tokens = _tokens(person, source, connection)
    try:
        return await work(Access(account_id=connection.account_id, tokens=tokens))
    except ReconnectNeeded:
        raise await _ended(person, source, replace(connection, state="needs_reconnect"), tokens.refused) from None
    except Blocked as error:  # a provider knows no address of ours, and a chat needs the whole one
        raise Blocked(str(error).replace(" /import", f" {person.page('/import')}")) from None


def reconnect_error(person: Person, source: Source, connection: Connection | None) -> ReconnectNeeded:
    app, page = title(source), person.connect_page(source)
    if connection is None or connection.state == "disconnected":
        return ReconnectNeeded(f"{app} is not connected. The person can connect it at {page}")
    cause = (
        "was connected to another Spotter account" if connection.state == "moved" else "no longer accepts the sign-in"
    )
    return ReconnectNeeded(
        f"{app} {cause}, so retrying will not help. Ask the person to reconnect at {page} and keep their link."
    )


async def require_current(reader: Reader, source: Source, connection_id: str) -> None:
    connection = (await reader.read(CONNECTIONS)).get(source)
    if connection is None or connection.id != connection_id:
        raise Superseded


async def _ended(person: Person, source: Source, ended: Connection, refused: Secrets | None = None) -> ReconnectNeeded:
    async def apply(draft: Draft) -> None:
        await require_current(draft, source, ended.id)
        if refused is not None and await draft.read(SECRETS.at(source)) not in (refused, {}):
            raise Superseded  # another replica has just saved their successors
        draft.put(CONNECTIONS, {**await draft.read(CONNECTIONS), source: ended})
        draft.drop(SECRETS.at(source))

    await person.store.change(apply)
    return reconnect_error(person, source, ended)


async def _release_ended(person: Person) -> None:
    connections = await person.store.read(CONNECTIONS)
    live = {source: each.account_id for source, each in connections.items() if each.state != "disconnected"}
    await person.services.vault.keep_claims(person.store, live)


async def _forget(person: Person, draft: Draft, source: Source) -> None:
    for feed in person.services.all_connectors[source].feeds:
        await feed.forget(draft)
        draft.drop(progress_of(feed))


async def _clear_problems(person: Person, draft: Draft, source: Source) -> None:
    for record in (progress_of(feed) for feed in person.services.feeds if feed.source == source):
        draft.put(record, replace(await draft.read(record), problem=None, failed_at=None))


def _tokens(person: Person, source: Source, connection: Connection) -> RotatingTokens:
    services, name = person.services, f"{person.store.person_id}/tokens/{source}"
    stored = _StoredSecrets(person, source, connection.id)
    return RotatingTokens(name, stored, services.vault.queues, services.background, services.unsaved_tokens)


@dataclass(frozen=True)
class _StoredSecrets:
    person: Person
    source: Source
    connection_id: str

    async def catch_up(self) -> None:
        await self.person.store.catch_up()

    async def read(self) -> Secrets:
        secrets = await self.person.store.read(SECRETS.at(self.source))
        await require_current(self.person.store, self.source, self.connection_id)
        return secrets

    async def rewrite(self) -> None:
        async def apply(draft: Draft) -> None:
            record = SECRETS.at(self.source)
            draft.changes[record] = await draft.read(record)  # `put` would skip what has not changed

        await self.person.store.change(apply)

    async def save(self, renewal: Renewal) -> None:
        async def apply(draft: Draft) -> None:
            connections, record = await draft.read(CONNECTIONS), SECRETS.at(self.source)
            connection = connections.get(self.source)
            if connection is None or connection.id != self.connection_id or connection.state == "moved":
                return
            if renewal.follows(await draft.read(record)):
                draft.put(record, renewal.new)
                if connection.state == "needs_reconnect":
                    draft.put(CONNECTIONS, {**connections, self.source: replace(connection, state="connected")})
                    await _clear_problems(self.person, draft, self.source)

        await self.person.store.change(apply)


async def connected(person: Person, source: Source) -> bool:
    """A sign-in that has lapsed still counts, so that a write asks for a reconnect and does not go elsewhere."""
    connection = (await person.store.read(CONNECTIONS)).get(source)
    return connection is not None and connection.state != "disconnected"
