"""Who is asking, and what the server has to serve them with."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import TYPE_CHECKING

from app.coach.background import Background
from app.coach.proposals.consent import Approval
from app.providers.contract import Clock, DetailSource
from app.providers.fitbod import Fitbod
from app.providers.garmin import Garmin
from app.providers.opengym import OpenGym
from app.providers.probing import Probed
from app.training.profile import Profile
from app.training.values import Json
from app.training.workouts import Source
from app.vault.records import Record
from app.vault.store import Store
from app.vault.vault import Vault

if TYPE_CHECKING:
    from app.coach.publishing.reconciling import Result
    from app.coach.sources.destinations import Destinations
    from app.coach.sources.feeds import Feed
    from app.coach.sources.sync import Run

PROFILE = Record("profile", Profile)


@dataclass(frozen=True)
class Services:
    """Shared by everyone. A provider that the host has switched off is None, and its feeds are idle."""

    vault: Vault
    clock: Clock
    public_url: str
    fitbod: Fitbod | None
    garmin: Garmin | None
    opengym: OpenGym | None
    feeds: Sequence["Feed"]
    destinations: "Destinations"
    idle_feeds: Sequence["Feed"] = ()  # of the providers that are off: they can forget, and are never pulled
    detail_sources: Mapping[Source, DetailSource] = field(default_factory=dict)
    probed: Mapping[Source, Probed] = field(default_factory=dict)
    background: Background = field(default_factory=Background)
    running_syncs: dict[tuple[str, str], "Run"] = field(default_factory=dict)
    settling: dict[str, asyncio.Task[list["Result"]]] = field(default_factory=dict)  # published copies, by person

    @property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(feed.source for feed in self.feeds))


@dataclass(frozen=True)
class Person:
    """The owner of a credential, for the length of one request."""

    store: Store
    services: Services
    # What the answer should own up to, such as a source that failed. The door adds these to every result.
    notices: dict[str, Json] = field(default_factory=dict)
    approval: Approval | None = None  # set while a proposal is previewed or applied

    def now(self) -> datetime:
        return self.services.clock()

    async def profile(self) -> Profile:
        return await self.store.read(PROFILE)

    async def today(self) -> date:
        return (await self.profile()).calendar.local(self.now()).date()

    def page(self, path: str) -> str:
        return self.services.public_url + path

    async def queued[R](self, write: Callable[[], Awaitable[R]]) -> R:
        """Run a request's writes after this person's earlier ones. Only a door calls this, once a request."""

        async def in_turn() -> R:
            async with self.services.vault.queues.turn(self.store.person_id):
                await self.store.catch_up()
                return await write()

        return await self.services.background.shielded(in_turn())
