"""Bringing one app in line with the plan. New copies are created first, and old ones deleted last."""

import secrets
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from app.coach.publishing.desired import DesiredState
from app.engine.connections import CONNECTIONS
from app.engine.person import Person
from app.engine.publisher import AppCalendar, PublishResult, Rendering
from app.errors import BadInput, NoReply, ReconnectNeeded, Unavailable
from app.records import published
from app.records.published import Cause, Copy
from app.training.planned import PlannedWorkout
from app.training.sources import Source, title

type Failure = BadInput | ReconnectNeeded | Unavailable

_NOTES: dict[Cause | None, str | None] = {
    "blocked": "An injury rules it out.",
    "unplanned": "The plan no longer has it in this form.",
    "asked": None,
}
_NOT_NOTED = (
    "Spotter's database failed, though the app may have the change. Call again later: it looks before it sends."
)
_KEPT = "The person also uses it on another day, so it stays there."


async def reconcile(
    person: Person,
    desired: DesiredState,
    app: Source,
    wanted: Sequence[Rendering] = (),
    unwanted: Mapping[str, Cause] | None = None,
    *,
    dry_run: bool = False,
) -> list[PublishResult]:
    """Send `wanted`, and withdraw the copies whose keys are in `unwanted` and any that are forbidden or unfinished."""
    connection = (await person.store.read(CONNECTIONS)).get(app)
    account_id = connection.account_id if connection else ""
    return await _Round(person, desired, app, account_id, dry_run).run(wanted, unwanted or {})


