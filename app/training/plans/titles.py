"""What a planned workout is called on a watch or in an app."""

from textwrap import shorten

from app.training.planned import PlannedWorkout, Repeat, Step, flatten
from app.training.sentences import capitalized
from app.training.units import METRES_PER, show_time

_LONGEST_PURPOSE = 50  # leaves room for the main set in a watch's 80 characters


def title_of(workout: PlannedWorkout) -> str:
    """Its name; else its purpose and main set, such as `5k speed: 5 × 500 m`."""
    if workout.name:
        return workout.name
    purpose = "" if workout.ftp_test else shorten(workout.purpose or "", _LONGEST_PURPOSE, placeholder="")
    return ": ".join(filter(None, (purpose or _kind_of(workout), _main_set(workout))))


def _kind_of(workout: PlannedWorkout) -> str:
    """Such as `Hard running`."""
    words = "FTP test" if workout.ftp_test else f"{workout.intensity or ''} {workout.sport}".replace("_", " ").strip()
    return capitalized(words)


def _main_set(workout: PlannedWorkout) -> str | None:
    """The repeat with the most work in it. A metre is taken for a third of a second, only to compare them."""
    repeats = [each for each in workout.steps if isinstance(each, Repeat)]
    work = [
        (step, times)
        for step, times in flatten(repeats)
        if step.kind == "work" and times > 1 and length_of(step, workout)
    ]
    if not work:
        return None
    runs = [each for each in work if each[0].sport is None] or work  # not the walks of a run-walk
    step, times = max(runs, key=lambda each: each[1] * (each[0].duration_s or (each[0].distance_m or 0) / 3))
    return f"{times} × {length_of(step, workout)}"


def length_of(step: Step, workout: PlannedWorkout) -> str | None:
    if seconds := step.duration_s:
        return (
            f"{seconds / 60:g} min" if seconds % 60 == 0 else f"{seconds:g} s" if seconds < 120 else show_time(seconds)
        )
    if not (metres := step.distance_m):
        return f"{step.reps} reps" if step.reps else None
    # In the unit that it was written in, which is the one that makes it a round figure.
    if workout.pool and workout.pool.yards:
        return f"{metres / METRES_PER['yd']:.0f} yd"
    if abs(metres - round(metres)) < 1e-6:
        return f"{metres / 1000:g} km" if metres >= 1000 and metres % 500 == 0 else f"{metres:.0f} m"
    miles = metres / METRES_PER["mi"]
    return f"{miles:.3g} mi" if abs(miles - round(miles, 2)) < 1e-6 else f"{metres / METRES_PER['yd']:.0f} yd"
