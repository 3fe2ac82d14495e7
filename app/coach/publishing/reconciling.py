"""One round at one app: what should be there against what we made. It creates first, and deletes last."""

import secrets
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Literal

from app.coach.person import Person
from app.coach.publishing import ledger
from app.coach.publishing.ledger import Cause, Copy
from app.coach.publishing.scene import Scene, targets_of
from app.coach.publishing.target import Rendering, Survey
from app.coach.sources.connections import CONNECTIONS, TITLES
from app.errors import BadInput, ReconnectNeeded, Unavailable
from app.providers.http import NoReply
from app.training.plans.planned import PlannedWorkout
from app.training.profile import Outlet
from app.training.values import value

type State = Literal["published", "unchanged", "withdrawn", "blocked", "unsupported", "failed"]
type Failure = BadInput | ReconnectNeeded | Unavailable

_TOLD: dict[Cause | None, str | None] = {
    "blocked": "An injury rules it out.",
    "unplanned": "The plan no longer has it in this form.",
    "asked": None,
}
_KEPT = "The person also uses it on another day, so it stays there."


@value
class Result:
    outlet: Outlet
    workout: PlannedWorkout
    state: State
    note: str | None = None
    rendering: Rendering | None = None


async def reconcile(
    person: Person,
    scene: Scene,
    outlet: Outlet,
    wanted: Sequence[Rendering] = (),
    unwanted: Mapping[str, Cause] | None = None,
    *,
    dry_run: bool = False,
) -> list[Result]:
    """`unwanted` goes by the copies' keys. What is forbidden or unfinished is withdrawn without being named."""
    connection = (await person.store.read(CONNECTIONS)).get(outlet)
    account_id = connection.account_id if connection else ""
    return await _Round(person, scene, outlet, account_id, dry_run).run(wanted, unwanted or {})


