"""What devices measured of each day, by source and month."""

from collections.abc import Iterable
from datetime import date

from app.pacing import give_way
from app.records.chunked import Chunked, Place, periods_by_source
from app.training.calendar import month_of
from app.training.recovery.days import Wellness
from app.training.sources import Source, precedence
from app.training.values import overlaid
from app.vault.reading import Draft, Reader
from app.vault.records import Record

WELLNESS = Chunked(
    Record("wellness", dict[date, Wellness]),
    periods_by_source(Record("wellness_months", dict[Source, tuple[str, ...]]), str),
    skip_damaged=True,  # the source still has what it held
)


async def between(reader: Reader, start: date, end: date, source: Source | None = None) -> list[Wellness]:
    """One value for each day that has any, oldest first. A damaged month reads as unmeasured."""
    found: dict[date, Wellness] = {}
    for chunk in await WELLNESS.read(reader, await _places(reader, start, end, source)):
        await give_way()
        for day, each in chunk.items():
            if start <= day <= end:
                found[day] = overlaid(found.get(day), each)
    return [found[day] for day in sorted(found)]


async def damaged(reader: Reader, start: date, end: date) -> list[Place]:
    """The months that `between` leaves out."""
    return await WELLNESS.damaged(reader, await _places(reader, start, end))


async def store(draft: Draft, source: Source, days: Iterable[Wellness]) -> None:
    """Add what these days know. What they leave unknown stays, so a call that failed erases nothing."""
    measured = [each for each in days if each != Wellness(day=each.day)]
    places: list[Place] = sorted({(source, month_of(each.day)) for each in measured})
    chunks = {place: dict(chunk) for place, chunk in zip(places, await WELLNESS.read(draft, places), strict=True)}
    for each in measured:
        chunk = chunks[source, month_of(each.day)]
        chunk[each.day] = overlaid(chunk.get(each.day), each)
    await WELLNESS.put(draft, chunks)


async def repair_index(draft: Draft) -> None:
    await WELLNESS.put(draft, {})


async def forget(draft: Draft, source: Source) -> None:
    await WELLNESS.forget(draft, source)


async def _places(reader: Reader, start: date, end: date, source: Source | None = None) -> list[Place]:
    """The most believed source last, so that it is laid over the others."""
    first, last = month_of(start), month_of(end)
    places = [each for each in await WELLNESS.places(reader, source) if first <= each[1] <= last]
    return sorted(places, key=lambda each: -precedence(each[0]).body)
