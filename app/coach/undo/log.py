"""The log of changes as the person reads it, and their own undo."""

from dataclasses import dataclass

from app.coach.account import changes
from app.coach.account.changes import Change
from app.coach.publishing import withdrawals
from app.coach.undo.undoing import UndoRequest, undo_change
from app.coach.undo.words import finding_in_words, in_a_sentence
from app.engine.person import Person
from app.errors import BadInput, Unavailable
from app.records import undos
from app.records.versions import Scope
from app.training.findings import Refused, refused
from app.training.units import UnitSystem


@dataclass(frozen=True)
class LogEntry:
    change: Change
    sentence: str
    undoable: bool
    changed_since: bool  # so the later change has to be undone first


async def entries(person: Person, system: UnitSystem, most: int = changes.MAX_KEPT) -> list[LogEntry]:
    """Newest first."""
    found: list[LogEntry] = []
    later: list[Scope] = []
    for change in await changes.latest(person, most):
        undo = await undos.find(person.store, change.id, person.now())
        changed_since = undo is not None and any(undo.scope.overlaps(each) for each in later)
        found.append(LogEntry(change, in_a_sentence(change, system), bool(undo) and not changed_since, changed_since))
        later += [undo.scope] if undo else []
    return found


async def undo(person: Person, id: str) -> None:
    """As the chat's would, with every check. Call it in the person's queue."""
    if all(each.id != id for each in await changes.latest(person)):
        raise BadInput("That change is no longer in the log, so nothing was undone. Choose one from the list.")
    try:
        answer = await undo_change(person, UndoRequest(id=id))
    except Refused as refusal:  # whose fixes name tools
        causes = " ".join(dict.fromkeys(map(finding_in_words, refused(refusal.findings))))
        raise BadInput(f"This cannot be undone, so nothing was changed. {causes}") from None
    await withdrawals.after_write(person, answer)
    if answer["status"] == "partial":
        raise Unavailable("The app has taken this back, but Spotter could not finish its own part. Press Undo again.")
