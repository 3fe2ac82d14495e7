"""How training and body data reach Spotter for this person, and advice that holds only what they can do."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from app.engine.connections import CONNECTIONS, connected
from app.engine.feeds import Topic
from app.engine.person import Person
from app.errors import Damaged
from app.records import history
from app.records.activity_imports import ACTIVITY_IMPORTS
from app.records.months import Month
from app.records.summaries import Summary, summarize
from app.training.calendar import DAY
from app.training.sentences import capitalized, in_a_list
from app.training.sources import SOURCES, Source, precedence, title
from app.training.workouts import Workout
from app.vault.reading import Reader


@dataclass(frozen=True)
class Needs:
    """A kind of data, and the ways in which it can come."""

    what: str
    topic: Topic  # of the feeds that bring it
    tell: str | None = None  # what the person can tell their chat instead
    file: str | None = None  # or upload
    sets: bool = False  # it takes an app that is a lifting log


@dataclass(frozen=True)
class Advice:
    """Worded for the person."""

    words: str
    pages: Mapping[str, str]  # where to follow it: a path, by its label


async def connected_watches(person: Person) -> list[Source]:
    return [each for each in _offered_watches(person) if await connected(person, each)]


async def uploaded_through(person: Person, done: Sequence[Workout]) -> date | None:
    """The day of their last workout, for someone whose endurance comes only when they upload a watch's files.

    `done` is oldest first. Lifting that is logged elsewhere says nothing of how runs arrive.
    """
    latest = next((each for each in reversed(done) if _shows_arrival(each)), None)
    return latest.day if latest and _is_uploaded(latest) and not await connected_watches(person) else None


async def last_arrival(reader: Reader, today: date) -> list[Workout]:
    """The day's workouts by which `uploaded_through` can tell, however long ago that is."""
    day = await summarize(reader, _LAST_ARRIVAL, end=today)
    return await history.condensed(reader, day, day)


async def uploads_behind_since(person: Person, done: Sequence[Workout]) -> date | None:
    """The day of the last file, once a whole day has passed since."""
    through = await uploaded_through(person, done)
    return through if through and await person.today() - through > DAY else None


async def upload_note(person: Person, done: Sequence[Workout]) -> str | None:
    if (through := await uploads_behind_since(person, done)) is None:
        return None
    return (
        f"Their watch's files are uploaded up to {through}. Later days count as rest, so load may read low and form "
        f"too fresh. Ask what they did since: they can upload it at {person.page('/import')}, or log_workout takes it."
    )


async def how_to_add_workouts(person: Person) -> str:
    """A clause that follows "they can"."""
    if await _has_watch_files(person):
        return f"upload newer files at {person.page('/import')}"
    connect = "connect an app, or " if await _worth_connecting(person, person.services.connectors) else ""
    return f"{connect}import a watch's or a lifting app's files at {person.page('/account')}"


async def why_no_wellness(person: Person) -> str:
    """Where sleep, HRV and resting heart rate would come from."""
    offer = f"If they have a watch, connecting it at {person.page('/account')} brings sleep and HRV."
    return await _why_no_watch_helps(person) or offer


async def how_to_get(person: Person, needs: Needs) -> Advice:
    """For someone who has none at all."""
    apps = _apps_with(person, needs)
    why = await (_why_no_watch_helps(person) if needs.topic == "recovery" else _none_from(person, apps))
    others = await _worth_connecting(person, apps)
    ways = [
        others and f"connect {in_a_list(map(title, others), ' or ')} on your account page",
        needs.file and f"import {needs.file}",
        needs.tell and f"tell your chat {needs.tell}",
    ]
    how = any(ways) and f"{capitalized(in_a_list((each for each in ways if each), ', or '))}."
    pages = {"Connect an app": others and "/account#apps", "Import a file": needs.file and "/import"}
    return Advice(" ".join(each for each in (why, how) if each), {label: at for label, at in pages.items() if at})


async def _why_no_watch_helps(person: Person) -> str | None:
    """In words that suit both the person and their chat. None if connecting one would bring sleep and HRV."""
    if watches := await connected_watches(person):
        return f"Sleep and HRV come from {in_a_list(map(title, watches))} once the watch has sent them there."
    held = await person.store.read(CONNECTIONS)
    if off := [each for each in person.services.switched_off if SOURCES[each].is_watch and each in held]:
        return f"The host has switched {title(off[0])} off, so no sleep or HRV comes in."
    if await _has_watch_files(person):
        return "Uploaded files bring no sleep or HRV."
    return None if _offered_watches(person) else "This server takes no sleep or HRV from a watch."


async def _none_from(person: Person, apps: Iterable[Source]) -> str | None:
    theirs = [title(each) for each in apps if await connected(person, each)]
    return f"None has come from {in_a_list(theirs, ' or ')} so far." if theirs else None


async def _worth_connecting(person: Person, apps: Iterable[Source]) -> list[Source]:
    """Someone who uploads a watch's files has chosen their way, and someone with a watch needs no second."""
    if await _has_watch_files(person):
        return []
    has_watch = bool(await connected_watches(person))
    return [each for each in apps if not (has_watch and SOURCES[each].is_watch) and not await connected(person, each)]


def _apps_with(person: Person, needs: Needs) -> list[Source]:
    """Of those that are switched on. A lifting log is an app whose sets are believed over a file's."""
    apps = dict.fromkeys(feed.source for feed in person.services.feeds if needs.topic in feed.topics)
    return [each for each in apps if not needs.sets or precedence(each).sets < precedence("import").sets]


async def _has_watch_files(person: Person) -> bool:
    """A lifting app's CSV is none."""
    with suppress(Damaged):  # advice must not fail an answer
        return bool(await person.store.read(ACTIVITY_IMPORTS))
    return True


def _offered_watches(person: Person) -> list[Source]:
    return [each for each in person.services.connectors if SOURCES[each].is_watch]


def _shows_arrival(workout: Workout) -> bool:
    return workout.sport != "strength" or _is_uploaded(workout)


async def _last_arrival(_: Reader, month: Month) -> date:
    return max((each.day for each in month.own() if _shows_arrival(each)), default=date.min)


_LAST_ARRIVAL = Summary("last_arrival", date, _last_arrival, lambda days: max(days, default=date.min))


def _is_uploaded(workout: Workout) -> bool:
    return any(part.is_device_file for part in workout.parts)
