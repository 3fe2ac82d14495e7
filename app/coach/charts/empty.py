"""What a chart says when it has nothing to draw: where its data is, or how this person can get some."""

from dataclasses import replace
from datetime import date, timedelta

from app.coach.charts.chart import USUAL_DAYS, Chart, DrawnChart, EmptyChart, Needs, Period, capitalized, days_to
from app.coach.wording import day_in_words
from app.engine.connections import connected
from app.engine.person import Person
from app.training.sources import Source, precedence, title

_YEARS_SEARCHED = (1, 2, 4, 8, 16)  # one stretch after another, so that recent data is found by reading little


async def empty_chart(chart: Chart, period: Period) -> EmptyChart:
    last_day = await _last_day(chart, period)
    if last_day is None:
        return await _how_to_fill(chart.needs, period)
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


async def _how_to_fill(needs: Needs, period: Period) -> EmptyChart:
    apps = _apps_with(needs, period.person)
    theirs = [each for each in apps if await connected(period.person, each)]
    others = [each for each in apps if each not in theirs]
    ways = [
        others and f"connect {_either([title(each) for each in others])} on your account page",
        needs.file and f"import {needs.file}",
        needs.tell and f"tell your chat {needs.tell}",
    ]
    sentences = [
        theirs and f"None has come from {_either([title(each) for each in theirs])} so far.",
        any(ways) and f"{capitalized(_either([each for each in ways if each], ', or '))}.",
    ]
    chosen = " for this sport" if period.sport else " for this lift" if period.exercise else ""
    pages = {"Connect an app": others and "/account#apps", "Import a file": needs.file and "/import"}
    return EmptyChart(
        f"Nothing to draw yet{chosen}: this needs {needs.what}.",
        " ".join(each for each in sentences if each) or "No app that this server has switched on brings it.",
        pages={label: path for label, path in pages.items() if path},
    )


def _apps_with(needs: Needs, person: Person) -> list[Source]:
    """Of those that are switched on. A lifting log is an app whose sets are believed over a file's."""
    apps = dict.fromkeys(feed.source for feed in person.services.feeds if needs.topic in feed.topics)
    return [each for each in apps if not needs.sets or precedence(each).sets < precedence("import").sets]


def _either(words: list[str], last: str = " or ") -> str:
    return last.join(filter(None, (", ".join(words[:-1]), words[-1])))
