"""How a person's latest uploads in the background went, so that any replica can say so, even after a restart."""

from dataclasses import field
from datetime import date, datetime

from app.training.sports import Sport
from app.training.values import value
from app.vault.reading import Draft
from app.vault.records import Record

_KEPT = 5


@value
class CutOff:
    """A workout from a file that ends too soon."""

    day: date
    sport: Sport


@value
class Outcome:
    """What came of an upload. Each of its files is added, known, no workout or unreadable."""

    new_workouts: int = 0
    changed_workouts: int = 0
    added: int = 0
    known: int = 0
    no_workout: dict[str, int] = field(default_factory=dict)  # by cause
    unreadable: dict[str, int] = field(default_factory=dict)
    cut_off: int = 0  # of those that are added or known
    first_cut_off: tuple[CutOff, ...] = ()


@value
class Progress:
    id: str
    seen_at: datetime  # when its server last reported
    files: int = 0
    files_read: int = 0
    outcome: Outcome | None = None
    problem: str | None = None  # why it ended without one

    @property
    def is_over(self) -> bool:
        return bool(self.outcome or self.problem)


UPLOADS = Record("uploads", tuple[Progress, ...], expendable=True)  # oldest first


async def save(draft: Draft, progress: Progress) -> None:
    latest = {each.id: each for each in (*await draft.read(UPLOADS), progress)}
    draft.put(UPLOADS, tuple(latest.values())[-_KEPT:])
