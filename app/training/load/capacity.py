"""What history shows that the athlete has done in each sport. Trail running counts as running, and so on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from statistics import median

from app.training.sports import Sport, family
from app.training.values import value
from app.training.workouts import Workout

# Published (Frandsen): a run's risk goes with the longest of the 30 days before it.
RECENT_DAYS = 30
# Our convention.
SEASON_DAYS = 90
WEEKS = 4


@value
class Extent:
    """Each figure is None where no workout gives it."""

    duration_s: float | None = None
    distance_m: float | None = None


@value
class Week(Extent):
    workouts: int = 0


@value
class Capacity:
    longest_30: Extent  # the longest time and the longest distance, which may be two workouts
    longest_90: Extent
    median_duration_s: float | None
    median_speed: float | None  # converts between time and distance
    weeks: tuple[Week, ...]  # four spans of 7 days, oldest first, the last ending on the day asked about
    latest: Workout

    @property
    def per_week(self) -> float:
        return sum(each.workouts for each in self.weeks) / len(self.weeks)


def capacities(workouts: Iterable[Workout], day: date) -> dict[Sport, Capacity]:
    """For each sport done in the 90 days up to `day`. The workouts come oldest first."""
    by_sport: dict[Sport, list[Workout]] = defaultdict(list)
    for each in _within(workouts, day, SEASON_DAYS):
        by_sport[family(each.sport)].append(each)
    return {sport: _capacity(sport, done, day) for sport, done in by_sport.items()}


def _capacity(sport: Sport, season: Sequence[Workout], day: date) -> Capacity:
    recent = _within(season, day, RECENT_DAYS)
    durations = [each.duration_s for each in recent or season if each.duration_s]
    speeds = _speeds(recent) or _speeds(season)
    weeks = [[each for each in recent if (day - each.day).days // 7 == back] for back in reversed(range(WEEKS))]
    return Capacity(
        longest_30=_longest(sport, recent),
        longest_90=_longest(sport, season),
        median_duration_s=median(durations) if durations else None,
        median_speed=median(speeds) if speeds else None,
        weeks=tuple(map(_total, weeks)),
        latest=season[-1],
    )


def _longest(sport: Sport, workouts: Sequence[Workout]) -> Extent:
    """A day's runs count together."""
    outings = groupby(workouts, key=lambda each: each.day if sport == "running" else each.id)
    totals = [_total(list(outing)) for _, outing in outings]
    return Extent(
        duration_s=max((each.duration_s for each in totals if each.duration_s), default=None),
        distance_m=max((each.distance_m for each in totals if each.distance_m), default=None),
    )


def _total(workouts: Sequence[Workout]) -> Week:
    return Week(
        workouts=len(workouts),
        duration_s=sum(each.duration_s or 0 for each in workouts) or None,
        distance_m=sum(each.distance_m or 0 for each in workouts) or None,
    )


def _speeds(workouts: Sequence[Workout]) -> list[float]:
    return [each.distance_m / each.duration_s for each in workouts if each.distance_m and each.duration_s]


def _within(workouts: Iterable[Workout], day: date, days: int) -> list[Workout]:
    return [each for each in workouts if 0 <= (day - each.day).days < days]
