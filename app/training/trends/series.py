"""One figure by week or month: its points, its whole, and where it is heading. Thresholds are our convention."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import groupby
from math import sqrt
from statistics import correlation, fmean, linear_regression
from typing import Literal

from app.training.strength.trends import Estimate, best_of
from app.training.trends.periods import Days, Periods
from app.training.values import value

FEWEST_POINTS = 6
FEWEST_SAMPLES = 3  # behind anything that is claimed
_ROUNDING = 1e-6


@value
class Sample:
    """The figure of one workout or one day."""

    day: date
    value: float | None  # None for a workout that lacks it
    workout_id: str | None = None
    count: int = 1  # a day may have several weigh-ins


@value
class RangeFigure:
    value: float
    count: int
    per_week: float | None = None


@value
class PeriodPoint:
    day: date
    value: float
    count: int
    partial: bool


@value
class SeriesTrend:
    direction: Literal["too_few", "rising", "falling", "no_clear_change"]
    slope: float | None = None  # a period


@value
class SampleSeries:
    name: str
    samples: Sequence[Sample]  # oldest first
    statistic: Literal["sum", "mean", "best"]

    def points(self, days: Days, periods: Periods, first_record: date | None) -> list[PeriodPoint]:
        by_period: dict[Days, list[Sample]] = defaultdict(list)
        for start, together in groupby(self._within(days), lambda each: periods.first_day(each.day)):
            by_period[periods.around(start)] += together
        shown = list(by_period)
        if self.statistic == "sum" and first_record:
            shown = list(periods.over(Days(start=max(days.start, first_record), end=days.end)))
        return [
            PeriodPoint(
                day=period.start, value=found.value, count=found.count, partial=periods.is_partial(period, days)
            )
            for period in shown
            if (found := self._figure_of(by_period[period]))
        ]

    def overall(self, days: Days, periods: Periods, first_record: date | None) -> RangeFigure | None:
        found = self._figure_of(self._within(days))
        if found is None or self.statistic != "sum":
            return found
        if first_record is None or first_record > days.end:
            return None
        # Weeks before the first record are unknown, not rest.
        known = Days(start=max(days.start, periods.calendar.week_start(first_record)), end=days.end)
        return RangeFigure(value=found.value, count=found.count, per_week=found.value / known.weeks)

    def _within(self, days: Days) -> list[Sample]:
        return [each for each in self.samples if each.day in days]

    def _figure_of(self, samples: Sequence[Sample]) -> RangeFigure | None:
        """No workouts add up to 0, but workouts that all lack the figure add up to nothing."""
        known = [each.value for each in samples if each.value is not None]
        if not known:
            return RangeFigure(value=0, count=0) if self.statistic == "sum" and not samples else None
        figure = sum(known) if self.statistic == "sum" else fmean(known) if self.statistic == "mean" else _best(known)
        return RangeFigure(value=figure, count=sum(each.count for each in samples if each.value is not None))


def trend_of(points: Sequence[PeriodPoint], periods: Periods) -> SeriesTrend:
    whole = [each for each in points if not each.partial]
    if len(whole) < FEWEST_POINTS or sum(each.count for each in whole) < FEWEST_SAMPLES:  # zeros are points too
        return SeriesTrend(direction="too_few")
    times, values = [periods.number(each.day) for each in whole], [each.value for each in whole]
    r = pearson(times, values)
    if r is None or not is_significant(r, len(whole)):
        return SeriesTrend(direction="no_clear_change")
    return SeriesTrend(direction="rising" if r > 0 else "falling", slope=linear_regression(times, values).slope)


def change_pct(overall: RangeFigure | None, compared: RangeFigure | None) -> float | None:
    """Sums go by the week, so that ranges of different lengths compare."""
    if overall is None or compared is None or min(overall.count, compared.count) < FEWEST_SAMPLES:
        return None
    now, then = (each.value if each.per_week is None else each.per_week for each in (overall, compared))
    return 100 * (now / then - 1) if then > 0 else None


def pearson(xs: Sequence[float], ys: Sequence[float]) -> float | None:
    """None if either never changes."""
    return correlation(xs, ys) if all(max(each) - min(each) > _ROUNDING for each in (xs, ys)) else None


def is_significant(r: float, count: int) -> bool:
    """At about the 5% level."""
    return abs(r) > 2 / sqrt(count)


def _best(maxes_kg: Sequence[float]) -> float:
    """By the rule of every other best 1RM, which holds nearly equal ones for the same."""
    best = best_of(Estimate(one_rep_max_kg=kg, weight_kg=kg, reps=1, day=date.min) for kg in maxes_kg)
    assert best
    return best.one_rep_max_kg
