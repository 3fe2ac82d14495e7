"""What a chart says when it has nothing to draw: where its data is, or how this person can get some."""

from dataclasses import replace
from datetime import date, timedelta

from app.coach.charts.chart import USUAL_DAYS, Chart, DrawnChart, EmptyChart, Period, days_to
from app.coach.sources import Needs, how_to_get
from app.coach.wording import day_in_words

_YEARS_SEARCHED = (1, 2, 4, 8, 16)  # one stretch after another, so that recent data is found by reading little


async def empty_chart(chart: Chart, period: Period) -> EmptyChart:
    last_day = await (chart.last_day(period) if chart.last_day else _last_day(chart, period))
    if last_day is None:
        return await _never_had_any(chart.needs, period)
    return EmptyChart(
        "There is nothing to draw in this period.",
        f"The latest data is from {day_in_words(last_day)}.",
        days_with_data=days_to(last_day, period.days.count if chart.own_days else USUAL_DAYS),
    )


async def _last_day(chart: Chart, period: Period) -> date | None:
    """Found by drawing, so that it never leads to another empty chart."""
    end = period.today
    for years in _YEARS_SEARCHED:
        days = days_to(end, 366 * years)
        if isinstance(found := await chart.draw(replace(period, days=days)), DrawnChart):
            return found.last_day
        end = days.start - timedelta(days=1)
    return None


async def _never_had_any(needs: Needs, period: Period) -> EmptyChart:
    advice = await how_to_get(period.person, needs)
    chosen = " for this sport" if period.sport else " for this lift" if period.exercise else ""
    return EmptyChart(f"Nothing to draw yet{chosen}: this needs {needs.what}.", advice.words, pages=advice.pages)
