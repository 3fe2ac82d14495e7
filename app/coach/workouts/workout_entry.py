"""A workout as the chat tells it, checked and turned into SI values."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from app.coach.workouts.set_edits import MAX_LOGGED_SETS, SetEdit
from app.engine.arguments import (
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
    WriteTarget,
)
from app.records.exercises import catalogue_of
from app.records.profile import PROFILE
from app.training.exercises import Catalogue
from app.training.findings import Finding, refusal
from app.training.merging import Amendment
from app.training.plausibility import FARTHEST_M, FASTEST_M_PER_S, HEART_RATES, LONGEST_S, MAX_WATTS
from app.training.sports import Sport, family
from app.training.units import Units
from app.training.values import Json
from app.training.weights import HEAVIEST_KG
from app.training.workouts import Lift, Measures, Set, Workout
from app.vault.reading import Reader

_FARTHEST_CARRY_M = 5000
_CARRY_WORDS = re.compile(r"\b(carry|carries|farmer|sled|prowler|yoke)", re.IGNORECASE)


class SetEntry(Arguments):
    weight: Annotated[float, Field(ge=0)] | None = None
    reps: Annotated[int, Field(ge=0, le=2000)] | None = None
    seconds: Annotated[float, Field(gt=0, le=86_400)] | None = None
    distance: Annotated[float, Field(gt=0, le=FARTHEST_M)] | None = None
    warmup: bool = False
    kind: Literal["drop", "failure", "amrap", "rest_pause"] | None = None
    rpe: Rpe | None = None
    rest_seconds: Annotated[float, Field(ge=0, le=7200)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_doubt(cls, given: Any) -> Any:
        """A result adds `doubtful`, which is worked out and never stored."""
        return {key: given[key] for key in given if key != "doubtful"} if isinstance(given, dict) else given

    def performed(self, units: Units) -> Set:
        return Set(
            weight_kg=units.to_kg(self.weight) or None,
            distance_m=units.to_metres(self.distance),
            **self.model_dump(exclude={"weight", "distance"}),
        )


class ExerciseEntry(Arguments):
    exercise: Name
    sets: Annotated[tuple[SetEntry, ...], Field(max_length=MAX_LOGGED_SETS)] = ()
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
    duration_min: Annotated[float, Field(gt=0, le=LONGEST_S // 60)] | None = None
    distance: Annotated[float, Field(gt=0)] | None = None
    avg_hr: Annotated[float, Field(ge=HEART_RATES[0], le=HEART_RATES[1])] | None = None
    avg_power: Annotated[float, Field(gt=0, le=MAX_WATTS)] | None = None
    rpe: Rpe | None = None
    notes: Text | None = None
    shoes: Name | None = None
    exercises: Annotated[list[ExerciseEntry], Field(max_length=60)] | None = None
    edit_sets: Annotated[tuple[SetEdit, ...], Field(max_length=100)] = ()
    routine_id: Id | None = None
    weight_unit: WeightUnitName | None = None
    distance_unit: DistanceUnitName | None = None
    join: Annotated[Id | None, Field(description="id of another record of this same workout")] = None
    split: Annotated[bool, Field(description="its parts, or maybe_same_as, are separate workouts")] = False
    to: WriteTarget | None = None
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
            shoes=self.shoes,
            lifts=tuple(each.performed(units) for each in self.exercises or ()),
        )


async def check_values(reader: Reader, facts: Measures, sport: Sport) -> list[Finding]:
    """Figures that no person produces, which nearly always means a wrong unit."""
    units, catalogue = (await reader.read(PROFILE)).display_units, await catalogue_of(reader)
    found = [
        _impossible(lift.name, f"A weight is over {units.say_weight(HEAVIEST_KG)}.", "weight_unit")
        for lift in facts.lifts
        if any((each.weight_kg or 0) > HEAVIEST_KG for each in lift.sets)
    ]
    found += [
        _impossible(lift.name, "No carry or sled set is over 5 km. For metres, give distance_unit m.", "distance_unit")
        for lift in facts.lifts
        if any((each.distance_m or 0) > _FARTHEST_CARRY_M for each in lift.sets) and _is_carried(lift, catalogue)
    ]
    distance, fastest = facts.distance_m or 0, FASTEST_M_PER_S.get(family(sport))
    if distance > FARTHEST_M or (fastest and facts.duration_s and distance / facts.duration_s > fastest):
        found.append(_impossible("distance", f"That is too far for {sport} in that time.", "distance_unit"))
    return found


async def with_custom_names(reader: Reader, entry: WorkoutEntry) -> WorkoutEntry:
    """A custom exercise's id gives way to its name, which still means something once the exercise is deleted."""
    if not entry.exercises:
        return entry
    catalogue = await catalogue_of(reader)
    exercises = [
        each.model_copy(update={"exercise": custom.name})
        if each.exercise.startswith("exercise_") and (custom := catalogue.get(each.exercise))
        else each
        for each in entry.exercises
    ]
    return entry.model_copy(update={"exercises": exercises})


async def unclear_names(reader: Reader, workout: Workout) -> Json:
    """The names that are not clearly a known exercise, each with what it may mean."""
    if not workout.lifts:
        return {}
    catalogue = await catalogue_of(reader)
    names = dict.fromkeys(each.name for each in workout.lifts if catalogue.place(each).how in ("inferred", "unknown"))
    rows = [{"exercise": name, "candidates": [each.name for each in catalogue.candidates(name)]} for name in names]
    advice = (
        "An unclear name is kept as given, with a history of its own. Ask which candidate was meant, "
        "then add the name to its aliases with save_exercise; or save it there as a custom exercise."
    )
    return {"unclear_exercises": rows, "next": advice} if rows else {}


def _is_carried(lift: Lift, catalogue: Catalogue) -> bool:
    placement = catalogue.place(lift)
    return bool((placement.exercise and placement.exercise.family == "carry") or _CARRY_WORDS.search(placement.name))


def _impossible(item: str, message: str, unit: str) -> Finding:
    return refusal("impossible_value", item, message, f"Check it and {unit}.")
