"""Publishing to openGym: a routine, and that routine on one date. Each change is one write of the document."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from app.engine.connections import using
from app.engine.person import Person
from app.engine.publisher import AppCalendar, OnCreated, Rendering
from app.engine.results import plain
from app.engine.writes import Outcome, send
from app.errors import BadInput
from app.providers.opengym.api import OpenGym, dated
from app.providers.opengym.api.document import routine_id
from app.providers.opengym.api.editing import Editing, Operation
from app.providers.opengym.api.schedule import day_plan, routine_keys
from app.providers.opengym.api.slot_notes import note_of, why_too_long
from app.providers.opengym.sending import deliver
from app.records.published import COPIES, Copy
from app.training.planned import PlannedWorkout
from app.training.plans.device_steps import DeviceContext, Unsupported
from app.training.plans.titles import title_of
from app.training.routines import Prescription, Routine
from app.training.units import Units
from app.vault.reading import Draft

_EXPIRES_AFTER = timedelta(days=14)  # until then a missed day can be made up, and last week reads as it was planned


class OpenGymPublisher:
    copies_move = False

    def __init__(self, opengym: OpenGym) -> None:
        self._opengym = opengym

    def render(
        self, workout: PlannedWorkout, context: DeviceContext, plan: Sequence[PlannedWorkout]
    ) -> Rendering | None:
        if workout.sport != "strength":
            return None
        if not workout.exercises:
            raise Unsupported("It lists no exercises, and an openGym routine is nothing else. Add them to the plan.")
        if workout.steps:
            raise Unsupported("An openGym routine has no steps. Give them as timed exercises, or leave openGym out.")
        if why := next(filter(None, map(why_too_long, workout.exercises)), None):
            raise Unsupported(why)
        lifting = (each for each in plan if each.day == workout.day and each.sport == "strength" and each.exercises)
        if next((each for each in lifting if not each.steps), workout).id != workout.id:
            raise Unsupported("openGym takes one routine on a date, and this is the day's second. Join the two.")
        # Stored digests are of payloads without `amrap`, so it is there only where it is set.
        lifts = [plain(each) | {"amrap": each.amrap or None} for each in workout.exercises]
        payload = plain({"name": _name(workout), "exercises": lifts})
        lines = [_name(workout), *(_line(each, context.units) for each in workout.exercises)]
        caveats = ["An openGym routine has no place for the workout's own notes."] if workout.notes else []
        return Rendering(workout=workout, payload=payload, reads=lines, caveats=caveats)

    async def read_calendar(self, person: Person, copies: Sequence[Copy]) -> AppCalendar:
        document = await using(person, "opengym", partial(self._opengym.document, unless=None))
        assert document
        state, days = document.content, dict[str, list[date]]()
        if document.read_only:
            raise BadInput(document.read_only)
        dates, ours = day_plan(state, await person.today()), {(each.day, each.key) for each in copies}
        for day, key in sorted(dates.items()):
            days.setdefault(routine_id(key), []).append(day)
        return AppCalendar(
            days=days,
            marks={routine_id(key): key for key in routine_keys(state)},
            taken={day: dated.TAKEN for day, key in dates.items() if (day, key) not in ours},
        )

    async def put(self, person: Person, copy: Copy, rendering: Rendering, on_created: OnCreated) -> None:
        routine = Routine(id=routine_id(copy.key), name=_name(copy.workout), exercises=copy.workout.exercises)
        ours = [each.key for each in await _on_its_day(person, copy)]
        expired = await _expired(person)

        def operation(editing: Editing) -> None:
            dated.add_for_date(editing, routine, copy.day, replacing=ours)
            dated.remove_unused(editing, expired)  # in this write, so that an unchanged week still makes none

        await _write(self._opengym, person, copy, operation)
        await on_created(routine.id)

    async def remove(self, person: Person, copy: Copy, days: Collection[date]) -> bool:
        # A copy that is rolled back may already have taken the date from the one that it was to replace.
        earlier = next((each.key for each in await _on_its_day(person, copy) if each.state == "live"), None)
        deleted = False

        def operation(editing: Editing) -> None:
            nonlocal deleted
            deleted = dated.remove_from_dates(editing, days, back_to={copy.day: earlier} if earlier else {})

        await _write(self._opengym, person, copy, operation)
        return deleted


async def _on_its_day(person: Person, copy: Copy) -> list[Copy]:
    return [each for each in await person.store.read(COPIES) if (each.outlet, each.day) == (copy.outlet, copy.day)]


async def _expired(person: Person) -> dict[str, set[str]]:
    """The names that we may have given each routine whose day is long over, by its key. 0.1.0 named it by its kind."""
    before, copies = await person.today() - _EXPIRES_AFTER, await person.store.read(COPIES)
    old = {each.key: each.workout for each in copies if each.outlet == "opengym" and each.day < before}
    return {key: {_name(each), _name(replace(each, purpose=None))} for key, each in old.items()}


async def _write(opengym: OpenGym, person: Person, copy: Copy, operation: Operation) -> None:
    async def conclude(draft: Draft, id: str) -> Outcome:
        return Outcome(id=routine_id(copy.key))

    await send(person, lambda attempt: deliver(opengym, person, operation, replace(attempt, key=copy.key)), conclude)


def _name(workout: PlannedWorkout) -> str:
    return f"{title_of(workout)} (Spotter {workout.day})"


def _line(lift: Prescription, units: Units) -> str:
    reps, note = f"{lift.reps}-{lift.reps_max}" if lift.reps_max else lift.reps, note_of(lift)
    parts = (
        f"{lift.set_count} sets of {f'{lift.seconds} s' if lift.seconds else reps}",
        lift.weight_kg and units.say_weight(lift.weight_kg),
        lift.rest_seconds and f"rest {lift.rest_seconds} s",
        lift.warmup_sets and f"{lift.warmup_sets} to warm up",
        lift.superset and f"superset {lift.superset}",
    )
    return f"{lift.name}: {', '.join(str(each) for each in parts if each)}{f' ({note})' if note else ''}"
