"""This week's plan, and training load."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from app.coach.charts import plotting
from app.coach.charts.chart import Chart, DrawnChart, Period
from app.coach.endurance.load_views import is_low_confidence
from app.coach.followup.audit import Audit, audit_plan
from app.coach.planning.situation import refreshed_outlook
from app.coach.wording import size_in_words, with_count
from app.training.load.points import ScoredWorkout
from app.training.load.series import FITNESS_DAYS
from app.training.planned import Size
from app.training.plans.pairing import Pair
from app.training.plans.targets import size_of
from app.training.sports import family
from app.training.units import Units
from app.training.workouts import Workout

_MOST_SPORTS = 4
_STATES = {
    "planned": "to do",
    "moved": "done on another day",
    "different_sport": "swapped for another sport",
    "unconfirmed": "not synced yet",
}

type _Entry = tuple[date, plotting.ChartBar, list[plotting.Cell]]


async def _week(period: Period) -> DrawnChart | None:
    audit = await audit_plan(period.person, await refreshed_outlook(period.person))
    start = audit.outlook.situation.calendar.week_start(period.today)
    pairs = [each for each in audit.between(start, start + timedelta(days=6)) if each.state != "rest"]
    extra = [each for each in audit.pairing.unplanned if each.day >= start]
    entries = [*(_planned(each, audit, period.units) for each in pairs), *(_extra(it, period.units) for it in extra)]
    if not entries:
        return None
    _, bars, rows = zip(*sorted(entries, key=lambda each: each[0]), strict=True)
    drawing = plotting.bars(bars, ["Workout", "State", "Planned", "Done"], rows)
    if not pairs:
        summary = f"{with_count(len(extra), 'workout')} done. For a plan, ask your chat: “Plan my week.”"
        return DrawnChart(summary, drawing)
    done = f"{sum(each.done is not None for each in pairs)} of {with_count(len(pairs), 'planned workout')} done"
    key = "An outline is the time planned, and a solid bar the time done."
    return DrawnChart(f"{done}, plus {len(extra)} unplanned." if extra else f"{done}.", drawing, [key])


def _planned(pair: Pair, audit: Audit, units: Units) -> _Entry:
    plan, state = pair.planned, audit.state_of(pair)
    label, words = f"{plan.day:%a} · {plan.name or _capitalized(plan.sport)}", _STATES.get(state, state)
    speed = audit.outlook.situation.speeds.get(plan.family) if plan.family else None
    planned, done = (
        _size_text(plan.whole_size(audit.outlook.situation.speeds), units),
        _size_text(size_of(pair.done), units) if pair.done else "",
    )
    size = done if pair.done else planned
    bar = plotting.ChartBar(
        label=label,
        words=f"{size}, {words}" if size else words,
        length=pair.done.duration_s if pair.done else None,
        outline=plan.size(speed).completed(speed).duration_s,
    )
    return plan.day, bar, [label, words, planned, done]


def _extra(workout: Workout, units: Units) -> _Entry:
    label = f"{workout.day:%a} · {workout.name or _capitalized(workout.sport)}"
    done = _size_text(size_of(workout), units)
    bar = plotting.ChartBar(label=label, words=f"{done}, unplanned" if done else "unplanned", length=workout.duration_s)
    return workout.day, bar, [label, "unplanned", "", done]


def _size_text(size: Size, units: Units) -> str | None:
    return ", ".join(size_in_words(size, units)) or None


async def _fitness(period: Period) -> DrawnChart | None:
    load = await period.load()
    if not (status := load.status):
        return None
    days = [each for each in load.daily if each.day in period]
    series = [
        plotting.Series(name=name.title(), figures={each.day: getattr(each, name) for each in days})
        for name in ("fitness", "fatigue", "form")
    ]
    fitness, fatigue, form = (round(each.known[period.today]) for each in series)
    band = _capitalized(status.latest.form_band).lower()
    return DrawnChart(
        f"Today fitness is {fitness}, fatigue {fatigue} and form {form}: {band}.",
        plotting.lines(series, period.today),
        [
            "Fitness follows six weeks of load, and fatigue the last week.",
            "Form is yesterday’s fitness less its fatigue: above zero, you are fresh.",
            "A day with nothing recorded counts as rest.",
            f"With under {FITNESS_DAYS} days of history, fitness and form read low." if status.provisional else None,
        ],
    )


async def _weekly_load(period: Period) -> DrawnChart | None:
    load = await period.load()
    week_start = load.profile.calendar.week_start
    scored = [each for each in load.scored if each.workout.day >= week_start(period.start)]
    if not any(each.load for each in scored):
        return None
    first = week_start(max(period.start, load.scored[0].workout.day))
    weeks = [first + timedelta(weeks=each) for each in range((period.today - first).days // 7 + 1)]
    series = []
    for name, own in _by_sport(scored).items():
        points: dict[date, float | None] = dict.fromkeys(weeks, 0)
        points |= {week_start(each.workout.day): None for each in own}
        for week, each in ((week_start(each.workout.day), each.load) for each in own if each.load):
            points[week] = (points[week] or 0) + each.points
        series.append(plotting.Series(name=name, figures=points))
    so_far = [each.figures[weeks[-1]] for each in series]
    total = f"{sum(filter(None, so_far)):,.0f} points so far this week."
    unscored = sum(each.load is None for each in scored)
    return DrawnChart(
        "This week’s load is not fully known." if None in so_far else total,
        plotting.weekly_columns(series),
        [
            "Points measure time and effort. An hour at your threshold is about 100.",
            f"Left out: {with_count(unscored, 'workout')} of unknown length." if unscored else None,
            "Much of this is estimated." if is_low_confidence(scored) else None,
        ],
    )


def _by_sport(scored: Sequence[ScoredWorkout]) -> dict[str, list[ScoredWorkout]]:
    """The commonest first. Those that there is no room for go together."""
    sports = [sport for sport, _ in Counter(family(each.workout.sport) for each in scored).most_common()]
    named = sports if len(sports) <= _MOST_SPORTS else sports[: _MOST_SPORTS - 1]
    groups = {_capitalized(sport): [each for each in scored if family(each.workout.sport) == sport] for sport in named}
    rest = [each for each in scored if family(each.workout.sport) not in named]
    return groups | ({"The rest": rest} if rest else {})


def _capitalized(word: str) -> str:
    return "HIIT" if word == "hiit" else word.replace("_", " ").capitalize()


_NO_LOAD = "This needs workouts whose length is known. Connect an app, or tell your chat what you did and for how long."
CHARTS = [
    Chart("week", "This week", _week, "Nothing is planned or done this week. Ask your chat: “Plan my week.”"),
    Chart("fitness", "Fitness, fatigue and form", _fitness, _NO_LOAD),
    Chart("load", "Weekly load by sport", _weekly_load, _NO_LOAD),
]
