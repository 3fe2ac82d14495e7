"""A workout's load in points, where 100 is an hour at threshold. The first method that the data allows is used."""

from collections.abc import Iterator, Sequence
from datetime import date
from math import exp
from statistics import median
from typing import Literal

from app.training.endurance.thresholds import ThresholdKind, Thresholds
from app.training.profile import Sex
from app.training.sports import LOAD_SPEEDS, Sport, family
from app.training.values import value
from app.training.workouts import Workout

type Method = Literal["power", "heart_rate", "pace", "effort", "estimate"]

# Published (Banister): the weighting a·e^(b·x) of the share x of heart-rate reserve.
TRIMP_WEIGHTS: dict[Sex, tuple[float, float]] = {"male": (0.64, 1.92), "female": (0.86, 1.67)}

# Our convention, all that follow.
POINTS_PER_RPE_MINUTE = 100 / 420  # RPE 7 stands for threshold
WORKOUTS_TO_CALIBRATE, DAYS_TO_CALIBRATE = 10, 365
ASSUMED_RPE_LIFTING, ASSUMED_RPE_OTHER = 5, 4
ASSUMED_S_PER_SET = 150
ASSUMED_RESTING_HR = 60
THRESHOLD_SHARE_OF_MAX_HR = 0.9
ZONE_WIDTH = 0.1  # of heart-rate reserve
BELIEVABLE_INTENSITY = 2  # of threshold; beyond it a sensor or the sport is wrong
HARD_RPE = 7
HARD_SHARE_OF_THRESHOLD_HR = 0.9

_PACED: dict[Sport, ThresholdKind] = {"running": "run_speed", "swimming": "swim_speed"}  # on trails, pace says little


@value
class Load:
    points: float
    method: Method
    estimated: bool = False  # it rests on an assumed effort, duration or threshold


@value
class ScoredWorkout:
    workout: Workout
    load: Load | None  # None where nothing says how long it was
    hard: bool | None  # tempo effort or above; None where nothing says


@value
class HeartRates:
    resting: float
    threshold: float
    maximum: float
    assumed: bool = False  # the threshold is only a share of the maximum

    @classmethod
    def on(cls, thresholds: Thresholds, day: date) -> "HeartRates | None":
        known, maximum = thresholds.on("threshold_hr", day), thresholds.on("max_hr", day)
        threshold = known or (maximum and maximum * THRESHOLD_SHARE_OF_MAX_HR)
        resting = thresholds.on("resting_hr", day) or ASSUMED_RESTING_HR
        if not threshold or threshold <= resting:
            return None
        if not maximum or maximum <= threshold:
            maximum = threshold / THRESHOLD_SHARE_OF_MAX_HR
        return cls(resting=resting, threshold=threshold, maximum=maximum, assumed=known is None)

    def reserve_share(self, hr: float) -> float:
        return (hr - self.resting) / (self.maximum - self.resting)


def score_workouts(workouts: Sequence[Workout], thresholds: Thresholds, sex: Sex | None) -> Iterator[ScoredWorkout]:
    """Pass at least the last year, oldest first: the points that an RPE is worth are learnt from it."""
    rate = _rpe_rate(workouts, thresholds, sex)
    for each in workouts:
        heart = HeartRates.on(thresholds, each.day)
        load = _measured(each, thresholds, heart, sex) or _unmeasured(each, heart, sex, rate)
        yield ScoredWorkout(workout=each, load=load, hard=_is_hard(each, heart))


def trimp(minutes: float, reserve_share: float, sex: Sex | None) -> float:
    a, b = TRIMP_WEIGHTS[sex or "male"]
    x = min(max(reserve_share, 0), 1)
    return minutes * x * a * exp(b * x)


def _measured(workout: Workout, thresholds: Thresholds, heart: HeartRates | None, sex: Sex | None) -> Load | None:
    if not (seconds := workout.duration_s):
        return None
    if family(workout.sport) == "cycling":
        power = workout.normalized_power or workout.avg_power
        if load := _by_intensity(seconds, power, thresholds.on("ftp", workout.day), "power"):
            return load
    if heart and not heart.assumed and (load := _by_heart_rate(workout, heart, sex)):
        return load
    if workout.sport in _PACED and workout.distance_m:
        threshold = thresholds.on(_PACED[workout.sport], workout.day)
        return _by_intensity(seconds, workout.distance_m / seconds, threshold, "pace")
    return None


