"""How workouts, sleep and HRV reach Spotter for this person, and advice that holds only what they can do."""

from collections.abc import Sequence
from datetime import date

from app.engine.connections import CONNECTIONS, connected
from app.engine.person import Person
from app.records import recordings
from app.training.calendar import DAY
from app.training.sources import SOURCES, Source, title
from app.training.workouts import Workout


async def connected_watches(person: Person) -> list[Source]:
    return [each for each in _offered_watches(person) if await connected(person, each)]


async def uploaded_through(person: Person, done: Sequence[Workout]) -> date | None:
    """The day of their last workout, for someone whose endurance comes only when they upload a watch's files.

    `done` is oldest first. Lifting that is logged elsewhere says nothing of how runs arrive.
    """
    latest = next((each for each in reversed(done) if each.sport != "strength" or _is_uploaded(each)), None)
    return latest.day if latest and _is_uploaded(latest) and not await connected_watches(person) else None


async def upload_note(person: Person, done: Sequence[Workout]) -> str | None:
    """Once a whole day has passed since the last file."""
    through = await uploaded_through(person, done)
    if through is None or await person.today() - through <= DAY:
        return None
    return (
        f"Their watch's files are uploaded up to {through}. Later days count as rest, so load may read low and form "
        f"too fresh. Ask what they did since: they can upload it at {person.page('/import')}, or log_workout takes it."
    )


async def how_to_add_workouts(person: Person) -> str:
    """A clause that follows "they can"."""
    if await _has_files(person):
        return f"upload newer files at {person.page('/import')}"
    connect = "connect an app, or " if person.services.connectors else ""
    return f"{connect}import a watch's or a lifting app's files at {person.page('/account')}"


async def why_no_wellness(person: Person) -> str:
    """Where sleep, HRV and resting heart rate would come from."""
    if watches := await connected_watches(person):
        return f"Sleep and HRV come from {' and '.join(map(title, watches))} once their watch has sent them there."
    held = await person.store.read(CONNECTIONS)
    if off := [each for each in person.services.switched_off if SOURCES[each].is_watch and each in held]:
        return f"The host has switched {title(off[0])} off, so no sleep or HRV comes in."
    if await _has_files(person):
        return "Uploaded files bring no sleep or HRV."
    if _offered_watches(person):
        return f"If they have a watch, connecting it at {person.page('/account')} brings sleep and HRV."
    return "This server takes no sleep or HRV from a watch."


async def _has_files(person: Person) -> bool:
    return "import" in await recordings.months(person.store)


def _offered_watches(person: Person) -> list[Source]:
    return [each for each in person.services.connectors if SOURCES[each].is_watch]


def _is_uploaded(workout: Workout) -> bool:
    return any(part.is_device_file for part in workout.parts)
