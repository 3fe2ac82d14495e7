"""Records in Fitbod's shapes."""

from datetime import UTC, datetime

# Name: (id, external id). As in the real catalogue, one exercise's id can be another's external id.
EXERCISES = {
    "Back Squat": (11, 12),
    "Barbell Bench Press": (12, 13),
    "Deadlift": (13, 14),
    "Dumbbell Row": (14, 15),
    "Pull Up": (15, 16),
    "Assisted Pull Up": (16, 17),
    "Plank": (17, 18),
    "Running": (18, 19),
    "Walking": (19, 20),
    "Cycling": (20, 21),
    "Rowing": (21, 11),
}

# Lists that belong to a person, and those of the catalogue that no test fills by name, as the ends of their paths.
LISTS = (
    "v3/gyms", "v3/gym_equipment", "v3/selected_equipment_weights", "v3/selected_resistance_bands", "v3/block_data",
    "v3/workout_templates", "v3/circuit_templates", "v3/exercise_set_templates", "v3/set_breakdown_templates",
    "v3/user_injuries", "v3/user_exercise_ratings", "v2/devices", "v2/selected_cardio_exercises",
    "v2/workout_config_priority_exercises", "v3/exercise_details", "v3/exercise_aliases", "v3/exercise_categorizations",
    "v3/equipment_weights", "v3/resistance_bands", "v3/warm_start_values",
)  # fmt: skip


def documents():
    """Whole replies, by host and path. Where no wrapper is on record, both kinds occur."""
    config = {"id": "1", "type": "workout_configs", "attributes": {"cardio_enabled": False, "days_of_week": 3}}
    weight = {"metric_id": 1, "metric_name": "weight", "label": "Weight", "units": "kg", "enabled": True}
    return {
        "nautilus/api/v3/workout_configs": {"data": config},
        "metros/v2/muscle_strength/summary": {"data": {"is_locked": False, "overall_strength": 61.5}},
        "metros/v1/user/milestones": [{"name": "days", "level": "Level 2", "current_val": 31, "target": 50}],
        "metros/v1/user/set_goals": {"progress_percentage": 40.0, "breakdown": {}, "history": []},
        "metros/v1/metrics": {"data": [weight]},
        "metros/v1/user/metrics/summary": [],
        "metros/v1/workouts": [],
        "billing/v2/subscriptions": [],
        "blimp/blimps": [],
        "gympulse/api/v1/clubs": [],
    }


def metric(label, value, units, recorded="2026-03-16T07:30:00Z"):
    return {"label": label, "metric_value": value, "units": units, "date_recorded": recorded}


def did(weight=0, reps=0, *, warmup=False, seconds=0, metres=0, **fields):
    """One set, with its weight in kg."""
    return {
        "weight": weight, "reps": reps, "isWarmup": warmup, "is_amrap": False, "restTime": 0, "duration": seconds,
        "distance": 0, "distance_m": metres, "distance_unit": "m", "incline": 0, "resistance": 0, "deletedAt": None,
    } | fields  # fmt: skip


def lift(exercise, *sets, **fields):
    """One logged exercise: a name from `EXERCISES`, or an (id, external id) pair."""
    row, external = EXERCISES[exercise] if isinstance(exercise, str) else exercise
    return {
        "exercise_id": row, "exercise_external_resource_id": external, "notes": "", "deleted": None,
        "theoretical_max": 0.0, "perceived_exertion_rating": 0, "set_breakdown": {"individual_sets": list(sets)},
    } | fields  # fmt: skip


def circuit(*lifts, deleted=False):
    return {"exercise_sets": list(lifts), "deleted": deleted}


def workout(start, *parts, name="Workout", seconds=3600, **fields):
    """A workout's attributes, from its start (a datetime or ISO text) and its lifts and circuits in order."""
    start = datetime.fromisoformat(start) if isinstance(start, str) else start
    for position, entry in enumerate(entry for part in parts for entry in part.get("exercise_sets", [part])):
        entry.setdefault("list_position", position)
    return {
        "workout_name": name, "date_performed": start.astimezone(UTC).isoformat(), "workout_duration": seconds,
        "calories_burned": 0, "source_id": 0, "deleted": False, "workout_finalized": True,
        "exercise_sets": [part for part in parts if "exercise_sets" not in part],
        "circuits": [part for part in parts if "exercise_sets" in part],
    } | fields  # fmt: skip


def imported(start, exercise, *, seconds, metres=0):
    """A run, walk or ride that Fitbod took from the phone's health app."""
    effort = lift(exercise, did(seconds=seconds, metres=metres))
    return workout(start, effort, name=exercise, seconds=seconds, source_id=1)


def exercise_row(name, row, external):
    attributes = {"name": name, "external_resource_id": external, "is_assisted": name.startswith("Assisted")}
    return {"id": str(row), "type": "exercises", "attributes": attributes}
