"""Publishing to Garmin: a workout in the library, and an entry for it on the calendar."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from functools import partial

from app.engine.access import Access
from app.engine.connections import using
from app.engine.person import Person
from app.engine.publisher import AppCalendar, OnCreated, Rendering
from app.errors import BadInput, Unavailable
from app.providers.garmin.api import Garmin
from app.providers.garmin.api.keys import NeedsSignIn
from app.providers.garmin.api.watch.calendar import CalendarEntry, MarkedWorkout, WorkoutCalendar, with_mark
from app.providers.garmin.api.watch.payloads import caveats, name_of, payload_of
from app.providers.garmin.api.watch.reading import first_difference, watch_lines
from app.records.published import Copy
from app.training.planned import PlannedWorkout
from app.training.plans.device_steps import DeviceContext

_LOOK_AHEAD = timedelta(days=31)  # as far as a plan reaches, and a little more for a copy that the person has moved
_LOOK_BACK = timedelta(days=7)  # deleting a workout also takes it off the days that are over


class GarminPublisher:
    copies_move = True

    def __init__(self, garmin: Garmin) -> None:
        self._garmin = garmin

    def render(self, workout: PlannedWorkout, context: DeviceContext, plan: Sequence[PlannedWorkout]) -> Rendering:
        payload = payload_of(workout, context)
        lines = watch_lines(payload, context.units)
        return Rendering(workout=workout, payload=payload, reads=lines, caveats=caveats(workout, context))

    async def read_calendar(self, person: Person, copies: Sequence[Copy]) -> AppCalendar:
        return await using(person, "garmin", partial(self._read_calendar, await person.today(), copies))

    async def put(self, person: Person, copy: Copy, rendering: Rendering, on_created: OnCreated) -> None:
        await using(person, "garmin", partial(self._put, copy, rendering, on_created))

    async def remove(self, person: Person, copy: Copy, days: Collection[date]) -> bool:
        return await using(person, "garmin", partial(self._remove, await person.today(), copy, days))

    async def _read_calendar(self, today: date, copies: Sequence[Copy], access: Access) -> AppCalendar:
        if await self._garmin.uses_api_key(access):
            raise NeedsSignIn("writing to Garmin")
        calendar, days = self._garmin.calendar(access), dict[str, list[date]]()
        for entry in sorted(await calendar.entries(today, today + _LOOK_AHEAD), key=lambda each: each.day):
            days.setdefault(entry.workout_id, []).append(entry.day)
        doubted = {each.key: each for each in copies if each.in_doubt}
        found = [each for each in await calendar.marks() if each.key in doubted] if doubted else []
        marks = {each.id: each.key for each in found if _is_ours(each, doubted[each.key], scheduled=each.id in days)}
        return AppCalendar(days=days, marks=marks)

    async def _put(self, copy: Copy, rendering: Rendering, on_created: OnCreated, access: Access) -> None:
        calendar, ref = self._garmin.calendar(access), copy.ref
        if ref is None:
            await on_created(ref := await calendar.create(with_mark(rendering.payload, copy.key)))
        if (stored := await calendar.workout(ref)) is None:
            raise BadInput("The workout was deleted in Garmin before it was scheduled. Publish again.")
        if difference := first_difference(rendering.payload, stored):
            raise BadInput(f"Garmin did not keep it as it was sent: {difference}. Change that part, or tell the host.")
        entries = await _entries(calendar, ref, copy.day, copy.day) if copy.ref else []
        if not entries:
            await calendar.schedule(ref, copy.day)
            if not (entries := await _entries(calendar, ref, copy.day, copy.day)):
                raise Unavailable("Garmin took it, but its calendar does not show it yet. Publish again shortly.")
        for extra in entries[1:]:  # a call that seemed lost has arrived after all
            await calendar.unschedule(extra)

    async def _remove(self, today: date, copy: Copy, days: Collection[date], access: Access) -> bool:
        calendar, ref = self._garmin.calendar(access), copy.ref or ""
        look = partial(_entries, calendar, ref, min(today, copy.day) - _LOOK_BACK, today + _LOOK_AHEAD)
        entries = await look()
        if ours := [each for each in entries if each.day in days]:
            for entry in ours:
                await calendar.unschedule(entry)
            entries = await look()
        if not entries:
            await calendar.delete(ref)
        if any(each.day in days for each in entries) or (not entries and await calendar.workout(ref)):
            raise Unavailable("Garmin agreed to remove it, but still shows it.")
        return not entries


def _is_ours(found: MarkedWorkout, copy: Copy, *, scheduled: bool) -> bool:
    """A duplicate that the person made has the mark too. A leftover of ours still has our name, and no date."""
    awaited = copy.ref is None and copy.state != "gone"
    return awaited or (found.name == name_of(copy.workout) and not scheduled)


async def _entries(calendar: WorkoutCalendar, ref: str, start: date, end: date) -> list[CalendarEntry]:
    return [each for each in await calendar.entries(start, end) if each.workout_id == ref]
