"""How someone usually trains."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date

from app.training.sports import Sport, family
from app.training.values import value
from app.training.workouts import Workout

HABIT_DAYS = 180
_SHORTEST_SPAN_DAYS = 7
_USUAL_SHARE, _USUAL_TIMES = 0.4, 3  # of the weeks, and at the least


@value
class Habit:
    sport: Sport
    days: int  # what the means are taken over
    per_week: float
    weekly_s: float | None
    weekly_m: float | None
    weekdays: tuple[int, ...]  # Monday is 0


def habits(workouts: Sequence[Workout], today: date) -> list[Habit]:
    """The commonest sport first. The weeks are counted from the first workout, so a newcomer's are not watered down."""
    by_sport: dict[Sport, list[Workout]] = defaultdict(list)
    for each in workouts:
        by_sport[family(each.sport)].append(each)
    days = max((today - min((each.day for each in workouts), default=today)).days + 1, _SHORTEST_SPAN_DAYS)
    return sorted((_habit(sport, done, days) for sport, done in by_sport.items()), key=lambda each: -each.per_week)


def _habit(sport: Sport, done: list[Workout], days: int) -> Habit:
    weeks = days / 7
    times = Counter(day.weekday() for day in {each.day for each in done})
    return Habit(
        sport=sport,
        days=days,
        per_week=len(done) / weeks,
        weekly_s=sum(each.duration_s or 0 for each in done) / weeks or None,
        weekly_m=sum(each.distance_m or 0 for each in done) / weeks or None,
        weekdays=tuple(sorted(day for day, count in times.items() if count >= max(_USUAL_SHARE * weeks, _USUAL_TIMES))),
    )
