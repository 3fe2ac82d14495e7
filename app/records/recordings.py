"""Every source's recordings of workouts, by month."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from app.errors import Damaged
from app.pacing import paced
from app.records import details
from app.records.chunked import Chunked, ChunkIndex, Place
from app.training.calendar import month_of
from app.training.sources import Source, known_only
from app.training.strength.history import Performance
from app.training.values import value
from app.training.workouts import Lift, Recording, Set, recording_id
from app.vault.reading import Draft, Reader
from app.vault.records import Record


@value
class StoredMonth:
    count: int
    first: date
    last: date


@value
class Coverage:
    workouts: int
    first_date: date | None
    last_date: date | None


type StoredMonths = dict[Source, dict[str, StoredMonth]]


def _updated(index: StoredMonths, place: Place, chunk: tuple[Recording, ...]) -> StoredMonths:
    source, month = place
    months = {name: held for name, held in index.get(source, {}).items() if name != month}
    if days := [each.rough_day for each in chunk]:
        months[month] = StoredMonth(count=len(days), first=min(days), last=max(days))
    return {name: held for name, held in (index | {source: months}).items() if held}


@lru_cache(8192)
def _shared(each: Set) -> Set:
    return each


def share_sets(decoded: Iterable[Lift | Performance]) -> None:
    """Sets are most of a history, and most have been done before. Nothing else may hold these values yet."""
    for each in decoded:
        object.__setattr__(each, "sets", tuple(map(_shared, each.sets)))


def _with_shared_sets(decoded: Recording) -> Recording:
    share_sets(decoded.lifts)
    return decoded


type _Stored = Annotated[Recording, AfterValidator(_with_shared_sets)]

MONTHS = ChunkIndex(
    Record("history_months", dict[Source, dict[str, StoredMonth]]),
    lambda index: [(source, month) for source in index for month in index[source]],
    _updated,
)
HISTORY = Chunked(Record("history", tuple[_Stored, ...]), MONTHS, skip_damaged=True)
# For each source: a recording's id, to its key and its rough day. Only writes and look-ups by id open it.
HISTORY_INDEX = Record("history_index", dict[str, tuple[str, date]])


async def months(reader: Reader) -> StoredMonths:
    return known_only(await HISTORY.read_index(reader))


async def between(reader: Reader, start: date, end: date) -> list[Recording]:
    """The recordings whose rough day is in the range. A damaged month is left out."""
    return await among(reader, await _places(reader, start, end), start, end)


async def among(reader: Reader, places: Iterable[Place], start: date, end: date) -> list[Recording]:
    """The same from these months, without opening the index of months."""
    return [each for chunk in await HISTORY.read(reader, places) for each in chunk if start <= each.rough_day <= end]


async def damaged(reader: Reader, start: date, end: date) -> list[Place]:
    """The months that `between` leaves out."""
    return await HISTORY.damaged(reader, await _places(reader, start, end))


async def rough_day_of(reader: Reader, id: str) -> date | None:
    return (await rough_days_of(reader, {id})).get(id)


async def rough_days_of(reader: Reader, ids: Collection[str]) -> dict[str, date]:
    """Of those that are stored."""
    days: dict[str, date] = {}
    for source in await months(reader):
        held = await reader.derived(_ids_as_text, source)
        if any(id in held for id in ids):
            days |= await rough_days_in(reader, source, ids)
    return days


async def rough_days_in(reader: Reader, source: Source, ids: Collection[str]) -> dict[str, date]:
    index = await _index(reader, source)
    return {id: index[id][1] for id in ids if id in index}


async def find(reader: Reader, id: str) -> Recording | None:
    day = await rough_day_of(reader, id)
    return next((each for each in await between(reader, day, day) if each.id == id), None) if day else None


async def latest_day(reader: Reader, today: date) -> date | None:
    """Roughly, the day of the last recording that is not in the future."""
    held = (month for each in (await months(reader)).values() for month in each.values())
    return max((min(month.last, today) for month in held if month.first <= today), default=None)


async def known(reader: Reader, source: Source) -> dict[str, date]:
    return dict((await _index(reader, source)).values())


async def coverage(reader: Reader, source: Source) -> Coverage:
    held = (await months(reader)).get(source, {}).values()
    return Coverage(
        workouts=sum(each.count for each in held),
        first_date=min((each.first for each in held), default=None),
        last_date=max((each.last for each in held), default=None),
    )


async def store(
    draft: Draft, source: Source, recordings: Sequence[Recording] = (), deleted: Iterable[str] = ()
) -> None:
    """Add or replace recordings, and remove those with the `deleted` keys."""
    if not recordings and not deleted:
        return
    index = dict(await _index(draft, source))
    leaving: dict[str, set[str]] = defaultdict(set)
    arriving: dict[str, dict[str, Recording]] = defaultdict(dict)
    latest = {each.key: each for each in recordings}
    async for key in paced((*deleted, *latest)):
        if entry := index.pop(recording_id(source, key), None):
            leaving[month_of(entry[1])].add(key)
    async for key, each in paced(latest.items()):
        index[each.id] = (key, each.rough_day)
        arriving[month_of(each.rough_day)][key] = each
    places: list[Place] = [(source, month) for month in sorted({*leaving, *arriving})]
    for _, month in await HISTORY.damaged(draft, places):
        if any(month_of(day) == month and key not in arriving[month] for key, day in index.values()):
            raise _damaged_month(source, month)  # only a write that brings back all that it held may replace it
    chunks: dict[Place, tuple[Recording, ...]] = {}
    for (_, month), old in zip(places, await HISTORY.read(draft, places), strict=True):
        kept = {each.key: each for each in old if each.key not in leaving[month]} | arriving[month]
        chunks[source, month] = tuple(kept[key] for key in sorted(kept))
    draft.put(HISTORY_INDEX.at(source), index)
    await HISTORY.put(draft, chunks)


async def set_rpe(draft: Draft, recording: Recording, *, rpe: float) -> None:
    """Add what the source's list leaves out, unless the recording has gone in the meantime."""
    if stored := (await as_stored(draft, recording.source, [recording])).get(recording.key):
        await store(draft, recording.source, [replace(stored, rpe=rpe)])


