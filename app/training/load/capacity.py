"""What history shows that the athlete has done, and usually does, in each sport. Trail running counts as running."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from statistics import median

from app.training.planned import Size, largest
from app.training.sports import Sport
from app.training.values import value
from app.training.workouts import Workout, by_family

# Published (Frandsen): a run's risk goes with the longest of the 30 days before it.
RECENT_DAYS = 30
# Our convention.
SEASON_DAYS = 90
WEEKS = 4

HABIT_DAYS = 180
_SHORTEST_SPAN_DAYS = 7
_USUAL_SHARE, _USUAL_TIMES = 0.4, 3  # of the weeks, and at the least


@value
class Week(Size):
    workouts: int = 0


@value
class Capacity:
    longest_30: Size  # the longest time and the longest distance, which may be two workouts
    longest_90: Size
    median_duration_s: float | None
    median_speed: float | None  # converts between time and distance
    weeks: tuple[Week, ...]  # four spans of 7 days, oldest first, the last ending on the day asked about
    per_week: float  # workouts
    latest: Workout


def capacities(workouts: Iterable[Workout], day: date, first_day: date = date.min) -> dict[Sport, Capacity]:
    """For each sport done in the 90 days up to `day`, oldest first. Weeks before `first_day` are unknown, not rest."""
    known_weeks = min((day - first_day).days // 7 + 1, WEEKS)
    by_sport = by_family(_within(workouts, day, SEASON_DAYS))
    return {sport: _capacity(sport, done, day, known_weeks) for sport, done in by_sport.items()}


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
    days = max((today - min((each.day for each in workouts), default=today)).days + 1, _SHORTEST_SPAN_DAYS)
    found = [_habit(sport, done, days) for sport, done in by_family(workouts).items()]
    return sorted(found, key=lambda each: -each.per_week)


def _capacity(sport: Sport, season: Sequence[Workout], day: date, known_weeks: int) -> Capacity:
    recent = _within(season, day, RECENT_DAYS)
    durations = [each.duration_s for each in recent or season if each.duration_s]
    speeds = _speeds(recent) or _speeds(season)
    weeks = tuple(
        _total([each for each in recent if (day - each.day).days // 7 == back]) for back in reversed(range(WEEKS))
    )
    return Capacity(
        longest_30=_longest(sport, recent),
        longest_90=_longest(sport, season),
        median_duration_s=median(durations) if durations else None,
        median_speed=median(speeds) if speeds else None,
        weeks=weeks,
        per_week=sum(each.workouts for each in weeks) / known_weeks,
        latest=season[-1],
    )


def _longest(sport: Sport, workouts: Sequence[Workout]) -> Size:
    """A day's runs count together."""
    outings = groupby(workouts, key=lambda each: each.day if sport == "running" else each.id)
    return largest(_total(list(outing)) for _, outing in outings)


def _total(workouts: Sequence[Workout]) -> Week:
    return Week(
        workouts=len({each.id for each in workouts}),
        duration_s=sum(each.duration_s or 0 for each in workouts) or None,
        distance_m=sum(each.distance_m or 0 for each in workouts) or None,
    )


def _speeds(workouts: Sequence[Workout]) -> list[float]:
    return [each.distance_m / each.duration_s for each in workouts if each.distance_m and each.duration_s]


def _within(workouts: Iterable[Workout], day: date, days: int) -> list[Workout]:
    return [each for each in workouts if 0 <= (day - each.day).days < days]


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
