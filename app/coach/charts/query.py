"""What show_chart can be asked, and its answer in words."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated, Any

from pydantic import WithJsonSchema, model_validator

from app.coach.charts.chart import MAX_DAYS, USUAL_DAYS, DrawnChart, EmptyChart, Period, days_to
from app.coach.charts.showing import CHARTS, PATH, ShownChart
from app.coach.trends.query import check_dates
from app.engine.arguments import AS_TEXT, Arguments, Day, Name, SportName, resolved
from app.engine.person import Person
from app.training.choices import choose
from app.training.findings import Finding, raise_if_refused, refusal
from app.training.trends.periods import Days
from app.training.values import Json

_ALIASES = {"1rm": "one_rep_max", "bodyweight": "weight", "body_weight": "weight"}


class ChartQuery(Arguments):
    chart: Annotated[
        str,
        resolved(lambda word: choose(word, "chart", list(CHARTS), _ALIASES)),
        WithJsonSchema({"type": "string", "enum": list(CHARTS)}),
    ]
    exercise: Name | None = None
    sport: Annotated[SportName, AS_TEXT] | None = None
    start_date: Day | None = None
    end_date: Day | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Some clients fill every argument, and no text here can be empty."""
        return {name: each for name, each in given.items() if each != "" or name not in cls.model_fields}


async def period_of(person: Person, query: ChartQuery) -> Period:
    today = await person.today()
    end = min(query.end_date or today, today)
    days = Days(start=query.start_date, end=end) if query.start_date else days_to(end, USUAL_DAYS)
    raise_if_refused(list(_check(query, days, today)))
    return await Period.of(person, days, query.exercise, query.sport)


def answer(query: ChartQuery, period: Period, shown: ShownChart) -> Json:
    content = shown.content
    return {
        "chart": query.chart,
        "summary": content.summary,
        **_dates(shown.days),
        "units": period.units,
        **(_notes(content) if isinstance(content, DrawnChart) else _why_empty(content, period.person, query)),
        "page": period.person.page(PATH),
    }


def _check(query: ChartQuery, days: Days, today: date) -> Iterator[Finding]:
    takes = CHARTS[query.chart].takes
    for name, given in query:
        if given and name not in ("chart", *takes):
            others = ", ".join(each.name for each in CHARTS.values() if name in each.takes)
            fix = f"Leave it out. It is for {others}."
            yield refusal("unused_argument", name, f"{query.chart} does not take it.", fix)
    if "start_date" in takes:
        yield from check_dates("", query.start_date, query.end_date, today)
        if days.count > MAX_DAYS:
            fix = f"Give {days_to(days.end, MAX_DAYS).start} or later, or an earlier end_date."
            yield refusal("range_too_long", "start_date", "A chart spans at most 10 years.", fix)


def _notes(drawn: DrawnChart) -> Json:
    return {"notes": [each for each in drawn.notes if each] or None, "attribution": drawn.attribution}


def _why_empty(empty: EmptyChart, person: Person, query: ChartQuery) -> Json:
    dated = "end_date" in CHARTS[query.chart].takes
    return {
        "note": empty.note,
        "dates_with_data": empty.days_with_data and _dates(empty.days_with_data),
        "notes": ["muscle_balance takes those dates."] if empty.days_with_data and not dated else None,
        "pages": {label: person.page(path) for label, path in empty.pages.items()} or None,
    }


def _dates(days: Days) -> Json:
    return {"start_date": days.start, "end_date": days.end}
