"""How a write says that it needs the athlete's own approval, and how it is told that it has it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from app.errors import SpotterError
from app.training.values import Json
from app.vault.reading import Draft


class NeedsApproval(SpotterError):
    """Stops a write before anything is saved. The gateway answers it by holding the call as a proposal."""

    def __init__(self) -> None:
        super().__init__("This loosens a safety rule, so it needs the person's approval. Nothing was changed.")
        # For a call whose harmless part is saved at once: that part's answer, and the arguments of what is left.
        self.done: Json = {}
        self.rest: Json | None = None


@dataclass(frozen=True)
class Approval:
    """Goes with the person through a held call, while it is previewed or applied."""

    granted: frozenset[str] | None = None  # what they were shown and approved. None in a preview, which saves nothing
    exception: str | None = None  # why they want an exception for the workouts of this call
    settle: Callable[[Draft], Awaitable[None]] | None = None  # closes the proposal, in the draft that applies it
    asked: list[str] = field(default_factory=list)


def require_approval(approval: Approval | None, changes: Sequence[str]) -> None:
    """Call it inside a write's draft with `person.approval` and, in plain sentences, whatever the write would loosen.

    The person approves those very sentences, so each must state what it changes from as well as to.
    """
    if not changes:
        return
    if approval is None or (approval.granted is not None and not approval.granted.issuperset(changes)):
        raise NeedsApproval
    approval.asked.extend(changes)
