"""The workouts of a sport or a source: their totals, and a page of them."""

from collections.abc import Sequence
from dataclasses import field
from datetime import date
from functools import cache, partial

from app.coach.workouts.cursors import Position
from app.engine.arguments import DateRange, SourceName, SportName
from app.errors import Damaged
from app.records import history
from app.records.exercises import catalogue_of
from app.records.months import Month, MonthNumber, first_day, month_number
from app.records.summaries import Summary
from app.training.calendar import DAY
from app.training.exercises import Catalogue
from app.training.merging import order
from app.training.multisport import as_counted, split_legs
from app.training.sources import Source
from app.training.sports import Sport, family
from app.training.totals import Totals, join_totals, totals_of
from app.training.values import value
from app.training.workouts import Workout
from app.vault.reading import Reader


class Filter(DateRange):
    sport: SportName | None = None
    source: SourceName | None = None

    def share_of(self, workout: Workout) -> list[Workout]:
        """What the totals count of it: all of it, or its legs of the sport."""
        if self.source and self.source not in workout.sources:
            return []
        if self.sport is None or self.sport == workout.sport == "multisport":
            return [as_counted(workout)]
        return [each for each in split_legs([workout]) if self.sport in (each.sport, family(each.sport))]


@value
class Matches:
    totals: Totals
    by_sport: dict[Sport, Totals] = field(default_factory=dict)
    months: tuple[MonthNumber, ...] = ()  # that have any, oldest first
    untimed: int = 0
    any_suspect: bool = False
    any_maybe_same: bool = False


@cache
def matches(sport: Sport | None, source: Source | None) -> Summary[Matches]:
    of_month = partial(_of_month, Filter(sport=sport, source=source))
    return Summary(f"matches/{sport or 'any'}/{source or 'any'}", Matches, of_month, _join)


async def newest_first(
    reader: Reader, wanted: Filter, found: Matches, last_shown: Position | None, count: int
) -> list[Workout]:
    """So many of those that were found, from after the last one shown. It opens only their months."""
    start = wanted.start_date or date.min
    end = min(wanted.end_date or date.max, last_shown[0] if last_shown else date.max)
    page: list[Workout] = []
    for month in reversed(found.months):
        if len(page) < count and first_day(month) <= end:
            held = await history.condensed(reader, max(start, first_day(month)), min(end, first_day(month + 1) - DAY))
            ahead = (each for each in reversed(held) if last_shown is None or order(each) < last_shown)
            page += filter(wanted.share_of, ahead)
    return page[:count]


async def catalogue_if_whole(reader: Reader) -> Catalogue | None:
    """Only `tonnage_standard` rests on it, so damage to it holds up no list."""
    try:
        return await catalogue_of(reader)
    except Damaged:
        return None


async def _of_month(wanted: Filter, reader: Reader, month: Month) -> Matches:
    found, catalogue = [each for each in month.own() if wanted.share_of(each)], await catalogue_if_whole(reader)
    shares = [share for each in found for share in wanted.share_of(each)]
    legs = split_legs(found if wanted.sport in (None, "multisport") else shares)
    sports = sorted({each.sport for each in legs})
    return Matches(
        totals=totals_of(shares, catalogue),
        by_sport={sport: totals_of([each for each in legs if each.sport == sport], catalogue) for sport in sports},
        months=(month_number(month.start),) if found else (),
        untimed=sum(each.duration_s is None for each in found),
        any_suspect=any(each.suspect for each in found),
        any_maybe_same=any(each.maybe_same_as for each in found),
    )


def _join(parts: Sequence[Matches]) -> Matches:
    sports = sorted({sport for each in parts for sport in each.by_sport})
    return Matches(
        totals=join_totals([each.totals for each in parts]),
        by_sport={it: join_totals([each.by_sport[it] for each in parts if it in each.by_sport]) for it in sports},
        months=tuple(month for each in parts for month in each.months),
        untimed=sum(each.untimed for each in parts),
        any_suspect=any(each.any_suspect for each in parts),
        any_maybe_same=any(each.any_maybe_same for each in parts),
    )
