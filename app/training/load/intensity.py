"""How endurance time divides into easy (zones 1 and 2), moderate (3) and hard (4 and 5)."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Literal

from app.training.endurance.fitness import DeviceFitness
from app.training.endurance.thresholds import Thresholds, hr_floors
from app.training.sports import Sport
from app.training.values import value
from app.training.workouts import Workout

type Basis = Literal["time_in_zone", "mean_heart_rate", "both"]

# Our convention, as shares of the time.
TARGET = {"easy": 0.80, "moderate": 0.15, "hard": 0.05}
MIN_EASY, MAX_EASY, MAX_HARD = 0.70, 0.90, 0.15
NOT_ENDURANCE: frozenset[Sport] = frozenset({"strength", "yoga", "pilates", "mobility", "rehab"})


@value
class Split:
    easy: float
    moderate: float
    hard: float
    basis: Basis
    left_out: int  # endurance workouts without a usable heart rate


def split(workouts: Iterable[Workout], thresholds: Thresholds, device: DeviceFitness) -> Split | None:
    zones, left_out = [0.0] * 5, 0
    bases: set[Basis] = set()
    for each in workouts:
        if each.sport in NOT_ENDURANCE:
            continue
        if each.hr_zone_seconds and any(each.hr_zone_seconds):
            bases.add("time_in_zone")
            for zone, seconds in enumerate(each.hr_zone_seconds):
                zones[min(zone, 4)] += seconds
        elif each.avg_hr and each.duration_s and (floors := hr_floors(each.sport, each.day, thresholds, device)):
            bases.add("mean_heart_rate")
            zones[bisect_right(floors[1:5], each.avg_hr)] += each.duration_s
        else:
            left_out += 1
    if not (total := sum(zones)):
        return None
    return Split(
        easy=sum(zones[:2]) / total,
        moderate=zones[2] / total,
        hard=sum(zones[3:]) / total,
        basis=bases.pop() if len(bases) == 1 else "both",
        left_out=left_out,
    )
