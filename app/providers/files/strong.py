"""Strong's rows: sets, and between them rest timers and notes."""

import re
from dataclasses import replace

from app.providers.files.builders import WorkoutBuilder
from app.providers.files.header import normalize
from app.providers.files.set_types import SET_TYPES
from app.providers.files.table import CsvRow
from app.training.workouts import Set

_DURATIONS = (
    re.compile(r"(?:(\d{1,6}) ?(?:h|hr|std)\.? ?)?(?:(\d{1,6}) ?(?:m|min)\.? ?)?(?:(\d{1,6}) ?(?:s|sec|sek)\.?)?|0"),
    re.compile(r"(\d{1,6}):(\d\d):(\d\d)"),
)


def read_row(row: CsvRow, workout: WorkoutBuilder) -> int:
    workout.duration_s = workout.duration_s or row.seconds("duration_s") or _duration_s(row)
    order = row.cell("order")
    done = Set(
        weight_kg=row.weight_kg(), reps=row.reps(), seconds=row.seconds(), distance_m=row.distance_m(), rpe=row.rpe()
    )
    if order[:1].isdigit():
        workout.lift(row).add(done, row.set_number())
    elif marked := SET_TYPES.get(normalize(order)):
        workout.lift(row).add(replace(done, warmup=marked.warmup, kind=marked.kind))
    elif done.reps or done.weight_kg or done.distance_m or (done.seconds and len(order) < 2):
        raise row.refusal("order", "the row holds a set, so this should be a number, W, D or F")
    elif row.cell("exercise"):
        # "Rest Timer" or "Note", in the app's language. Only a rest has seconds.
        workout.lift(row).set_rest(done.seconds)
    return 1


def _duration_s(row: CsvRow) -> float | None:
    cell = " ".join(row.cell("duration").lower().split())
    for form in _DURATIONS:
        if parts := form.fullmatch(cell):
            hours, minutes, seconds = (float(part or 0) for part in parts.groups())
            return hours * 3600 + minutes * 60 + seconds or None
    raise row.refusal("duration", "it should be a duration such as 1h 14m")
