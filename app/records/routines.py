"""Routines: Spotter's own, our copy of those that live in an app, and that app's schedule."""

from contextlib import suppress
from dataclasses import field, replace
from datetime import date

from app.errors import Damaged
from app.records.exercises import catalogue_of
from app.training.exercises import Catalogue
from app.training.routines import AppRoutine, Prescription, Routine, next_time
from app.training.schedule import Schedule
from app.training.sources import Source, known_only
from app.training.strength.history import LiftHistory
from app.training.strength.progression import Progression
from app.training.values import value
from app.training.workouts import Lift
from app.vault.reading import Draft, Reader
from app.vault.records import Record


@value
class _Extras:
    """What an app has no place for."""

    gym_id: str | None = None
    notes: str | None = None


@value
class GymAppState:
    """What the last sync found at the gym app, besides its workouts and routines."""

    schedule: Schedule = field(default_factory=Schedule)
    read_only: str | None = None
    unknown_ids: tuple[str, ...] = ()


@value
class ApprovedTarget:
    """The next target for a lift, as the athlete has approved it."""

    after: str  # the id of the lift's latest workout at the time
    weight_kg: float | None
    reps: int

    def approves(self, lift: LiftHistory, due: Progression) -> bool:
        """It holds until the lift is done again."""
        return (self.after, self.weight_kg, self.reps) == (lift.performances[-1].workout_id, due.weight_kg, due.reps)


ROUTINES = Record("routines", tuple[Routine, ...])
TARGETS = Record("approved_targets", dict[str, ApprovedTarget])  # by exercise id
GYM_APP_STATE = Record("opengym", GymAppState)
APP_ROUTINES = Record("app_routines", dict[Source, tuple[AppRoutine, ...]])
EXTRAS = Record("app_routines_kept", dict[str, _Extras])


async def routines_of(reader: Reader) -> tuple[Routine, ...]:
    """Every routine, wherever it lives. All reading goes through here."""
    return (*await _app_routines(reader), *await reader.read(ROUTINES))


async def routines_on(reader: Reader, day: date, today: date) -> list[str]:
    return (await reader.read(GYM_APP_STATE)).schedule.on(day, today)[0]


async def rules_of(reader: Reader, routine: Routine) -> AppRoutine | None:
    held = (await reader.read(APP_ROUTINES)).get(routine.source, ())
    return next((each for each in held if each.routine.id == routine.id), None)


async def at_its_hardest(reader: Reader, routine: Routine) -> tuple[Prescription, ...]:
    """What the gate has to judge. An app goes on from the history, and a pyramid's first set is its lightest."""
    if (app := await rules_of(reader, routine)) is None:
        return routine.exercises
    hardest = []
    for written, slot in zip(routine.exercises, app.slots, strict=True):
        work = [each for each in slot.next_time.sets if not each.warmup]
        assisted = work[0].volume_factor == 0
        top = (min if assisted else max)(work, key=lambda each: each.weight_kg or 0)
        hardest.append(replace(next_time(written, slot), weight_kg=top.weight_kg))
    return tuple(hardest)


async def store_app_routines(draft: Draft, source: Source, routines: tuple[AppRoutine, ...]) -> None:
    """Replace all of one app's routines."""
    await draft.drop_if_damaged(APP_ROUTINES)
    stored = {name: held for name, held in {**await draft.read(APP_ROUTINES), source: routines}.items() if held}
    ids = {each.routine.id for held in stored.values() for each in held}
    draft.put(APP_ROUTINES, stored)
    with suppress(Damaged):  # tidying up must not stop a sync
        draft.put(EXTRAS, {id: each for id, each in (await draft.read(EXTRAS)).items() if id in ids})


async def store_extras(draft: Draft, id: str, routine: Routine) -> None:
    draft.put(EXTRAS, {**await draft.read(EXTRAS), id: _Extras(gym_id=routine.gym_id, notes=routine.notes)})


async def _app_routines(reader: Reader) -> list[Routine]:
    stored = [each for held in known_only(await reader.read(APP_ROUTINES)).values() for each in held]
    if not stored:
        return []
    catalogue, kept = await catalogue_of(reader), await reader.read(EXTRAS)
    return [_placed(each, catalogue, kept.get(each.routine.id, _Extras())) for each in stored]


def _placed(app: AppRoutine, catalogue: Catalogue, kept: _Extras) -> Routine:
    """Placed when read, so that an alias or a custom exercise saved since the last sync counts."""
    exercises = []
    for each, slot in zip(app.routine.exercises, app.slots, strict=True):
        placement = catalogue.place(Lift(name=each.name, ref=slot.ref))
        exercises.append(replace(each, exercise_id=placement.id, name=placement.name))
    return replace(app.routine, exercises=tuple(exercises), gym_id=kept.gym_id, notes=kept.notes)
