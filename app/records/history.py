"""The one history: every source's recordings, merged, on the person's own calendar."""

from datetime import date

from app.errors import BadInput
from app.records import months, recordings
from app.records.chunked import Place
from app.records.months import MARGIN
from app.training.workouts import Workout
from app.vault.reading import Reader

EARLIEST, LATEST = date(1900, 1, 1), date(2200, 12, 31)


async def between(reader: Reader, start: date, end: date) -> list[Workout]:
    """The workouts of these days, oldest first. A damaged month is left out."""
    outline = await months.outline_of(reader, start, end)
    found = [await months.merged(reader, outline, each) for each in outline.chunks]
    return [workout for each in found for workout in each.within(start, end).own()]


async def damaged(reader: Reader, start: date, end: date) -> list[Place]:
    """The months that `between` leaves out."""
    return await recordings.damaged(reader, start - MARGIN, end + MARGIN)


async def find(reader: Reader, id: str) -> Workout:
    """The workout that this id, or any of its parts' ids, belongs to."""
    day = await recordings.rough_day_of(reader, id)
    for workout in await between(reader, day - MARGIN, day + MARGIN) if day else []:
        if any(part.id == id for part in workout.parts):
            return workout
    raise BadInput("No workout has this id; it may have been deleted. Take ids from list_workouts.")
