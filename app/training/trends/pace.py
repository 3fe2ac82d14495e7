"""Running pace at one heart rate. The thresholds are our convention."""

from collections.abc import Iterable
from statistics import median

from app.training.multisport import split_legs
from app.training.trends.series import Sample
from app.training.workouts import Workout

SHORTEST_RUN_S = 20 * 60
WITHIN_BPM = 10


def comparable_runs(workouts: Iterable[Workout]) -> list[Workout]:
    """Not on trails, not known to be short, and not from a multisport, whose heart rate is that of all its legs."""
    parts = split_legs(each for each in workouts if each.sport != "multisport")
    return [each for each in parts if each.sport == "running" and (each.duration_s or SHORTEST_RUN_S) >= SHORTEST_RUN_S]


def median_heart_rate(runs: Iterable[Workout]) -> float | None:
    rates = [each.avg_hr for each in runs if each.avg_hr and each.duration_s and each.distance_m]
    return median(rates) if rates else None


def paces_at(runs: Iterable[Workout], heart_rate: float | None) -> list[Sample]:
    """In seconds a metre, of the runs that were near this heart rate or lack what it takes to tell."""
    samples = []
    for run in runs:
        if not (run.avg_hr and run.duration_s and run.distance_m):
            samples.append(Sample(day=run.day, value=None, workout_id=run.id))
        elif heart_rate and abs(run.avg_hr - heart_rate) <= WITHIN_BPM:
            pace = run.duration_s / run.distance_m * run.avg_hr / heart_rate
            samples.append(Sample(day=run.day, value=pace, workout_id=run.id))
    return samples
