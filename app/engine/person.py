"""Who is asking, and what the server has to serve them with."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import TYPE_CHECKING, Literal

from app.engine.access import Clock, Export
from app.engine.background import Background
from app.engine.consent import Approval
from app.engine.tokens import Renewal
from app.engine.upload_limits import UploadLimits
from app.records.profile import PROFILE
from app.records.recordings import Coverage
from app.training.profile import Profile
from app.training.sources import Source
from app.training.units import WeightUnit
from app.training.values import value
from app.vault.store import Store
from app.vault.vault import Vault

if TYPE_CHECKING:  # these take a Person themselves
    from app.engine.connector import Connector
    from app.engine.feeds import Feed
    from app.engine.publisher import Publisher, PublishResult
    from app.engine.sync import Run


@dataclass(frozen=True)
class Services:
    """Shared by everyone."""

    vault: Vault
    clock: Clock
    public_url: str
    connectors: Mapping[Source, "Connector"]
    switched_off: Mapping[Source, "Connector"]  # never called, but their feeds can still forget what they stored
    read_file: Callable[[bytes, WeightUnit | None], Export]
    oauth: bool = False  # a chat may sign in at /mcp, besides using a link
    background: Background = field(default_factory=Background)
    uploads: UploadLimits = field(default_factory=UploadLimits)
    unsaved_tokens: dict[str, Renewal] = field(default_factory=dict)
    running_syncs: dict[tuple[str, str], "Run"] = field(default_factory=dict)
    withdrawing: dict[str, asyncio.Task[list["PublishResult"]]] = field(default_factory=dict)  # by person

    @property
    def all_connectors(self) -> dict[Source, "Connector"]:
        return {**self.connectors, **self.switched_off}

    @property
    def feeds(self) -> list["Feed"]:
        return [feed for each in self.connectors.values() for feed in each.feeds]

    @property
    def publishers(self) -> dict[Source, "Publisher"]:
        return {source: each.publisher for source, each in self.connectors.items() if each.publisher}


@value
class Notice:
    """Something that an answer is missing, such as the newest data of a source that failed."""

    source: Source | None = None
    state: str
    message: str
    data_age_min: int | None = None
    imported_so_far: Coverage | None = None


type WayIn = Literal["link", "sign-in"]  # what the person calls their credential; an OAuth grant is a sign-in


@value
class Author:
    """The link or grant that makes a change, under the name that it has at the time."""

    way_in: WayIn
    name: str | None = None


@dataclass(frozen=True)
class Person:
    """The owner of a credential, for the length of one request."""

    store: Store
    services: Services
    notices: dict[str, Notice] = field(default_factory=dict)  # added to every result
    approval: Approval | None = None  # set while a proposal is previewed or applied
    author: Author | None = None  # set while a chat writes
    wait_deadline: float = math.inf  # on the event loop's clock: reads wait for no sync beyond it

    def now(self) -> datetime:
        return self.services.clock()

    async def profile(self) -> Profile:
        return await self.store.read(PROFILE)

    async def today(self) -> date:
        return (await self.profile()).calendar.local(self.now()).date()

    def page(self, path: str) -> str:
        return self.services.public_url + path

    def connect_page(self, source: Source) -> str:
        """An app that `invites` takes a browser that is not signed in for a newcomer's, unless it is told."""
        connector = self.services.connectors.get(source)
        return self.page(f"/connect/{source}{'?member' if connector and connector.invites else ''}")

    async def queued[R](self, write: Callable[[], Awaitable[R]]) -> R:
        """Run a request's writes after this person's earlier ones. The gateway or a page calls this, once a request."""

        async def in_turn() -> R:
            async with self.services.vault.queues.turn(self.store.person_id):
                await self.store.catch_up()
                return await write()

        return await self.services.background.shielded(in_turn())