def _by_intensity(seconds: float, output: float | None, threshold: float | None, method: Method) -> Load | None:
    if not output or not threshold or output > threshold * BELIEVABLE_INTENSITY:
        return None
    return Load(points=seconds / 3600 * (output / threshold) ** 2 * 100, method=method)


def _by_heart_rate(workout: Workout, heart: HeartRates, sex: Sex | None) -> Load | None:
    if workout.sport == "strength" or not workout.duration_s or not workout.avg_hr or workout.avg_hr <= heart.resting:
        return None
    minutes, mean = workout.duration_s / 60, heart.reserve_share(workout.avg_hr)
    total = sum(trimp(minutes * share, mean + offset, sex) for share, offset in _spread(workout.hr_zone_seconds))
    hour_at_threshold = trimp(60, heart.reserve_share(heart.threshold), sex)
    if total / hour_at_threshold >= minutes / 60 * BELIEVABLE_INTENSITY**2:
        return None
    return Load(points=100 * total / hour_at_threshold, method="heart_rate", estimated=heart.assumed)


def _spread(zone_seconds: Sequence[float] | None) -> list[tuple[float, float]]:
    """Each zone's share of the time, and how far it lies from the mean heart rate.

    Zones are placed around the mean, not at the device's bounds, which are undated and would rewrite the past.
    """
    if not zone_seconds or not (total := sum(zone_seconds)):
        return [(1, 0)]
    mean_zone = sum(zone * seconds for zone, seconds in enumerate(zone_seconds)) / total
    return [(seconds / total, (zone - mean_zone) * ZONE_WIDTH) for zone, seconds in enumerate(zone_seconds)]


def _rpe_rate(workouts: Sequence[Workout], thresholds: Thresholds, sex: Sex | None) -> float:
    rates = [
        load.points / (each.duration_s / 60 * each.rpe)
        for each in workouts
        if each.rpe and each.duration_s and (workouts[-1].day - each.day).days <= DAYS_TO_CALIBRATE
        if (load := _measured(each, thresholds, HeartRates.on(thresholds, each.day), sex))
    ]
    return median(rates) if len(rates) >= WORKOUTS_TO_CALIBRATE else POINTS_PER_RPE_MINUTE


def _unmeasured(workout: Workout, heart: HeartRates | None, sex: Sex | None, rate: float) -> Load | None:
    if workout.duration_s and workout.rpe is not None:
        return Load(points=workout.duration_s / 60 * workout.rpe * rate, method="effort")
    if heart and (load := _by_heart_rate(workout, heart, sex)):
        return load
    if not (seconds := workout.duration_s or likely_seconds(workout)):
        return None
    usual_rpe = ASSUMED_RPE_LIFTING if workout.sport == "strength" else ASSUMED_RPE_OTHER
    rpe = usual_rpe if workout.rpe is None else workout.rpe
    return Load(points=seconds / 60 * rpe * rate, method="estimate", estimated=True)


def likely_seconds(workout: Workout) -> float:
    """For one that was not timed. 0 where nothing tells."""
    sets = [each for lift in workout.lifts for each in lift.sets]
    if workout.sport == "strength":
        return sum(max(each.seconds or 0, ASSUMED_S_PER_SET) for each in sets)
    if workout.distance_m and (speed := LOAD_SPEEDS.get(family(workout.sport))):
        return workout.distance_m / speed
    return sum(each.seconds or ASSUMED_S_PER_SET for each in sets)


def _is_hard(workout: Workout, heart: HeartRates | None) -> bool | None:
    signs = [] if workout.rpe is None else [workout.rpe >= HARD_RPE]
    if heart and workout.avg_hr and workout.sport != "strength":
        signs.append(workout.avg_hr > heart.threshold * HARD_SHARE_OF_THRESHOLD_HR)
    return any(signs) if signs else None
