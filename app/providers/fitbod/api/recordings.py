"""One item of `workout_data` as a `Recording`. The spellings are Fitbod's, mixed cases included."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from app.errors import BadInput
from app.providers.fields import NOTE_LENGTH, dig, instant, number, objects, positive, text
from app.providers.fitbod.api.exercises import ExerciseIds, FitbodExercise
from app.training.sports import Sport, sport_named
from app.training.values import Json
from app.training.workouts import Lift, Recording, Set, sport_of_exercises

type FindExercise = Callable[[ExerciseIds], FitbodExercise]

_IMPORTED = 1  # the `source_id` of a workout that came from Apple Health or the like
_LIFTING = re.compile(r"strength|weight|lift", re.IGNORECASE)


def exercises_in(workout: Json) -> set[ExerciseIds]:
    return {ExerciseIds.logged(entry) for group in exercise_groups(workout) for entry in group}


def read_recording(key: str, workout: Json, find: FindExercise) -> Recording | None:
    """None if the shape is wrong, so that a garbled copy never replaces a good one."""
    start = instant(workout.get("date_performed"))
    if start is None or not _well_formed(workout):
        return None
    lifts = _lifts(workout, find)
    name = text(workout.get("workout_name"))
    sport = _imported_sport(name, lifts) if workout.get("source_id") == _IMPORTED else sport_of_exercises(lifts)
    # A farmer's walk does not give a lifting session a distance, nor a plank its length.
    efforts = [] if sport == "strength" else [each for lift in lifts for each in lift.sets]
    return Recording(
        source="fitbod",
        key=key,
        sport=sport,
        instant=start,
        name=name,
        duration_s=positive(workout.get("workout_duration")) or sum(each.seconds or 0 for each in efforts) or None,
        distance_m=sum(each.distance_m or 0 for each in efforts) or None,
        calories=positive(workout.get("calories_burned")),
        lifts=lifts,
    )


def _well_formed(workout: Json) -> bool:
    holders = [workout, *not_deleted(workout.get("circuits"))]
    entries = [entry for holder in holders for entry in not_deleted(holder.get("exercise_sets"))]
    breakdowns = [entry.get("set_breakdown") for entry in entries]
    lists = [
        workout.get("circuits"),
        *(holder.get("exercise_sets") for holder in holders),
        *(dig(breakdown, "individual_sets") for breakdown in breakdowns),
    ]
    return all(isinstance(each, dict | None) for each in breakdowns) and all(
        each is None or each == objects(each) for each in lists
    )


def not_deleted(node: object, flag: str = "deleted") -> list[Json]:
    return [item for item in objects(node) if not item.get(flag)]


def exercise_groups(workout: Json) -> list[list[Json]]:
    """The logged exercises in order: each alone, or together with the rest of its circuit."""
    alone = [[entry] for entry in not_deleted(workout.get("exercise_sets"))]
    circuits = [not_deleted(each.get("exercise_sets")) for each in not_deleted(workout.get("circuits"))]
    groups = [sorted(group, key=_position) for group in alone + circuits if group]
    return sorted(groups, key=lambda group: _position(group[0]))


def _position(entry: Json) -> float:
    position = number(entry.get("list_position"))
    return math.inf if position is None else position


def _lifts(workout: Json, find: FindExercise) -> tuple[Lift, ...]:
    lifts: list[Lift] = []
    supersets = 0
    for group in exercise_groups(workout):
        done = [lift for entry in group if (lift := _lift(entry, find(ExerciseIds.logged(entry)))).sets]
        if len(done) > 1:
            supersets += 1
            done = [replace(lift, superset=str(supersets)) for lift in done]
        lifts += done
    return tuple(lifts)


def _lift(entry: Json, exercise: FitbodExercise) -> Lift:
    logged = not_deleted(dig(entry, "set_breakdown", "individual_sets"), flag="deletedAt")
    return Lift(
        name=exercise.name,
        ref=exercise.ref,
        sets=tuple(_set(each, exercise) for each in logged),
        note=text(entry.get("notes"), NOTE_LENGTH),
    )


def _set(logged: Json, exercise: FitbodExercise) -> Set:
    return Set(
        weight_kg=positive(logged.get("weight")),
        reps=round(positive(logged.get("reps")) or 0) or None,
        seconds=positive(logged.get("duration")),
        distance_m=positive(logged.get("distance_m")) or positive(logged.get("distance")),
        warmup=bool(logged.get("isWarmup")),
        kind="amrap" if logged.get("is_amrap") else None,
        rest_seconds=positive(logged.get("restTime")),
        volume_factor=0 if exercise.assisted else None,
    )


def _imported_sport(title: str | None, lifts: Sequence[Lift]) -> Sport:
    """An import can be any sport and may have only a title, so it counts as lifting only where something says so."""
    sport = sport_of_exercises(lifts)
    if sport != "strength" or any(each.reps for lift in lifts for each in lift.sets):
        return sport
    for name in filter(None, [*(lift.name for lift in lifts), title]):
        with suppress(BadInput):
            return sport_named(name)
        sport = sport_of_exercises([Lift(name=name)])
        if sport != "strength" or _LIFTING.search(name):
            return sport
    return "other"
