"""What one running performance says about others: VDOT (Daniels and Gilbert) and Riegel's formula."""

from collections.abc import Callable, Iterable
from datetime import date
from math import exp

from app.training.endurance.fitness import RACE_METRES, Best, DeviceFitness, RaceDistance
from app.training.endurance.thresholds import Thresholds
from app.training.sports import family
from app.training.values import value
from app.training.workouts import Workout

# Published (Riegel).
RIEGEL_EXPONENT = 1.06

# Our convention.
THRESHOLD_S = 3600  # threshold pace is what can be held for this long
BELIEVABLE_VDOT = (10, 90)  # from a walk to beyond the world records
RECORD_SHARES = (0.99, 1.05)  # a whole run this close to a race distance counts for it
TELLING_M = 1500  # shorter efforts say little about endurance
TELLING_DAYS = 90


@value
class Performance:
    distance_m: float
    seconds: float
    day: date
    workout_id: str | None = None
    is_threshold: bool = False  # not a run, but an hour at threshold pace

    @property
    def vdot(self) -> float:
        return vdot(self.distance_m, self.seconds)

    def by_vdot(self, distance_m: float) -> float:
        return race_seconds(self.vdot, distance_m)

    def by_riegel(self, distance_m: float) -> float:
        return float(self.seconds * (distance_m / self.distance_m) ** RIEGEL_EXPONENT)


def vdot(distance_m: float, seconds: float) -> float:
    minutes = seconds / 60
    speed = distance_m / minutes
    oxygen_cost = -4.60 + 0.182258 * speed + 0.000104 * speed**2
    sustainable_share = 0.8 + 0.1894393 * exp(-0.012778 * minutes) + 0.2989558 * exp(-0.1932605 * minutes)
    return oxygen_cost / sustainable_share


def is_believable(distance_m: float, seconds: float) -> bool:
    return BELIEVABLE_VDOT[0] <= vdot(distance_m, seconds) <= BELIEVABLE_VDOT[1]


def race_seconds(fitness: float, distance_m: float) -> float:
    return distance_m / _speed_where(lambda speed: vdot(distance_m, distance_m / speed) >= fitness)


def threshold_speed(fitness: float) -> float:
    return _speed_where(lambda speed: vdot(speed * THRESHOLD_S, THRESHOLD_S) >= fitness)


def records(workouts: Iterable[Workout], device: DeviceFitness) -> dict[RaceDistance, Best]:
    """The fastest at each distance: a whole run of about that length, or a stretch that the device timed."""
    runs = _runs(workouts)
    found = {}
    for name, metres in RACE_METRES.items():
        times = [
            Best(distance_m=metres, seconds=_time_over(run, metres), day=run.day, workout_id=run.workout_id)
            for run in runs
            if RECORD_SHARES[0] <= run.distance_m / metres <= RECORD_SHARES[1]
        ]
        if (timed := (device.records or {}).get(name)) and timed.seconds:
            times.insert(0, timed)
        if times:
            found[name] = min(times, key=lambda each: each.seconds or 0)
    return found


def best_recent(
    workouts: Iterable[Workout], thresholds: Thresholds, device: DeviceFitness, today: date
) -> Performance | None:
    """What predictions rest on: the best of the last 90 days, and an older threshold only for want of that."""
    known = _runs(workouts) + [
        Performance(distance_m=each.distance_m, seconds=each.seconds, day=each.day, workout_id=each.workout_id)
        for each in (device.records or {}).values()
        if each.seconds and each.day and is_believable(each.distance_m, each.seconds)
    ]
    hour = None
    if pace := thresholds.entry("run_speed", today):
        hour = Performance(distance_m=pace.figure * THRESHOLD_S, seconds=THRESHOLD_S, day=pace.since, is_threshold=True)
        known.append(hour)
    telling = [each for each in known if each.distance_m >= TELLING_M and (today - each.day).days < TELLING_DAYS]
    return max(telling, key=lambda each: each.vdot, default=hour)


def _runs(workouts: Iterable[Workout]) -> list[Performance]:
    """Without the ride that was recorded as a run."""
    return [
        Performance(distance_m=each.distance_m, seconds=each.duration_s, day=each.day, workout_id=each.id)
        for each in workouts
        if family(each.sport) == "running"
        and each.distance_m
        and each.duration_s
        and is_believable(each.distance_m, each.duration_s)
    ]


def _time_over(run: Performance, metres: float) -> float:
    """At the run's mean pace, unless it was that race: 21.1 km is a half marathon, and its time stands."""
    return run.seconds if abs(run.distance_m / metres - 1) < 0.001 else run.seconds * metres / run.distance_m


def _speed_where(fast_enough: Callable[[float], bool]) -> float:
    slow, fast = 0.1, 15.0
    for _ in range(40):
        middle = (slow + fast) / 2
        slow, fast = (slow, middle) if fast_enough(middle) else (middle, fast)
    return fast
