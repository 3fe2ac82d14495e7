"""How a person's latest uploads in the background went, so that any replica can say so, even after a restart."""

from dataclasses import field
from datetime import date, datetime
from typing import Literal

from app.training.sources import Source
from app.training.sports import Sport
from app.training.values import value
from app.vault.reading import Draft
from app.vault.records import Record

_KEPT = 5

# Why something of an export was left out.
type Reason = Literal["differs", "loosens", "other_account", "no_room", "pending"]


@value
class CutOff:
    """A workout from a file that ends too soon."""

    day: date
    sport: Sport


@value
class Restored:
    """What came of Spotter's own export. Things are counted by what the result page calls them."""

    into_new_account: bool = False
    added: dict[str, int] = field(default_factory=dict)
    left_out: dict[Reason, dict[str, int]] = field(default_factory=dict)
    damaged_records: int = 0  # those that the old server could not open, and so did not export
    reconnect: tuple[Source, ...] = ()
    switched_off: tuple[Source, ...] = ()  # the export's apps that this server does not offer
    other_accounts: tuple[Source, ...] = ()
    blocked: tuple[tuple[date, str], ...] = ()  # the planned workouts that an injury rules out, and why
    routines_in_conflict: tuple[str, ...] = ()


@value
class UploadOutcome:
    """What came of an upload. Each of its files is added, known, no workout or unreadable."""

    new_recordings: int = 0
    changed_recordings: int = 0
    added: int = 0
    known: int = 0
    no_workout: dict[str, int] = field(default_factory=dict)  # by cause
    unreadable: dict[str, int] = field(default_factory=dict)
    cut_off: int = 0  # of those that are added or known
    first_cut_off: tuple[CutOff, ...] = ()
    restored: Restored | None = None  # in place of all the rest


@value
class UploadProgress:
    id: str
    seen_at: datetime  # when its server last reported
    files: int = 0
    files_read: int = 0
    outcome: UploadOutcome | None = None
    problem: str | None = None  # why it ended without one

    @property
    def is_over(self) -> bool:
        return bool(self.outcome or self.problem)


UPLOADS = Record("uploads", tuple[UploadProgress, ...], expendable=True)  # oldest first


async def save(draft: Draft, progress: UploadProgress) -> None:
    latest = {each.id: each for each in (*await draft.read(UPLOADS), progress)}
    draft.put(UPLOADS, tuple(latest.values())[-_KEPT:])
