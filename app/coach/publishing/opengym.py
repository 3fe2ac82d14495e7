"""openGym as a target: a routine, and that routine on one date. Each change is one write of the document."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from app.coach.opengym.sending import deliver
from app.coach.person import Person
from app.coach.publishing.ledger import LEDGER, Copy
from app.coach.publishing.target import Made, Rendering, Survey
from app.coach.results import plain
from app.coach.sources.connections import using
from app.coach.writes import Outcome, send
from app.errors import BadInput
from app.providers.opengym import OpenGym, dated
from app.providers.opengym.document import routine_id
from app.providers.opengym.editing import Editing, Operation
from app.training.plans.planned import PlannedWorkout
from app.training.plans.spelling import Setting, Unsupported, title_of
from app.training.routines import Prescription, Routine
from app.training.units import Units
from app.vault.reading import Draft

_SPENT_AFTER = timedelta(days=14)  # until then a missed day can be made up, and last week reads as it was planned


class GymApp:
    def __init__(self, opengym: OpenGym) -> None:
        self._opengym = opengym

    def render(self, workout: PlannedWorkout, setting: Setting, plan: Sequence[PlannedWorkout]) -> Rendering | None:
        if workout.sport != "strength":
            return None
        if not workout.exercises:
            raise Unsupported("It lists no exercises, and an openGym routine is nothing else. Add them to the plan.")
        if workout.steps:
            raise Unsupported("An openGym routine has no steps. Give them as timed exercises, or leave openGym out.")
        lifting = (each for each in plan if each.day == workout.day and each.sport == "strength" and each.exercises)
        if next((each for each in lifting if not each.steps), workout).id != workout.id:
            raise Unsupported("openGym takes one routine on a date, and this is the day's second. Join the two.")
        payload = plain({"name": _name(workout), "exercises": workout.exercises})
        lines = [_name(workout), *(_line(each, setting.units) for each in workout.exercises)]
        caveats = ["An openGym routine has no place for the workout's own notes."] if workout.notes else []
        return Rendering(workout=workout, payload=payload, reads=lines, caveats=caveats)

    async def survey(self, person: Person, copies: Sequence[Copy]) -> Survey:
        document = await using(person, "opengym", partial(self._opengym.document, unless=None))
        assert document
        state, days = document.content, dict[str, list[date]]()
        if document.read_only:
            raise BadInput(document.read_only)
        dates, ours = dated.dates_from(state, await person.today()), {(each.day, each.key) for each in copies}
        for day, key in sorted(dates.items()):
            days.setdefault(routine_id(key), []).append(day)
        return Survey(
            days=days,
            marks={routine_id(key): key for key in dated.routine_keys(state)},
            taken={day: dated.TAKEN for day, key in dates.items() if (day, key) not in ours},
        )

    async def put(self, person: Person, copy: Copy, rendering: Rendering, made: Made) -> None:
        routine = Routine(id=routine_id(copy.key), name=_name(copy.workout), exercises=copy.workout.exercises)
        ours = [each.key for each in await _on_its_day(person, copy)]
        spent = await _spent(person)

        def operation(editing: Editing) -> None:
            dated.put_on(editing, routine, copy.day, replacing=ours)
            dated.clear_away(editing, spent)  # in this write, so that an unchanged week still makes none

        await _write(person, copy, operation)
        await made(routine.id)

    async def remove(self, person: Person, copy: Copy, days: Collection[date]) -> bool:
        # A copy that is rolled back may already have taken the date from the one that it was to replace.
        earlier = next((each.key for each in await _on_its_day(person, copy) if each.state == "live"), None)
        deleted = False

        def operation(editing: Editing) -> None:
            nonlocal deleted
            deleted = dated.take_off(editing, days, back_to={copy.day: earlier} if earlier else {})

        await _write(person, copy, operation)
        return deleted


async def _on_its_day(person: Person, copy: Copy) -> list[Copy]:
    return [each for each in await person.store.read(LEDGER) if (each.outlet, each.day) == (copy.outlet, copy.day)]


async def _spent(person: Person) -> dict[str, str]:
    """The name of each routine whose day is long over, by its key."""
    before, copies = await person.today() - _SPENT_AFTER, await person.store.read(LEDGER)
    return {each.key: _name(each.workout) for each in copies if each.outlet == "opengym" and each.day < before}


async def _write(person: Person, copy: Copy, operation: Operation) -> None:
    async def conclude(draft: Draft, id: str) -> Outcome:
        return Outcome(id=routine_id(copy.key))

    await send(person, lambda attempt: deliver(person, operation, replace(attempt, key=copy.key)), conclude)


def _name(workout: PlannedWorkout) -> str:
    return f"{title_of(workout)} (Spotter {workout.day})"


def _line(lift: Prescription, units: Units) -> str:
    reps = f"{lift.reps}-{lift.reps_max}" if lift.reps_max else lift.reps
    parts = (
        f"{lift.set_count} sets of {f'{lift.seconds} s' if lift.seconds else reps}",
        lift.weight_kg and units.say_weight(lift.weight_kg),
        lift.rest_seconds and f"rest {lift.rest_seconds} s",
        lift.warmup_sets and f"{lift.warmup_sets} to warm up",
        lift.superset and f"superset {lift.superset}",
    )
    return f"{lift.name}: {', '.join(str(each) for each in parts if each)}{f' ({lift.notes})' if lift.notes else ''}"
