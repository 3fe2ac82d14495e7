"""Questions about all time, answered from a small summary of each month, so that ten years cost what one does.

Months are joined into years and years into a whole. The years and the whole are stored, without the latest months,
which still change with every workout.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from app.pacing import give_way
from app.records import months, recordings
from app.records.history import EARLIEST, LATEST
from app.records.months import Month, MonthNumber, Outline, month_number
from app.vault.reading import Reader
from app.vault.records import Record

_CHANGING_MONTHS = 2  # the month of the latest workout, and the one before, whose margin reaches into it
_DAY = timedelta(days=1)


@dataclass(frozen=True, eq=False)
class Summary[T]:
    """`join` takes summaries oldest first, or none, and its result must not depend on how they were grouped."""

    name: str
    shape: type[T]
    of_month: Callable[[Reader, Month], Awaitable[T]]  # its workouts are condensed. It may read no others, and no clock
    join: Callable[[Sequence[T]], T]
    shorten: Callable[[T], Awaitable[T]] | None = None  # after joining settled months, where it takes long
    latest_months: int = _CHANGING_MONTHS  # left out of the whole. More for questions that read them in full anyway
    spare: bool = False  # for one that is too large to stay in the cache for long

    @cached_property
    def record(self) -> Record[tuple[Outline, T]]:
        shape: Any = tuple
        return Record(self.name, shape[Outline, self.shape])


async def summarize[T](reader: Reader, summary: Summary[T], start: date = EARLIEST, end: date = LATEST) -> T:
    """Of the workouts of these days. A damaged month is left out."""
    return await reader.derived(_summarize, summary, start, end)


async def _summarize[T](reader: Reader, summary: Summary[T], start: date, end: date) -> T:
    return summary.join(await summaries_of(reader, summary, start, end))


async def summaries_of[T](reader: Reader, summary: Summary[T], start: date, end: date) -> list[T]:
    """The few that `summarize` joins, oldest first, for a question about only a small part of each."""
    everything = await months.outline_of(reader, EARLIEST, LATEST)
    last_settled = month_number(await recordings.latest_day(reader, LATEST) or EARLIEST) - summary.latest_months
    settled = [each for each in everything.chunks if each <= last_settled]
    wanted = [each for each in everything.chunks if month_number(start) <= each <= month_number(end)]
    cut = {month_number(day) for day, beyond in ((start, -_DAY), (end, _DAY)) if (day + beyond).month == day.month}
    whole = [each for each in wanted if each <= last_settled and each not in cut]
    parts = []
    for month in wanted:
        if month in cut:
            found = await months.condensed(reader, everything, month)
            parts.append(await summary.of_month(reader, found.within(start, end)))
        elif month > last_settled:
            parts.append(await _of_latest(reader, summary, everything, month))
        elif month == whole[0]:
            parts.append(await _of_settled(reader, summary, everything, whole, settled))
    return parts


async def _of_settled[T](
    reader: Reader, summary: Summary[T], outline: Outline, wanted: list[MonthNumber], settled: list[MonthNumber]
) -> T:
    """Other stretches than a year and the whole stay in memory only, or they would pile up."""
    first, last, years = wanted[0], wanted[-1], sorted({each // 12 for each in wanted})

    async def join(reader: Reader, outline: Outline) -> T:
        if len(years) == 1:
            parts = [await summary.of_month(reader, await months.condensed(reader, outline, each)) for each in wanted]
        else:
            parts = [await _of_settled(reader, summary, outline, _in_year(wanted, each), settled) for each in years]
        await give_way()
        return await summary.shorten(summary.join(parts)) if summary.shorten else summary.join(parts)

    given = outline.within(first, last)
    if len(years) == 1 and wanted == _in_year(settled, years[0]):
        return await reader.summary(summary.record.at(str(years[0])), join, given)
    if wanted == settled:
        return await reader.summary(summary.record, join, given)
    return await reader.derived_from((summary, first, last), join, given, spare=summary.spare)


async def _of_latest[T](reader: Reader, summary: Summary[T], outline: Outline, month: MonthNumber) -> T:
    async def of_month(reader: Reader, outline: Outline) -> T:
        return await summary.of_month(reader, await months.condensed(reader, outline, month))

    return await reader.derived_from((summary, month), of_month, outline.within(month, month), spare=summary.spare)


def _in_year(wanted: Sequence[MonthNumber], year: int) -> list[MonthNumber]:
    return [each for each in wanted if each // 12 == year]
