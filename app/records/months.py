"""The history is merged a month at a time, so that a change costs only the months around it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from app.errors import Damaged
from app.pacing import give_way
from app.records import imports, recordings
from app.records.profile import PROFILE
from app.training.calendar import Calendar
from app.training.merging import Corrections, merge
from app.training.sources import Source
from app.training.values import value
from app.training.workouts import Recording, Workout
from app.vault.reading import Reader
from app.vault.records import Record

CORRECTIONS = Record("history_corrections", Corrections)

# A recording is stored up to a day from its local date, and may be joined to one on the next day.
MARGIN = timedelta(days=3)
_SHORTEST_MONTH = 28

type MonthNumber = int  # months since the year 0


def month_number(day: date) -> MonthNumber:
    return 12 * day.year + day.month - 1


def first_day(month: MonthNumber) -> date:
    return date(month // 12, month % 12 + 1, 1)


def last_day(month: MonthNumber) -> date:
    return first_day(month + 1) - timedelta(days=1)


@value
class Month:
    """The workouts of a month, or of some of its days."""

    start: date
    end: date
    with_margin: tuple[Workout, ...]  # also those of the days around that may be duplicates

    def own(self, workouts: Iterable[Workout] | None = None) -> list[Workout]:
        """Those of its own days, oldest first."""
        among = self.with_margin if workouts is None else workouts
        return [each for each in among if self.start <= each.day <= self.end]

    def within(self, start: date, end: date) -> "Month":
        return replace(self, start=max(start, self.start), end=min(end, self.end))


@value
class Outline:
    """All that merging some months takes, besides their recordings. It stays the same while other months change."""

    chunks: dict[MonthNumber, tuple[tuple[str, str], ...]]  # for each month, the stored ones that may bear on it
    calendar: Calendar
    corrections: Corrections
    originals: dict[str, str]  # for a workout that was imported twice, the id of the version that counts
    stored_in: dict[str, MonthNumber]  # the month of each recording that those two name

    def within(self, first: MonthNumber, last: MonthNumber) -> "Outline":
        months = range(first, last + 1) if last - first < len(self.chunks) else self.chunks
        stored_in = {id: month for id, month in self.stored_in.items() if first - 1 <= month <= last + 1}
        return Outline(
            chunks={each: self.chunks[each] for each in months if first <= each <= last and each in self.chunks},
            calendar=self.calendar,
            corrections=self.corrections.about(frozenset(stored_in)) if stored_in else _NO_CORRECTIONS,
            originals={id: other for id, other in self.originals.items() if id in stored_in},
            stored_in=stored_in,
        )


_NO_CORRECTIONS = Corrections()


async def outline_of(reader: Reader, start: date, end: date) -> Outline:
    return (await reader.derived(_whole_outline)).within(month_number(start), month_number(end))


async def merged(reader: Reader, outline: Outline, month: MonthNumber) -> Month:
    """A damaged chunk is left out."""
    return await reader.derived_from((_read, month), _read, outline.within(month, month), spare=True)


async def condensed(reader: Reader, outline: Outline, month: MonthNumber) -> Month:
    """With each workout condensed, so that it can stay in memory when its recordings have had to go."""
    return await reader.derived_from((_condense, month), _condense, outline.within(month, month), size=_size)


async def _condense(reader: Reader, outline: Outline) -> Month:
    [month] = outline.chunks
    whole = await merged(reader, outline, month)
    return replace(whole, with_margin=tuple(each.condensed() for each in whole.with_margin))


def _size(month: Month) -> int:
    lifts = [lift for each in month.with_margin for lift in each.lifts]
    return 550 * len(month.with_margin) + sum(120 + 10 * len(each.sets) for each in lifts)


async def _read(reader: Reader, outline: Outline) -> Month:
    """A change in the middle of the next month leaves these recordings the same, and they are not merged again."""
    [(month, chunks)] = outline.chunks.items()
    found = await recordings.among(reader, chunks, first_day(month) - MARGIN, last_day(month) + MARGIN)
    return await reader.derived_from((_merge, month), _merge, (month, outline, found), spare=True)


async def _merge(_: Reader, given: tuple[MonthNumber, Outline, list[Recording]]) -> Month:
    await give_way()
    month, outline, found = given
    workouts = merge(_with_copies_marked(found, outline.originals), outline.calendar, outline.corrections)
    kept = tuple(each for each in workouts if each.maybe_same_as or month_number(each.day) == month)
    return Month(start=first_day(month), end=last_day(month), with_margin=kept)


def _with_copies_marked(found: Iterable[Recording], originals: dict[str, str]) -> Iterable[Recording]:
    if not originals:
        return found
    return [replace(each, copy_of=originals[each.id]) if each.id in originals else each for each in found]


async def _whole_outline(reader: Reader) -> Outline:
    corrections = await reader.read(CORRECTIONS)
    originals = await _originals(reader, corrections.hidden)
    stored, named = await recordings.months(reader), corrections.ids | originals.keys()
    days: dict[str, date] = {}
    for source in stored if named else ():  # each by itself, so that a write opens only its own source's index
        days |= await reader.derived_from((_days_in, source), _days_in, (source, named))
    return Outline(
        chunks=_chunks_by_month(stored),
        calendar=(await reader.read(PROFILE)).calendar,
        corrections=corrections,
        originals=originals,
        stored_in={id: month_number(day) for id, day in days.items()},
    )


async def _days_in(reader: Reader, given: tuple[Source, frozenset[str]]) -> dict[str, date]:
    return await recordings.rough_days_in(reader, *given)


def _chunks_by_month(stored: recordings.StoredMonths) -> dict[MonthNumber, tuple[tuple[str, str], ...]]:
    chunks: defaultdict[MonthNumber, list[tuple[str, str]]] = defaultdict(list)
    for source, months in stored.items():
        for name, held in months.items():
            month = month_number(held.first)
            first = month - (held.first.day <= MARGIN.days)
            last = month + (held.last.day > _SHORTEST_MONTH - MARGIN.days)
            for each in range(first, last + 1):
                chunks[each].append((source, name))
    return {month: tuple(sorted(chunks[month])) for month in sorted(chunks)}


async def _originals(reader: Reader, hidden: Collection[str]) -> dict[str, str]:
    """A workout that was imported twice counts once. Whoever deleted one of the two meant to keep the other."""
    originals: dict[str, str] = {}
    with suppress(Damaged):  # the list of files must not cost the history
        for group in await reader.derived(imports.doubles):
            if kept := [id for id in group if id not in hidden]:
                originals |= dict.fromkeys(kept[:-1], kept[-1])
    return originals
