"""A workout as the chat tells it, checked and turned into SI values."""

from typing import Annotated, Literal

from pydantic import Field

from app.coach.arguments import (
    Arguments,
    ClockTime,
    Day,
    DistanceUnitName,
    Id,
    Name,
    Rpe,
    SportName,
    Text,
    WeightUnitName,
)
from app.training.findings import Finding
from app.training.merging import Amendment
from app.training.profile import Target
from app.training.sports import Sport, family
from app.training.units import Units
from app.training.weights import HEAVIEST_KG
from app.training.workouts import Lift, Measures, Set

FARTHEST_M = 2_000_000
FASTEST_M_PER_S: dict[Sport, float] = {"running": 12.5, "walking": 5, "swimming": 3, "cycling": 30, "rowing": 8}


class SetEntry(Arguments):
    weight: Annotated[float, Field(ge=0)] | None = None
    reps: Annotated[int, Field(ge=0, le=2000)] | None = None
    seconds: Annotated[float, Field(gt=0, le=86_400)] | None = None
    distance: Annotated[float, Field(gt=0, le=FARTHEST_M)] | None = None
    warmup: bool = False
    kind: Literal["drop", "failure", "amrap", "rest_pause"] | None = None
    rpe: Rpe | None = None
    rest_seconds: Annotated[float, Field(ge=0, le=7200)] | None = None

    def performed(self, units: Units) -> Set:
        return Set(
            weight_kg=units.to_kg(self.weight) or None,
            distance_m=units.to_metres(self.distance),
            **self.model_dump(exclude={"weight", "distance"}),
        )


class ExerciseEntry(Arguments):
    exercise: Name
    sets: Annotated[tuple[SetEntry, ...], Field(max_length=50)] = ()
    superset: Name | None = None
    notes: Text | None = None

    def performed(self, units: Units) -> Lift:
        sets = tuple(each.performed(units) for each in self.sets)
        return Lift(name=self.exercise, sets=sets, superset=self.superset, note=self.notes or None)


class WorkoutEntry(Arguments):
    id: Id | None = None
    date: Day | None = None
    start_time: ClockTime | None = None
    sport: SportName | None = None
    name: Name | None = None
    duration_min: Annotated[float, Field(gt=0, le=7 * 24 * 60)] | None = None
    distance: Annotated[float, Field(gt=0)] | None = None
    avg_hr: Annotated[float, Field(ge=25, le=250)] | None = None
    avg_power: Annotated[float, Field(gt=0, le=2500)] | None = None
    rpe: Rpe | None = None
    notes: Text | None = None
    exercises: Annotated[list[ExerciseEntry], Field(max_length=60)] | None = None
    routine_id: Id | None = None
    weight_unit: WeightUnitName | None = None
    distance_unit: DistanceUnitName | None = None
    join: Annotated[Id | None, Field(description="id of another record of this same workout")] = None
    split: Annotated[bool, Field(description="its parts, or maybe_same_as, are separate workouts")] = False
    to: Target | None = None
    dry_run: bool | None = None

    def facts(self, usual: Units) -> Amendment:
        units = usual.overridden(self.weight_unit, self.distance_unit)
        return Amendment(
            sport=self.sport,
            name=self.name,
            duration_s=self.duration_min and self.duration_min * 60,
            distance_m=units.to_metres(self.distance),
            avg_hr=self.avg_hr,
            avg_power=self.avg_power,
            rpe=self.rpe,
            notes=self.notes,
            lifts=tuple(each.performed(units) for each in self.exercises or ()),
        )


def impossible(facts: Measures, sport: Sport, units: Units) -> list[Finding]:
    """Figures that no person produces, which nearly always means a wrong unit."""
    found = [
        _impossible(lift.name, f"A weight is over {units.say_weight(HEAVIEST_KG)}.", "weight_unit")
        for lift in facts.lifts
        if any((each.weight_kg or 0) > HEAVIEST_KG for each in lift.sets)
    ]
    distance, fastest = facts.distance_m or 0, FASTEST_M_PER_S.get(family(sport))
    if distance > FARTHEST_M or (fastest and facts.duration_s and distance / facts.duration_s > fastest):
        found.append(_impossible("distance", f"That is too far for {sport} in that time.", "distance_unit"))
    return found


def _impossible(item: str, message: str, unit: str) -> Finding:
    return Finding(level="refuse", code="impossible_value", item=item, message=message, fix=f"Check it and {unit}.")
