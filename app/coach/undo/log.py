"""The log of changes as the person reads it, and their own undo."""

from dataclasses import dataclass

from app.coach.account import changes
from app.coach.account.changes import Change
from app.coach.undo.words import in_a_sentence
from app.engine.person import Person
from app.records import undos
from app.records.versions import Scope
from app.training.units import UnitSystem


@dataclass(frozen=True)
class LogEntry:
    change: Change
    sentence: str
    undoable: bool
    changed_since: bool  # so the later change has to be undone first


async def entries(person: Person, system: UnitSystem, most: int = changes.MOST_KEPT) -> list[LogEntry]:
    """Newest first."""
    found: list[LogEntry] = []
    later: list[Scope] = []
    for change in await changes.latest(person, most):
        undo = await undos.find(person.store, change.id, person.now())
        changed_since = undo is not None and any(undo.scope.overlaps(each) for each in later)
        found.append(LogEntry(change, in_a_sentence(change, system), bool(undo) and not changed_since, changed_since))
        later += [undo.scope] if undo else []
    return found
