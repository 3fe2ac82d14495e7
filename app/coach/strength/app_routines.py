"""Routines that live in an app: our copy of them, and the app's own rules as the chat sees them."""

from contextlib import suppress
from dataclasses import replace

from app.coach.exercises.personal import catalogue_of
from app.coach.workouts.workout_views import shown_set
from app.errors import Damaged
from app.training.app_routines import AppRoutine, AppSlot
from app.training.exercises import Catalogue
from app.training.findings import Finding
from app.training.routines import Prescription, Routine
from app.training.units import METRES_PER, Units, rounded
from app.training.values import Json, value
from app.training.workouts import Lift, Source
from app.vault.reading import Draft, Reader
from app.vault.records import Record


@value
class Kept:
    """What an app has no place for."""

    gym_id: str | None = None
    notes: str | None = None


_ROUTINES = Record("app_routines", dict[Source, tuple[AppRoutine, ...]])
_KEPT = Record("app_routines_kept", dict[str, Kept])


async def file(draft: Draft, source: Source, routines: tuple[AppRoutine, ...]) -> None:
    """Replace all of one app's routines."""
    await draft.write_off(_ROUTINES)
    stored = {name: held for name, held in {**await draft.read(_ROUTINES), source: routines}.items() if held}
    ids = {each.routine.id for held in stored.values() for each in held}
    draft.put(_ROUTINES, stored)
    with suppress(Damaged):  # tidying up must not stop a sync
        draft.put(_KEPT, {id: each for id, each in (await draft.read(_KEPT)).items() if id in ids})


async def keep_the_rest(draft: Draft, id: str, routine: Routine) -> None:
    draft.put(_KEPT, {**await draft.read(_KEPT), id: Kept(gym_id=routine.gym_id, notes=routine.notes)})


async def routines(reader: Reader) -> list[Routine]:
    stored = [each for held in (await reader.read(_ROUTINES)).values() for each in held]
    if not stored:
        return []
    catalogue, kept = await catalogue_of(reader), await reader.read(_KEPT)
    return [_placed(each, catalogue, kept.get(each.routine.id, Kept())) for each in stored]


async def rules_of(reader: Reader, routine: Routine) -> AppRoutine | None:
    held = (await reader.read(_ROUTINES)).get(routine.source, ())
    return next((each for each in held if each.routine.id == routine.id), None)


def with_rules(shown: Json, app: AppRoutine, units: Units) -> Json:
    """A routine as it is written, and how the app progresses it."""
    exercises = [row | _slot(slot, units) for row, slot in zip(shown["exercises"], app.slots, strict=True)]
    return shown | _settings(app) | {"exercises": exercises}


def next_time(written: Prescription, slot: AppSlot) -> Prescription:
    work = [each for each in slot.next_time.sets if not each.warmup]
    first = work[0]
    seconds = round(first.seconds) if first.seconds else None
    return replace(
        written, set_count=len(work), weight_kg=first.weight_kg, reps=first.reps, reps_max=None, seconds=seconds
    )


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


async def overruled_weights(reader: Reader, routine: Routine, old: Routine, units: Units) -> list[Finding]:
    """Weights that are new in a routine, and that its app will not ask for."""
    app, known = await rules_of(reader, routine), {(each.exercise_id, each.weight_kg) for each in old.exercises}
    findings = []
    for written, slot in zip(routine.exercises, app.slots, strict=True) if app else ():
        given, asked = (units.show_weight(each.weight_kg) for each in (written, next_time(written, slot)))
        if given and asked and given != asked and (written.exercise_id, written.weight_kg) not in known:
            message = f"The app goes on from the history, and will ask for {asked:g} {units.weight}, not {given:g}."
            fix = "Tell the person, who can enter another weight when they train."
            findings.append(Finding(level="warn", code="weight_overruled", item=written.name, message=message, fix=fix))
    return findings


def explained(written: Prescription, slot: AppSlot, units: Units) -> Json:
    """Why the app asks for this next, and how it differs from the routine."""
    plan, upcoming = _figures(written, units), _figures(next_time(written, slot), units)
    sets = [shown_set(each, units) for each in slot.next_time.sets if not each.warmup]
    return {
        "per_side": slot.per_side or None,
        "warmups": [shown_set(replace(each, warmup=False), units) for each in slot.next_time.sets if each.warmup]
        or None,
        "reps_both_sides": slot.next_time.reps_both_sides,
        "opening_sets": sets if any(each != sets[0] or each["distance"] for each in sets) else None,
        "progression": slot.progression,
        "change": slot.next_time.kind,
        "reason": slot.next_time.reason,
        "weight_source": slot.next_time.weight_source if upcoming["weight"] else None,
        "as_written": {name: plan[name] or 0 for name in plan if plan[name] != upcoming[name]} or None,
        "approximate": slot.next_time.approximate or None,
    }


def _placed(app: AppRoutine, catalogue: Catalogue, kept: Kept) -> Routine:
    """Placed when read, so that an alias or a custom exercise saved since the last sync counts."""
    exercises = []
    for each, slot in zip(app.routine.exercises, app.slots, strict=True):
        placement = catalogue.place(Lift(name=each.name, ref=slot.ref))
        exercises.append(replace(each, exercise_id=placement.id, name=placement.name))
    return replace(app.routine, exercises=tuple(exercises), gym_id=kept.gym_id, notes=kept.notes)


def _settings(app: AppRoutine) -> Json:
    return {
        "progression": app.progression,
        "excluded_from_progression": app.excluded or None,
        "reps_start_from": "last_session" if app.starts_from_last else None,
        "icon": app.icon,
    }


def _slot(slot: AppSlot, units: Units) -> Json:
    return {
        "per_side": slot.per_side or None,
        "warmups": None,  # the app works out its own, which preview_session shows
        "progression": slot.progression,
        "increment": units.show_weight(slot.step_kg),
        "increment_seconds": rounded(slot.step_seconds),
        "deload_factor": slot.deload_factor,
        "rep_ceiling": rounded(slot.rep_ceiling),
        "set_ceiling": rounded(slot.set_ceiling),
        "speed": slot.speed_m_per_s and rounded(slot.speed_m_per_s * 3600 / METRES_PER[units.distance]),
        "pyramid": [shown_set(each, units) for each in slot.pyramid] or None,
    }


def _figures(each: Prescription, units: Units) -> Json:
    weight = units.show_weight(each.weight_kg)
    return {"set_count": each.set_count, "reps": each.top_reps, "seconds": each.seconds, "weight": weight}
