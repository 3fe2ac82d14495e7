"""An exception that the athlete has approved: for one workout, as written, on one date."""

import hashlib
from dataclasses import replace
from datetime import date

from app.training.injuries.injury import Injury, in_order
from app.training.plans.planned import PlannedWorkout
from app.training.plans.steps import leaves
from app.training.values import value

SIZE = "size"


@value
class Waiver:
    day: date
    sport: str
    written: str  # see `as_written`
    lifts: frozenset[str]  # SIZE, or an injury as it then stood: see `standing`
    reason: str = ""


def as_written(workout: PlannedWorkout) -> str:
    """Changes with anything in the workout but its id."""
    loads = None if workout.loads is None else in_order(workout.loads)  # a set's order differs between processes
    text = repr((replace(workout, id="", loads=None), loads)).replace(".0,", ",").replace(".0)", ")")
    # A step's repr leaves this out, so that a workout without one keeps the hash that was stored for it.
    text += "".join(f"{place}{step.until}" for place, (step, _) in enumerate(leaves(workout.steps)) if step.until)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def standing(injury: Injury) -> str:
    return f"{injury.id}:{injury.worsenings}"
