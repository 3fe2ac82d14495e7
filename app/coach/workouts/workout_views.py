"""Workouts as the chat sees them, in the person's units."""

from collections.abc import Iterable, Sequence

from app.training.calendar import Calendar
from app.training.matching import Placed
from app.training.units import Units, minutes, rounded
from app.training.values import Json
from app.training.workouts import Aim, AppLog, Lift, Recording, Set, Side, Workout


def row(workout: Workout, units: Units) -> Json:
    return {
        "id": workout.id,
        "date": workout.day,
        "start_time": workout.clock,
        "sport": workout.sport,
        "name": workout.name,
        "duration_min": minutes(workout.duration_s),
        "distance": units.show_distance(workout.distance_m),
        "avg_hr": rounded(workout.avg_hr, 0),
        "rpe": rounded(workout.rpe),
        "working_sets": _working_sets(workout),
        "tonnage": units.show_weight(workout.tonnage_kg),
        "sources": workout.sources,
        "maybe_same_as": workout.maybe_same_as or None,
    }


def detail(workout: Workout, units: Units, calendar: Calendar) -> Json:
    zones = workout.hr_zone_seconds
    return row(workout, units) | {
        "max_hr": rounded(workout.max_hr, 0),
        "hr_zone_min": zones and [minutes(each) for each in zones],
        "avg_power": rounded(workout.avg_power, 0),
        "normalized_power": rounded(workout.normalized_power, 0),
        "elevation_gain_m": rounded(workout.elevation_gain_m, 0),
        "calories": rounded(workout.calories, 0),
        "garmin_load": rounded(workout.device_load, 0),
        "notes": workout.notes,
        "exercises": [exercise(lift, units) for lift in workout.lifts] or None,
        "app_log": workout.log and _app_log(workout.log, workout, units),
        "parts": [_part(each, calendar) for each in workout.parts] if len(workout.parts) > 1 else None,
    }


def exercise(lift: Lift, units: Units) -> Json:
    sets = [shown_set(each, units) for each in lift.sets]
    return {"exercise": lift.name, "sets": sets, "superset": lift.superset, "notes": lift.note}


def totals(workouts: Sequence[Workout], units: Units) -> Json:
    return {
        "workouts": len(workouts),
        "duration_min": minutes(_sum(each.duration_s for each in workouts)),
        "distance": units.show_distance(_sum(each.distance_m for each in workouts)),
        "working_sets": _sum(_working_sets(each) for each in workouts),
        "tonnage": units.show_weight(_sum(each.tonnage_kg for each in workouts)),
    }


def shown_set(each: Set, units: Units) -> Json:
    return {
        "weight": units.show_weight(each.weight_kg),
        "reps": each.reps,
        "seconds": rounded(each.seconds),
        "distance": units.show_distance(each.distance_m),
        "warmup": each.warmup or None,
        "kind": each.kind,
        "rpe": rounded(each.rpe),
        "rest_seconds": rounded(each.rest_seconds),
    }


def _app_log(log: AppLog, workout: Workout, units: Units) -> Json:
    """Apart from `exercises`, which keeps the shape that log_workout takes."""
    uneven = [
        {"exercise": lift.name, "set": place, "left": _side(each.sides[0], units), "right": _side(each.sides[1], units)}
        for lift in workout.lifts
        for place, each in enumerate(lift.sets, 1)
        if each.sides and each.sides[0] != each.sides[1]
    ]
    targets = [
        {"exercise": each.name, "set_count": each.set_count, **_side(each, units), "skipped": each.skipped_sets or None}
        for each in log.aims
    ]
    return {
        "routine_ids": log.routine_ids or None,
        "body_weight": units.show_weight(log.body_weight_kg),
        "volume": units.show_weight(log.volume_kg),
        "marked_as_records": log.records or None,
        "targets": targets or None,
        "per_side": [lift.name for lift in workout.lifts if any(each.sides for each in lift.sets)] or None,
        "uneven_sides": uneven or None,
    }


def _side(each: Side | Aim, units: Units) -> Json:
    return {"weight": units.show_weight(each.weight_kg), "reps": each.reps, "seconds": rounded(each.seconds)}


def _part(recording: Recording, calendar: Calendar) -> Json:
    placed = Placed.of(recording, calendar)
    return {
        "id": recording.id,
        "source": recording.source,
        "app": recording.app,
        "start_time": placed.clock,
        "duration_min": minutes(placed.duration_s),
    }


def _working_sets(workout: Workout) -> int | None:
    return sum(1 for _ in workout.working_sets()) or None


def _sum(figures: Iterable[float | None]) -> float | None:
    """The sum of what is known, and unknown if nothing is."""
    known = [each for each in figures if each is not None]
    return sum(known) if known else None
