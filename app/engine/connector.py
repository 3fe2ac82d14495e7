"""The one seam between Spotter and an app. Each provider subclasses `Connector`, and overrides what its app has."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from app.engine.access import Access, Account, CodeNeeded, DetailSource
from app.engine.destinations import Destination
from app.engine.feeds import Feed
from app.engine.person import Person
from app.engine.probing import Probe
from app.engine.publisher import Publisher
from app.training.sources import Source
from app.training.values import Json, value
from app.vault.records import Record

type Fields = Mapping[str, str]


@value
class FilledGaps:
    shown: Json | None = None
    problem: str | None = None  # why some are left


class Connector:
    """Building one calls nobody."""

    source: Source
    feeds: Sequence[Feed]
    destinations: Mapping[type, Destination[Any]] = {}  # by the type of thing that each takes
    publisher: Publisher | None = None
    details: DetailSource | None = None
    # For `spotter doctor`: every read that a connection allows, by its name in plain words.
    probes: Callable[[Access], Awaitable[Mapping[str, Probe]]] | None = None
    # For an app that is written to only once the person has allowed it on its page.
    allow_writes: Callable[[Person, bool], Awaitable[None]] | None = None
    # Its own records: those whose entries come back with an export, and those that do not.
    restored: Sequence[Record[dict[str, Any]]] = ()
    not_restored: Sequence[Record[Any]] = ()
    no_destination: str | None = None  # why it takes no other type of thing
    asks_for_code = False  # `sign_in` may stop at a verification code, which the field `code` then brings
    invites = False  # the host runs this app, so a valid `code` also serves as an invitation

    async def sign_in(self, fields: Fields) -> Account | CodeNeeded:
        """Prove what was posted from the app's form."""
        raise NotImplementedError

    async def finish_sign_in(self, needed: CodeNeeded, code: str) -> Account:
        raise NotImplementedError

    def is_invitation(self, text: str) -> bool:
        """Whether this text, pasted in place of an invitation, has the form of this app's `code`."""
        return False

    async def status(self, person: Person) -> Json:
        """What `get_connections` and the app's page show of this connection alone."""
        return {}

    async def count_requests(self, person: Person, full: bool) -> Json | None:
        """What `sync_sources` would cost, for an app that limits requests."""
        return None

    async def fill_gaps(self, person: Person) -> FilledGaps:
        """After `sync_sources` has pulled the feeds, fetch what they have missed."""
        return FilledGaps()

    def close(self) -> None:
        """Called once, when the server stops."""
