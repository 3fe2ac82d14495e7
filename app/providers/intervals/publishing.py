"""Publishing to intervals.icu: an event on the calendar for each copy."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from functools import partial

from app.engine.access import Access
from app.engine.connections import using
from app.engine.person import Person
from app.engine.publisher import AppCalendar, OnCreated, Rendering
from app.errors import BadInput, Unavailable
from app.providers.intervals.api import Intervals
from app.providers.intervals.api.events import Event, Events
from app.providers.intervals.api.payloads import caveats, payload_of
from app.providers.intervals.api.read_back import first_difference
from app.records.published import WATCHED_FOR, Copy
from app.training.planned import PlannedWorkout
from app.training.plans.device_steps import DeviceContext

_LOOK_AHEAD = timedelta(days=366)  # for a copy that the person has moved
_NOT_PASSED_ON = "intervals.icu could not pass it on to a device. Its calendar may say why."


class IntervalsPublisher:
    copies_move = True

    def __init__(self, api: Intervals) -> None:
        self._api = api

    def render(self, workout: PlannedWorkout, context: DeviceContext, plan: Sequence[PlannedWorkout]) -> Rendering:
        payload = payload_of(workout, context)
        lines = [payload["type"], *filter(None, payload["description"].splitlines())]
        return Rendering(workout=workout, payload=payload, reads=lines, caveats=caveats(workout, context))

    async def read_calendar(self, person: Person, copies: Sequence[Copy]) -> AppCalendar:
        return await using(person, "intervals", partial(self._read_calendar, await person.today(), copies))

    async def put(self, person: Person, copy: Copy, rendering: Rendering, on_created: OnCreated) -> None:
        await using(person, "intervals", partial(self._put, copy, rendering, on_created))

    async def remove(self, person: Person, copy: Copy, days: Collection[date]) -> bool:
        return await using(person, "intervals", partial(self._remove, await person.today(), copy, days))

    async def _read_calendar(self, today: date, copies: Sequence[Copy], access: Access) -> AppCalendar:
        ours = [each for each in await _around(await self._api.events(access), today, copies) if each.key]
        doubted = {each.key: each for each in copies if each.in_doubt}
        return AppCalendar(
            days={each.id: [each.day] for each in ours if each.day >= today},
            marks={each.id: each.key for each in ours if each.key in doubted and _is_ours(each, doubted[each.key])},
            problems={each.id: _NOT_PASSED_ON for each in ours if each.push_failed},
        )

    async def _put(self, copy: Copy, rendering: Rendering, on_created: OnCreated, access: Access) -> None:
        events = await self._api.events(access)
        if copy.ref is None:
            await on_created(await events.create(rendering.payload, copy.key))
        found = [each for each in await events.between(copy.day, copy.day) if each.key == copy.key]
        if not found and copy.ref:
            raise BadInput("It was moved or deleted at intervals.icu before it was read back. Publish again.")
        if not found:
            raise Unavailable("intervals.icu took it, but its calendar does not show it yet. Publish again shortly.")
        if difference := first_difference(rendering.payload["description"], found[0].workout_doc):
            raise BadInput(f"intervals.icu did not keep it as sent: {difference}. Change that part, or tell the host.")

    async def _remove(self, today: date, copy: Copy, days: Collection[date], access: Access) -> bool:
        """One that is not listed is deleted all the same, since the list may be at fault."""
        events = await self._api.events(access)

        async def look() -> Event | None:
            return next((each for each in await _around(events, today, [copy]) if each.id == copy.ref), None)

        if (event := await look()) and event.day not in days:
            return False
        if event and not event.key:
            raise BadInput("It has lost Spotter's mark, so only the person can delete it, at intervals.icu.")
        await events.delete(copy.ref or "")
        if await look():
            raise Unavailable("intervals.icu agreed to remove it, but still shows it.")
        return True


async def _around(events: Events, today: date, copies: Sequence[Copy]) -> list[Event]:
    """Wherever these copies may now be."""
    return await events.between(min([today, *(each.day for each in copies)]) - WATCHED_FOR, today + _LOOK_AHEAD)


def _is_ours(event: Event, copy: Copy) -> bool:
    """A duplicate that the person made may have the mark too. A leftover of ours is on the copy's own day."""
    return event.day == copy.day or (copy.ref is None and copy.state != "gone")
