"""What one running performance says about others: VDOT (Daniels and Gilbert) and Riegel's formula."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice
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
PREDICTOR_M = 1500  # shorter efforts say little about endurance
PREDICTOR_DAYS = 90
PREDICTS_UP_TO = 3  # times the longest run of those days
LARGE_CHANGE, LARGE_CHANGE_DAYS = 1.3, 365


@value
class RunPerformance:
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


def runs_in(workouts: Iterable[Workout]) -> list[RunPerformance]:
    """Only those at a believable pace, which leaves out a ride that was recorded as a run."""
    return [
        RunPerformance(distance_m=each.distance_m, seconds=each.duration_s, day=each.day, workout_id=each.id)
        for each in workouts
        if family(each.sport) == "running"
        and each.distance_m
        and each.duration_s
        and is_believable(each.distance_m, each.duration_s)
    ]


def over(run: RunPerformance, metres: float) -> Best:
    """At the run's mean pace, unless it was that race: 21.1 km is a half marathon, and its time stands."""
    seconds = run.seconds if abs(run.distance_m / metres - 1) < 0.001 else run.seconds * metres / run.distance_m
    return Best(distance_m=metres, seconds=seconds, day=run.day, workout_id=run.workout_id)


def counts_for(run: RunPerformance, metres: float) -> bool:
    return RECORD_SHARES[0] <= run.distance_m / metres <= RECORD_SHARES[1]


def is_longer_than(run: RunPerformance, metres: float) -> bool:
    """Too much so to count for that race."""
    return run.distance_m / metres > RECORD_SHARES[1]


def performances(
    runs: Iterable[RunPerformance], thresholds: Thresholds, device: DeviceFitness, day: date
) -> list[RunPerformance]:
    """All that shows how fast they run: whole runs, stretches that the device timed, and that day's threshold pace."""
    known = [*runs, *_stretches(device)]
    if pace := thresholds.entry("run_speed", day):
        metres = pace.figure * THRESHOLD_S
        known.append(RunPerformance(distance_m=metres, seconds=THRESHOLD_S, day=pace.since, is_threshold=True))
    return known


def large_change(run: RunPerformance, known: Sequence[RunPerformance]) -> float | None:
    """How many times their other best it is, if that is more likely a slip than a leap. A repeat clears it."""
    others = _compared_with(run, known)
    earlier = {each.workout_id for each in others if each.workout_id and each.day <= run.day}
    if run.is_threshold or run.distance_m < PREDICTOR_M or len(earlier) < 2:
        return None
    times = run.vdot / max(each.vdot for each in others)
    return times if times > LARGE_CHANGE else None


def any_stands_out(runs: Iterable[RunPerformance], device: DeviceFitness) -> bool:
    """If none does, there is no `large_change` either, however many slower runs there were."""
    known = [each for each in (*runs, *_stretches(device)) if each.distance_m >= PREDICTOR_M]
    compared = ((run.vdot, _compared_with(run, known)) for run in known)
    return any(others and all(own / each.vdot > LARGE_CHANGE for each in others) for own, others in compared)


def records(
    runs: Sequence[RunPerformance], device: DeviceFitness, *, confirmed_only: bool = False
) -> dict[RaceDistance, Best]:
    """The fastest at each distance: a whole run of about that length, or a stretch that the device timed."""
    known = sorted([*runs, *_stretches(device)], key=lambda each: each.seconds / each.distance_m)
    found = {}
    for name, metres in RACE_METRES.items():
        times = [over(run, metres) for run in runs if counts_for(run, metres)]
        if (timed := (device.records or {}).get(name)) and timed.seconds:
            times.insert(0, timed)
        if times:
            # Whoever ran further at a better pace has run this distance faster too.
            longer = (each for each in known if is_longer_than(each, metres) and not large_change(each, known))
            times += [replace(over(each, metres), within_longer_run=True) for each in islice(longer, 1)]
        judged = (_judged(each, known) for each in sorted(times, key=lambda each: each.seconds or 0))
        if best := next((each for each in judged if not (confirmed_only and each.unconfirmed)), None):
            found[name] = best
    return found


def best_recent(
    runs: Iterable[RunPerformance], thresholds: Thresholds, device: DeviceFitness, today: date
) -> RunPerformance | None:
    """What predictions rest on: the best of the last 90 days, or else an older threshold."""
    known = performances(runs, thresholds, device, today)
    recent = [each for each in known if each.distance_m >= PREDICTOR_M and (today - each.day).days < PREDICTOR_DAYS]
    sound = (each for each in sorted(recent, key=lambda each: -each.vdot) if not large_change(each, known))
    return next(sound, None) or next((each for each in known if each.is_threshold), None)


def is_beyond_training(distance_m: float, workouts: Iterable[Workout], today: date) -> bool:
    """The formulas assume that one has trained for the distance."""
    runs = (each for each in workouts if family(each.sport) == "running" and (today - each.day).days < PREDICTOR_DAYS)
    return distance_m > PREDICTS_UP_TO * max((each.distance_m or 0 for each in runs), default=0)


def _judged(best: Best, known: Sequence[RunPerformance]) -> Best:
    own = (each for each in known if best.workout_id and each.workout_id == best.workout_id)
    return replace(best, unconfirmed=any(large_change(each, known) for each in own))


def _stretches(device: DeviceFitness) -> list[RunPerformance]:
    return [
        RunPerformance(distance_m=each.distance_m, seconds=each.seconds, day=each.day, workout_id=each.workout_id)
        for each in (device.records or {}).values()
        if each.seconds and each.day and is_believable(each.distance_m, each.seconds)
    ]


def _compared_with(run: RunPerformance, known: Iterable[RunPerformance]) -> list[RunPerformance]:
    return [
        each
        for each in known
        if each.workout_id != run.workout_id
        and each.distance_m >= PREDICTOR_M
        and (run.day - each.day).days <= LARGE_CHANGE_DAYS
    ]


def _speed_where(fast_enough: Callable[[float], bool]) -> float:
    slow, fast = 0.1, 15.0
    for _ in range(40):
        middle = (slow + fast) / 2
        slow, fast = (slow, middle) if fast_enough(middle) else (middle, fast)
    return fast
