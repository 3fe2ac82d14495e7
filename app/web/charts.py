"""Every chart on one page."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from urllib.parse import urlencode

from starlette.responses import Response

from app.coach.charts.chart import MAX_DAYS, USUAL_DAYS, Chart, Period, days_to
from app.coach.charts.showing import CHARTS, PATH, ShownChart, shown
from app.coach.connections.caveats import caveats, is_syncing
from app.engine.arguments import day_named
from app.engine.sync import refresh
from app.errors import BadInput, Damaged, SpotterError
from app.logs import report_crash
from app.vault.store import PersonGone
from app.web.pages import Page
from app.web.refusals import Refusal
from app.web.visits import Visit

_PERIODS = {"12w": ("12 weeks", USUAL_DAYS), "1y": ("1 year", 365), "10y": ("10 years", MAX_DAYS)}
_MAX_EXERCISE_LENGTH = 200


async def _show(visit: Visit) -> Response:
    person, given = visit.person_in_a_hurry(), visit.request.query_params
    chosen = {"period": "12w"} | {name: given[name] for name in ("period", "end_date", "exercise") if given.get(name)}
    if chosen["period"] not in _PERIODS:
        raise Refusal(400, f"The charts have no such period. Choose one of {', '.join(_PERIODS)}.")
    if len(chosen.get("exercise", "")) > _MAX_EXERCISE_LENGTH:
        raise Refusal(400, "No lift has so long a name. Choose one from the list on the charts page.")
    end = _end_date(chosen.get("end_date"), await person.today())
    with suppress(Damaged):  # the charts that it spoils will say so
        await refresh(person, "workouts", "recovery", "fitness", "body", "gyms", "injuries")
    period = await Period.of(person, days_to(end, _PERIODS[chosen["period"]][1]), chosen.get("exercise"))
    charts = [(chart, await _shown(chart, period)) for chart in CHARTS.values()]
    drawn = [(chart, each.drawn) for chart, each in charts if isinstance(each, ShownChart) and each.drawn]
    return visit.page(
        "charts.html",
        charts=charts,
        headlines=[(chart, headline) for chart, each in drawn for headline in each.headlines],
        attributions=sorted({each.attribution for _, each in drawn if each.headlines and each.attribution}),
        periods={name: label for name, (label, _) in _PERIODS.items()},
        chosen=chosen,
        address=lambda **changes: _address(chosen | changes),
        caveats=caveats(person),
        syncing=is_syncing(person),
    )


def _end_date(text: str | None, today: date) -> date:
    try:
        return min(day_named(text), today) if text else today
    except BadInput as error:
        raise Refusal(400, f"The charts cannot end on that date. {error}") from None


def _address(chosen: Mapping[str, object]) -> str:
    return f"{PATH}?{urlencode({name: each for name, each in chosen.items() if each})}"


async def _shown(chart: Chart, period: Period) -> ShownChart | str:
    """Or what went wrong, which costs only this chart."""
    try:
        return await shown(chart, period)
    except PersonGone:
        raise
    except SpotterError as error:
        return str(error)
    except Exception:
        return report_crash("page", f"{PATH}#{chart.id}")


PAGES = [Page(PATH, _show)]
