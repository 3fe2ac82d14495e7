"""Writing to openGym: one destination for each kind of thing that it takes."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from app.engine.person import Person
from app.engine.writes import Attempt, Delivery
from app.errors import BadInput
from app.providers.opengym.api import OpenGym, editing, routines, workouts
from app.providers.opengym.api.document import routine_id
from app.providers.opengym.api.editing import Editing, Operation
from app.providers.opengym.api.reading import Contents
from app.providers.opengym.api.schedule import set_date, set_weekdays
from app.providers.opengym.feeds import ASSUMED, Assumed
from app.providers.opengym.sending import deliver, read_only
from app.records.exercises import store_custom
from app.training.body import GoalWeight, WeighIn
from app.training.exercises import Exercise
from app.training.findings import Finding
from app.training.routines import Routine
from app.training.schedule import REST, Assignment, ScheduleChange
from app.training.workouts import Recording, recording_id
from app.vault.reading import Draft


class _Destination[T]:
    def __init__(self, opengym: OpenGym) -> None:
        self._deliver = partial(deliver, opengym)

    async def refusal_reason(self, person: Person, thing: T) -> str | None:
        return await read_only(person)

    async def editable(self, person: Person) -> bool:
        return await read_only(person) is None


class Workouts(_Destination[Recording]):
    async def refusal_reason(self, person: Person, thing: Recording) -> str | None:
        return workouts.refusal_reason(thing) or await read_only(person)

    async def add(self, person: Person, thing: Recording, attempt: Attempt) -> Delivery:
        operation = partial(workouts.log_workout, recording=thing)
        return _with_left_out(await self._put(person, operation, attempt, attempt.key, thing), thing)

    async def change(self, person: Person, before: Recording, after: Recording, attempt: Attempt) -> Delivery:
        if reason := workouts.reason_not_to_change(before, after):
            raise BadInput(f'{reason} Nothing was changed. To correct it in Spotter alone, pass to="spotter".')
        operation = partial(workouts.change_workout, before=before, after=after)
        delivery = await self._put(person, operation, attempt, before.key, after)
        return delivery if after.lifts == before.lifts else _with_left_out(delivery, after)

    async def remove(self, person: Person, things: Sequence[Recording], attempt: Attempt) -> Delivery:
        operation = partial(workouts.remove_workouts, keys=[each.key for each in things])
        return await self._deliver(person, operation, attempt)

    async def _put(self, person: Person, operation: Operation, attempt: Attempt, key: str, ours: Recording) -> Delivery:
        async def remember(draft: Draft, contents: Contents) -> None:
            for stored in (each for each in contents.recordings if each.key == key):
                instant = None if ours.instant or ours.clock else stored.instant
                assumed = Assumed(instant=instant, duration_s=None if ours.duration_s else stored.duration_s)
                draft.put(ASSUMED, {**await draft.read(ASSUMED), key: assumed})

        return await self._deliver(person, operation, attempt, id=recording_id("opengym", key), remember=remember)


class Routines(_Destination[Routine]):
    async def add(self, person: Person, thing: Routine, attempt: Attempt) -> Delivery:
        operation = partial(routines.add_routine, routine=thing)
        return await self._deliver(person, operation, attempt, id=routine_id(attempt.key))

    async def change(self, person: Person, before: Routine, after: Routine, attempt: Attempt) -> Delivery:
        operation = partial(routines.change_routine, before=before, after=after)
        return await self._deliver(person, operation, attempt, id=after.id)

    async def remove(self, person: Person, things: Sequence[Routine], attempt: Attempt) -> Delivery:
        return await self._deliver(person, partial(routines.remove_routines, ids=[each.id for each in things]), attempt)


class WeighIns(_Destination[WeighIn]):
    async def refusal_reason(self, person: Person, thing: WeighIn) -> str | None:
        weight_alone = WeighIn(source=thing.source, key=thing.key, day=thing.day, weight_kg=thing.weight_kg)
        if replace(thing, clock=None) != weight_alone:
            return "An openGym weigh-in holds only the weight."
        return await read_only(person)

    async def add(self, person: Person, thing: WeighIn, attempt: Attempt) -> Delivery:
        assert thing.weight_kg
        id = WeighIn(source="opengym", key=thing.day.isoformat(), day=thing.day).id
        operation = partial(editing.set_weigh_in, day=thing.day, kg=thing.weight_kg)
        return await self._deliver(person, operation, attempt, id=id)

    async def change(self, person: Person, before: WeighIn, after: WeighIn, attempt: Attempt) -> Delivery:
        return await self.add(person, after, attempt)  # openGym keeps one per date

    async def remove(self, person: Person, things: Sequence[WeighIn], attempt: Attempt) -> Delivery:
        operation = partial(editing.remove_weigh_ins, keys=[each.key for each in things])
        return await self._deliver(person, operation, attempt)


class GoalWeights(_Destination[GoalWeight]):
    async def add(self, person: Person, thing: GoalWeight, attempt: Attempt) -> Delivery:
        return await self._deliver(person, partial(editing.set_goal_weight, kg=thing.kg), attempt)


class Exercises(_Destination[Exercise]):
    """Spotter keeps its own definition too, since openGym has no place for equipment or for what a movement loads."""

    async def add(self, person: Person, thing: Exercise, attempt: Attempt) -> Delivery:
        linked = thing

        def operation(document: Editing) -> None:
            nonlocal linked
            linked = replace(thing, opengym=editing.add_exercise(document, thing.name, thing))

        return await self._deliver(
            person, operation, attempt, id=thing.id, remember=lambda draft, _: store_custom(draft, linked)
        )

    async def change(self, person: Person, before: Exercise, after: Exercise, attempt: Attempt) -> Delivery:
        operation = partial(editing.change_exercise, id=before.opengym or "", after=after)
        return await self._deliver(
            person, operation, attempt, id=after.id, remember=lambda draft, _: store_custom(draft, after)
        )

    async def remove(self, person: Person, things: Sequence[Exercise], attempt: Attempt) -> Delivery:
        ids = [each.opengym for each in things if each.opengym]
        return await self._deliver(person, partial(editing.remove_exercises, ids=ids), attempt)


class Schedules(_Destination[ScheduleChange]):
    async def add(self, person: Person, thing: ScheduleChange, attempt: Attempt) -> Delivery:
        return await self._deliver(person, partial(_assign, thing.assignments), attempt)


def _assign(assignments: Sequence[Assignment], document: Editing) -> None:
    """Weekdays come first, since ending a rotation takes its pins off the dates."""
    ids = {each.day: each.routines and [routine.id for routine in each.routines] for each in assignments}
    if weekdays := {day: named or () for day, named in ids.items() if isinstance(day, int)}:
        set_weekdays(document, weekdays, document.context.today)
    for day, named in ids.items():
        if isinstance(day, date):
            set_date(document, day, None if named is None else named[0] if named else REST)


def _with_left_out(delivery: Delivery, ours: Recording) -> Delivery:
    message = "openGym has no place for rest_seconds, or for marking a new set amrap or rest_pause. The sets are saved."
    notes = (
        Finding(level="note", code="not_kept", item=lift.name, message=message)
        for lift in ours.lifts
        if any(each.rest_seconds or each.kind in ("amrap", "rest_pause") for each in lift.sets)
    )
    return replace(delivery, findings=(*delivery.findings, *notes))
