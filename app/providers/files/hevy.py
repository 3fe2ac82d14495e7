"""Hevy's rows."""

from app.providers.files.builders import WorkoutBuilder
from app.providers.files.set_types import SET_TYPES
from app.providers.files.table import CsvRow
from app.training.workouts import Set


def read_row(row: CsvRow, workout: WorkoutBuilder) -> int:
    marked = row.choice("type", SET_TYPES, "normal, warmup, dropset or failure")
    done = Set(
        weight_kg=row.weight_kg(),
        reps=row.reps(),
        seconds=row.seconds(),
        distance_m=row.distance_m(),
        warmup=marked.warmup,
        kind=marked.kind,
        rpe=row.rpe(),
    )
    superset = row.integer("superset", 10**9)  # 0 is an id like any other
    workout.lift(row, None if superset is None else str(superset)).add(done, row.set_number())
    return 1
