"""Prescribed exercises as the chat sends and sees them. Routines and weekly plans share this one shape."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from app.engine.arguments import Arguments, Name, Rpe
from app.errors import BadInput
from app.training.exercises import Catalogue, Exercise
from app.training.findings import Finding, refusal
from app.training.generator.lifter import Lifter
from app.training.gyms import Gym
from app.training.routines import MAX_SETS, MAX_WARMUP_SETS, Prescription, straight_sets, without_lone_supersets
from app.training.strength.one_rep_max import SAME_KG
from app.training.units import Units, rounded
from app.training.values import Json
from app.training.weights import HEAVIEST_KG, Weights
from app.training.workouts import Set

MAX_EXERCISES = 40
# Results add these to an exercise. They are ignored on the way in, so that a result can be passed on as it is.
_EXPLAINING = {"per_side", "weight_is", "plates_per_side", "plates", "bar", "warmups", "reason", "last"}
_EXPLAINING |= {"progression", "increment", "increment_seconds", "deload_factor", "rep_ceiling", "set_ceiling", "speed"}
_EXPLAINING |= {"pyramid", "change", "weight_source", "as_written", "approximate", "opening_sets", "reps_both_sides"}
_EXPLAINING |= {"percent"}
# Beyond any record, by what carries the weight.
_ABSURD_KG = {"dumbbell": 160, "dumbbells": 160, "kettlebell": 100, "medicine_ball": 100, "plates": HEAVIEST_KG}
_ABSURD_OTHERWISE_KG = 600


class TopSetEntry(Arguments):
    weight: float | None = None
    reps: Annotated[int, Field(ge=1, le=500)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_explanations(cls, given: Any) -> Any:
        return _without_explanations(given)


class PrescriptionEntry(Arguments):
    exercise: Name
    set_count: Annotated[int, Field(ge=1, le=MAX_SETS)] | None = None
    reps: Annotated[int, Field(ge=1, le=500)] | None = None
    reps_max: Annotated[int, Field(ge=1, le=500)] | None = None
    seconds: Annotated[int, Field(ge=1, le=14_400)] | None = None
    amrap: bool | None = None
    rpe: Rpe | None = None
    weight: float | None = None
    rest_seconds: Annotated[int, Field(ge=0, le=1800)] | None = None
    warmup_sets: Annotated[int, Field(ge=0, le=MAX_WARMUP_SETS)] | None = None
    superset: Annotated[str, Field(max_length=40)] | None = None
    notes: Annotated[str, Field(max_length=500)] | None = None
    top_set: SkipJsonSchema[TopSetEntry | None] = None  # results show its shape, so the tool list need not

    @model_validator(mode="before")
    @classmethod
    def _without_explanations(cls, given: Any) -> Any:
        return _without_explanations(given)


PrescriptionEntries = Annotated[list[PrescriptionEntry], Field(max_length=MAX_EXERCISES)]


def prescribe(
    entries: Sequence[PrescriptionEntry],
    catalogue: Catalogue,
    gym: Gym,
    units: Units,
    *,
    before: Sequence[Prescription] = (),
    lacking: Literal["refuse", "warn"] = "refuse",
    keep_top_sets: bool = False,
) -> tuple[tuple[Prescription, ...], list[Finding]]:
    """Resolve and check a list. `lacking` is the level of a finding that the gym lacks equipment or a weight.

    What an entry leaves out stays as the same exercise has it in `before`; one that is unchanged only warns.
    A top set becomes an entry of its own, unless it is to be kept.
    """
    earlier = list(before)
    prescribed: list[Prescription] = []
    findings: list[Finding] = []
    for entry in entries:
        try:
            exercise = _carried_over(entry, before, catalogue) or catalogue.require(entry.exercise)
        except BadInput as error:
            findings.append(refusal("unknown_exercise", entry.exercise, str(error)))
            continue
        if old := next((each for each in earlier if each.exercise_id == exercise.id), None):
            earlier.remove(old)
        weights = gym.weights_for(exercise)
        new = _prescription(entry, exercise, old, units, weights)
        prescribed.append(new)
        findings += dose_findings(new, exercise)
        for kg in dict.fromkeys((new.weight_kg, new.every_set_kg)):
            findings += _gym_findings(kg, exercise, gym, units, "warn" if new == old else lacking)
    exercises = without_lone_supersets(prescribed)
    findings = list(dict.fromkeys(findings)) + superset_findings([each.superset for each in prescribed])
    return exercises if keep_top_sets else straight_sets(exercises), findings


def removed_exercises(before: Iterable[Prescription], after: Iterable[Prescription]) -> list[str] | None:
    """The names of those that a new list has left out."""
    kept = {each.exercise_id for each in after}
    return list(dict.fromkeys(each.name for each in before if each.exercise_id not in kept)) or None


def shown(prescription: Prescription, catalogue: Catalogue, gym: Gym, units: Units) -> Json:
    """The arguments that would prescribe this again, with how to load it and warm up for it in this gym."""
    exercise = catalogue.get(prescription.exercise_id)
    weights = gym.weights_for(exercise) if exercise else None
    ramp = () if exercise and exercise.assisted else prescription.warmups(weights)
    top = prescription.top_set
    return {
        "exercise": name_of(prescription, catalogue),
        "set_count": prescription.set_count,
        "reps": prescription.reps,
        "reps_max": prescription.reps_max,
        "seconds": prescription.seconds,
        "amrap": prescription.amrap or None,
        "rpe": rounded(prescription.rpe),
        "per_side": (exercise and exercise.one_sided) or None,
        **_load(prescription.every_set_kg, weights, gym, units),
        "top_set": top and {"weight": units.show_weight(top.weight_kg), "reps": top.reps},
        "weight_is": _weight_is(exercise) if exercise and prescription.weight_kg else None,
        "rest_seconds": prescription.rest_seconds,
        "warmup_sets": prescription.warmup_sets or None,
        "warmups": [{**_load(each.weight_kg, weights, gym, units), "reps": each.reps} for each in ramp] or None,
        "superset": prescription.superset,
        "notes": prescription.notes,
    }


def last_lifted(prescription: Prescription, lifter: Lifter) -> Json | None:
    """Where the prescribed weight is not the one that was last lifted."""
    if (last := lifter.last_set(prescription.exercise_id)) is None:
        return None
    day, done = last
    if abs((done.weight_kg or 0) - (prescription.every_set_kg or 0)) <= SAME_KG:
        return None
    return {"date": day, "weight": lifter.units.show_weight(done.weight_kg), "reps": done.reps}


def name_of(prescription: Prescription, catalogue: Catalogue) -> str:
    """What to call it so that it is understood again: its id, if the person's alias has taken its name."""
    if (exercise := catalogue.get(prescription.exercise_id)) is None:
        return prescription.name
    return exercise.name if catalogue.place(exercise.name).id == exercise.id else exercise.id


