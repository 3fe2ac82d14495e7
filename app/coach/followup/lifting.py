"""The sets that were asked for against those that were lifted, for the compliance report."""

from collections.abc import Sequence
from datetime import date

from app.records import history
from app.records.exercises import catalogue_of
from app.records.lifting_program import replay_of
from app.records.lifts import lifts_among
from app.training.plans.pairing import Pair
from app.training.programs.results import AskedSet, ExerciseResult, WorkoutResult, against_plan, lifted_in
from app.training.strength.history import LOOK_BACK
from app.training.units import Units, rounded
from app.training.values import Json
from app.vault.reading import Reader


async def lifting_rows(
    reader: Reader, pairs: Sequence[Pair], start: date, end: date, today: date, units: Units
) -> list[Json]:
    """Oldest first: each program day, and each other workout that answered a planned one with exercises."""
    replayed = await replay_of(reader, today)
    rows = {
        each.workout_id: _row(each.day, each.workout_id, each.program_day, each.result, units)
        for each in (replayed.workouts if replayed else ())
        if start <= each.day <= end
    }
    answered = [
        (each.planned, each.done)
        for each in pairs
        if each.done and each.done.id not in rows and each.planned.exercises and not each.planned.program_day
    ]
    if answered:
        catalogue = await catalogue_of(reader)
        # With possible duplicates, since the plan may have been paired with either.
        histories = await lifts_among(reader, await history.condensed(reader, start - LOOK_BACK, today))
        lifts = {each.workout_id: each.lifts for each in lifted_in((done for _, done in answered), histories.values())}
        # Without recorded sets, what was lifted is unknown, and not skipped.
        for planned, done in (each for each in answered if each[1].id in lifts):
            rows[done.id] = _row(
                done.day, done.id, None, against_plan(planned.exercises, lifts[done.id], catalogue), units
            )
    return sorted(rows.values(), key=lambda each: each["date"])


def _row(day: date, workout_id: str, program_day: str | None, result: WorkoutResult, units: Units) -> Json:
    ids = [each.exercise_id for each in result.exercises]
    return {
        "date": day,
        "workout_id": workout_id,
        "program_day": program_day,
        "extra": result.extra or None,
        "exercises": [_exercise(each, units, twice=ids.count(each.exercise_id) > 1) for each in result.exercises],
    }


def _exercise(result: ExerciseResult, units: Units, *, twice: bool) -> Json:
    missed = [_set(each, units) for each in result.sets if not each.met and result.result != "skipped"]
    return {
        "exercise": result.name,
        "scheme": result.scheme if twice else None,
        "result": result.result,
        "missed": missed or None,
    }


def _set(asked: AskedSet, units: Units) -> Json:
    return {
        "set": asked.number,
        "weight": units.show_weight(asked.weight_kg or None),
        "reps": asked.reps,
        "seconds": asked.seconds,
        "done_reps": asked.done.reps if asked.done and asked.reps else None,
        "done_seconds": rounded(asked.done.seconds) if asked.done and asked.seconds else None,
    }
