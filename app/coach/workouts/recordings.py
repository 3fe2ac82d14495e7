"""Where recordings are kept: a record for each source and month, so that a question about a week opens little."""

from collections import defaultdict
from collections.abc import AsyncGenerator, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from app.coach.person import Person
from app.coach.sources.feeds import Step, Topic
from app.coach.workouts import kept_details
from app.errors import Damaged
from app.providers.contract import Access, Batch, Since, WorkoutSource
from app.training.calendar import month_of
from app.training.values import Json, value
from app.training.workouts import Recording, Source, recording_id
from app.vault.reading import Draft, Reader
from app.vault.records import Record


@value
class Month:
    count: int
    first: date
    last: date


MONTHS = Record("history_months", dict[Source, dict[str, Month]])
_CHUNK = Record("history", tuple[Recording, ...])
# For each source: a recording's id, to its key and its rough day. Only writes and look-ups by id open it.
_INDEX = Record("history_index", dict[str, tuple[str, date]])


async def between(reader: Reader, start: date, end: date) -> tuple[list[Recording], list[str]]:
    """The recordings whose rough day is in the range, and the source and month of each chunk that does not open."""
    wanted = [
        (source, month)
        for source, months in (await reader.read(MONTHS)).items()
        for month, held in months.items()
        if held.first <= end and held.last >= start
    ]
    chunks = await reader.read_each([_CHUNK.at(*each) for each in wanted])
    found = [each for chunk in chunks if isinstance(chunk, tuple) for each in chunk if start <= each.rough_day <= end]
    return found, [" ".join(place) for place, chunk in zip(wanted, chunks, strict=True) if isinstance(chunk, Damaged)]


async def rough_day_of(reader: Reader, id: str) -> date | None:
    for source in await reader.read(MONTHS):
        if entry := (await _index(reader, source)).get(id):
            return entry[1]
    return None


async def latest_day(reader: Reader, today: date) -> date | None:
    """Roughly, the day of the last recording that is not in the future."""
    held = (month for months in (await reader.read(MONTHS)).values() for month in months.values())
    return max((min(month.last, today) for month in held if month.first <= today), default=None)


async def known(reader: Reader, source: Source) -> dict[str, date]:
    return dict((await _index(reader, source)).values())


async def coverage(reader: Reader, source: Source) -> Json:
    months = (await reader.read(MONTHS)).get(source, {}).values()
    return {
        "workouts": sum(each.count for each in months),
        "first_date": min((each.first for each in months), default=None),
        "last_date": max((each.last for each in months), default=None),
    }


async def file(draft: Draft, source: Source, recordings: Sequence[Recording] = (), deleted: Iterable[str] = ()) -> None:
    """Add or replace recordings, and remove those with the `deleted` keys."""
    if not recordings and not deleted:
        return
    index = dict(await _index(draft, source))
    leaving: dict[str, set[str]] = defaultdict(set)
    arriving: dict[str, dict[str, Recording]] = defaultdict(dict)
    latest = {each.key: each for each in recordings}
    for key in (*deleted, *latest):
        if entry := index.pop(recording_id(source, key), None):
            leaving[month_of(entry[1])].add(key)
    for key, each in latest.items():
        index[each.id] = (key, each.rough_day)
        arriving[month_of(each.rough_day)][key] = each
    months = sorted({*leaving, *arriving})
    chunks = {}
    stored = await draft.read_each([_CHUNK.at(source, each) for each in months])
    for month, old in zip(months, stored, strict=True):
        if isinstance(old, Damaged):
            old = _written_off(old, source, month, index, arriving[month])
        kept = {each.key: each for each in old if each.key not in leaving[month]} | arriving[month]
        chunks[month] = tuple(kept[key] for key in sorted(kept))
    draft.put(_INDEX.at(source), index)
    await _put_chunks(draft, source, chunks)


async def learn(draft: Draft, recording: Recording, *, rpe: float) -> None:
    """Add what the source's list leaves out, unless the recording has gone in the meantime."""
    if stored := (await as_stored(draft, recording.source, [recording])).get(recording.key):
        await file(draft, recording.source, [replace(stored, rpe=rpe)])


