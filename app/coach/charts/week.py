"""This week's plan, against what was done."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date

from app.coach.charts import plotting
from app.coach.charts.chart import Chart, DrawnChart, EmptyChart, Period, shortened, sport_in_words
from app.coach.charts.load import WORKOUTS
from app.coach.followup.audit import Audit, audit_plan
from app.coach.planning.situation import refreshed_outlook
from app.coach.wording import size_in_words, with_count
from app.training.attribution import attribution_of
from app.training.planned import PlannedWorkout, Size
from app.training.plans.pairing import Pair
from app.training.plans.targets import size_of
from app.training.sentences import capitalized
from app.training.units import Units
from app.training.values import value
from app.training.workouts import Workout

_MAX_BARS, _MAX_NAMED = 28, 7
_STATES = {
    "planned": "to do",
    "moved": "done on another day",
    "different_sport": "swapped for another sport",
    "unconfirmed": "not synced yet",
}


@value
class _Entry:
    workout: PlannedWorkout | Workout
    state: str
    planned: str = ""
    done: str = ""
    planned_s: float | None = None
    done_s: float | None = None

    @property
    def day(self) -> date:
        return self.workout.day

    @property
    def label(self) -> str:
        return f"{self.day:%a} · {shortened(self.workout.name or capitalized(sport_in_words(self.workout.sport)))}"

    @property
    def bar(self) -> plotting.ChartBar:
        words = ", ".join(filter(None, (self.done or self.planned, self.state)))
        return plotting.ChartBar(label=self.label, words=words, length=self.done_s, outline=self.planned_s)


async def _week(period: Period) -> DrawnChart | EmptyChart:
    audit, days = await audit_plan(period.person, await refreshed_outlook(period.person)), period.days
    pairs = [each for each in audit.between(days.start, days.end) if each.state != "rest"]
    extra = [_extra(each, period.units) for each in audit.pairing.unplanned if each.day in days]
    entries = sorted([*(_planned(each, audit, period.units) for each in pairs), *extra], key=lambda each: each.day)
    if not entries:
        return EmptyChart("Nothing is planned or done this week.", "Ask your chat: “Plan my week.”")
    if pairs:
        done = f"{sum(each.done is not None for each in pairs)} of {with_count(len(pairs), 'planned workout')} done"
        count = f"{done}, plus {len(extra)} unplanned." if extra else f"{done}."
    else:
        count = f"{with_count(len(extra), 'workout')} done. For a plan, ask your chat: “Plan my week.”"
    recorded = [*(each.done for each in pairs), *(each for each in audit.pairing.unplanned if each.day in days)]
    rows = [[each.label, each.state, each.planned, each.done] for each in entries]
    return DrawnChart(
        f"{count} {_by_state(entries)}",
        plotting.bars([each.bar for each in entries[:_MAX_BARS]], ["Workout", "State", "Planned", "Done"], rows),
        entries[-1].day,
        [f"Not all {len(entries)} are drawn." if entries[_MAX_BARS:] else None],
        key="An outline is the time planned, and a solid bar the time done." if pairs else None,
        attribution=attribution_of(part for each in recorded if each for part in each.parts),
    )


def _by_state(entries: Sequence[_Entry]) -> str:
    named: dict[str, Counter[str]] = defaultdict(Counter)
    for each in entries:
        named[each.state][f"{each.day:%a} {sport_in_words(each.workout.sport)}"] += 1
    return " ".join(f"{capitalized(state)}: {_listed(names)}." for state, names in named.items())


def _listed(counted: Counter[str]) -> str:
    names = [name if times == 1 else f"{name} ({times} times)" for name, times in counted.items()]
    return ", ".join(names[:_MAX_NAMED]) + (" and more" if names[_MAX_NAMED:] else "")


def _planned(pair: Pair, audit: Audit, units: Units) -> _Entry:
    plan, state, speeds = pair.planned, audit.state_of(pair), audit.outlook.situation.speeds
    speed = speeds.get(plan.family) if plan.family else None
    return _Entry(
        workout=plan,
        state=_STATES.get(state, state),
        planned=_size_text(plan.whole_size(speeds), units),
        done=_size_text(size_of(pair.done), units) if pair.done else "",
        planned_s=plan.size(speed).completed(speed).duration_s,
        done_s=pair.done.duration_s if pair.done else None,
    )


def _extra(workout: Workout, units: Units) -> _Entry:
    done = _size_text(size_of(workout), units)
    return _Entry(workout=workout, state="unplanned", done=done, done_s=workout.duration_s)


def _size_text(size: Size, units: Units) -> str:
    return ", ".join(size_in_words(size, units))


CHART = Chart("week", "This week", _week, WORKOUTS, takes=(), own_days=lambda period: period.weeks.around(period.today))
