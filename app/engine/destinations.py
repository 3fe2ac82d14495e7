"""Where a write goes: what an app promises in order to be a `to`, and which one a request means."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Protocol, runtime_checkable

from app.engine.connections import SwitchedOff, connected
from app.engine.person import Notice, Person
from app.engine.sync import sync_now
from app.engine.writes import Attempt, Deliver, Delivery
from app.errors import BadInput
from app.training.findings import Finding
from app.training.sources import GYM_APP, SOURCES, Source, title
from app.training.workouts import require_finished
from app.vault.reading import Draft

SAME_START = timedelta(minutes=10)  # an app's workout that starts this near may be the one being sent
_NOON = time(12)


class Destination[T](Protocol):
    """An app that takes new things of one kind. Each is handed over as Spotter itself would store it."""

    async def refusal_reason(self, person: Person, thing: T) -> str | None:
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


@dataclass(frozen=True)
class Route[T]:
    to: Source
    dry_run: bool
    destination: Destination[T] | None = None  # None for Spotter's own store


def offered[T](person: Person, kind: type[T], source: Source) -> Destination[T] | None:
    """This app's destination for things of this type, if it has one and is switched on."""
    connector = person.services.connectors.get(source)
    return connector.destinations.get(kind) if connector else None


def deliver_to[T](person: Person, source: Source, thing: T) -> Deliver:
    """For a thing that only makes sense in one app, so that Spotter cannot keep it instead."""
    if (destination := offered(person, type(thing), source)) is None:
        raise SwitchedOff(source)
    return partial(destination.add, person, thing)


async def default_target(person: Person) -> Source:
    return (await person.profile()).default_target or GYM_APP


async def route[T](person: Person, thing: T, to: Source | None, dry_run: bool | None) -> Route[T]:
    """Where a new thing goes. A default that cannot take it gives way to Spotter, and a `to` that cannot is refused."""
    target = to or await default_target(person)
    if target != "spotter":
        destination, reason = offered(person, type(thing), target), await refusal_reason(person, thing, target)
        if reason is None:
            return Route(target, SOURCES[target].unofficial if dry_run is None else dry_run, destination)
        if to:
            raise BadInput(f'{reason} Nothing was saved. To keep it in Spotter instead, pass to="spotter".')
        if destination and await connected(person, target):
            message = f"{reason} So it goes to Spotter."
            person.notices["not_written"] = Notice(source=target, state="not_written", message=message)
    return Route("spotter", bool(dry_run))


async def editor[T](person: Person, kind: type[T], source: Source) -> Editor[T] | None:
    """The way to change this source's things where they live, if there is one."""
    found = offered(person, kind, source)
    if isinstance(found, Editor) and await connected(person, source) and await found.editable(person):
        return found
    return None


async def sync_before_edit[T](person: Person, kind: type[T], sources: Iterable[Source]) -> None:
    """Before an edit, so that it starts from what the app has now. An unofficial app looks for itself."""
    edited = [each for each in sources if isinstance(offered(person, kind, each), Editor)]
    await sync_now(person, [each for each in edited if not SOURCES[each].unofficial], full=False)


async def removal[T](
    person: Person, kind: type[T], copies: Mapping[Source, Sequence[T]]
) -> tuple[Deliver, list[Source]]:
    """What removes a thing's copies from the apps that allow it, and which apps those are."""
    editors = {source: found for source in copies if isinstance(found := await editor(person, kind, source), Remover)}

    async def deliver(attempt: Attempt) -> Delivery:
        made = [await each.remove(person, copies[source], attempt) for source, each in editors.items()]

        async def store(draft: Draft) -> None:
            for each in made:
                await each.store(draft)

        differences = tuple(one for each in made for one in each.differences)
        return Delivery(id="", store=store, differences=differences, reached_app=bool(made))

    return deliver, list(editors)


async def moment(person: Person, day: date, clock: time | None, lasting_s: float = 0) -> datetime:
    """For an app that needs a time. Without one it is noon, or as much earlier as keeps it in the past."""
    zone = (await person.profile()).calendar.zone_on(day)
    if clock:
        start = datetime.combine(day, clock, zone)
        require_finished(start, lasting_s, person.now())
        return start
    latest = (person.now() - timedelta(seconds=lasting_s)).astimezone(zone).replace(second=0, microsecond=0)
    return max(min(datetime.combine(day, _NOON, zone), latest), datetime.combine(day, time.min, zone))


def time_chosen(source: Source, at: datetime) -> Finding:
    message = f"{title(source)} needs a start time and none was given, so there it is {at:%H:%M}."
    return Finding(level="note", code="start_time_chosen", item="start_time", message=message)


def already_there(source: Source) -> Finding:
    message = f"{title(source)} already has this, so nothing is sent."
    return Finding(level="note", code="already_there", item=source, message=message)


async def refusal_reason[T](person: Person, thing: T, target: Source) -> str | None:
    """Why this app cannot take this thing, in a sentence."""
    if (destination := offered(person, type(thing), target)) is None:
        connector = person.services.connectors.get(target)
        return (connector and connector.no_destination) or f"This server cannot write that to {title(target)}."
    if not await connected(person, target):
        return f"{title(target)} is not connected: the person can do that at {person.connect_page(target)} first."
    return await destination.refusal_reason(person, thing)
