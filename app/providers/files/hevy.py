"""Hevy's rows."""

from typing import Literal

from app.providers.files.drafts import Draft
from app.providers.files.table import Row
from app.training.workouts import Set

_TYPES: dict[str, Literal["warmup", "drop", "failure"] | None] = {
    "normal": None,
    "warmup": "warmup",
    "dropset": "drop",
    "failure": "failure",
}


def read_row(row: Row, workout: Draft) -> int:
    kind = row.choice("type", _TYPES, "normal, warmup, dropset or failure")
    done = Set(
        weight_kg=row.weight_kg(),
        reps=row.reps(),
        seconds=row.seconds(),
        distance_m=row.distance_m(),
        warmup=kind == "warmup",
        kind=None if kind == "warmup" else kind,
        rpe=row.rpe(),
    )
    superset = row.count("superset", 10**9)  # 0 is an id like any other
    workout.lift(row, None if superset is None else str(superset)).add(done, row.count("order", 10_000))
    return 1