async def as_stored(reader: Reader, source: Source, recordings: Sequence[Recording]) -> dict[str, Recording]:
    """By key, what is stored in the months that last held these recordings."""
    index = await _index(reader, source)
    places = sorted({(source, month_of(index[each.id][1])) for each in recordings if each.id in index})
    return {each.key: each for chunk in await HISTORY.read(reader, places) for each in chunk}


async def lost_their_sets(reader: Reader, source: Source, arriving: Sequence[Recording]) -> set[str]:
    """The keys of those that have lost every set since they were stored, which is how a changed format looks."""
    bare = [each for each in arriving if not _has_figures(each)]
    stored = await as_stored(reader, source, bare)
    return {each.key for each in bare if each.key in stored and _has_figures(stored[each.key])}


async def drop_damaged(draft: Draft, source: Source) -> bool:
    if lost := await HISTORY.drop_damaged(draft, source):
        await details.forget(draft, source)  # an RPE comes with the detail, which must then be read again too
    index = await _index(draft, source)
    draft.put(
        HISTORY_INDEX.at(source), {id: each for id, each in index.items() if (source, month_of(each[1])) not in lost}
    )
    return bool(lost)


async def forget(draft: Draft, source: Source) -> None:
    draft.drops_summaries = True
    await details.forget(draft, source)
    await HISTORY.forget(draft, source)
    draft.drop(HISTORY_INDEX.at(source))


async def _index(reader: Reader, source: Source) -> dict[str, tuple[str, date]]:
    """A damaged one is made again from the months themselves."""
    with suppress(Damaged):
        return await reader.read(HISTORY_INDEX.at(source))
    chunks = [await reader.read(HISTORY.record.at(*place)) for place in await HISTORY.places(reader, source)]
    return {each.id: (each.key, each.rough_day) for chunk in chunks for each in chunk}


async def _ids_as_text(reader: Reader, source: Source) -> str:
    """It takes a tenth of the index's memory, and saves opening that for a workout which is new or elsewhere."""
    return " ".join(await _index(reader, source))


def _has_figures(recording: Recording) -> bool:
    sets = (each for lift in recording.lifts for each in lift.sets)
    return any(each.reps or each.weight_kg or each.seconds or each.distance_m for each in sets)


def _damaged_month(source: Source, month: str) -> Damaged:
    cure = "" if source == "spotter" else " Syncing or importing that whole month again also mends it."
    return Damaged(f"{HISTORY.record.damaged()} It holds {source} workouts of {month}.{cure}")


async def _places(reader: Reader, start: date, end: date) -> list[Place]:
    return [
        (source, month)
        for source, held in (await months(reader)).items()
        for month, each in held.items()
        if each.first <= end and each.last >= start
    ]
