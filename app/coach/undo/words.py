"""A change in one sentence, and what to do instead where it cannot be undone."""

from textwrap import shorten

from app.coach.account.changes import Change
from app.coach.wording import day_in_words
from app.errors import BadInput
from app.records import history, weigh_ins
from app.records.undos import Undo
from app.training.programs.program import LiftingProgram
from app.training.sources import SOURCES, title
from app.training.workouts import Workout
from app.vault.reading import Reader

UNOFFICIAL_APPS = " or ".join(sorted(title(name) for name, each in SOURCES.items() if each.unofficial))
_ASKED_CHARS = 160
_INSTEAD = {
    "save_injury": "Change the injury with save_injury. Loosening it waits for the person's approval.",
    "check_in": "Correct that day with check_in.",
    "update_athlete": "Set the earlier values with update_athlete.",
    "answer_proposal": "An answer stands. Make the opposite change with its own tool, or with propose_change.",
    "propose_change": "Reject the proposal with answer_proposal.",
    "publish_plan": "Withdraw or replace the copies with publish_plan.",
    "log_workout": f"Correct it with log_workout, or hide it with delete_item. In {UNOFFICIAL_APPS}, change it there.",
    "log_bodyweight": "Correct it with log_bodyweight, or hide it with delete_item. In an app, change it there.",
}
# By the start of a thing's id.
_TOOLS = {
    "workout": "log_workout",
    "weighin": "log_bodyweight",
    "routine": "build_routine",
    "planned": "update_weekly_plan",
    "injury": "save_injury",
    "checkin": "check_in",
    "gym": "save_gym",
    "exercise": "save_exercise",
    "race": "save_race",
    "program": "save_program",
    "lifting": "save_program",
    "decision": "remember",
    "response": "remember",
    "anomaly": "remember",
}


def instead_of_undoing(change: Change) -> str:
    if change.status == "needs_approval":
        return _INSTEAD["propose_change"]
    if change.tool == "delete_item":
        tool = _TOOLS.get((change.item_id or "").partition("_")[0], "the tool that made it")
        return f"Enter it again with {tool}."
    tool = "save_injury" if change.tool == "assess_injury" else change.tool
    return _INSTEAD.get(tool, f"Set it back with {tool}.")


async def summary_of(old: Reader, new: Reader, undo: Undo, change: Change) -> str:
    """A correction also says what was asked, which tells two of the same thing apart."""
    sentence = await _what_happened(old, new, undo, change.item_id)
    if sentence.startswith("Changed") and change.tool != "delete_item" and not undo.scope.plan_days:
        return f"{sentence}: {shorten(change.asked, _ASKED_CHARS, placeholder='…')}"
    return sentence


async def _what_happened(old: Reader, new: Reader, undo: Undo, id: str | None) -> str:
    scope = undo.scope
    if scope.workout_ids:
        return _sentence(*[_workout_in_words(await workout_or_none(each, id)) for each in (old, new)])
    if scope.weigh_in_ids:
        return _sentence(*[await _weigh_in_in_words(each, id) for each in (old, new)])
    if scope.routine_id:
        names = (next((f"the routine {it.name}" for it in each.routines), None) for each in (undo.before, undo.after))
        return _sentence(*names)
    if scope.lifting_program:
        return _sentence(*(_program_in_words(each.lifting_program) for each in (undo.before, undo.after)))
    return f"Changed the plan for {', '.join(map(day_in_words, sorted(scope.plan_days)))}"


async def workout_or_none(reader: Reader, id: str | None) -> Workout | None:
    try:
        return await history.find(reader, id or "")
    except BadInput:
        return None


def _sentence(before: str | None, after: str | None) -> str:
    return f"Changed {after}" if before and after else f"Added {after}" if after else f"Deleted {before}"


def _workout_in_words(workout: Workout | None) -> str | None:
    if workout is None:
        return None
    what = f"workout {workout.name}" if workout.name else f"{workout.sport.replace('_', ' ')} workout"
    return f"the {what} of {day_in_words(workout.day)}"


def _program_in_words(program: LiftingProgram) -> str | None:
    return f"the lifting program {program.goal or ''}".strip() if program.saves else None


async def _weigh_in_in_words(reader: Reader, id: str | None) -> str | None:
    reading = await weigh_ins.find(reader, id)
    return f"the weigh-in of {day_in_words(reading.day)}" if reading else None
