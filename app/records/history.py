"""The one history: every source's recordings, merged, on the person's own calendar."""

from collections.abc import Awaitable, Callable
from datetime import date

from app.errors import BadInput
from app.records import months, recordings
from app.records.chunked import Place
from app.records.months import MARGIN, Month, MonthNumber, Outline
from app.training.workouts import Workout
from app.vault.reading import Reader
from app.vault.store import Store

EARLIEST, LATEST = date(1900, 1, 1), date(2200, 12, 31)

type _ReadMonth = Callable[[Reader, Outline, MonthNumber], Awaitable[Month]]


async def between(reader: Reader, start: date, end: date) -> list[Workout]:
    """The workouts of these days, oldest first. A damaged month is left out."""
    return await _workouts(reader, months.merged, start, end)


async def condensed(reader: Reader, start: date, end: date) -> list[Workout]:
    """The same with each workout condensed, for whatever reads many months and no recording's id or figures."""
    return await _workouts(reader, months.condensed, start, end)


async def damaged(store: Store, start: date, end: date) -> list[Place]:
    """The months that were left out when this call read these days. It opens none unless some were."""
    met = recordings.HISTORY.record.kind in store.damage_met
    return await recordings.damaged(store, start - MARGIN, end + MARGIN) if met else []


async def find(reader: Reader, id: str) -> Workout:
    """The workout that this id, or any of its parts' ids, belongs to."""
    day = await recordings.rough_day_of(reader, id)
    for workout in await between(reader, day - MARGIN, day + MARGIN) if day else []:
        if any(part.id == id for part in workout.parts):
            return workout
    raise BadInput("No workout has this id; it may have been deleted. Take ids from list_workouts.")


async def _workouts(reader: Reader, read: _ReadMonth, start: date, end: date) -> list[Workout]:
    outline = await months.outline_of(reader, start, end)
    found = [await read(reader, outline, each) for each in outline.chunks]
    return [workout for each in found for workout in each.within(start, end).own()]
