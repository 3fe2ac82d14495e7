"""The athlete's own weekly targets, and how a week measures up to them."""

from collections.abc import Sequence
from dataclasses import field
from datetime import date, timedelta
from typing import Literal

from app.training.injuries.activities import of_sport
from app.training.injuries.injury import Restrictions
from app.training.load.points import ASSUMED_S_PER_SET, likely_seconds
from app.training.planned import PlannedWorkout, Size, Speeds, total
from app.training.plans import rules
from app.training.sports import Sport, family
from app.training.values import value
from app.training.workouts import Workout

type Outing = tuple[Sport, Size]


@value
class WeeklyTarget:
    """At least one of `count`, `duration_s` and `distance_m`. With `each_s`, only workouts that long count."""

    sports: tuple[Sport, ...] = ()  # none: any sport
    count: int | None = None
    duration_s: float | None = None
    distance_m: float | None = None
    each_s: float | None = None
    since: date | None = field(default=None, compare=False)  # when it was set, if that is known

    def counts(self, sport: Sport, size: Size) -> bool:
        fits = not self.sports or sport in self.sports or family(sport) in self.sports
        return fits and (size.duration_s or 0) >= (self.each_s or 0)


# Offered to an athlete who has none, and never applied unasked.
STARTER_TARGETS = (
    WeeklyTarget(sports=("strength",), count=2),
    WeeklyTarget(sports=("mobility", "yoga", "pilates"), duration_s=90 * 60),
    WeeklyTarget(count=1, each_s=60 * 60),
)


@value
class TargetProgress:
    count: int
    size: Size
    state: Literal["met", "over", "short", "unknown"]  # unknown: short, but a workout lacks the measure

    @property
    def met(self) -> bool:
        return self.state in ("met", "over")


def progress(target: WeeklyTarget, outings: Sequence[Outing]) -> TargetProgress:
    sizes = [size for sport, size in outings if target.counts(sport, size)]
    size = total(sizes)
    volumes = [
        ((had or 0) / wanted, not all(measures))
        for wanted, had, measures in (
            (target.duration_s, size.duration_s, [each.duration_s for each in sizes]),
            (target.distance_m, size.distance_m, [each.distance_m for each in sizes]),
        )
        if wanted
    ]
    short = [unmeasured for share, unmeasured in volumes if share < rules.TARGET_MET]
    if len(sizes) < (target.count or 0) or not all(short):
        return TargetProgress(count=len(sizes), size=size, state="short")
    over = any(share > rules.TARGET_OVER for share, _ in volumes)
    return TargetProgress(count=len(sizes), size=size, state="unknown" if short else "over" if over else "met")


def done_in_week(done: Sequence[Workout], start: date) -> list[Outing]:
    return [(each.sport, counted_size(each)) for each in done if 0 <= (each.day - start).days < 7]


def planned_in_week(plan: Sequence[PlannedWorkout], start: date, speeds: Speeds) -> list[Outing]:
    week = [each for each in plan if 0 <= (each.day - start).days < 7]
    return [(each.sport, planned_size(each, speeds)) for each in week if each.sport != "rest"]


def weeks_met(target: WeeklyTarget, done: Sequence[Workout], this_week: date) -> int | None:
    """Of the last four full weeks. None where history is shorter, or a week cannot be judged."""
    starts = [this_week - timedelta(weeks=back + 1) for back in range(rules.STANDING_MISS_WEEKS)]
    weeks = [progress(target, done_in_week(done, start)) for start in starts]
    if not done or done[0].day >= starts[-1] + timedelta(weeks=1) or any(each.state == "unknown" for each in weeks):
        return None
    return sum(each.met for each in weeks)


def is_standing_miss(
    target: WeeklyTarget, done: Sequence[Workout], this_week: date, restricted: Sequence[Restrictions] = ()
) -> bool:
    """`restricted` is what injuries have imposed since those weeks began. Keeping to that is no miss."""
    if target.since and target.since >= this_week - timedelta(weeks=rules.STANDING_MISS_WEEKS - 1):
        return False
    met = weeks_met(target, done, this_week)
    return met is not None and met <= rules.STANDING_MISS_MET and not any(_hinders(each, target) for each in restricted)


def _hinders(limits: Restrictions, target: WeeklyTarget) -> bool:
    if limits.no_training or limits.resting:
        return True
    tags = limits.forbidden | limits.capped
    loads = [tags if sport in ("strength", "other") else of_sport(sport).tags for sport in target.sports]
    return any(tags & (each or frozenset()) for each in loads or [tags])


def size_of(workout: Workout) -> Size:
    return Size(duration_s=workout.duration_s, distance_m=workout.distance_m)


def counted_size(workout: Workout) -> Size:
    """Lifting that was not timed counts by its sets, not as no time at all."""
    if workout.duration_s or workout.sport != "strength" or not (seconds := likely_seconds(workout)):
        return size_of(workout)
    return Size(duration_s=seconds, estimated=True)


def planned_size(workout: PlannedWorkout, speeds: Speeds) -> Size:
    size, sets = workout.size_at(speeds), sum(each.set_count + each.warmup_sets for each in workout.exercises)
    untimed = workout.sport == "strength" and sets and not size.duration_s
    return Size(duration_s=sets * ASSUMED_S_PER_SET, estimated=True) if untimed else size
