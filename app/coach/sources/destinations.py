"""Where a write goes: what an app promises in order to be a `to`, and which one a request means."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Protocol, runtime_checkable

from app.coach.person import Person
from app.coach.sources.connections import CONNECTIONS, TITLES
from app.coach.sources.sync import sync_now
from app.coach.writes import Attempt, Deliver, Delivery
from app.errors import BadInput
from app.training.body import WeighIn
from app.training.exercises import Exercise
from app.training.findings import Finding
from app.training.finished import require_over
from app.training.profile import Target
from app.training.routines import Routine
from app.training.workouts import Recording, Source
from app.vault.reading import Draft

SAME_START = timedelta(minutes=10)  # an app's workout that starts this near may be the one being sent
_NOON = time(12)
_FIRST_CHOICE: Target = "opengym"
PREVIEWED: tuple[Target, ...] = ("fitbod", "garmin")  # access is unofficial, so a write there is asked for twice


class Destination[T](Protocol):
    """An app that takes new things of one kind. Each is handed over as Spotter itself would store it."""

    async def objection(self, person: Person, thing: T) -> str | None:
        """Why it cannot take this thing, in a sentence."""

    async def add(self, person: Person, thing: T, attempt: Attempt) -> Delivery: ...


@runtime_checkable
class Editor[T](Protocol):
    """A destination where Spotter also corrects. Any other keeps its copy, which is overruled."""

    async def editable(self, person: Person) -> bool: ...

    async def change(self, person: Person, before: T, after: T, attempt: Attempt) -> Delivery:
        """Change only what differs between the two."""


@runtime_checkable
class Remover[T](Editor[T], Protocol):
    """One where Spotter deletes too. Any other keeps its copy, which is hidden."""

    async def remove(self, person: Person, things: Sequence[T], attempt: Attempt) -> Delivery: ...


type Offered[T] = Mapping[Source, Destination[T]]


@dataclass(frozen=True)
class Destinations:
    """Every app that can be written to, by the kind of thing. app/main.py fills it in."""

    workouts: dict[Source, Destination[Recording]] = field(default_factory=dict)
    weigh_ins: dict[Source, Destination[WeighIn]] = field(default_factory=dict)
    goal_weights: dict[Source, Destination[float]] = field(default_factory=dict)  # in kg, where 0 clears it
    routines: dict[Source, Destination[Routine]] = field(default_factory=dict)
    exercises: dict[Source, Destination[Exercise]] = field(default_factory=dict)


@dataclass(frozen=True)
class Route[T]:
    to: Target
    dry_run: bool
    destination: Destination[T] | None = None  # None for Spotter's own store


async def default_target(person: Person) -> Target:
    return (await person.profile()).default_target or _FIRST_CHOICE


async def route[T](person: Person, offered: Offered[T], thing: T, to: Target | None, dry_run: bool | None) -> Route[T]:
    """Where a new thing goes. A default that cannot take it gives way to Spotter, and a `to` that cannot is refused."""
    target = to or await default_target(person)
    if target != "spotter":
        reason = await objection(person, offered, thing, target)
        if reason is None:
            return Route(target, target in PREVIEWED if dry_run is None else dry_run, offered[target])
        if to:
            raise BadInput(f'{reason} Nothing was saved. To keep it in Spotter instead, pass to="spotter".')
        if target in offered and await connected(person, target):
            message = f"{reason} So it goes to Spotter."
            person.notices["not_written"] = {"source": target, "state": "not_written", "message": message}
    return Route("spotter", bool(dry_run))


async def editor[T](person: Person, offered: Offered[T], source: Source) -> Editor[T] | None:
    """The way to change this source's things where they live, if there is one."""
    found = offered.get(source)
    if isinstance(found, Editor) and await connected(person, source) and await found.editable(person):
        return found
    return None


async def catch_up[T](person: Person, offered: Offered[T], sources: Iterable[Source]) -> None:
    """Before an edit, so that it starts from what the app has now. A previewed app looks for itself."""
    edited = [each for each in sources if each not in PREVIEWED and isinstance(offered.get(each), Editor)]
    await sync_now(person, edited, thorough=False)


def app_of(exercise: Exercise) -> Source:
    """Where a custom exercise lives, besides here."""
    return "opengym" if exercise.opengym else "spotter"


async def removal[T](
    person: Person, offered: Offered[T], copies: Mapping[Source, Sequence[T]]
) -> tuple[Deliver, list[Source]]:
    """What removes a thing's copies from the apps that allow it, and which apps those are."""
    editors = {
        source: found for source in copies if isinstance(found := await editor(person, offered, source), Remover)
    }

    async def deliver(attempt: Attempt) -> Delivery:
        made = [await each.remove(person, copies[source], attempt) for source, each in editors.items()]

        async def store(draft: Draft) -> None:
            for each in made:
                await each.store(draft)

        return Delivery(id="", store=store, differences=tuple(one for each in made for one in each.differences))

    return deliver, list(editors)


async def connected(person: Person, source: Source) -> bool:
    """A sign-in that has lapsed still counts, so that a write asks for a reconnect and does not go elsewhere."""
    connection = (await person.store.read(CONNECTIONS)).get(source)
    return connection is not None and connection.state != "disconnected"


async def moment(person: Person, day: date, clock: time | None, lasting_s: float = 0) -> datetime:
    """For an app that needs a time. Without one it is noon, or as much earlier as keeps it in the past."""
    zone = (await person.profile()).calendar.zone_on(day)
    if clock:
        start = datetime.combine(day, clock, zone)
        require_over(start, lasting_s, person.now())
        return start
    latest = (person.now() - timedelta(seconds=lasting_s)).astimezone(zone).replace(second=0, microsecond=0)
    return max(min(datetime.combine(day, _NOON, zone), latest), datetime.combine(day, time.min, zone))


def time_chosen(source: Source, at: datetime) -> Finding:
    message = f"{TITLES[source]} needs a start time and none was given, so there it is {at:%H:%M}."
    return Finding(level="note", code="start_time_chosen", item="start_time", message=message)


def already_there(source: Source) -> Finding:
    message = f"{TITLES[source]} already has this, so nothing is sent."
    return Finding(level="note", code="already_there", item=source, message=message)


async def objection[T](person: Person, offered: Offered[T], thing: T, target: Source) -> str | None:
    if target == "fitbod" and target not in offered and person.services.fitbod:
        return "Writing that to Fitbod is not built: no call for it is on public record."
    if target not in offered:
        return f"This server cannot write that to {TITLES[target]}."
    if not await connected(person, target):
        return (
            f"{TITLES[target]} is not connected: the person can do that at {person.page(f'/connect/{target}')} first."
        )
    return await offered[target].objection(person, thing)