async def as_stored(reader: Reader, source: Source, recordings: Sequence[Recording]) -> dict[str, Recording]:
    """By key, what is filed in the months where these recordings were last filed."""
    index = await _index(reader, source)
    months = sorted({month_of(index[each.id][1]) for each in recordings if each.id in index})
    chunks = await reader.read_each([_CHUNK.at(source, each) for each in months])
    return {each.key: each for chunk in chunks if isinstance(chunk, tuple) for each in chunk}


async def hollowed(reader: Reader, source: Source, arriving: Sequence[Recording]) -> set[str]:
    """The keys of those that have lost every set since they were stored, which is how a changed format looks."""
    bare = [each for each in arriving if not _has_figures(each)]
    stored = await as_stored(reader, source, bare)
    return {each.key for each in bare if each.key in stored and _has_figures(stored[each.key])}


async def forget(draft: Draft, source: Source) -> None:
    await kept_details.forget(draft, source)
    await _put_chunks(draft, source, dict.fromkeys((await draft.read(MONTHS)).get(source, {}), ()))
    draft.drop(_INDEX.at(source))


async def _index(reader: Reader, source: Source) -> dict[str, tuple[str, date]]:
    """A damaged one is made again from the months themselves."""
    with suppress(Damaged):
        return await reader.read(_INDEX.at(source))
    chunks = [await reader.read(_CHUNK.at(source, month)) for month in (await reader.read(MONTHS)).get(source, {})]
    return {each.id: (each.key, each.rough_day) for chunk in chunks for each in chunk}


def _has_figures(recording: Recording) -> bool:
    sets = (each for lift in recording.lifts for each in lift.sets)
    return any(each.reps or each.weight_kg or each.seconds or each.distance_m for each in sets)


def _written_off(
    damage: Damaged, source: Source, month: str, index: dict[str, tuple[str, date]], arriving: Collection[str]
) -> tuple[Recording, ...]:
    """A damaged month is replaced only by a write that brings back all that it held."""
    if any(month_of(day) == month and key not in arriving for key, day in index.values()):
        cure = "" if source == "spotter" else " Syncing or importing that whole month again also mends it."
        raise Damaged(f"{damage} It holds {source} workouts of {month}.{cure}")
    return ()


async def _put_chunks(draft: Draft, source: Source, chunks: dict[str, tuple[Recording, ...]]) -> None:
    everything = await draft.read(MONTHS)
    months = {month: held for month, held in everything.get(source, {}).items() if month not in chunks}
    for month, chunk in chunks.items():
        draft.put(_CHUNK.at(source, month), chunk)
        if days := [each.rough_day for each in chunk]:
            months[month] = Month(count=len(days), first=min(days), last=max(days))
    draft.put(MONTHS, {name: held for name, held in {**everything, source: months}.items() if held})


class WorkoutFeed:
    """Files what a provider reports of workouts."""

    topics: tuple[Topic, ...] = ("workouts",)

    def __init__(self, source: Source, provider: WorkoutSource, *, sees_old_edits: bool) -> None:
        self.source = source
        self.name = f"{source}_workouts"
        self.sees_old_edits = sees_old_edits
        self._provider = provider

    async def pull(self, person: Person, access: Access, cursor: Json, thorough: bool) -> AsyncGenerator[Step]:
        since = Since(cursor=cursor, known=await known(person.store, self.source), thorough=thorough)
        async for batch in self._provider.workouts(access, since):
            batch = await self.screened(person.store, batch)
            store = partial(self.store, batch)
            yield Step(cursor=batch.cursor, store=store, importing=batch.importing, unreadable=batch.unreadable)

    async def screened(self, reader: Reader, batch: Batch) -> Batch:
        return batch

    async def store(self, batch: Batch, draft: Draft) -> None:
        await file(draft, self.source, batch.recordings, batch.deleted)

    async def forget(self, draft: Draft) -> None:
        await forget(draft, self.source)
