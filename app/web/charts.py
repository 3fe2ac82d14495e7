"""Every chart on one page."""

from contextlib import suppress
from datetime import timedelta

from starlette.responses import Response

from app.coach.charts import body, lifting, training
from app.coach.charts.chart import Chart, DrawnChart, Period
from app.engine.person import Notice
from app.engine.sync import refresh
from app.errors import Damaged, SpotterError
from app.logs import report_crash
from app.training.sources import title
from app.vault.store import PersonGone
from app.web.pages import Page
from app.web.refusals import Refusal
from app.web.visits import Visit

PATH = "/account/charts"
CHARTS = [*training.CHARTS, *lifting.CHARTS, *body.CHARTS]
_PERIODS = {"12w": ("12 weeks", 84), "1y": ("1 year", 365), "10y": ("10 years", 3653)}
_BEHIND = {
    "needs_reconnect": "needs you to sign in again",
    "failing": "is not syncing",
    "importing": "is still importing",
    "late": "has not answered yet",
}


async def _show(visit: Visit) -> Response:
    person, chosen = visit.person, visit.request.query_params.get("period", "12w")
    if chosen not in _PERIODS:
        raise Refusal(400, f"The charts have no such period. Choose one of {', '.join(_PERIODS)}.")
    with suppress(Damaged):  # the charts that it spoils will say so
        await refresh(person, "workouts", "recovery", "fitness", "body", "gyms", "injuries")
    today, units = await person.today(), (await person.profile()).display_units
    period = Period(person, units, today - timedelta(days=_PERIODS[chosen][1] - 1), today)
    return visit.page(
        "charts.html",
        charts=[(chart, await _drawn(chart, period)) for chart in CHARTS],
        periods={name: label for name, (label, _) in _PERIODS.items()},
        chosen=chosen,
        caveats=list(dict.fromkeys(_caveat(each) for each in person.notices.values() if each.state != "limited")),
    )


async def _drawn(chart: Chart, period: Period) -> DrawnChart | str | None:
    """Or what went wrong, which costs only this chart."""
    try:
        return await chart.draw(period)
    except PersonGone:
        raise
    except SpotterError as error:
        return str(error)
    except Exception:
        return report_crash("page", f"{PATH}#{chart.id}")


def _caveat(notice: Notice) -> str:
    """Most notices are worded for the chat. What a `limited` sign-in can read covers every chart."""
    if notice.source is None or notice.state not in _BEHIND:
        return notice.message
    return f"{title(notice.source)} {_BEHIND[notice.state]}, so some of its data may be missing here."


PAGES = [Page(PATH, _show)]
