"""Lifting against the sleep of the night before."""

from collections.abc import Sequence
from statistics import fmean

from app.coach.strength.lifts import find_lift, not_logged
from app.coach.trends.history import body_weight_for, diary_of, lifts_for, workouts_in
from app.coach.trends.query import MetricQuery, ranges_of
from app.engine.person import Person
from app.records.exercises import catalogue_of
from app.training.strength.history import logged_lifts
from app.training.trends.periods import Days
from app.training.trends.series import FEWEST_SAMPLES
from app.training.trends.sleep import (
    FEWEST_NEARBY,
    FEWEST_PAIRS,
    NEARBY,
    SHORT_NIGHT_S,
    NightAndWorkout,
    performances_pct,
    sleep_link,
)
from app.training.units import rounded
from app.training.values import Json

_USUAL_WEEKS = 26
_TOO_FEW = (
    f"This needs {FEWEST_PAIRS} workouts with a known night before, each with a 1RM of a lift that has "
    f"{FEWEST_NEARBY} others within {NEARBY.days} days."
)
_NO_CAUSE = "A link is not a cause. performance_pct is the estimated 1RM against the same lifts' usual one at the time."


async def sleep_vs_lifting(person: Person, query: MetricQuery) -> Json:
    days = ranges_of(query, await person.today(), _USUAL_WEEKS).asked
    heading: Json = {"start_date": days.start, "end_date": days.end}
    workouts = await workouts_in(person, [Days(start=days.start - NEARBY, end=days.end + NEARBY)])
    catalogue = await catalogue_of(person.store)
    chosen = list(logged_lifts(workouts, catalogue).values())
    if query.exercise:
        lifts = await lifts_for(person, query.exercise, workouts)
        if (lift := find_lift(query.exercise, lifts, catalogue)) is None:
            return heading | {"n": 0, "link": "too_few"} | not_logged(query.exercise, lifts, catalogue)
        chosen, heading["exercise"] = [each for each in chosen if each.id == lift.id], lift.name
    diary = await diary_of(person, days)
    pairs = [
        NightAndWorkout(night_s=night_s, performance_pct=each.value)
        for each in performances_pct(chosen, await body_weight_for(person, chosen))
        if each.day in days and each.value is not None and (night_s := diary.night_s(each.day)) is not None
    ]
    return heading | _shown(pairs)


def _shown(pairs: Sequence[NightAndWorkout]) -> Json:
    link = sleep_link(pairs)
    if link.verdict == "too_few":
        return {"n": len(pairs), "link": link.verdict, "note": _TOO_FEW}
    return {
        "n": len(pairs),
        "r": rounded(link.r, 2),
        "link": link.verdict,
        "under_7h": _mean([each.performance_pct for each in pairs if each.night_s < SHORT_NIGHT_S]),
        "from_7h": _mean([each.performance_pct for each in pairs if each.night_s >= SHORT_NIGHT_S]),
        "note": _NO_CAUSE,
    }


def _mean(performances: Sequence[float]) -> Json:
    enough = len(performances) >= FEWEST_SAMPLES
    return {"n": len(performances), "performance_pct": rounded(fmean(performances)) if enough else None}
