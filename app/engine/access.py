"""The values that pass between Spotter and a provider's `api`, which sees nothing else of the person.

A provider translates every failure into one of `app.errors`, with words that name the service.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import field
from datetime import date, datetime
from typing import Literal, Protocol

from app.training.endurance.detail import Detail
from app.training.profile import Basics
from app.training.units import WeightUnit
from app.training.values import Json, value
from app.training.workouts import Recording

type Clock = Callable[[], datetime]
type Secrets = dict[str, str]


class Tokens(Protocol):
    """One connection's secrets, and the way to rotate them."""

    async def get(self, usable: Callable[[Secrets], bool], renew: Callable[[Secrets], Awaitable[Secrets]]) -> Secrets:
        """The stored secrets if they are `usable`, else what `renew` makes of them.

        Renewal runs once however many callers need it, outlives a cancelled caller, and is kept until it is saved.
        """


@value
class Account:
    """A sign-in that a real read has proved."""

    id: str
    name: str | None
    secrets: Secrets = field(repr=False)
    basics: Basics = Basics()


@value
class Access:
    """All that a provider is handed in order to act for one person."""

    account_id: str
    tokens: Tokens


@value
class Since:
    """Where the last sync stopped."""

    cursor: Json  # the provider's own notes from its last batch; empty at first
    known: Mapping[str, date]  # the key and `rough_day` of each recording already stored
    full: bool = False  # read everything again, to catch old edits and deletions


@value
class Batch:
    """One step of a sync. It is stored whole with its cursor, so that an interrupted sync resumes after it."""

    cursor: Json
    recordings: tuple[Recording, ...] = ()
    deleted: tuple[str, ...] = ()  # keys
    importing: bool = False  # older history is still to come
    unreadable: int = 0  # items skipped because of their shape; their stored copies stay


class WorkoutSource(Protocol):
    def workouts(self, access: Access, since: Since) -> AsyncIterator[Batch]:
        """What changed, newest first, then whatever is left of the first import."""


class DetailSource(Protocol):
    async def detail(self, access: Access, recording: Recording) -> Detail:
        """The laps, zones and counted sets of one of this source's recordings. A part that fails costs only itself."""


@value
class CodeNeeded:
    """The password was right, and the app wants a code. `state` holds live cookies: keep it as secret as a password."""

    method: str  # "email", "sms", or the app's name for an authenticator
    state: Json = field(repr=False)


@value
class Export:
    """What an uploaded file holds."""

    app: str  # "Fitbod", "Strong", "Hevy" or "Spotter"
    recordings: tuple[Recording, ...]  # oldest first
    places: tuple[str, ...]  # where each begins in the file, as a refusal names it: "Line 2, column Date"
    units: tuple[WeightUnit, ...] = ()  # that its weights were read in
    unit_chosen: bool = False  # by the person, because the file does not say
    ids: Mapping[str, str] = field(default_factory=dict)  # in Spotter's own file: by key, the id that each had


@value
class ImportedActivity:
    """A workout from an activity file or an account export."""

    recording: Recording
    detail: Detail = Detail()


@value
class ActivityFile:
    """What one file of an upload holds. A row of an export that has no file counts as a file."""

    outcome: Literal["read", "cut_off", "no_workout", "unreadable"]
    activities: tuple[ImportedActivity, ...] = ()
    reason: str | None = None  # unless it was read whole: the cause, in words that quote neither the file nor its name