class _Round:
    def __init__(self, person: Person, scene: Scene, outlet: Outlet, account_id: str, dry_run: bool) -> None:
        self._person, self._scene, self._outlet, self._account_id = person, scene, outlet, account_id
        self._dry_run = dry_run
        self._target = targets_of(person.services)[outlet]
        self._copies = {
            each.key: each
            for each in scene.copies
            if each.outlet == outlet and (each.last_day >= scene.today or each.state == "sending")
        }
        self._survey = Survey()
        self._halted: Failure | None = None

    async def run(self, wanted: Sequence[Rendering], unwanted: Mapping[str, Cause]) -> list[Result]:
        resumed = {(each.workout.id, each.digest) for each in wanted}
        await self._let_go([each for each in self._in("sending") if _version(each) not in resumed], "unfinished")
        await self._let_go([self._copies[key] for key, cause in unwanted.items() if cause == "asked"], "asked")
        await self._let_go(self._scene.forbidden(self._outlet), "blocked")
        maybe_moved = [each for each in self._scene.maybe_moved if each.outlet == self._outlet]
        if not (wanted or unwanted or maybe_moved or self._in("leaving")):
            return []
        self._halted = await self._attempt(self._look)
        await self._find_moved(maybe_moved)
        results = [await self._send(each) for each in wanted]
        # A workout that another was to take the place of stays until that other has arrived.
        failed = {each.workout.day for each in results if each.state == "failed"}
        await self._let_go([e for e in self._in("live") if e.key in unwanted and e.day not in failed], "unplanned")
        return results + [result for each in self._in("leaving") if (result := await self._withdraw(each))]

    async def _look(self) -> None:
        """Whatever carries the mark of a copy in doubt is that copy, or else a stray from a call that came late."""
        self._survey = await self._target.survey(self._person, self._ours())
        for ref, key in self._survey.marks.items():
            copy = next((each for each in self._ours() if each.key == key and each.in_doubt), None)
            if copy is None or any(each.ref == ref for each in self._copies.values()):
                continue
            found = replace(copy, ref=ref, key=_new_key() if copy.ref else key)
            await self._record([found.leaving("unfinished") if copy.ref or copy.state == "gone" else found])

    async def _find_moved(self, copies: Sequence[Copy]) -> None:
        """A past copy joins the round only if it stands on today or later. A look that failed does not count."""
        before = {each.key: each for each in self._scene.copies}
        if self._halted:
            noted = [replace(before[each.key], problem=str(self._halted)) for each in copies]
        else:
            noted = [replace(each, problem=None) for each in copies if not self._days(each)]
            moved = [replace(before[e.key], moved_to=days[-1]) for e in copies if (days := self._days(e))]
            await self._let_go(moved, "blocked")
        if noted and not self._dry_run:
            await ledger.record(self._person, noted)

    async def _send(self, rendering: Rendering) -> Result:
        workout = rendering.workout
        result = partial(Result, outlet=self._outlet, workout=workout, rendering=rendering)
        deleted = await self._notice_deleted(workout)
        own = [each for each in self._ours("live", "sending") if each.workout.id == workout.id]
        same = next((each for each in own if each.digest == rendering.digest), None)
        if same and same.state == "live" and (days := self._days(same)) and not self._doubled(same):
            return result(state="unchanged", note=None if same.day in days else f"The person moved it to {days[0]}.")
        copy = same or Copy(
            key=_new_key(), outlet=self._outlet, account_id=self._account_id, workout=workout, digest=rendering.digest
        )
        earlier = [each for each in own if each is not same]
        if failure := await self._attempt(lambda: self._put(copy, rendering, earlier, first_try=same is None)):
            if isinstance(failure, BadInput):
                await self._let_go([each for each in self._ours("sending") if each.key == copy.key], "unfinished")
            return result(state="failed", note=f"{failure}{' The earlier copy stays.' if earlier else ''}")
        again = f"Its copy had been deleted in {TITLES[self._outlet]}."
        return result(state="published", note=again if deleted else None)

    async def _put(self, copy: Copy, rendering: Rendering, earlier: Sequence[Copy], *, first_try: bool) -> None:
        async def made(ref: str) -> None:
            await self._record([replace(copy, ref=ref, in_doubt=not first_try)])

        if taken := self._survey.taken.get(copy.day):
            raise BadInput(taken)
        await self._record([replace(copy, in_doubt=True)])
        if not self._dry_run:
            await self._target.put(self._person, copy, rendering, made)
        live = replace(self._copies[copy.key], state="live", in_doubt=not first_try)
        await self._record([live, *(each.leaving("replaced") for each in earlier)])

    async def _notice_deleted(self, workout: PlannedWorkout) -> bool:
        own = [each for each in self._ours("live", "sending") if each.workout.id == workout.id]
        if self._halted or any(self._days(each) for each in own):  # a newer copy may have taken its date
            return False
        missing = [each for each in own if each.state == "live"]
        await self._let_go(missing, "replaced")
        return bool(missing)

    async def _withdraw(self, copy: Copy) -> Result | None:
        deleted = True

        async def remove() -> None:
            nonlocal deleted
            if copy.account_id != self._account_id:
                raise BadInput(f"It is in a {TITLES[self._outlet]} account that is no longer connected.")
            if copy.ref and not self._dry_run:
                deleted = await self._target.remove(self._person, copy, self._days_to_clear(copy))

        result = partial(Result, outlet=self._outlet, workout=copy.workout)
        if failure := await self._attempt(remove):
            await self._record([replace(copy, problem=str(failure))])
            return result(state="failed", note=f"A copy could not be withdrawn. {failure}")
        await self._record([replace(copy, state="gone", problem=None)])
        if copy.moved_to:
            return result(state="withdrawn", note=f"{_TOLD['blocked']} The person had put it on {copy.moved_to}.")
        return result(state="withdrawn", note=_TOLD[copy.cause] if deleted else _KEPT) if copy.cause in _TOLD else None

    async def _attempt(self, work: Callable[[], Awaitable[None]]) -> Failure | None:
        """After a silence the rest is not tried, since each try would wait as long."""
        if self._halted:
            return self._halted
        try:
            await work()
        except (BadInput, ReconnectNeeded, Unavailable) as failure:
            self._halted = failure if isinstance(failure, NoReply | ReconnectNeeded) else None
            return failure
        return None

    def _days_to_clear(self, copy: Copy) -> list[date]:
        """A copy that was moved is still ours. A further day is the person's own, and only an injury clears it."""
        days = self._days(copy)
        if copy.moved_to:  # its own day is over
            return days
        return [copy.day, *(days if copy.cause == "blocked" else () if copy.day in days else days[:1])]

    def _days(self, copy: Copy) -> list[date]:
        return self._survey.days.get(copy.ref or "", [])

    def _doubled(self, copy: Copy) -> bool:
        return copy.in_doubt and self._days(copy).count(copy.day) > 1

    def _in(self, *states: str) -> list[Copy]:
        return [each for each in self._copies.values() if not states or each.state in states]

    def _ours(self, *states: str) -> list[Copy]:
        """Those in the account that is connected now."""
        return [each for each in self._in(*states) if each.account_id == self._account_id]

    async def _let_go(self, copies: Iterable[Copy], cause: Cause) -> None:
        await self._record([each.leaving(cause) for each in copies])

    async def _record(self, changed: Sequence[Copy]) -> None:
        self._copies |= {each.key: each for each in changed}
        if changed and not self._dry_run:
            await ledger.record(self._person, changed)


def _version(copy: Copy) -> tuple[str, str]:
    return copy.workout.id, copy.digest


def _new_key() -> str:
    return secrets.token_hex(8)
