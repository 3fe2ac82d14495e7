"""How strong the main lifts are, and which muscles get the work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from app.coach.charts import plotting
from app.coach.charts.chart import Chart, DrawnChart, EmptyChart, Headline, Period, days_to, shortened
from app.coach.charts.direction import direction, in_unit, weekly
from app.coach.charts.plotting import ChartBar, Series
from app.coach.sources import Needs
from app.coach.strength.lifts import find_lift, similar
from app.coach.strength.muscle_balance import BalanceQuery, muscle_balance
from app.coach.trends.history import body_weight_for, lifts_for, workouts_in
from app.coach.wording import day_in_words, listed, with_count
from app.pacing import paced
from app.records.exercises import catalogue_of
from app.records.lifts import lifts_among
from app.training.strength.history import LiftHistory
from app.training.strength.loads import adds_weight, lifts_body
from app.training.strength.main_lifts import main_lifts
from app.training.strength.one_rep_max import MAX_ESTIMATE_REPS
from app.training.strength.trends import trend
from app.training.values import Json
from app.training.workouts import Workout

_BREAK_DAYS = 21
_MUSCLE_DAYS = 30
_MAX_NAMED = 3


async def _one_rep_max(period: Period) -> DrawnChart | EmptyChart | None:
    person = period.person
    workouts = await workouts_in(person, [period.days])
    lifts = await lifts_among(person.store, workouts)
    body_kg = await body_weight_for(person, lifts.values())
    drawable = [each async for each in paced(lifts.values()) if _is_drawable(each, period, body_kg)]
    if period.exercise:
        if isinstance(lift := await _chosen(period.exercise, period, workouts), EmptyChart):
            return lift
        picked = [lift]
    else:
        picked = [(await lifts_for(person, each.id, workouts))[each.id] for each in main_lifts(drawable)]
    shown = [(lift, figures) async for lift in paced(picked) if (figures := _estimates(lift, period, body_kg))]
    if not shown:
        return None
    series = [Series(name=_name(lift), figures=figures) for lift, figures in shown]
    others = len(drawable) - len(picked)
    headlines = [_headline(each, period) async for each in paced(series)]
    words = [_lift_in_words(each, headline, period) for each, headline in zip(series, headlines, strict=True)]
    return DrawnChart(
        " ".join(f"{each.name}: {said}." for each, said in zip(series, words, strict=True)),
        plotting.lines(series, period.days.end, reach=_BREAK_DAYS, pool=max),
        max(day for each in series for day in each.figures),
        [
            "The most you could lift once, estimated from each workout’s best set. Light days show as dips.",
            f"{with_count(others, 'other lift')} can be chosen." if others > 0 and not period.exercise else None,
        ],
        by_series=words,
        headlines=headlines,
        lifts={each.id: shortened(each.name) for each in sorted(drawable, key=lambda each: each.name.casefold())},
    )


async def _chosen(exercise: str, period: Period, workouts: Sequence[Workout]) -> LiftHistory | EmptyChart:
    """Or why no period has anything to draw for it."""
    lifts, catalogue = await lifts_for(period.person, exercise, workouts), await catalogue_of(period.person.store)
    if (lift := find_lift(exercise, lifts, catalogue)) is None:
        alike = ", ".join(map(shortened, similar(exercise, lifts, catalogue)[:_MAX_NAMED]))
        advice = f"You have logged {alike}." if alike else "Choose another lift, or tell your chat what you did."
        return EmptyChart(f"No set of {shortened(catalogue.place(exercise).name)} is recorded.", advice)
    body_kg, none = await body_weight_for(period.person, [lift]), f"{shortened(lift.name)} has no one-rep max."
    if lift.assisted:
        return EmptyChart(none, "It is an assisted lift, whose weight is help.")
    if lifts_body(lift.exercise) and body_kg is None:
        return EmptyChart(none, "It needs your body weight: tell your chat what you weigh.")
    return lift


def _is_drawable(lift: LiftHistory, period: Period, body_kg: float | None) -> bool:
    """Its first workout nearly always tells."""
    return any(_estimates(replace(lift, logged=(each,)), period, body_kg) for each in lift.logged)


def _estimates(lift: LiftHistory, period: Period, body_kg: float | None) -> Mapping[date, float | None]:
    """Each day's best."""
    believed = (each for each in trend(lift, body_kg=body_kg) if each.day in period.days and not each.unconfirmed)
    found = sorted(believed, key=lambda each: each.one_rep_max_kg)
    return {each.day: period.units.show_weight(each.one_rep_max_kg) for each in found}


