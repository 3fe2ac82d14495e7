"""Load day by day: fitness, fatigue and form, the acute:chronic ratio, monotony and strain."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from statistics import fmean, stdev
from typing import Literal

from app.training.load.points import ScoredWorkout
from app.training.values import value

type FormBand = Literal["very_fresh", "fresh", "normal", "tired", "very_tired"]
type RatioBand = Literal["low", "steady", "rising", "spike"]
type Trend = Literal["rising", "level", "falling"]

# Published: Coggan's time constants; Gabbett's windows and bands; Foster's limit.
FITNESS_DAYS, FATIGUE_DAYS = 42, 7
ACUTE_DAYS, CHRONIC_DAYS = 7, 28
RATIO_LOW, RATIO_STEADY, RATIO_RISING = 0.8, 1.3, 1.5
HIGH_MONOTONY = 2

# Our convention.
VERY_FRESH_ABOVE = 15
FORM_FROM: dict[FormBand, float] = {"fresh": 0, "normal": -15, "tired": -30}
TREND_DAYS, TREND_POINTS = 28, 5


@value
class DayLoad:
    day: date
    points: float
    fitness: float  # CTL at the day's end
    fatigue: float  # ATL
    form: float  # the day before's fitness less its fatigue
    acute: float  # exponential means, as Williams weights them
    chronic: float

    @property
    def form_band(self) -> FormBand:
        if self.form > VERY_FRESH_ABOVE:
            return "very_fresh"
        return next((band for band, floor in FORM_FROM.items() if self.form >= floor), "very_tired")


@value
class Ratio:
    """It describes change. It predicts no injury, and a low one is no reason to push."""

    rolling: float
    exponential: float

    @property
    def band(self) -> RatioBand:
        shown = round(self.rolling, 2)  # so that the word agrees with the figure beside it
        if shown < RATIO_LOW:
            return "low"
        return "steady" if shown <= RATIO_STEADY else "rising" if shown <= RATIO_RISING else "spike"


@value
class LoadStatus:
    """Where a series stands on its last day."""

    latest: DayLoad
    provisional: bool  # fitness has not had time to build from zero
    trend: Trend | None
    week_points: float  # of the last 7 days
    ratio: Ratio | None
    monotony: float | None

    @property
    def strain(self) -> float | None:
        return None if self.monotony is None else self.week_points * self.monotony


def daily(
    scored: Iterable[ScoredWorkout], end: date, start: date | None = None, since: date = date.min
) -> list[DayLoad]:
    """Every day from `start`, or the first workout that has points, to `end`. A day without one counts as rest.

    Those before `since` count, but are not returned.
    """
    totals: dict[date, float] = defaultdict(float, {start: 0} if start else {})
    for each in scored:
        if each.load:
            totals[each.workout.day] += each.load.points
    if not totals:
        return []
    series = []
    fitness = fatigue = acute = chronic = 0.0
    for day in map(date.fromordinal, range(min(totals).toordinal(), end.toordinal() + 1)):
        points, form = totals.get(day, 0.0), fitness - fatigue
        fitness += (points - fitness) / FITNESS_DAYS
        fatigue += (points - fatigue) / FATIGUE_DAYS
        acute += (points - acute) * 2 / (ACUTE_DAYS + 1)
        chronic += (points - chronic) * 2 / (CHRONIC_DAYS + 1)
        if day >= since:
            means = {"fitness": fitness, "fatigue": fatigue, "acute": acute, "chronic": chronic}
            series.append(DayLoad(day=day, points=points, form=form, **means))
    return series


def load_status(series: Sequence[DayLoad]) -> LoadStatus | None:
    if not series:
        return None
    week = [each.points for each in series[-ACUTE_DAYS:]]
    return LoadStatus(
        latest=series[-1],
        provisional=len(series) < FITNESS_DAYS,
        trend=_trend(series),
        week_points=sum(week),
        ratio=_ratio(series),
        monotony=monotony(week),
    )


def monotony(week: Sequence[float]) -> float | None:
    """Undefined for less than a week, and for seven equal days."""
    if len(week) < ACUTE_DAYS or (spread := stdev(week)) < 1e-6:
        return None
    return fmean(week) / spread


def _ratio(series: Sequence[DayLoad]) -> Ratio | None:
    month = [each.points for each in series[-CHRONIC_DAYS:]]
    if len(month) < CHRONIC_DAYS or not any(month):
        return None
    return Ratio(rolling=fmean(month[-ACUTE_DAYS:]) / fmean(month), exponential=series[-1].acute / series[-1].chronic)


def _trend(series: Sequence[DayLoad]) -> Trend | None:
    if len(series) <= TREND_DAYS:
        return None
    change = series[-1].fitness - series[-1 - TREND_DAYS].fitness
    return "rising" if change > TREND_POINTS else "falling" if change < -TREND_POINTS else "level"
