"""Words for a change and for what it is about, and what to do instead where it cannot be undone."""

import re

from app.coach.account.changes import Change
from app.coach.wording import dates_in_words, day_in_words, sets_in_words, size_in_words
from app.training.findings import Finding
from app.training.planned import Size
from app.training.sources import SOURCES, title
from app.training.units import Units, UnitSystem, rounded
from app.training.workouts import Lift, Workout

UNOFFICIAL_APPS = " or ".join(sorted(title(name) for name, each in SOURCES.items() if each.unofficial))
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
_ACTIONS = {
    "answer_proposal": "Answered a proposal",
    "assess_injury": "Assessed an injury",
    "build_routine": "Saved a routine",
    "check_in": "Checked in",
    "delete_item": "Deleted something",
    "log_bodyweight": "Logged a weigh-in",
    "log_workout": "Logged a workout",
    "propose_change": "Proposed a change",
    "publish_plan": "Published the plan",
    "remember": "Saved a note",
    "save_exercise": "Saved an exercise",
    "save_gym": "Saved a gym",
    "save_injury": "Saved an injury",
    "save_program": "Saved a program",
    "save_race": "Saved a race",
    "set_gym_schedule": "Changed the gym schedule",
    "update_athlete": "Changed the profile",
    "update_weekly_plan": "Changed the plan",
}
# By the start of a thing's id: what it is called, and the tool that makes it.
_KINDS = {
    "workout": ("workout", "log_workout"),
    "weighin": ("weigh-in", "log_bodyweight"),
    "routine": ("routine", "build_routine"),
    "planned": ("planned workout", "update_weekly_plan"),
    "injury": ("injury", "save_injury"),
    "checkin": ("check-in", "check_in"),
    "gym": ("gym", "save_gym"),
    "exercise": ("exercise", "save_exercise"),
    "race": ("race", "save_race"),
    "program": ("program", "save_program"),
    "lifting": ("lifting program", "save_program"),
    "decision": ("decision", "remember"),
    "response": ("response", "remember"),
    "anomaly": ("answer", "remember"),
}


def instead_of_undoing(change: Change) -> str:
    if change.status == "needs_approval":
        return _INSTEAD["propose_change"]
    if change.tool == "delete_item":
        _, tool = _KINDS.get((change.item_id or "").partition("_")[0], ("", "the tool that made it"))
        return f"Enter it again with {tool}."
    tool = "save_injury" if change.tool == "assess_injury" else change.tool
    return _INSTEAD.get(tool, f"Set it back with {tool}.")


def in_a_sentence(change: Change, system: UnitSystem) -> str:
    """An entry of an earlier release has only what was sent and answered, in whatever units they had."""
    action = "Asked for approval" if change.status == "needs_approval" else action_of(change.tool)
    return change.sentences.get(system) or change.summary or f"{action}: {change.asked or change.result}"


def action_of(tool: str) -> str:
    return _ACTIONS.get(tool, "Made a change")


def kind_of(id: str) -> str:
    return _KINDS[id.partition("_")[0]][0]


def finding_in_words(finding: Finding) -> str:
    """For the person, to whom an id or an argument's name says nothing."""
    named = not re.fullmatch(r"[a-z]+(_\w+)?", finding.item)
    return dates_in_words(f"{finding.item}: {finding.message}" if named else finding.message)


def workout_in_words(workout: Workout) -> str:
    what = f"workout {workout.name}" if workout.name else f"{workout.sport.replace('_', ' ')} workout"
    return f"the {what} of {day_in_words(workout.day)}"


def workout_facts(workout: Workout, units: Units) -> list[str]:
    facts = (
        *(lift_in_words(each, units) for each in workout.lifts),
        *size_in_words(Size(duration_s=workout.duration_s, distance_m=workout.distance_m), units),
        workout.avg_hr and f"{workout.avg_hr:.0f} bpm",
        workout.avg_power and f"{workout.avg_power:.0f} W",
        workout.rpe and f"RPE {rounded(workout.rpe)}",
    )
    return [each for each in facts if each]


def lift_in_words(lift: Lift, units: Units) -> str:
    working = [each for each in lift.sets if not each.warmup]
    return f"{lift.name} {sets_in_words(working or lift.sets, units)}".strip()
