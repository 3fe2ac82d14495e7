"""How a person trained before their time away, and the breaks in their training."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise
from statistics import median

from app.training.calendar import DAY
from app.training.duplicates import counted
from app.training.exercises import Catalogue
from app.training.injuries.activities import Runner
from app.training.injuries.returns import FREE_SPORTS, Habits, Return
from app.training.injuries.work import done_s, judged_as
from app.training.sports import Sport
from app.training.strength.history import lift_histories
from app.training.strength.progression import working_weight
from app.training.workouts import Workout

HABIT_SPAN = timedelta(days=30)
HABIT_WORKOUTS = 4  # in that span
BREAK_DAYS, LONG_BREAK_DAYS = 14, 42


def habits_of(workouts: Sequence[Workout], since: date, catalogue: Catalogue, runner: Runner) -> Habits:
    """Workouts before `since` only help to tell a mistyped weight."""
    recent = _by_sport([each for each in workouts if each.day >= since])
    times = {sport: [s for each in done if (s := done_s(each, runner))] for sport, done in recent.items()}
    lifts = (each for each in lift_histories(workouts, catalogue).values() if not each.assisted)
    weights = {lift.id: [working_weight(lift, e) for e in lift.performances if e.day >= since] for lift in lifts}
    return Habits(
        usual_s={sport: median(each) for sport, each in times.items() if each},
        heaviest_kg={id: max(each) for id, each in weights.items() if each},
    )


def after_breaks(workouts: Sequence[Workout], today: date) -> Iterator[Return]:
    """From workouts up to today, oldest first. Until a sport is taken up again, every today is day 1."""
    for sport, done in _by_sport(workouts).items():
        days = [each.day for each in done]
        for last, start in pairwise([*days, today]):
            away = (start - last).days - 1
            if away >= BREAK_DAYS and sum(last - HABIT_SPAN < each <= last for each in days) >= HABIT_WORKOUTS:
                first_stage = 1 if away >= LONG_BREAK_DAYS else 3
                yield Return(cause="break", away_since=last + DAY, start=start, first_stage=first_stage, sport=sport)


def _by_sport(workouts: Sequence[Workout]) -> dict[Sport, list[Workout]]:
    found = defaultdict(list)
    for each in counted(workouts):
        found[judged_as(each.sport)].append(each)
    return {sport: done for sport, done in found.items() if sport not in FREE_SPORTS}
