"""A feed is one kind of data that Spotter copies from one provider."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import field
from datetime import datetime, timedelta
from functools import partial
from typing import Literal

from app.engine.access import Access, Batch, Since, WorkoutSource
from app.engine.person import Person
from app.records import recordings
from app.training.sources import Source
from app.training.values import Json, value
from app.vault.reading import Draft, Reader
from app.vault.records import Record

type Topic = Literal["workouts", "recovery", "fitness", "body", "gyms", "injuries", "profile", "routines", "publishing"]

PROFILE_WEIGHT = "profile"  # the key of the weight that stands in until there is a weigh-in


@value
class Shortfall:
    """What a pull left out although it worked: `partial` where requests failed, `limited` where access is lacking."""

    state: Literal["partial", "limited"]
    message: str


@value
class SyncStep:
    """Part of a sync. `store` is committed together with the cursor, so an interrupted sync resumes after it."""

    cursor: Json
    store: Callable[[Draft], Awaitable[None]]
    importing: bool = False  # older data is still to come
    unreadable: int = 0
    shortfall: Shortfall | None = None  # of the whole pull so far


class Feed(ABC):
    source: Source
    name: str  # unique among feeds, and part of a record's name
    topics: tuple[Topic, ...]  # the questions that need it fresh
    sees_old_edits: bool  # if not, only a full pull notices that something old has changed
    full_every = timedelta(days=7)

    @abstractmethod
    def pull(self, person: Person, access: Access, cursor: Json, full: bool) -> AsyncGenerator[SyncStep]: ...

    @abstractmethod
    async def forget(self, draft: Draft) -> None:
        """Remove everything that this feed has stored."""

    async def drop_damaged(self, draft: Draft) -> bool:
        """Drop whatever is damaged of what the app can send again. If there was any, the feed starts afresh."""
        return False


@value
class SyncProgress:
    cursor: Json = field(default_factory=dict)
    synced_at: datetime | None = None
    thorough_at: datetime | None = None  # the last full pull
    importing: bool = False
    unreadable: int = 0
    shortfall: Shortfall | None = None
    problem: str | None = None
    failed_at: datetime | None = None


SYNC_PROGRESS = Record("sync_progress", SyncProgress, expendable=True)


def progress_of(feed: Feed) -> Record[SyncProgress]:
    return SYNC_PROGRESS.at(feed.name)


def age_min(synced_at: datetime | None, now: datetime) -> int | None:
    return None if synced_at is None else int((now - synced_at).total_seconds() // 60)


class WorkoutFeed(Feed):
    """Stores what a provider reports of workouts."""

    topics: tuple[Topic, ...] = ("workouts",)

    def __init__(self, source: Source, provider: WorkoutSource, *, sees_old_edits: bool) -> None:
        self.source = source
        self.name = f"{source}_workouts"
        self.sees_old_edits = sees_old_edits
        self._provider = provider

    async def pull(self, person: Person, access: Access, cursor: Json, full: bool) -> AsyncGenerator[SyncStep]:
        since = Since(cursor=cursor, known=await recordings.known(person.store, self.source), full=full)
        async for batch in self._provider.workouts(access, since):
            batch = await self.without_emptied(person.store, batch)
            store = partial(self.store, batch)
            yield SyncStep(cursor=batch.cursor, store=store, importing=batch.importing, unreadable=batch.unreadable)

    async def without_emptied(self, reader: Reader, batch: Batch) -> Batch:
        return batch

    async def store(self, batch: Batch, draft: Draft) -> None:
        await recordings.store(draft, self.source, batch.recordings, batch.deleted)

    async def forget(self, draft: Draft) -> None:
        await recordings.forget(draft, self.source)

    async def drop_damaged(self, draft: Draft) -> bool:
        return await recordings.drop_damaged(draft, self.source)
