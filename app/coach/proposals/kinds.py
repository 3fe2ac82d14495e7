"""The calls that a proposal can hold. To add one, list it here."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from app.coach import athlete, deleting
from app.coach.arguments import Arguments
from app.coach.exercises.exercise_entry import ExerciseChange
from app.coach.exercises.own_exercises import save_exercise
from app.coach.injuries.conflicts import CONFLICTS
from app.coach.injuries.entry import InjuryEntry
from app.coach.injuries.saving import save_injury
from app.coach.person import Person
from app.coach.planning import programs, races, weeks
from app.coach.proposals.progressions import ProgressionEntry, apply_progression
from app.coach.strength.routine_editing import RoutineEntry, build_routine
from app.coach.strength.routines import RoutineQuery, get_routine
from app.errors import BadInput
from app.training.values import Json


@dataclass(frozen=True)
class Kind:
    """`write` takes `dry_run` and saves through `writes.save` once."""

    title: str
    arguments: type[Arguments]
    write: Callable[[Person, Any], Awaitable[Json]]
    # Keys of its preview, at any depth, that may differ by the time of approval without making it another change.
    incidental: tuple[str, ...] = ()
    replaces: Callable[[Person, Any], Awaitable[Any]] | None = None  # what it overwrites, unless its preview says
    at_once: bool = False  # even when proposed, only the part that loosens a rule is made to wait


async def _routine_now(person: Person, entry: RoutineEntry) -> Json | None:
    return await get_routine(person, RoutineQuery(id=entry.id)) if entry.id else None


KINDS = {
    "update_athlete": Kind("Change your profile", athlete.AthleteUpdate, athlete.update_athlete),
    "build_routine": Kind("Save a routine", RoutineEntry, build_routine, replaces=_routine_now),
    "save_exercise": Kind("Change an exercise", ExerciseChange, save_exercise),
    "save_injury": Kind("Change an injury", InjuryEntry, save_injury, ("notes", "recorded", *CONFLICTS), at_once=True),
    "update_weekly_plan": Kind("Change your plan", weeks.PlanUpdate, weeks.update_weekly_plan, ("about",)),
    "save_race": Kind("Change a race", races.RaceEntry, races.save_race, ("days_to_go", "phases", "course")),
    "save_program": Kind("Change your program or phase", programs.ProgramEntry, programs.save_program, programs.DATED),
    "progression": Kind("Move a lift up", ProgressionEntry, apply_progression, ("routines", "planned_on")),
    "delete_item": Kind("Delete something", deleting.Deletion, deleting.delete_item, ("notes", *CONFLICTS)),
}


def kind_of(tool: str) -> Kind:
    if tool not in KINDS:
        raise BadInput(f"A proposal cannot hold that tool. It can hold: {', '.join(KINDS)}.")
    return KINDS[tool]
