"""A feed is one kind of data that Spotter copies from one provider."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import field
from datetime import datetime
from typing import Literal, Protocol

from app.coach.person import Person
from app.providers.contract import Access
from app.training.values import Json, value
from app.training.workouts import Source
from app.vault.reading import Draft
from app.vault.records import Record

type Topic = Literal["workouts", "recovery", "fitness", "body", "gyms", "injuries", "profile", "routines"]


@value
class Shortfall:
    """What a pull left out although it worked: `partial` where requests failed, `limited` where access is lacking."""

    state: Literal["partial", "limited"]
    message: str


@value
class Step:
    """Part of a sync. `store` is committed together with the cursor, so an interrupted sync resumes after it."""

    cursor: Json
    store: Callable[[Draft], Awaitable[None]]
    importing: bool = False  # older data is still to come
    unreadable: int = 0
    shortfall: Shortfall | None = None  # of the whole pull so far


class Feed(Protocol):
    source: Source
    name: str  # unique among feeds, and part of a record's name
    topics: tuple[Topic, ...]  # the questions that need it fresh
    sees_old_edits: bool  # if not, only a thorough pull notices that something old has changed

    def pull(self, person: Person, access: Access, cursor: Json, thorough: bool) -> AsyncGenerator[Step]: ...

    async def forget(self, draft: Draft) -> None:
        """Remove everything that this feed has stored."""


@value
class Progress:
    cursor: Json = field(default_factory=dict)
    synced_at: datetime | None = None
    thorough_at: datetime | None = None
    importing: bool = False
    unreadable: int = 0
    shortfall: Shortfall | None = None
    problem: str | None = None
    failed_at: datetime | None = None


def progress_of(feed: Feed) -> Record[Progress]:
    return Record("sync_progress", Progress, expendable=True).at(feed.name)


def age_min(synced_at: datetime | None, now: datetime) -> int | None:
    return None if synced_at is None else int((now - synced_at).total_seconds() // 60)
