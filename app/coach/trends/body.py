"""Daily figures of the body, as get_recovery and get_bodyweight give them."""

from datetime import date
from itertools import groupby

from app.coach.recovery import recovery_views
from app.coach.sources import why_no_wellness
from app.coach.trends.history import diary_of
from app.coach.trends.query import MetricQuery, Ranges
from app.coach.trends.series import Figures
from app.engine.person import Person
from app.engine.sync import refresh
from app.records import weigh_ins
from app.training.attribution import attribution_of
from app.training.body import average_kg
from app.training.recovery.days import Wellness
from app.training.trends.series import Sample, SampleSeries
from app.training.units import KG_PER

_TOLD_SLEEP = "Hours that are told to check_in count here too."


async def recovery_figures(person: Person, query: MetricQuery, ranges: Ranges) -> Figures:
    """From get_recovery's own rows, which are rounded, so that the two tools' means agree to the digit."""
    key = "hrv_ms" if query.metric == "hrv" else query.metric
    figures: dict[date, float | None] = {}
    measured: list[Wellness] = []
    for days in ranges.both:
        diary = await diary_of(person, days)
        measured += diary.measured.values()
        figures |= {day: recovery_views.row(diary, day)[key] for day in {*diary.measured, *diary.check_ins}}
    samples = [Sample(day=day, value=figure) for day, figure in sorted(figures.items()) if figure is not None]
    heading = {"attribution": attribution_of(measured)}
    remarks = [] if samples else [await why_no_wellness(person), _TOLD_SLEEP if key == "sleep_hours" else None]
    return Figures(
        [SampleSeries(name=query.metric, samples=samples, statistic="mean")], heading=heading, remarks=remarks
    )


async def bodyweight_figures(person: Person, query: MetricQuery, ranges: Ranges) -> Figures:
    """A day counts once, however often the person stood on the scale."""
    await refresh(person, "body")
    start, end = min(each.start for each in ranges.both), max(each.end for each in ranges.both)
    weighed = [each for each in await weigh_ins.between(person.store, start, end) if each.weight_kg]
    days = ((day, list(each)) for day, each in groupby(weighed, key=lambda each: each.day))
    samples = [Sample(day=day, value=average_kg(each, day), count=len(each)) for day, each in days]
    unit = KG_PER[(await person.profile()).display_units.weight]
    heading = {"attribution": attribution_of(part for each in weighed for part in each.parts)}
    return Figures(
        [SampleSeries(name=query.metric, samples=samples, statistic="mean")], unit=unit, digits=2, heading=heading
    )
