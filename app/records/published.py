"""Every copy that Spotter has made or begun to make. Nothing outside is touched unless it is written here first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Literal

from app.training.planned import PlannedWorkout
from app.training.plans.titles import title_of
from app.training.sources import Source
from app.training.values import value
from app.training.workouts import Workout
from app.vault.reading import Draft, Reader
from app.vault.records import Record

# Why a copy has to go: an injury, the plan, the person's request, a newer copy, or its own failure.
type Cause = Literal["blocked", "unplanned", "asked", "replaced", "unfinished"]

WATCHED_FOR = timedelta(days=14)  # after its day, since the person may have moved it to a later one
_KEPT_FOR = timedelta(days=120)
_MAX_SPENT = 600
_FOLLOWED_WITHIN = timedelta(days=3)  # a watch keeps old workouts, and doing one again is another workout


@value
class Copy:
    key: str  # the mark that it carries
    outlet: Source  # the app that it was published to
    account_id: str
    workout: PlannedWorkout  # as it was sent, which is what an injury is judged against
    digest: str
    state: Literal["sending", "live", "leaving", "gone"] = "sending"
    ref: str | None = None  # its id there
    in_doubt: bool = True  # a call to make it went unanswered, so the app may hold more than `ref`
    cause: Cause | None = None
    problem: str | None = None  # why it could not be withdrawn
    moved_to: date | None = None  # the last day that it was found on, after its own was over
    looked_for: frozenset[str] = frozenset()  # the injuries, as they then stood, for which it was on no later day

    @property
    def last_day(self) -> date:
        return self.moved_to or self.day

    @property
    def day(self) -> date:
        return self.workout.day

    def leaving(self, cause: Cause) -> "Copy":
        return replace(self, state="leaving", cause=cause)


COPIES = Record("published", tuple[Copy, ...])


async def store(draft: Draft, changed: Iterable[Copy], today: date) -> None:
    """Add or replace copies. Those that no longer need watching are kept in brief, and only for a while."""
    every = {each.key: each for each in (*await draft.read(COPIES), *changed)}.values()
    spent = [each for each in every if each.state == "gone" or each.last_day < today - WATCHED_FOR]
    kept = [_in_brief(each) for each in spent if today - each.day <= _KEPT_FOR][-_MAX_SPENT:]
    keys = {each.key for each in spent}
    draft.put(COPIES, (*kept, *(each for each in every if each.key not in keys)))


async def links(reader: Reader, done: Sequence[Workout]) -> dict[str, str]:
    """From a recording's id to the planned workout that it followed. A replaced copy counts: a watch may lag."""
    sent = {(str(each.outlet), each.ref): each.workout for each in await reader.read(COPIES) if each.ref}
    return {
        part.id: planned.id
        for workout in done
        for part in workout.parts
        for ref in (part.followed, *(part.log.routine_ids if part.log else ()))
        if (planned := sent.get((part.source, ref or ""))) and abs(planned.day - workout.day) <= _FOLLOWED_WITHIN
    }


def _in_brief(copy: Copy) -> Copy:
    sent = copy.workout
    return replace(copy, workout=PlannedWorkout(id=sent.id, day=sent.day, sport=sent.sport, name=title_of(sent)))
