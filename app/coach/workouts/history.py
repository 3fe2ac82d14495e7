"""The one history: every source's recordings, merged, on the person's own calendar."""

from datetime import date, timedelta

from app.coach.person import PROFILE, Person
from app.coach.sources.sync import refresh
from app.coach.workouts import recordings
from app.errors import BadInput
from app.training.merging import Corrections, merge
from app.training.workouts import Workout
from app.vault.reading import Reader
from app.vault.records import Record

CORRECTIONS = Record("history_corrections", Corrections)

EARLIEST, LATEST = date(1900, 1, 1), date(2200, 12, 31)
# A recording is filed up to a day from its local date, and may be joined to one on the next day.
_MARGIN = timedelta(days=3)


async def workouts(person: Person, start: date | None = None, end: date | None = None) -> list[Workout]:
    """The workouts of these days, oldest first, after refreshing stale sources."""
    await refresh(person, "workouts")
    found, damaged = await _merged(person.store, start or EARLIEST, end or LATEST)
    await _admit(person, damaged)
    return found


async def stored(reader: Reader, start: date, end: date) -> list[Workout]:
    """The same without a refresh, as a draft needs it."""
    return (await _merged(reader, start, end))[0]


async def own_up(person: Person, start: date, end: date) -> None:
    """Leave the notices that `workouts` would, for an answer that was made from `stored`."""
    await _admit(person, (await recordings.between(person.store, start - _MARGIN, end + _MARGIN))[1])


async def find(reader: Reader, id: str) -> Workout:
    """The workout that this id, or any of its parts' ids, belongs to."""
    day = await recordings.rough_day_of(reader, id)
    for workout in await stored(reader, day - _MARGIN, day + _MARGIN) if day else []:
        if any(part.id == id for part in workout.parts):
            return workout
    raise BadInput("No workout has this id; it may have been deleted. Take ids from list_workouts.")


async def _admit(person: Person, damaged: list[str]) -> None:
    if damaged:
        message = f"Stored workouts are damaged and left out: {', '.join(damaged)}. The host can restore a backup."
        person.notices["damaged"] = {"state": "damaged", "message": message}
    for notice in person.notices.values():
        if notice["state"] == "importing":
            notice["imported_so_far"] = await recordings.coverage(person.store, notice["source"])


async def _merged(reader: Reader, start: date, end: date) -> tuple[list[Workout], list[str]]:
    found, damaged = await recordings.between(reader, start - _MARGIN, end + _MARGIN)
    merged = merge(found, (await reader.read(PROFILE)).calendar, await reader.read(CORRECTIONS))
    return [workout for workout in merged if start <= workout.day <= end], damaged
