"""The hash by which a receipt knows a repeated request. It is stored, so an upgrade must not move it."""

import hashlib
from typing import Any

from pydantic import BaseModel

from app.engine.arguments import Arguments

# The arguments that stored fingerprints always hold, by class. This never changes: any other argument counts only where
# it is not at its default, so adding one leaves every stored fingerprint valid.
_ALWAYS = {
    "WorkoutEntry": "id date start_time sport name duration_min distance avg_hr avg_power rpe notes exercises "
    "routine_id weight_unit distance_unit join split to",
    "ExerciseEntry": "exercise sets superset notes",
    "SetEntry": "weight reps seconds distance warmup kind rpe rest_seconds",
    "RoutineEntry": "id name exercises only notes gym weight_unit to",
    "PrescriptionEntry": "exercise set_count reps reps_max seconds weight rest_seconds warmup_sets superset notes",
    "WeighInEntry": "weight date body_fat_pct lean_mass muscle_mass measurements weight_unit length_unit to",
    "ExerciseChange": "exercise aliases remove_aliases rating preferred_variant cues starting_1rm rep_range name "
    "similar_to muscles secondary_muscles equipment tags assisted timed weight_unit to",
    "RaceEntry": "id name date sport distance distance_unit priority days goal_time climb_m altitude_m surface url "
    "notes result debrief",
    "Note": "kind id text reason outcome status review_date tolerated load_change_pct pattern",
}


def fingerprint(request: Arguments) -> str:
    arguments = request.model_dump_json(exclude=_left_out(request) | {"dry_run": True})
    return hashlib.sha256(f"{type(request).__name__}{arguments}".encode()).hexdigest()[:32]


def _left_out(node: object) -> dict[Any, Any]:
    """At any depth, in the form that pydantic's `exclude` takes."""
    if isinstance(node, list | tuple):
        return {place: inner for place, each in enumerate(node) if (inner := _left_out(each))}
    if not isinstance(node, BaseModel):
        return {}
    always, found = _ALWAYS.get(type(node).__name__, "").split(), dict[str, Any]()
    for name, field in type(node).model_fields.items():
        given = getattr(node, name)
        if name not in always and given == field.get_default(call_default_factory=True):
            found[name] = True
        elif inner := _left_out(given):
            found[name] = inner
    return found
