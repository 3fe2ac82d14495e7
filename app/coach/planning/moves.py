"""Moving a planned workout to another day."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from app.engine.arguments import Arguments, Day, Id
from app.errors import BadInput
from app.records import plan
from app.training.findings import Finding, refusal
from app.training.ids import new_id
from app.training.planned import PlannedWorkout
from app.vault.reading import Reader


class MoveEntry(Arguments):
    id: Id
    date: Day


async def moved_workouts(
    reader: Reader, moves: Sequence[MoveEntry], today: date
) -> tuple[list[PlannedWorkout], list[Finding]]:
    """Each on its new day, and what there is to say of the moves."""
    moved: list[PlannedWorkout] = []
    found = []
    for move in moves:
        try:
            workout = await plan.find(reader, move.id)
        except BadInput as error:
            found.append(refusal("unknown_workout", move.id, str(error)))
            continue
        if any(each.id == move.id and each.date != move.date for each in moves):
            found.append(refusal("moved_twice", workout.label, "It is moved to two dates.", "Give one."))
        elif move.date < today:
            found.append(
                refusal(
                    "in_the_past", str(move.date), f"That day is over: today is {today}.", "Move it to today or later."
                )
            )
        elif workout.day < today:
            moved.append(await _copy(reader, replace(workout, day=move.date, written_on=today)))
            message = f"Its day is over and stays as it was planned. {move.date} gets a copy."
            found.append(Finding(level="note", code="in_the_past", item=workout.label, message=message))
        else:
            moved.append(workout if workout.day == move.date else replace(workout, day=move.date, written_on=today))
    return list({each.id: each for each in moved}.values()), found


async def _copy(reader: Reader, workout: PlannedWorkout) -> PlannedWorkout:
    """A retry finds the one that it made before."""
    there = await plan.between(reader, workout.day, workout.day)
    return next(
        (each for each in there if replace(workout, id=each.id) == each), replace(workout, id=new_id("planned"))
    )
