"""The calls that a proposal can hold. To add one, list it here."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from app.coach import athlete, deleting, routine_editing
from app.coach.arguments import Arguments
from app.coach.injuries.conflicts import CONFLICTS
from app.coach.injuries.entry import InjuryEntry
from app.coach.injuries.saving import save_injury
from app.coach.person import Person
from app.errors import BadInput
from app.training.values import Json


@dataclass(frozen=True)
class Kind:
    """`write` takes `dry_run`, saves through `writes.save` once, and previews what it would replace."""

    title: str
    arguments: type[Arguments]
    write: Callable[[Person, Any], Awaitable[Json]]
    # Keys of its preview, at any depth, that may differ by the time of approval without making it another change.
    incidental: tuple[str, ...] = ()
    at_once: bool = False  # even when proposed, only the part that loosens a rule is made to wait


KINDS = {
    "update_athlete": Kind("Change your profile", athlete.AthleteUpdate, athlete.update_athlete),
    "build_routine": Kind("Save a routine", routine_editing.RoutineEntry, routine_editing.build_routine),
    "save_injury": Kind("Change an injury", InjuryEntry, save_injury, ("notes", *CONFLICTS), at_once=True),
    "delete_item": Kind("Delete something", deleting.Deletion, deleting.delete_item, ("notes", *CONFLICTS)),
}


def kind_of(tool: str) -> Kind:
    if tool not in KINDS:
        raise BadInput(f"A proposal cannot hold that tool. It can hold: {', '.join(KINDS)}.")
    return KINDS[tool]
