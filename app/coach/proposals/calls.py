"""The calls that a proposal can hold. To add one, list it here."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from app.coach import athlete, check_ins, deleting
from app.coach.exercises.custom_exercises import ExerciseChange
from app.coach.exercises.own_exercises import save_exercise
from app.coach.injuries.conflicts import RECHECKED
from app.coach.injuries.entry import InjuryEntry
from app.coach.injuries.saving import save_injury
from app.coach.planning import programs, races, weeks
from app.coach.proposals.progressions import ProgressionEntry, apply_progression
from app.coach.strength.routine_editing import RoutineEntry, build_routine
from app.coach.strength.routines import RoutineQuery, get_routine
from app.engine.arguments import Arguments
from app.engine.person import Person
from app.errors import BadInput
from app.training.values import Json


@dataclass(frozen=True)
class ProposableCall:
    """`write` takes `dry_run` and saves through `writes.save` once."""

    title: str
    arguments: type[Arguments]
    write: Callable[[Person, Any], Awaitable[Json]]
    # Keys of its preview, at any depth, that may differ by the time of approval without making it another change.
    incidental: tuple[str, ...] = ()
    replaces: Callable[[Person, Any], Awaitable[Any]] | None = None  # what it overwrites, unless its preview says
    at_once: bool = False  # even when proposed, only the part that loosens a rule is made to wait
    never_held: Json = field(default_factory=dict)  # arguments that, with these values, hold at once even when proposed


async def _routine_now(person: Person, entry: RoutineEntry) -> Json | None:
    return await get_routine(person, RoutineQuery(id=entry.id)) if entry.id else None


PROPOSABLE = {
    "update_athlete": ProposableCall(
        "Change your profile", athlete.AthleteUpdate, athlete.update_athlete, never_held={"pregnant": True}
    ),
    "build_routine": ProposableCall("Save a routine", RoutineEntry, build_routine, replaces=_routine_now),
    "save_exercise": ProposableCall("Change an exercise", ExerciseChange, save_exercise),
    "save_injury": ProposableCall(
        "Change an injury", InjuryEntry, save_injury, ("notes", "recorded", *RECHECKED), at_once=True
    ),
    "check_in": ProposableCall(
        "Change a check-in",
        check_ins.CheckInEntry,
        check_ins.check_in,
        ("check_in", "readiness", *RECHECKED),
        at_once=True,
    ),
    "update_weekly_plan": ProposableCall(
        "Change your plan", weeks.PlanUpdate, weeks.update_weekly_plan, ("about", "removed_exercises")
    ),
    "save_race": ProposableCall("Change a race", races.RaceEntry, races.save_race, ("days_to_go", "phases", "course")),
    "save_program": ProposableCall(
        "Change your program or phase", programs.ProgramEntry, programs.save_program, programs.DATED
    ),
    "progression": ProposableCall("Move a lift up", ProgressionEntry, apply_progression, ("routines", "planned_on")),
    "delete_item": ProposableCall("Delete something", deleting.Deletion, deleting.delete_item, ("notes", *RECHECKED)),
}


def proposable(tool: str) -> ProposableCall:
    if tool not in PROPOSABLE:
        raise BadInput(f"A proposal cannot hold that tool. It can hold: {', '.join(PROPOSABLE)}.")
    return PROPOSABLE[tool]