def _without_explanations(given: Any) -> Any:
    return {key: given[key] for key in given if key not in _EXPLAINING} if isinstance(given, dict) else given


def _carried_over(entry: PrescriptionEntry, before: Sequence[Prescription], catalogue: Catalogue) -> Exercise | None:
    """An app's routine can hold exercises that we do not know. They may stay, though none may be added."""
    placement = catalogue.place(entry.exercise)
    if not any(each.exercise_id == placement.id for each in before):
        return None
    return placement.exercise or Exercise(id=placement.id, name=placement.name)


def _prescription(
    entry: PrescriptionEntry, exercise: Exercise, old: Prescription | None, units: Units, weights: Weights | None
) -> Prescription:
    def in_kg(weight: float | None) -> float | None:
        kg = units.to_kg(weight)
        return (kg and weights and weights.exactly(kg)) or kg or None

    given = entry.model_dump(exclude_none=True, exclude={"exercise", "weight", "top_set"})
    given |= {name: None for name in ("superset", "notes", "rpe") if given.get(name) in ("", 0)}
    if old and (entry.reps, entry.seconds) not in ((None, None), (old.reps, old.seconds)):
        # A new target replaces all of the old one.
        old = replace(old, reps=None, reps_max=None, seconds=None, top_set_reps=None, amrap=False)
    new = replace(old or Prescription(exercise_id=exercise.id, name=exercise.name, set_count=0), **given)
    if entry.weight is not None or entry.top_set:
        top_set = Set(weight_kg=in_kg(entry.top_set.weight), reps=entry.top_set.reps) if entry.top_set else None
        new = new.with_weights(new.every_set_kg if entry.weight is None else in_kg(entry.weight), top_set)
    return replace(new, name=exercise.name, reps_max=None if new.reps_max == new.reps else new.reps_max)


