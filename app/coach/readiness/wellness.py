"""Where devices' days are kept: a record for each source and month."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from app.errors import Damaged
from app.training.calendar import month_of
from app.training.overlay import overlaid
from app.training.recovery.days import Wellness
from app.training.workouts import Source
from app.vault.reading import Draft, Reader
from app.vault.records import Record

_MONTHS = Record("wellness_months", dict[Source, tuple[str, ...]])
_CHUNK = Record("wellness", dict[date, Wellness])


async def between(reader: Reader, start: date, end: date, source: Source | None = None) -> list[Wellness]:
    """One value for each day that has any, oldest first. A damaged month reads as unmeasured."""
    found: dict[date, Wellness] = {}
    for chunk in (await _chunks(reader, start, end, source)).values():
        for day, each in () if isinstance(chunk, Damaged) else chunk.items():
            if start <= day <= end:
                found[day] = overlaid(found.get(day), each)
    return [found[day] for day in sorted(found)]


async def damaged(reader: Reader, start: date, end: date) -> list[str]:
    """The source and month of each record that `between` leaves out."""
    return [
        " ".join(place) for place, chunk in (await _chunks(reader, start, end)).items() if isinstance(chunk, Damaged)
    ]


async def file(draft: Draft, source: Source, days: Iterable[Wellness]) -> None:
    """Add what these days know. What they leave unknown stays, so a call that failed erases nothing."""
    arriving: dict[str, list[Wellness]] = defaultdict(list)
    for each in days:
        if each != Wellness(day=each.day):
            arriving[month_of(each.day)].append(each)
    if not arriving:
        return
    records = [_CHUNK.at(source, month) for month in arriving]
    for record, old, new in zip(records, await draft.read_each(records), arriving.values(), strict=True):
        chunk = {} if isinstance(old, Damaged) else dict(old)  # the source still has what a damaged month held
        for each in new:
            chunk[each.day] = overlaid(chunk.get(each.day), each)
        draft.put(record, chunk)
    months = await draft.read(_MONTHS)
    draft.put(_MONTHS, months | {source: tuple(sorted({*months.get(source, ()), *arriving}))})


async def forget(draft: Draft, source: Source) -> None:
    months = dict(await draft.read(_MONTHS))
    for month in months.pop(source, ()):
        draft.drop(_CHUNK.at(source, month))
    draft.put(_MONTHS, months)


async def _chunks(
    reader: Reader, start: date, end: date, source: Source | None = None
) -> dict[tuple[Source, str], dict[date, Wellness] | Damaged]:
    places = [
        (name, month)
        for name, months in sorted((await reader.read(_MONTHS)).items())
        for month in months
        if source in (None, name) and month_of(start) <= month <= month_of(end)
    ]
    chunks = await reader.read_each([_CHUNK.at(*each) for each in places])
    return dict(zip(places, chunks, strict=True))
