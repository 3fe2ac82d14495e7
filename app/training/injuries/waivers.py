"""An exception that the athlete has approved: for one workout, as written, on one date."""

import hashlib
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from datetime import date
from typing import Any

from app.training.injuries.injury import Injury, in_order
from app.training.planned import PlannedWorkout, Pool, Repeat, Step, StepTarget, Until, flatten
from app.training.routines import Prescription
from app.training.values import value

SIZE = "size"

# How stored digests spell each class, and the fields that they always hold. This never changes: any other field counts
# only where it is not at its default, so adding one leaves every stored digest valid.
_SPELLINGS: dict[type, tuple[str, str]] = {
    PlannedWorkout: (
        "PlannedWorkout",
        "id day sport intensity purpose name clock duration_s distance_m steps exercises gym_id pool indoor hills "
        "ftp_test up_to loads reason notes",
    ),
    Repeat: ("Repeat", "times steps"),
    Step: ("Step", "kind duration_s distance_m reps targets sport stroke gear notes"),
    StepTarget: ("Target", "measure low high zone"),
    Until: ("Until", "gauge figure"),
    Pool: ("Pool", "length_m yards"),
    Prescription: (
        "Prescription",
        "exercise_id name set_count reps reps_max seconds weight_kg rest_seconds warmup_sets superset notes",
    ),
}


@value
class Waiver:
    day: date
    sport: str
    written: str  # see `workout_digest`
    lifts: frozenset[str]  # SIZE, or an injury or a return as it then stood: see `injury_version`
    reason: str = ""


def workout_digest(workout: PlannedWorkout) -> str:
    """Changes with anything in the workout but its id. It is stored."""
    loads = None if workout.loads is None else in_order(workout.loads)
    text = _spelt((replace(workout, id="", loads=None), loads)).replace(".0,", ",").replace(".0)", ")")
    untils = (step.until for step, _ in flatten(workout.steps))
    text += "".join(f"{place}{_spelt(until)}" for place, until in enumerate(untils) if until)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def injury_version(injury: Injury) -> str:
    return f"{injury.id}:{injury.worsenings}"


def _spelt(node: object) -> str:
    """Like `repr`, but the same in every release and every process."""
    if is_dataclass(node):
        name, always = _SPELLINGS.get(type(node), (type(node).__name__, ""))
        names = always.split()
        names += sorted(each.name for each in fields(node) if each.name not in names and _counts(node, each))
        return f"{name}({', '.join(f'{each}={_spelt(getattr(node, each))}' for each in names)})"
    if isinstance(node, tuple):
        return f"({', '.join(map(_spelt, node))}{',' * (len(node) == 1)})"
    return str(sorted(map(_spelt, node))) if isinstance(node, frozenset) else repr(node)


def _counts(owner: object, field: Field[Any]) -> bool:
    if not field.compare or (isinstance(owner, Step) and field.name == "until"):  # a digest has those at its end
        return False
    default = field.default if field.default_factory is MISSING else field.default_factory()
    return bool(getattr(owner, field.name) != default)