def dose_findings(each: Prescription, exercise: Exercise) -> list[Finding]:
    harder_by = ((each.weight_kg or 0) - (each.every_set_kg or 0)) * (-1 if exercise.assisted else 1)
    faults = {
        "Give set_count.": not each.set_count,
        "Give reps or seconds, one of the two.": (each.reps is None) == (each.seconds is None),
        "reps_max is the top of a range that starts at reps. Give both, the smaller as reps.": (
            each.reps_max is not None and (each.reps is None or each.reps > each.reps_max)
        ),
        "top_set is the one hardest set. Give it a harder weight than weight, or leave it out.": harder_by < 0,
        "A timed exercise's top_set has no reps.": bool(each.top_set_reps and each.seconds),
        "amrap is as many reps as possible. Give reps as the least, or leave amrap out.": (
            each.amrap and each.seconds is not None
        ),
    }
    return [refusal("unclear_sets", each.name, message) for message, found in faults.items() if found]


def _gym_findings(
    kg: float | None, exercise: Exercise, gym: Gym, units: Units, lacking: Literal["refuse", "warn"]
) -> list[Finding]:
    weights = gym.weights_for(exercise)
    nearest = _nearest_weights(kg, weights, units) if kg and weights else ""
    found = []
    if missing := gym.lacks(exercise):
        message = f"{gym.name} has no {', '.join(sorted(missing))}."
        fix = "generate_workout with replace finds a stand-in. If the gym does have it, add it with save_gym."
        level = lacking if gym.id else "warn"
        found.append(Finding(level=level, code="missing_equipment", item=exercise.name, message=message, fix=fix))
    most = heaviest_kg(exercise)
    if kg and not 0 < kg <= most:
        message = f"The weight must be from 0 to {units.say_weight(most)}. Assistance is positive too."
        fix = f"{nearest}Check it and weight_unit."
        found.append(refusal("impossible_value", exercise.name, message, fix))
    elif kg and weights and not missing and weights.exactly(kg) is None:
        where = "from the usual sizes" if weights.assumed else f"at {gym.name}"
        message = f"{units.say_weight(kg)} cannot be put together {where}."
        fix = f"{nearest}If the gym has other sizes, give them to save_gym."
        level = "warn" if weights.assumed else lacking
        found.append(Finding(level=level, code="unavailable_weight", item=exercise.name, message=message, fix=fix))
    return found


def heaviest_kg(exercise: Exercise) -> float:
    """More than this is a slip or the wrong unit."""
    return _ABSURD_KG.get(exercise.load or "", _ABSURD_OTHERWISE_KG)


def _nearest_weights(kg: float, weights: Weights, units: Units) -> str:
    around = filter(None, (weights.next_below(kg), weights.next_above(kg)))
    return f"Nearest: {' or '.join(str(units.show_weight(each)) for each in around)} {units.weight}. "


def superset_findings(supersets: Sequence[str | None]) -> list[Finding]:
    """`supersets` has each exercise's label, in order."""
    runs = [(label, len(list(run))) for label, run in groupby(supersets) if label]
    labels = [label for label, _ in runs]
    split = "Its exercises must follow one another. Reorder them, or take one out of it with superset ''."
    lone = "Only one exercise has this label, so it is no superset and the label is dropped."
    return [
        refusal("split_superset", f"superset {label}", split)
        if labels.count(label) > 1
        else Finding(level="note", code="lone_superset", item=f"superset {label}", message=lone)
        for label, length in dict(runs).items()
        if length == 1 or labels.count(label) > 1
    ]


def _load(kg: float | None, weights: Weights | None, gym: Gym, units: Units) -> Json:
    loading = weights.loading(kg) if kg and weights else None
    if not (loading and weights):
        return {"weight": units.show_weight(kg)}
    labels = Units(weight=gym.unit)
    pile = " + ".join(str(labels.show_weight(each)) for each in loading.plates_kg)
    return {
        "weight": units.show_weight(kg),
        "bar": f"{labels.show_weight(loading.bar_kg)} {gym.unit}" if loading.bar_kg else None,
        "plates_per_side" if weights.two_sided else "plates": f"{pile} {gym.unit}" if pile else None,
    }


def _weight_is(exercise: Exercise) -> str | None:
    if exercise.assisted:
        return "assistance"
    return {"dumbbells": "per dumbbell", "bodyweight": "added"}.get(exercise.load or "")
