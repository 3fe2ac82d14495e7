"""A metric's series as the chat sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from app.coach.trends.query import Metric, Ranges
from app.errors import BadInput
from app.training.trends.periods import Days, Periods, gaps
from app.training.trends.series import (
    FEWEST_POINTS,
    FEWEST_SAMPLES,
    PeriodPoint,
    RangeFigure,
    SampleSeries,
    change_pct,
    trend_of,
)
from app.training.units import rounded, show_time
from app.training.values import Json

MAX_POINTS = 400  # of all series together
_LONG_GAP_DAYS = 28
_GAPS_NAMED = 3


@dataclass(frozen=True)
class Figures:
    """What a metric has found, before it is put into weeks or months."""

    series: Sequence[SampleSeries]
    unit: float = 1  # the person's unit, in that of the samples
    digits: int = 1
    recorded: Sequence[Days] = ()  # for sums: when the person has workouts at all, oldest first
    heading: Json = field(default_factory=dict)
    remarks: Sequence[str | None] = ()

    @property
    def first_record(self) -> date | None:
        return self.recorded[0].start if self.recorded else None

    def shown(self, figure: float | None, digits: int | None = None) -> float | None:
        return None if figure is None else rounded(figure / self.unit, self.digits if digits is None else digits)


@dataclass(frozen=True)
class SeriesView:
    metric: Metric
    figures: Figures
    ranges: Ranges
    periods: Periods

    def answer(self) -> Json:
        asked, compared = self.ranges.asked, self.ranges.compared
        series = [self._series(each) for each in self._known()]
        self._require_few_enough(series)
        remarks = [*self._too_little(series), *self.figures.remarks, self._lacking(), self._late_start(), self._gaps()]
        return {
            "by": self.periods.by,
            "start_date": asked.start,
            "end_date": asked.end,
            "compare_start_date": compared and compared.start,
            "compare_end_date": compared and compared.end,
            **self.figures.heading,
            "series": series,
            "note": " ".join(filter(None, remarks)) or None,
        }

    def _known(self) -> list[SampleSeries]:
        """Those of which something is known, if only that it was not done."""
        return [each for each in self.figures.series if any(self._overall(each, days) for days in self.ranges.both)]

    def _overall(self, series: SampleSeries, days: Days | None) -> RangeFigure | None:
        return series.overall(days, self.periods, self.figures.first_record) if days else None

    def _series(self, series: SampleSeries) -> Json:
        points = series.points(self.ranges.asked, self.periods, self.figures.first_record)
        overall, compared = self._overall(series, self.ranges.asked), self._overall(series, self.ranges.compared)
        trend = trend_of(points, self.periods)
        return {
            "name": series.name,
            "points": list(map(self._point, points)),
            "overall": self._summary(overall),
            "trend": trend.direction,
            "slope": self.figures.shown(trend.slope, 2),
            "compared": self._summary(compared),
            "change_pct": rounded(change_pct(overall, compared)),
        }

    def _point(self, point: PeriodPoint) -> Json:
        return {"date": point.day, **self._value(point.value), "n": point.count, "partial": point.partial or None}

    def _summary(self, summary: RangeFigure | None) -> Json | None:
        if summary is None:
            return None
        return self._value(summary.value) | {"per_week": self.figures.shown(summary.per_week, 1), "n": summary.count}

    def _value(self, figure: float) -> Json:
        pace = show_time(figure / self.figures.unit) if self.metric == "pace_at_hr" else None
        return {"value": self.figures.shown(figure), "pace": pace}

    def _require_few_enough(self, series: list[Json]) -> None:
        if (count := sum(len(each["points"]) for each in series)) <= MAX_POINTS:
            return
        fixes = {
            f"name one {'muscle' if self.metric in ('hard_sets', 'tonnage') else 'sport'}": len(series) > 1,
            "set by to month": self.periods.by == "week",
            "ask for a shorter range": True,
        }
        advice = ", or ".join(fix for fix, applies in fixes.items() if applies)
        raise BadInput(f"That makes {count} points, and the most is {MAX_POINTS}: {advice}.")

    def _lacking(self) -> str | None:
        ids = {it.name: {each.workout_id for each in it.samples if each.value is None} for it in self.figures.series}
        if not (count := len({id for each in ids.values() for id in each})):
            return None
        alike = all(len(each) == count for each in ids.values())
        where = "" if alike else f" ({', '.join(f'{name} {len(each)}' for name, each in ids.items() if each)})"
        return f"Workouts that lack this figure, and are left out: {count}{where}."

    def _late_start(self) -> str | None:
        first = self.figures.first_record
        if first is None or all(each.start >= self.periods.calendar.week_start(first) for each in self.ranges.both):
            return None
        return f"Their records begin on {first}, so earlier weeks are unknown and not in per_week."

    def _gaps(self) -> str | None:
        """No workout is known, which is not to say that none was done."""
        found = [
            gap
            for gap in gaps(self.figures.recorded, self.periods.today)
            if any(gap.overlap(each) >= min(_LONG_GAP_DAYS, each.count) for each in self.ranges.both)
            and gap.count >= _LONG_GAP_DAYS
        ]
        if not found:
            return None
        latest = ", ".join(f"{each.start} to {each.end}" for each in found[-_GAPS_NAMED:])
        more = ", and earlier too" if len(found) > _GAPS_NAMED else ""
        return (
            f"No workout of any kind is recorded from about {latest}{more}. That counts as 0: "
            "before trusting a trend or a change, ask whether they stopped or only the records did."
        )

    def _too_little(self, series: list[Json]) -> list[str]:
        if not series:
            return [] if "exercise" in self.figures.heading else ["No such figure is known for these dates."]
        needed = f"{FEWEST_POINTS} whole {self.periods.by}s with a value, and an n of {FEWEST_SAMPLES} in them"
        remarks = {
            f"A trend needs {needed}.": any(each["trend"] == "too_few" for each in series),
            f"change_pct needs an n of {FEWEST_SAMPLES} in both ranges.": (
                self.ranges.compared and any(each["change_pct"] is None for each in series)
            ),
        }
        return [remark for remark, applies in remarks.items() if applies]
