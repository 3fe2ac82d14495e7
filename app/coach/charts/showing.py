"""Every chart, and one of them as the page and the chat show it."""

from dataclasses import dataclass, replace

from app.coach.charts import body, lifting, load, week
from app.coach.charts.chart import Chart, DrawnChart, EmptyChart, Period, days_in_words
from app.coach.charts.empty import empty_chart
from app.pacing import give_way
from app.training.trends.periods import Days

PATH = "/account/charts"
CHARTS = {chart.name: chart for chart in (week.CHART, *load.CHARTS, *lifting.CHARTS, *body.CHARTS)}


@dataclass(frozen=True)
class ShownChart:
    days: Days
    content: DrawnChart | EmptyChart

    @property
    def dates(self) -> str:
        return days_in_words(self.days)

    @property
    def drawn(self) -> DrawnChart | None:
        return self.content if isinstance(self.content, DrawnChart) else None


async def shown(chart: Chart, period: Period) -> ShownChart:
    if chart.own_days:
        period = replace(period, days=chart.own_days(period))
    if "exercise" not in chart.takes:  # the page has one period for all its charts
        period = replace(period, exercise=None)
    content = await chart.draw(period) or await empty_chart(chart, period)
    await give_way()  # before its markup, or the next chart
    return ShownChart(period.days, content)
