"""get_trend: which function answers each metric."""

from collections.abc import Awaitable, Callable

from app.coach.strength.lifts import find_lift
from app.coach.trends.body import bodyweight_figures, recovery_figures
from app.coach.trends.history import lifts_for
from app.coach.trends.lifting import one_rep_max_figures, volume_figures
from app.coach.trends.query import Metric, MetricQuery, Ranges, check_query, ranges_of, takes
from app.coach.trends.series import Figures, SeriesView
from app.coach.trends.sets import every_set
from app.coach.trends.shoes import shoe_mileage
from app.coach.trends.sleep import sleep_vs_lifting
from app.coach.trends.sports import pace_figures, sport_figures
from app.engine.person import Person
from app.errors import BadInput
from app.records.exercises import catalogue_of
from app.training.findings import Finding, Refused, refusal
from app.training.trends.periods import Periods
from app.training.values import Json

_USUAL_WEEKS = 12
_BEHIND = "Some data is missing or old (see notices), so a low figure or a trend may not be real."
_FIGURES: dict[Metric, Callable[[Person, MetricQuery, Ranges], Awaitable[Figures]]] = {
    "hard_sets": volume_figures,
    "tonnage": volume_figures,
    "workouts": sport_figures,
    "duration_min": sport_figures,
    "distance": sport_figures,
    "one_rep_max": one_rep_max_figures,
    "sleep_hours": recovery_figures,
    "hrv": recovery_figures,
    "resting_hr": recovery_figures,
    "bodyweight": bodyweight_figures,
    "pace_at_hr": pace_figures,
}
_OTHERS: dict[Metric, Callable[[Person, MetricQuery], Awaitable[Json]]] = {
    "sets": every_set,
    "sleep_vs_lifting": sleep_vs_lifting,
    "shoes": shoe_mileage,
}


async def get_trend(person: Person, query: MetricQuery) -> Json:
    if findings := check_query(query, await person.today()):
        raise Refused([*findings, *await _check_exercise(person, query)])
    answer = await _OTHERS.get(query.metric, _series)(person, query)
    if person.notices:
        answer["note"] = " ".join(filter(None, (_BEHIND, answer["note"])))
    return {"units": (await person.profile()).display_units, "metric": query.metric} | answer


async def _check_exercise(person: Person, query: MetricQuery) -> list[Finding]:
    """What the metric itself would have found, had it been reached."""
    if query.exercise and takes(query.metric, "exercise"):
        try:
            find_lift(query.exercise, await lifts_for(person, query.exercise, []), await catalogue_of(person.store))
        except BadInput as error:
            return [refusal("unknown_exercise", "exercise", str(error), "Give a name or an id that they have logged.")]
    return []


async def _series(person: Person, query: MetricQuery) -> Json:
    today = await person.today()
    ranges = ranges_of(query, today, _USUAL_WEEKS)
    figures = await _FIGURES[query.metric](person, query, ranges)
    periods = Periods(by=query.by, calendar=(await person.profile()).calendar, today=today)
    return SeriesView(query.metric, figures, ranges, periods).answer()