def _name(lift: LiftHistory) -> str:
    return shortened(lift.name) + (" (added weight)" if adds_weight(lift.exercise) else "")


def _headline(lift: Series, period: Period) -> Headline:
    known, unit = lift.known, period.units.weight
    going = direction(weekly(known, "best", period), period, in_unit(unit))
    return Headline(f"{lift.name} 1RM", f"{known[max(known)]:,.0f} {unit}", going)


def _lift_in_words(lift: Series, headline: Headline, period: Period) -> str:
    known = lift.known
    last = max(known)
    stale = f" on {day_in_words(last)}" if (period.today - last).days > _BREAK_DAYS else ""
    latest, best = (f"{figure:,.0f}" for figure in (known[last], max(known.values())))
    standing = f"{headline.figure}{stale}{'' if best == latest else f' (best {best})'}"
    return f"{standing}, {headline.direction.words}, from {with_count(len(known), 'workout')}"


async def _muscles(period: Period) -> DrawnChart | EmptyChart | None:
    dates = {"start_date": str(period.days.start), "end_date": str(period.days.end)}
    found = await muscle_balance(period.person, BalanceQuery.model_validate(dates))
    unplaced = _unplaced(found["unplaced"] or [])
    if not (muscles := found["muscles"]):
        return EmptyChart("No set counts for a muscle yet.", unplaced) if unplaced else None
    rows = [(each["muscle"].capitalize(), each["hard_sets"], each["per_week"]) for each in muscles]
    bars = [ChartBar(label=name, words=str(sets), length=sets) for name, sets, _ in rows]
    most, fewest = muscles[:_MAX_NAMED], muscles[_MAX_NAMED:][-_MAX_NAMED:]
    sentences = [
        f"Hard sets in {_MUSCLE_DAYS} days, from {with_count(found['workouts'], 'workout')}. Most: {_sets(most)}.",
        fewest and f"Fewest: {_sets(fewest[::-1])}.",
        found["neglected"] and f"None: {', '.join(found['neglected'])}.",
    ]
    return DrawnChart(
        " ".join(filter(None, sentences)),
        plotting.bars(bars, ["Muscle", "Sets", "A week"], rows),
        max(each["last_date"] for each in muscles),
        ["A muscle that only helps gets half a set.", unplaced],
    )


def _sets(muscles: Sequence[Json]) -> str:
    return ", ".join(f"{each['muscle']} {each['hard_sets']}" for each in muscles)


def _unplaced(exercises: Sequence[Json]) -> str | None:
    names = listed([shortened(each["exercise"]) for each in exercises], _MAX_NAMED)
    return f"Not counted until you tell your chat their muscles: {names}." if names else None


_SETS = Needs("sets of a known exercise", "workouts", tell="what you lifted", file="a lifting app’s export", sets=True)
CHARTS = [
    Chart(
        "one_rep_max",
        "One-rep max",
        _one_rep_max,
        replace(_SETS, what=f"a set of 1 to {MAX_ESTIMATE_REPS} reps with a weight"),
        takes=("exercise", "start_date", "end_date"),
    ),
    Chart(
        "muscles",
        "Sets per muscle",
        _muscles,
        _SETS,
        takes=(),
        own_days=lambda period: days_to(period.days.end, _MUSCLE_DAYS),
    ),
]
