"""Workouts as the chat sees them, in the person's units."""

from app.coach.endurance.endurance_views import pace_of
from app.coach.wording import shown_lift
from app.coach.workouts.logged_lifts import LoggedLifts
from app.training.attribution import attribution_of
from app.training.calendar import Calendar
from app.training.exercises import Catalogue
from app.training.matching import Placed
from app.training.totals import Totals, totals_of
from app.training.units import Units, minutes, rounded
from app.training.values import Json
from app.training.workouts import AppLog, Leg, PlannedLift, Recording, SetSide, Workout, known_sum

SUSPECT_FIX = "Ask for the true figure, and send it to log_workout with the workout's id (for a leg, its exercises)."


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
        "legs": [_leg(each, units) for each in workout.legs] or None,
        "legs_counted_elsewhere": sorted({each.sport for each in workout.legs if each.counted_elsewhere}) or None,
        "suspect": workout.suspect or None,
        "sources": workout.sources,
        "attribution": attribution_of(workout.parts),
        "maybe_same_as": workout.maybe_same_as or None,
    }


def listed(workout: Workout, units: Units, catalogue: Catalogue | None) -> Json:
    """A row with enough to answer from."""
    return row(workout, units) | {
        "pace": pace_of(workout.distance_m, workout.duration_s, workout.sport, units),
        "tonnage_standard": _standard_tonnage(totals_of([workout], catalogue), units),
        "exercise_names": list(dict.fromkeys(each.name for each in workout.lifts)) or None,
    }


def brief(lifts: LoggedLifts, units: Units) -> Json:
    standard = _standard_tonnage(totals_of([lifts.workout], lifts.catalogue), units)
    return row(lifts.workout, units) | {"tonnage_standard": standard}


def detail(lifts: LoggedLifts, units: Units, calendar: Calendar) -> Json:
    workout, zones = lifts.workout, lifts.workout.hr_zone_seconds
    return brief(lifts, units) | {
        "max_hr": rounded(workout.max_hr, 0),
        "hr_zone_min": zones and [minutes(each) for each in zones],
        "avg_power": rounded(workout.avg_power, 0),
        "normalized_power": rounded(workout.normalized_power, 0),
        "elevation_gain_m": rounded(workout.elevation_gain_m, 0),
        "calories": rounded(workout.calories, 0),
        "garmin_load": rounded(workout.device_load, 0),
        "notes": workout.notes,
        "shoes": workout.shoes,
        "exercises": [shown_lift(lift, units, lifts.doubtful(lift)) for lift in workout.lifts] or None,
        "app_log": workout.log and _app_log(workout.log, workout, units),
        "parts": [_part(each, calendar) for each in workout.parts] if len(workout.parts) > 1 else None,
    }


def totals(summed: Totals, units: Units) -> Json:
    return {
        "workouts": summed.workouts,
        "duration_min": minutes(known_sum(summed.duration_s)),
        "distance": units.show_distance(known_sum(summed.distance_m)),
        "working_sets": summed.working_sets or None,
        "tonnage": units.show_weight(known_sum(summed.tonnage_kg)),
        "tonnage_standard": _standard_tonnage(summed, units),
    }


def _standard_tonnage(summed: Totals, units: Units) -> float | None:
    """Only where it is not the sources' own."""
    standard = units.show_weight(known_sum(summed.standard_tonnage_kg))
    return None if standard == units.show_weight(sum(summed.tonnage_kg)) else standard


def _leg(leg: Leg, units: Units) -> Json:
    return {
        "sport": leg.sport,
        "duration_min": minutes(leg.duration_s),
        "distance": units.show_distance(leg.distance_m),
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


def _side(each: SetSide | PlannedLift, units: Units) -> Json:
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
