"""Building, editing and deleting routines."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Annotated

from pydantic import Field

from app.coach.injuries.routine_checks import routine_findings
from app.coach.strength import app_routines
from app.coach.strength.gym_entry import gym_assumption
from app.coach.strength.prescriptions import (
    MAX_EXERCISES,
    PrescriptionEntries,
    PrescriptionEntry,
    name_of,
    prescribe,
    removed_exercises,
)
from app.coach.strength.routines import find_routine, gym_for, shown_routine
from app.coach.strength.situation import lift_limits_on
from app.engine import destinations
from app.engine.arguments import Arguments, Id, Name, Text, WeightUnitName, WriteTarget
from app.engine.person import Person
from app.engine.sync import refresh
from app.engine.writes import Deliver, Outcome, save, send
from app.errors import BadInput
from app.records.exercises import catalogue_of
from app.records.gyms import gym_of
from app.records.injury_gate import gate_of
from app.records.profile import PROFILE
from app.records.routines import ROUTINES, at_its_hardest, routines_of, store_extras
from app.training.exercises import Catalogue
from app.training.findings import Finding, raise_if_refused, refused, warning
from app.training.ids import new_id
from app.training.injuries.gate import InjuryGate
from app.training.plans.lift_limits import LiftLimits
from app.training.plans.lifts import weight_findings
from app.training.routines import Prescription, Routine, straight_sets
from app.training.sources import title
from app.training.units import Units
from app.training.values import Json
from app.vault.reading import Draft, Reader

MAX_ROUTINES = 100


class RoutineEntry(Arguments):
    id: Id | None = None
    name: Name | None = None
    exercises: PrescriptionEntries | None = None
    only: Annotated[Name | None, Field(description="exercises replaces just this one (name or position)")] = None
    notes: Text | None = None
    gym: Name | None = None
    weight_unit: WeightUnitName | None = None
    to: WriteTarget | None = None
    dry_run: bool | None = None


async def build_routine(person: Person, entry: RoutineEntry) -> Json:
    if not entry.id and (entry.only or not entry.name):
        raise BadInput("Give a name and exercises for a new routine, or the id of the one to edit.")
    today, old = await person.today(), await _current_routine(person, entry.id)
    routine, findings = await _apply_entry(person.store, old, entry, today, await gate_of(person.store, person.now()))
    deliver, dry_run = await _route(person, old, routine, entry)

    async def keep(draft: Draft) -> Outcome:
        # Again, since a sync may have brought an injury in the meantime.
        routine, findings = await _apply_entry(draft, old, entry, today, await gate_of(draft, person.now()))
        stored = {each.id: each for each in await draft.read(ROUTINES)} | {routine.id: routine}
        if len(stored) > MAX_ROUTINES:
            raise BadInput(f"A person can have {MAX_ROUTINES} routines. Delete one with delete_item first.")
        draft.put(ROUTINES, tuple(stored.values()))
        return Outcome(id=routine.id, shown=await _shown(draft, old, routine), findings=findings)

    async def conclude(draft: Draft, id: str) -> Outcome:
        await store_extras(draft, id, routine)
        saved, gate = await find_routine(draft, id), await gate_of(draft, person.now())
        warnings = await _app_warnings(draft, old, saved, gate)
        shown = await _shown(draft, old, saved)
        return Outcome(id=id, shown=shown, findings=tuple(dict.fromkeys(findings + warnings)))

    creates = None if entry.id else entry
    if deliver is None:
        return await save(person, keep, dry_run=dry_run, creates=creates)
    return await send(person, deliver, conclude, dry_run=dry_run, creates=creates)


async def delete_routine(person: Person, id: str, dry_run: bool) -> Json:
    routine = await find_routine(person.store, id)
    deliver, reached = await destinations.removal(person, Routine, {routine.source: [routine]})
    if routine.source not in ("spotter", *reached):
        raise await _not_editable(person, routine)

    async def conclude(draft: Draft, _: str) -> Outcome:
        draft.put(ROUTINES, tuple(each for each in await draft.read(ROUTINES) if each.id != routine.id))
        return Outcome(id=routine.id, shown={"routine": routine.name, "note": "Workouts done from it stay."})

    return await send(person, deliver, conclude, dry_run=dry_run)


async def _shown(reader: Reader, old: Routine, new: Routine) -> Json:
    return await shown_routine(reader, new) | {"removed_exercises": removed_exercises(old.exercises, new.exercises)}


async def _current_routine(person: Person, id: str | None) -> Routine:
    await refresh(person, "routines", "gyms", "injuries", "workouts")
    if id is None:
        return Routine(id=new_id("routine"), name="")
    source = (await find_routine(person.store, id)).source
    await destinations.sync_before_edit(person, Routine, [source])
    return await find_routine(person.store, id)


async def _route(person: Person, old: Routine, new: Routine, entry: RoutineEntry) -> tuple[Deliver | None, bool]:
    """What takes the routine to its app, if it has one, and whether this is a dry run."""
    new = replace(new, exercises=straight_sets(new.exercises))
    if not entry.id:
        route = await destinations.route(person, new, entry.to, entry.dry_run)
        return partial(route.destination.add, person, new) if route.destination else None, route.dry_run
    if entry.to not in (None, old.source):
        raise BadInput(f"This routine lives in {title(old.source)}. Leave out 'to', or leave out id to make a copy.")
    editor = await destinations.editor(person, Routine, old.source)
    if editor is None and old.source != "spotter":
        raise await _not_editable(person, old)
    return partial(editor.change, person, old, new) if editor else None, bool(entry.dry_run)


async def _not_editable(person: Person, routine: Routine) -> BadInput:
    why = await destinations.refusal_reason(person, routine, routine.source)
    return BadInput(f"This routine can only be changed in {title(routine.source)}. {why or ''}".strip())


async def _apply_entry(
    reader: Reader, old: Routine, entry: RoutineEntry, today: date, gate: InjuryGate
) -> tuple[Routine, tuple[Finding, ...]]:
    """The routine as the entry leaves it. Every check on a routine is made here, on the whole of it."""
    catalogue = await catalogue_of(reader)
    gym = await gym_of(reader, entry.gym) if entry.gym else await gym_for(reader, old)
    units = (await reader.read(PROFILE)).display_units.overridden(entry.weight_unit)
    entries, before = _whole_list(old.exercises, entry, catalogue)
    if not 1 <= len(entries) <= MAX_EXERCISES:
        raise BadInput(f"A routine needs 1 to {MAX_EXERCISES} exercises. To delete one, use delete_item.")
    exercises, findings = prescribe(entries, catalogue, gym, units, before=before, keep_top_sets=True)
    untouched = old.exercises if entry.only or entry.exercises is None else ()
    findings += routine_findings(gate, straight_sets(exercises), straight_sets(untouched))
    faulty, limits = {each.item for each in refused(findings)}, await reader.derived(lift_limits_on, today)
    findings += _weight_findings([each for each in exercises if each.name not in faulty], old, limits, catalogue, units)
    routine = replace(
        old,
        name=entry.name or old.name,
        exercises=exercises,
        gym_id=gym.id if entry.gym else old.gym_id,
        notes=old.notes if entry.notes is None else entry.notes or None,
        weights_set_on=_weights_set_on(old, exercises, today),
    )
    if note := gym_assumption(gym, filter(None, (catalogue.get(each.exercise_id) for each in exercises))):
        findings.append(Finding(level="note", code="assumed_gym", item=gym.name, message=note))
    if routine.name != old.name and any(each.name == routine.name for each in await routines_of(reader)):
        message, fix = "Another routine has this name.", "To change that one, give its id."
        findings.append(warning("name_taken", routine.name, message, fix))
    return routine, raise_if_refused(findings)


def _weight_findings(
    exercises: Sequence[Prescription], old: Routine, limits: LiftLimits, catalogue: Catalogue, units: Units
) -> list[Finding]:
    """A weight that was there before only warns: the limits move, and the rest of the routine must stay editable."""
    written = {(each.exercise_id, each.weight_kg) for each in old.exercises}
    return [
        replace(found, level="warn") if (each.exercise_id, each.weight_kg) in written else found
        for each in exercises
        for found in weight_findings([each], limits, catalogue, units)
    ]


async def _app_warnings(reader: Reader, old: Routine, saved: Routine, gate: InjuryGate) -> tuple[Finding, ...]:
    """It has been sent by now, so this only warns: of what the app will ask for, and of an injury that just came in."""
    upcoming = await at_its_hardest(reader, saved)
    overruled = await app_routines.overruled_weights(reader, saved, old, gate.units)
    return (*overruled, *routine_findings(gate, upcoming, upcoming))


def _whole_list(
    old: Sequence[Prescription], entry: RoutineEntry, catalogue: Catalogue
) -> tuple[list[PrescriptionEntry], Sequence[Prescription]]:
    """An entry for every exercise, and the prescriptions that supply what those leave out."""
    unchanged = [PrescriptionEntry(exercise=name_of(each, catalogue)) for each in old]
    if not entry.only:
        return unchanged if entry.exercises is None else entry.exercises, old
    if entry.exercises is None:
        raise BadInput("With only, give exercises too: what takes its place, or [] to remove it.")
    index = _position(entry.only, old, catalogue)
    inherited = [_inherit(old[index], each, catalogue) for each in entry.exercises]
    entries = [*unchanged[:index], *entry.exercises, *unchanged[index + 1 :]]
    return entries, [*old[:index], *inherited, *old[index + 1 :]]


def _position(only: str, old: Sequence[Prescription], catalogue: Catalogue) -> int:
    id = catalogue.place(only).id
    found = [index for index, each in enumerate(old) if only in (str(index + 1), each.name) or each.exercise_id == id]
    if len(found) != 1:
        listed = ", ".join(f"{position} {each.name}" for position, each in enumerate(old, 1))
        raise BadInput(f"only must be exactly one exercise of this routine. Give its position: {listed}.")
    return found[0]


def _inherit(old: Prescription, entry: PrescriptionEntry, catalogue: Catalogue) -> Prescription:
    """Another exercise takes over the sets, rest and superset, but never the weight."""
    new = catalogue.place(entry.exercise)
    if new.id == old.exercise_id:
        return old
    inherited = replace(old.with_weights(None), exercise_id=new.id, notes=None)
    fits = new.exercise is not None and new.exercise.timed == (old.seconds is not None)
    return inherited if fits else replace(inherited, reps=None, reps_max=None, seconds=None, amrap=False)


def _weights_set_on(old: Routine, exercises: Sequence[Prescription], today: date) -> dict[str, date]:
    known = {(each.exercise_id, each.weight_kg) for each in old.exercises}
    fresh = {each.exercise_id for each in exercises if (each.exercise_id, each.weight_kg) not in known}
    weighted = (each.exercise_id for each in exercises if each.weight_kg)
    return {id: today if id in fresh else old.weights_set_on.get(id, today) for id in weighted}
