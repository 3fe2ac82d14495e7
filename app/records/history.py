"""The one history: every source's recordings, merged, on the person's own calendar."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from app.errors import BadInput, Damaged
from app.records import imports, recordings
from app.records.chunked import Place
from app.records.profile import PROFILE
from app.training.merging import Corrections, merge
from app.training.workouts import Recording, Workout
from app.vault.reading import Reader
from app.vault.records import Record

CORRECTIONS = Record("history_corrections", Corrections)

EARLIEST, LATEST = date(1900, 1, 1), date(2200, 12, 31)
# A recording is stored up to a day from its local date, and may be joined to one on the next day.
_MARGIN = timedelta(days=3)


async def between(reader: Reader, start: date, end: date) -> list[Workout]:
    """The workouts of these days, oldest first. A damaged month is left out."""
    found = await recordings.between(reader, start - _MARGIN, end + _MARGIN)
    corrections = await reader.read(CORRECTIONS)
    found = await _with_doubles_as_copies(reader, found, corrections.hidden)
    merged = merge(found, (await reader.read(PROFILE)).calendar, corrections)
    return [workout for workout in merged if start <= workout.day <= end]


async def damaged(reader: Reader, start: date, end: date) -> list[Place]:
    """The months that `between` leaves out."""
    return await recordings.damaged(reader, start - _MARGIN, end + _MARGIN)


async def find(reader: Reader, id: str) -> Workout:
    """The workout that this id, or any of its parts' ids, belongs to."""
    day = await recordings.rough_day_of(reader, id)
    for workout in await between(reader, day - _MARGIN, day + _MARGIN) if day else []:
        if any(part.id == id for part in workout.parts):
            return workout
    raise BadInput("No workout has this id; it may have been deleted. Take ids from list_workouts.")


async def _with_doubles_as_copies(reader: Reader, found: list[Recording], hidden: frozenset[str]) -> list[Recording]:
    """A workout that was imported twice counts once. Whoever deleted one of the two meant to keep the other."""
    originals: dict[str, str] = {}
    with suppress(Damaged):  # the list of files must not cost the history
        for group in await reader.derived(imports.doubles):
            if kept := [id for id in group if id not in hidden]:
                originals |= dict.fromkeys(kept[:-1], kept[-1])
    if not originals:
        return found
    return [replace(each, copy_of=originals[each.id]) if each.id in originals else each for each in found]
