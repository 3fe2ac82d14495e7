"""Which way a figure is going, in words. The test is get_trend's, so that the two tools agree."""

from collections.abc import Callable, Mapping
from datetime import date
from statistics import linear_regression
from typing import Literal

from app.coach.charts.chart import Period, TrendDirection, Way
from app.coach.wording import with_count
from app.training.trends.series import PeriodPoint, Sample, SampleSeries, trend_of
from app.training.units import rounded

TOO_FEW = TrendDirection("unknown", "too few weeks to tell a trend")
_WEEKS_FITTED = 12

type Amount = Callable[[float], str | None]  # a change in words, or None if it is too small to mention


def weekly(figures: Mapping[date, float], statistic: Literal["mean", "best"], period: Period) -> list[PeriodPoint]:
    samples = [Sample(day=day, value=figure) for day, figure in figures.items()]
    return SampleSeries(name="", samples=samples, statistic=statistic).points(period.days, period.weeks, None)


def direction(weeks: list[PeriodPoint], period: Period, amount: Amount) -> TrendDirection:
    """Such as `up about 6 kg over 11 weeks`. Over years no one line fits, so each end is read off its own."""
    trend = trend_of(weeks, period.weeks)
    if trend.direction == "too_few":
        return TOO_FEW
    whole = [each for each in weeks if not each.partial]
    first, last = whole[0].day, whole[-1].day
    change = _fitted(whole[-_WEEKS_FITTED:], last) - _fitted(whole[:_WEEKS_FITTED], first)
    span = _span((last - first).days // 7 + 1)
    if trend.slope and trend.slope * change > 0 and (size := amount(abs(change))):
        way = way_of(change)
        return TrendDirection(way, f"{way} about {size} over {span}")
    return TrendDirection("level", f"no clear change over {span}")


def way_of(change: float) -> Way:
    return "up" if change > 0 else "down" if change < 0 else "level"


def in_unit(unit: str, digits: int = 0, times: float = 1) -> Amount:
    return lambda change: f"{size:,} {unit}" if (size := rounded(change * times, digits)) else None


def _fitted(weeks: list[PeriodPoint], day: date) -> float:
    """Never beyond the figures themselves, as a line through a block of training and a break would be."""
    figures = [each.value for each in weeks]
    on_line = linear_regression([(each.day - day).days for each in weeks], figures).intercept
    return min(max(on_line, min(figures)), max(figures))


def _span(weeks: int) -> str:
    if weeks <= 26:
        return with_count(weeks, "week")
    return with_count(round(weeks * 12 / 52), "month") if weeks <= 104 else f"{rounded(weeks / 52.18)} years"
