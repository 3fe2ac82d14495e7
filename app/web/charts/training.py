"""This week's plan, and training load."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from app.coach.endurance.load_views import LOW_CONFIDENCE_ABOVE, estimated_share
from app.coach.followup.audit import Audit, audit
from app.coach.planning.situation import outlook
from app.training.load.points import Scored
from app.training.load.series import FITNESS_DAYS
from app.training.plans.pairing import Pair
from app.training.plans.planned import Size
from app.training.plans.targets import size_of
from app.training.sports import family
from app.training.units import Units, rounded
from app.training.workouts import Workout
from app.web.charts import plotting
from app.web.charts.chart import Chart, Drawn, Period
from app.web.charts.plotting import Bar, Cell, Series
from app.web.rendering import counted

_MOST_SPORTS = 4
_STATES = {
    "planned": "to do",
    "moved": "done on another day",
    "different_sport": "swapped for another sport",
    "unconfirmed": "not synced yet",
}

type _Entry = tuple[date, Bar, list[Cell]]


async def _week(period: Period) -> Drawn | None:
    checked = await audit(period.person, await outlook(period.person))
    start = checked.now.situation.calendar.week_start(period.today)
    pairs = [each for each in checked.between(start, start + timedelta(days=6)) if each.state != "rest"]
    extra = [each for each in checked.pairing.unplanned if each.day >= start]
    entries = [*(_planned(each, checked, period.units) for each in pairs), *(_extra(it, period.units) for it in extra)]
    if not entries:
        return None
    _, bars, rows = zip(*sorted(entries, key=lambda each: each[0]), strict=True)
    drawing = plotting.bars(bars, ["Workout", "State", "Planned", "Done"], rows)
    if not pairs:
        return Drawn(f"{counted(len(extra), 'workout')} done. For a plan, ask your chat: “Plan my week.”", drawing)
    done = f"{sum(each.done is not None for each in pairs)} of {counted(len(pairs), 'planned workout')} done"
    key = "An outline is the time planned, and a solid bar the time done."
    return Drawn(f"{done}, plus {len(extra)} unplanned." if extra else f"{done}.", drawing, [key])


def _planned(pair: Pair, checked: Audit, units: Units) -> _Entry:
    plan, state = pair.planned, checked.state_of(pair)
    label, words = f"{plan.day:%a} · {plan.name or _spoken(plan.sport)}", _STATES.get(state, state)
    speed = checked.now.situation.speeds.get(plan.family) if plan.family else None
    meant, did = _sized(plan.size(), units), _sized(size_of(pair.done), units) if pair.done else ""
    size = did if pair.done else meant
    bar = Bar(
        label=label,
        words=f"{size}, {words}" if size else words,
        length=pair.done.duration_s if pair.done else None,
        outline=plan.size(speed).completed(speed).duration_s,
    )
    return plan.day, bar, [label, words, meant, did]


def _extra(workout: Workout, units: Units) -> _Entry:
    label, did = f"{workout.day:%a} · {workout.name or _spoken(workout.sport)}", _sized(size_of(workout), units)
    bar = Bar(label=label, words=f"{did}, unplanned" if did else "unplanned", length=workout.duration_s)
    return workout.day, bar, [label, "unplanned", "", did]


def _sized(size: Size, units: Units) -> str | None:
    distance = rounded(units.show_distance(size.distance_m))
    measures = {"min": size.duration_s and round(size.duration_s / 60), units.distance: distance}
    return ", ".join(f"{amount} {unit}" for unit, amount in measures.items() if amount) or None


async def _fitness(period: Period) -> Drawn | None:
    load = await period.load()
    if not (now := load.standing):
        return None
    days = [each for each in load.daily if each.day in period]
    series = [
        Series(name=name.title(), figures={each.day: getattr(each, name) for each in days})
        for name in ("fitness", "fatigue", "form")
    ]
    fitness, fatigue, form = (round(each.known[period.today]) for each in series)
    return Drawn(
        f"Today fitness is {fitness}, fatigue {fatigue} and form {form}: {_spoken(now.latest.form_band).lower()}.",
        plotting.lines(series, period.today),
        [
            "Fitness follows six weeks of load, and fatigue the last week.",
            "Form is yesterday’s fitness less its fatigue: above zero, you are fresh.",
            "A day with nothing recorded counts as rest.",
            f"With under {FITNESS_DAYS} days of history, fitness and form read low." if now.provisional else None,
        ],
    )


async def _weekly_load(period: Period) -> Drawn | None:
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
        series.append(Series(name=name, figures=points))
    so_far = [each.figures[weeks[-1]] for each in series]
    total = f"{sum(filter(None, so_far)):,.0f} points so far this week."
    unscored = sum(each.load is None for each in scored)
    return Drawn(
        "This week’s load is not fully known." if None in so_far else total,
        plotting.weekly_columns(series),
        [
            "Points measure time and effort. An hour at your threshold is about 100.",
            f"Left out: {counted(unscored, 'workout')} of unknown length." if unscored else None,
            "Much of this is estimated." if estimated_share(scored) > LOW_CONFIDENCE_ABOVE else None,
        ],
    )


def _by_sport(scored: Sequence[Scored]) -> dict[str, list[Scored]]:
    """The commonest first. Those that there is no room for go together."""
    sports = [sport for sport, _ in Counter(family(each.workout.sport) for each in scored).most_common()]
    named = sports if len(sports) <= _MOST_SPORTS else sports[: _MOST_SPORTS - 1]
    groups = {_spoken(sport): [each for each in scored if family(each.workout.sport) == sport] for sport in named}
    rest = [each for each in scored if family(each.workout.sport) not in named]
    return groups | ({"The rest": rest} if rest else {})


def _spoken(word: str) -> str:
    return "HIIT" if word == "hiit" else word.replace("_", " ").capitalize()


_NO_LOAD = "This needs workouts whose length is known. Connect an app, or tell your chat what you did and for how long."

CHARTS = [
    Chart("week", "This week", _week, "Nothing is planned or done this week. Ask your chat: “Plan my week.”"),
    Chart("fitness", "Fitness, fatigue and form", _fitness, _NO_LOAD),
    Chart("load", "Weekly load by sport", _weekly_load, _NO_LOAD),
]
