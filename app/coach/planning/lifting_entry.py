"""A lifting program as the chat sends and sees it."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

from pydantic import Field

from app.coach.planning.words import one_of
from app.coach.strength.prescriptions import MAX_EXERCISES
from app.engine.arguments import Arguments, Name, Rpe
from app.errors import BadInput
from app.training.exercises import Catalogue, Exercise
from app.training.findings import Finding, refusal
from app.training.programs.program import (
    MAX_STAGES,
    DayExercise,
    LiftSetting,
    ProgramDay,
    ProgramSave,
    Progress,
    Scheme,
    SetRow,
)
from app.training.programs.replay import Replay
from app.training.programs.standing import Standing
from app.training.routines import MAX_SETS, MAX_WARMUP_SETS
from app.training.units import Units, rounded
from app.training.values import Json

_Reps = Annotated[int, Field(ge=1, le=500)]
_Stage = Annotated[int, Field(ge=1, le=MAX_STAGES)]
_ProgressName = Annotated[Progress, one_of("progress", Progress)]


class DayExerciseEntry(Arguments):
    exercise: Name
    scheme: Name
    rest_seconds: Annotated[int, Field(ge=0, le=1800)] | None = None
    warmup_sets: Annotated[int, Field(ge=0, le=MAX_WARMUP_SETS)] | None = None
    superset: Annotated[str, Field(max_length=40)] | None = None
    notes: Annotated[str, Field(max_length=500)] | None = None


class ProgramDayEntry(Arguments):
    name: Name
    exercises: Annotated[list[DayExerciseEntry], Field(min_length=1, max_length=MAX_EXERCISES)]


class SetRowEntry(Arguments):
    count: Annotated[int, Field(ge=1, le=MAX_SETS)] | None = None
    reps: _Reps | None = None
    seconds: Annotated[int, Field(ge=1, le=14_400)] | None = None
    reps_max: _Reps | None = None
    percent: Annotated[float, Field(ge=5, le=150)] | None = None  # 0.65 is a slip for 65
    amrap: bool | None = None
    rpe: Rpe | None = None
    stage: _Stage | None = None


class SchemeEntry(Arguments):
    name: Name
    sets: Annotated[list[SetRowEntry], Field(min_length=1, max_length=60)]
    progress: _ProgressName | None = None
    misses: Annotated[int, Field(ge=1, le=20)] | None = None
    deload_pct: Annotated[float, Field(ge=0, le=50)] | None = None


class LiftEntry(Arguments):
    exercise: Name
    scheme: Name | None = None
    weight: float | None = None
    increment: float | None = None
    stage: _Stage | None = None


class LiftingEntry(Arguments):
    days: Annotated[list[ProgramDayEntry], Field(max_length=14)] | None = None
    schemes: Annotated[list[SchemeEntry], Field(max_length=20)] | None = None
    lifts: Annotated[list[LiftEntry], Field(max_length=200)] | None = None

    @property
    def changes_lifting(self) -> bool:
        return bool(self.days or self.schemes) or self.lifts is not None


def read_save(
    entry: LiftingEntry, since: date, catalogue: Catalogue, units: Units
) -> tuple[ProgramSave, list[Finding]]:
    """A row whose exercise is unknown becomes a finding, and is left out so that the rest can be checked."""
    known, found = _exercises(entry, catalogue)
    days = tuple(
        ProgramDay(
            name=day.name,
            exercises=tuple(
                _day_exercise(each, known[each.exercise]) for each in day.exercises if each.exercise in known
            ),
        )
        for day in entry.days or ()
    )
    lifts = tuple(_lift(each, known[each.exercise], units) for each in entry.lifts or () if each.exercise in known)
    return ProgramSave(since=since, days=days, schemes=tuple(map(_scheme, entry.schemes or ())), lifts=lifts), found


def lifting_program_shown(replayed: Replay, units: Units, *, in_full: bool) -> Json:
    program, standing = replayed.program, replayed.standing
    shown = {
        "id": program.id,
        "goal": program.goal,
        "start_date": program.start,
        "next_day": standing.next_day,
        "tracks": [
            {
                "exercise": track.exercise.name,
                "scheme": track.scheme.name,
                "weight": units.show_weight(standing.weight_kg(key)),
                "stage": track.stage,
                "misses": track.misses,
            }
            for key, track in standing.in_use.items()
        ],
    }
    return shown | _as_saved(standing, program.lifts, units) if in_full else shown


def _exercises(entry: LiftingEntry, catalogue: Catalogue) -> tuple[dict[str, Exercise], list[Finding]]:
    places = [(each.exercise, f"day {day.name}") for day in entry.days or () for each in day.exercises]
    places += [(each.exercise, "lifts") for each in entry.lifts or ()]
    known, found = {}, []
    for name, place in dict(reversed(places)).items():
        try:
            known[name] = catalogue.require(name)
        except BadInput as error:
            found.append(refusal("unknown_exercise", f"{place}: {name}", str(error)))
    return known, found[::-1]


def _day_exercise(entry: DayExerciseEntry, exercise: Exercise) -> DayExercise:
    return DayExercise(
        exercise_id=exercise.id,
        name=exercise.name,
        scheme=entry.scheme,
        rest_seconds=entry.rest_seconds,
        warmup_sets=entry.warmup_sets or 0,
        superset=entry.superset or None,
        notes=entry.notes or None,
    )


def _scheme(entry: SchemeEntry) -> Scheme:
    rows = tuple(SetRow(**{key: given for key, given in each.model_dump().items() if given}) for each in entry.sets)
    return Scheme(sets=rows, **entry.model_dump(exclude_none=True, exclude={"sets"}))


def _lift(entry: LiftEntry, exercise: Exercise, units: Units) -> LiftSetting:
    return LiftSetting(
        exercise_id=exercise.id,
        scheme=entry.scheme,
        weight_kg=units.to_kg(entry.weight),
        increment_kg=units.to_kg(entry.increment),
        stage=entry.stage,
    )


def _as_saved(standing: Standing, lifts: Sequence[LiftSetting], units: Units) -> Json:
    """The arguments that would save it again."""
    names = {key: track.exercise.name for key, track in standing.in_use.items()}
    rows = [
        {
            "exercise": name,
            "scheme": each.scheme,
            "weight": units.show_weight(each.weight_kg),
            "increment": units.show_weight(each.increment_kg),
            "stage": each.stage,
        }
        for each in lifts
        if (name := next((name for key, name in names.items() if each.covers(key)), None))
    ]
    return {
        "days": [
            {"name": day.name, "exercises": [_day_exercise_shown(each, names[each.track]) for each in day.exercises]}
            for day in standing.days
        ],
        "schemes": [_scheme_shown(each) for each in standing.schemes],
        "lifts": rows or None,
    }


def _day_exercise_shown(slot: DayExercise, name: str) -> Json:
    return {
        "exercise": name,
        "scheme": slot.scheme,
        "rest_seconds": slot.rest_seconds,
        "warmup_sets": slot.warmup_sets or None,
        "superset": slot.superset,
        "notes": slot.notes,
    }


def _scheme_shown(scheme: Scheme) -> Json:
    rows = [
        {
            "stage": each.stage,
            "count": each.count,
            "reps": each.reps,
            "reps_max": each.reps_max,
            "seconds": each.seconds,
            "percent": rounded(each.percent, 2),
            "amrap": each.amrap or None,
            "rpe": rounded(each.rpe),
        }
        for each in scheme.sets
    ]
    rules = {"progress": scheme.progress, "misses": scheme.misses, "deload_pct": rounded(scheme.deload_pct, 2)}
    return {"name": scheme.name, "sets": rows, **rules}
