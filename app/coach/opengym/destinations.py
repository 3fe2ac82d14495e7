"""openGym as a `to`, for each kind of thing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from app.coach.exercises import custom_exercises
from app.coach.opengym.feeds import ASSUMED, Assumed
from app.coach.opengym.sending import deliver, read_only
from app.coach.person import Person
from app.coach.sources.destinations import Destinations
from app.coach.writes import Attempt, Delivery
from app.errors import BadInput
from app.providers.opengym import editing, routines, workouts
from app.providers.opengym.document import routine_id
from app.providers.opengym.editing import Editing, Operation
from app.providers.opengym.reading import Contents
from app.training.body import WeighIn
from app.training.exercises import Exercise
from app.training.findings import Finding
from app.training.routines import Routine
from app.training.workouts import Recording, recording_id
from app.vault.reading import Draft


def register(destinations: Destinations) -> None:
    destinations.workouts["opengym"] = Workouts()
    destinations.routines["opengym"] = Routines()
    destinations.weigh_ins["opengym"] = WeighIns()
    destinations.goal_weights["opengym"] = GoalWeights()
    destinations.exercises["opengym"] = Exercises()


class _Destination[T]:
    async def objection(self, person: Person, thing: T) -> str | None:
        return self.unfit(thing) or await read_only(person)

    async def editable(self, person: Person) -> bool:
        return await read_only(person) is None

    def unfit(self, thing: T) -> str | None:
        return None


class Workouts(_Destination[Recording]):
    def unfit(self, thing: Recording) -> str | None:
        return workouts.objection(thing)

    async def add(self, person: Person, thing: Recording, attempt: Attempt) -> Delivery:
        return await self._write(person, partial(workouts.log_workout, recording=thing), attempt, attempt.key, thing)

    async def change(self, person: Person, before: Recording, after: Recording, attempt: Attempt) -> Delivery:
        if reason := workouts.objection_to_change(before, after):
            raise BadInput(f'{reason} Nothing was changed. To correct it in Spotter alone, pass to="spotter".')
        operation = partial(workouts.change_workout, before=before, after=after)
        return await self._write(person, operation, attempt, before.key, after, known=before)

    async def remove(self, person: Person, things: Sequence[Recording], attempt: Attempt) -> Delivery:
        return await deliver(person, partial(workouts.remove_workouts, keys=[each.key for each in things]), attempt)

    async def _write(
        self,
        person: Person,
        operation: Operation,
        attempt: Attempt,
        key: str,
        told: Recording,
        known: Recording | None = None,
    ) -> Delivery:
        async def remember(draft: Draft, contents: Contents) -> None:
            for stored in (each for each in contents.recordings if each.key == key):
                instant = None if told.instant or told.clock else stored.instant
                assumed = Assumed(instant=instant, duration_s=None if told.duration_s else stored.duration_s)
                draft.put(ASSUMED, {**await draft.read(ASSUMED), key: assumed})

        delivery = await deliver(person, operation, attempt, id=recording_id("opengym", key), remember=remember)
        left_out = () if known and known.lifts == told.lifts else _left_out(told)
        return replace(delivery, findings=(*delivery.findings, *left_out))


class Routines(_Destination[Routine]):
    async def add(self, person: Person, thing: Routine, attempt: Attempt) -> Delivery:
        return await deliver(person, partial(routines.add_routine, routine=thing), attempt, id=routine_id(attempt.key))

    async def change(self, person: Person, before: Routine, after: Routine, attempt: Attempt) -> Delivery:
        return await deliver(person, partial(routines.change_routine, before=before, after=after), attempt, id=after.id)

    async def remove(self, person: Person, things: Sequence[Routine], attempt: Attempt) -> Delivery:
        return await deliver(person, partial(routines.remove_routines, ids=[each.id for each in things]), attempt)


class WeighIns(_Destination[WeighIn]):
    def unfit(self, thing: WeighIn) -> str | None:
        weight_alone = WeighIn(source=thing.source, key=thing.key, day=thing.day, weight_kg=thing.weight_kg)
        return None if replace(thing, clock=None) == weight_alone else "An openGym weigh-in holds only the weight."

    async def add(self, person: Person, thing: WeighIn, attempt: Attempt) -> Delivery:
        assert thing.weight_kg
        id = WeighIn(source="opengym", key=thing.day.isoformat(), day=thing.day).id
        return await deliver(person, partial(editing.weigh_in, day=thing.day, kg=thing.weight_kg), attempt, id=id)

    async def change(self, person: Person, before: WeighIn, after: WeighIn, attempt: Attempt) -> Delivery:
        return await self.add(person, after, attempt)  # there is one a date

    async def remove(self, person: Person, things: Sequence[WeighIn], attempt: Attempt) -> Delivery:
        return await deliver(person, partial(editing.remove_weigh_ins, keys=[each.key for each in things]), attempt)


class GoalWeights(_Destination[float]):
    async def add(self, person: Person, thing: float, attempt: Attempt) -> Delivery:
        return await deliver(person, partial(editing.set_goal_weight, kg=thing), attempt)


class Exercises(_Destination[Exercise]):
    """Spotter keeps its own definition too, since openGym has no place for equipment or for what a movement loads."""

    async def add(self, person: Person, thing: Exercise, attempt: Attempt) -> Delivery:
        linked = thing

        def operation(document: Editing) -> None:
            nonlocal linked
            linked = replace(thing, opengym=editing.add_exercise(document, thing.name, thing))

        return await deliver(
            person, operation, attempt, id=thing.id, remember=lambda draft, _: custom_exercises.file(draft, linked)
        )

    async def change(self, person: Person, before: Exercise, after: Exercise, attempt: Attempt) -> Delivery:
        operation = partial(editing.change_exercise, id=before.opengym or "", after=after)
        return await deliver(
            person, operation, attempt, id=after.id, remember=lambda draft, _: custom_exercises.file(draft, after)
        )

    async def remove(self, person: Person, things: Sequence[Exercise], attempt: Attempt) -> Delivery:
        ids = [each.opengym for each in things if each.opengym]
        return await deliver(person, partial(editing.remove_exercises, ids=ids), attempt)


def _left_out(told: Recording) -> tuple[Finding, ...]:
    message = "openGym has no place for rest_seconds, or for marking a new set amrap or rest_pause. The sets are saved."
    return tuple(
        Finding(level="note", code="not_kept", item=lift.name, message=message)
        for lift in told.lifts
        if any(each.rest_seconds or each.kind in ("amrap", "rest_pause") for each in lift.sets)
    )
