"""How strong the main lifts are, and which muscles get the work."""

from app.coach.charts import plotting
from app.coach.charts.chart import Chart, DrawnChart, Period
from app.coach.charts.plotting import ChartBar, Series
from app.coach.strength.lifts import lifts_of
from app.coach.strength.muscle_balance import BalanceQuery, muscle_balance
from app.coach.strength.situation import body_weight_kg
from app.coach.wording import with_count
from app.training.strength.history import LiftHistory
from app.training.strength.loads import adds_weight
from app.training.strength.one_rep_max import MOST_REPS
from app.training.strength.trends import trend

_MOST_LIFTS = 4
_BREAK_DAYS = 21
_ADVICE = "Connect a lifting app, or tell your chat what you did."
_NO_ESTIMATE = f"This needs a set of 1 to {MOST_REPS} reps with a weight. {_ADVICE}"


async def _one_rep_max(period: Period) -> DrawnChart | None:
    lifts, body_kg = await lifts_of(period.person), await body_weight_kg(period.person.store)
    every = [it for lift in lifts.values() if (it := _estimates(lift, period, body_kg)).figures]
    if not every:
        return None
    regular = max(len(each.figures) for each in every) / 2
    ranked = sorted(every, key=lambda each: (len(each.figures) < regular, -max(each.known.values())))
    shown = ranked[:_MOST_LIFTS]
    latest = ", ".join(f"{it.name} {it.known[max(it.known)]:,.0f}" for it in shown)
    return DrawnChart(
        f"Latest, in {period.units.weight}: {latest}.",
        plotting.lines(shown, period.today, reach=_BREAK_DAYS, pool=max),
        [
            "The most you could lift once, estimated from each workout’s best set.",
            "These are your heaviest regular lifts. Your chat has the others." if ranked[_MOST_LIFTS:] else None,
        ],
    )


def _estimates(lift: LiftHistory, period: Period, body_kg: float | None) -> Series:
    believed = (each for each in trend(lift, body_kg=body_kg) if each.day in period and not each.unconfirmed)
    found = sorted(believed, key=lambda each: each.one_rep_max_kg)
    name = f"{lift.name} (added weight)" if adds_weight(lift.exercise) else lift.name
    return Series(name=name, figures={each.day: period.units.show_weight(each.one_rep_max_kg) for each in found})


async def _muscles(period: Period) -> DrawnChart | None:
    found = await muscle_balance(period.person, BalanceQuery(period="month"))
    rows = [(each["muscle"].capitalize(), each["hard_sets"], each["per_week"]) for each in found["muscles"]]
    if not rows:
        return None
    bars = [ChartBar(label=name, words=str(sets), length=sets) for name, sets, _ in rows]
    unplaced = ", ".join(each["exercise"] for each in found["unplaced"] or ())
    return DrawnChart(
        f"Hard sets in the last 30 days, from {with_count(found['workouts'], 'workout')}.",
        plotting.bars(bars, ["Muscle", "Sets", "A week"], rows),
        [
            "A muscle that only helps gets half a set.",
            f"No sets: {', '.join(found['neglected'])}." if found["neglected"] else None,
            f"Not counted until you tell your chat their muscles: {unplaced}." if unplaced else None,
        ],
    )


CHARTS = [
    Chart("one-rep-max", "One-rep max", _one_rep_max, _NO_ESTIMATE),
    Chart("muscles", "Sets per muscle", _muscles, f"No sets of a known exercise in the last 30 days. {_ADVICE}"),
]