class _Round:
    def __init__(self, person: Person, desired: DesiredState, app: Source, account_id: str, dry_run: bool) -> None:
        self._person, self._desired, self._app, self._account_id = person, desired, app, account_id
        self._dry_run = dry_run
        self._publisher = person.services.publishers[app]
        self._copies = {
            each.key: each
            for each in desired.copies
            if each.outlet == app and (each.last_day >= desired.today or each.state == "sending")
        }
        self._calendar = AppCalendar()
        self._halted: Failure | None = None

    async def run(self, wanted: Sequence[Rendering], unwanted: Mapping[str, Cause]) -> list[PublishResult]:
        resumed = {(each.workout.id, each.digest) for each in wanted}
        abandoned = [each for each in self._in_state("sending") if (each.workout.id, each.digest) not in resumed]
        await self._mark_leaving(abandoned, "unfinished")
        await self._mark_leaving([self._copies[key] for key, cause in unwanted.items() if cause == "asked"], "asked")
        await self._mark_leaving(self._desired.forbidden(self._app), "blocked")
        maybe_moved = [each for each in self._desired.maybe_moved if each.outlet == self._app]
        if not (wanted or unwanted or maybe_moved or self._in_state("leaving")):
            return []
        self._halted = await self._attempt(self._read_calendar)
        await self._find_moved(maybe_moved)
        results = [await self._send(each) for each in wanted]
        # A workout that another was to take the place of stays until that other has arrived.
        failed = {each.workout.day for each in results if each.state == "failed"}
        dropped = [each for each in self._in_state("live") if each.key in unwanted and each.day not in failed]
        await self._mark_leaving(dropped, "unplanned")
        return results + [result for each in self._in_state("leaving") if (result := await self._withdraw(each))]

    async def _read_calendar(self) -> None:
        """A workout marked with the key of a copy in doubt is that copy, or a duplicate from a call that came late."""
        self._calendar = await self._publisher.read_calendar(self._person, self._ours())
        for ref, key in self._calendar.marks.items():
            copy = next((each for each in self._ours() if each.key == key and each.in_doubt), None)
            if copy is None or any(each.ref == ref for each in self._copies.values()):
                continue
            found = replace(copy, ref=ref, key=_new_key() if copy.ref else key)
            await self._record([found.leaving("unfinished") if copy.ref or copy.state == "gone" else found])

    async def _find_moved(self, copies: Sequence[Copy]) -> None:
        """A past copy joins the round only if it stands on today or later. A look that failed does not count."""
        before = {each.key: each for each in self._desired.copies}
        if self._halted:
            noted = [replace(before[each.key], problem=str(self._halted)) for each in copies]
        else:
            noted = [replace(each, problem=None) for each in copies if not self._days(each)]
            moved = [replace(before[e.key], moved_to=days[-1]) for e in copies if (days := self._days(e))]
            await self._mark_leaving(moved, "blocked")
        await self._store(noted)

    async def _send(self, rendering: Rendering) -> PublishResult:
        workout = rendering.workout
        result = partial(PublishResult, app=self._app, workout=workout, rendering=rendering)
        deleted = await self._detect_deleted(workout)
        own = [each for each in self._ours("live", "sending") if each.workout.id == workout.id]
        same = next((each for each in own if each.digest == rendering.digest), None)
        if same and same.state == "live" and (days := self._days(same)) and not self._is_duplicated(same):
            moved = None if same.day in days else f"The person moved it to {days[0]}."
            notes = (moved, self._calendar.problems.get(same.ref or ""))
            return result(state="unchanged", note=" ".join(filter(None, notes)) or None)
        copy = same or Copy(
            key=_new_key(), outlet=self._app, account_id=self._account_id, workout=workout, digest=rendering.digest
        )
        earlier = [each for each in own if each is not same]
        if failure := await self._attempt(lambda: self._put(copy, rendering, earlier, first_try=same is None)):
            if isinstance(failure, BadInput):
                await self._mark_leaving([each for each in self._ours("sending") if each.key == copy.key], "unfinished")
            return result(state="failed", note=f"{failure}{' The earlier copy stays.' if earlier else ''}")
        again = f"Its copy had been deleted in {title(self._app)}."
        return result(state="published", note=again if deleted else None)

    async def _put(self, copy: Copy, rendering: Rendering, earlier: Sequence[Copy], *, first_try: bool) -> None:
        async def on_created(ref: str) -> None:
            await self._record([replace(copy, ref=ref, in_doubt=not first_try)])

        if taken := self._calendar.taken.get(copy.day):
            raise BadInput(taken)
        await self._record([replace(copy, in_doubt=True)])
        if not self._dry_run:
            await self._publisher.put(self._person, copy, rendering, on_created)
        live = replace(self._copies[copy.key], state="live", in_doubt=not first_try)
        await self._record([live, *(each.leaving("replaced") for each in earlier)])

    async def _detect_deleted(self, workout: PlannedWorkout) -> bool:
        own = [each for each in self._ours("live", "sending") if each.workout.id == workout.id]
        if self._halted or any(self._days(each) for each in own):  # a newer copy may have taken its date
            return False
        missing = [each for each in own if each.state == "live"]
        await self._mark_leaving(missing, "replaced")
        return bool(missing)

    async def _withdraw(self, copy: Copy) -> PublishResult | None:
        deleted = True

        async def remove() -> None:
            nonlocal deleted
            if copy.account_id != self._account_id:
                raise BadInput(f"It is in a {title(self._app)} account that is no longer connected.")
            if copy.ref and not self._dry_run:
                deleted = await self._publisher.remove(self._person, copy, self._days_to_clear(copy))

        result = partial(PublishResult, app=self._app, workout=copy.workout)
        if failure := await self._attempt(remove):
            await self._record([replace(copy, problem=str(failure))])
            return result(state="failed", note=f"A copy could not be withdrawn. {failure}")
        await self._record([replace(copy, state="gone", problem=None)])
        if copy.moved_to:
            return result(state="withdrawn", note=f"{_NOTES['blocked']} The person had put it on {copy.moved_to}.")
        if copy.cause not in _NOTES:  # the person is not told of tidying up
            return None
        return result(state="withdrawn", note=_NOTES[copy.cause] if deleted else _KEPT)

    async def _attempt(self, work: Callable[[], Awaitable[None]]) -> Failure | None:
        """Once the app fails to reply, nothing more is tried, since each try would wait as long."""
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
        return self._calendar.days.get(copy.ref or "", [])

    def _is_duplicated(self, copy: Copy) -> bool:
        return copy.in_doubt and self._days(copy).count(copy.day) > 1

    def _in_state(self, *states: str) -> list[Copy]:
        return [each for each in self._copies.values() if not states or each.state in states]

    def _ours(self, *states: str) -> list[Copy]:
        """Those in the account that is connected now."""
        return [each for each in self._in_state(*states) if each.account_id == self._account_id]

    async def _mark_leaving(self, copies: Iterable[Copy], cause: Cause) -> None:
        await self._record([each.leaving(cause) for each in copies])

    async def _record(self, changed: Sequence[Copy]) -> None:
        self._copies |= {each.key: each for each in changed}
        await self._store(changed)

    async def _store(self, changed: Sequence[Copy]) -> None:
        if changed and not self._dry_run:
            today = await self._person.today()
            try:
                await self._person.store.change(partial(published.store, changed=changed, today=today))
            except Unavailable:  # whose own words are that nothing was changed, which the app may have been
                raise Unavailable(_NOT_NOTED) from None


def _new_key() -> str:
    return secrets.token_hex(8)
