"""A workout's attributes for a write. No write's payload is on record, so they take the shape that a read has."""

from collections.abc import Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import zip_longest

from app.providers.fields import dig, number
from app.providers.fitbod.api.exercises import ExerciseIds
from app.providers.fitbod.api.recordings import exercise_groups, not_deleted
from app.training.values import Json
from app.training.workouts import Lift, Set

type Lifts = Sequence[tuple[ExerciseIds, Lift]]

_SAME = 0.01  # kg, s or m: what rounding for display moves a figure by
_NEW_WORKOUT: Json = {
    "workout_name": "Workout", "workout_duration": 0, "source_id": 0, "deleted": False, "workout_finalized": True,
    "exercise_sets": [], "circuits": [],
}  # fmt: skip
_NEW_SET: Json = {
    "weight": 0, "reps": 0, "isWarmup": False, "is_amrap": False, "restTime": 0, "duration": 0, "distance": 0,
    "distance_m": 0, "distance_unit": "m", "incline": 0, "resistance": 0,
}  # fmt: skip


def workout_attributes(
    old: Json | None,
    now: datetime,
    *,
    start: datetime | None,
    name: str | None,
    duration_s: float | None,
    lifts: Lifts | None,
) -> Json:
    """The attributes `old`, or those of a new workout, updated with each argument that is not None."""
    stated = {
        "workout_name": name,
        "date_performed": start and start.astimezone(UTC).isoformat(),
        "workout_duration": duration_s and round(duration_s),
    }
    workout = deepcopy(old or _NEW_WORKOUT) | {key: each for key, each in stated.items() if each is not None}
    if lifts is not None:
        _put_lifts(workout, lifts, f"{now.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}")
    return workout


def _put_lifts(workout: Json, lifts: Lifts, stamp: str) -> None:
    """Kept entries keep their ids and removed ones are flagged, which works whether Fitbod merges lists or not."""
    unused = [entry for group in exercise_groups(workout) for entry in group]
    for position, (ids, lift) in enumerate(lifts):
        entry = next((each for each in unused if ids.matches(ExerciseIds.logged(each))), None)
        if entry is None:
            entry = {"exercise_id": _integer(ids.row), "exercise_external_resource_id": _integer(ids.external)}
            workout["exercise_sets"] = [*(workout.get("exercise_sets") or ()), entry]
        unused = [each for each in unused if each is not entry]
        entry |= {"list_position": position, "notes": lift.note or entry.get("notes") or ""}
        _put_sets(entry, lift.sets, stamp)
    for entry in unused:
        entry["deleted"] = True


def _put_sets(entry: Json, sets: Sequence[Set], stamp: str) -> None:
    rows = list(dig(entry, "set_breakdown", "individual_sets") or ())
    for row, each in zip_longest(not_deleted(rows, flag="deletedAt"), sets):
        if each is None:
            row["deletedAt"] = stamp
        elif row is None:
            rows.append(_NEW_SET | _changes(_NEW_SET, each))
        else:
            row.update(_changes(row, each))
    entry["set_breakdown"] = (entry.get("set_breakdown") or {}) | {"individual_sets": rows}


def _changes(row: Json, done: Set) -> Json:
    figures = {
        "weight": round(done.weight_kg or 0, 3),
        "reps": done.reps or 0,
        "duration": round(done.seconds or 0),
        "distance_m": round(done.distance_m or 0, 1),
    }
    if done.distance_m is None:
        figures["distance"] = 0  # a read falls back on it
    if done.rest_seconds is not None:
        figures["restTime"] = round(done.rest_seconds)
    flags = {"isWarmup": done.warmup, "is_amrap": done.kind == "amrap"}
    changed = {key: each for key, each in figures.items() if abs((number(row.get(key)) or 0) - each) > _SAME}
    return changed | {key: each for key, each in flags.items() if bool(row.get(key)) != each}


def _integer(id: str | None) -> int | str | None:
    return int(id) if id and id.isdecimal() else id
