"""Building, editing and deleting routines."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Annotated

from pydantic import Field

from app.coach.arguments import Arguments, Id, Name, Text, WeightUnitName
from app.coach.exercises.personal import catalogue_of
from app.coach.injuries.gate import gate_of
from app.coach.injuries.lifting import routine_findings
from app.coach.person import PROFILE, Person
from app.coach.sources import destinations
from app.coach.sources.connections import TITLES
from app.coach.sources.sync import refresh
from app.coach.strength import app_routines
from app.coach.strength.gyms import assumption, gym_of
from app.coach.strength.prescriptions import MOST_EXERCISES, PrescriptionEntries, PrescriptionEntry, name_of, prescribe
from app.coach.strength.routines import ROUTINES, find_routine, gym_for, routines_of, shown_routine
from app.coach.writes import Deliver, Outcome, new_id, save, send
from app.errors import BadInput
from app.training.exercises import Catalogue
from app.training.findings import Finding, accepted
from app.training.injuries.gate import Gate
from app.training.profile import Target
from app.training.routines import Prescription, Routine
from app.training.values import Json
from app.vault.reading import Draft, Reader

MOST_ROUTINES = 100


class RoutineEntry(Arguments):
    id: Id | None = None
    name: Name | None = None
    exercises: PrescriptionEntries | None = None
    only: Annotated[Name | None, Field(description="exercises replaces just this one (name or position)")] = None
    notes: Text | None = None
    gym: Name | None = None
    weight_unit: WeightUnitName | None = None
    to: Target | None = None
    dry_run: bool | None = None


async def build_routine(person: Person, entry: RoutineEntry) -> Json:
    if not entry.id and (entry.only or not entry.name):
        raise BadInput("Give a name and exercises for a new routine, or the id of the one to edit.")
    today, old = await person.today(), await _as_it_is(person, entry.id)
    routine, findings = await _checked(person.store, old, entry, today, await gate_of(person.store, person.now()))
    deliver, dry_run = await _way(person, old, routine, entry)

    async def keep(draft: Draft) -> Outcome:
        # Again, since a sync may have brought an injury in the meantime.
        routine, findings = await _checked(draft, old, entry, today, await gate_of(draft, person.now()))
        stored = {each.id: each for each in await draft.read(ROUTINES)} | {routine.id: routine}
        if len(stored) > MOST_ROUTINES:
            raise BadInput(f"A person can have {MOST_ROUTINES} routines. Delete one with delete_item first.")
        draft.put(ROUTINES, tuple(stored.values()))
        return Outcome(id=routine.id, shown=await shown_routine(draft, routine), findings=findings)

    async def conclude(draft: Draft, id: str) -> Outcome:
        await app_routines.keep_the_rest(draft, id, routine)
        saved, gate = await find_routine(draft, id), await gate_of(draft, person.now())
        warnings = await _as_the_app_has_it(draft, old, saved, gate)
        return Outcome(
            id=id, shown=await shown_routine(draft, saved), findings=tuple(dict.fromkeys(findings + warnings))
        )

    creates = None if entry.id else entry
    if deliver is None:
        return await save(person, keep, dry_run=dry_run, creates=creates)
    return await send(person, deliver, conclude, dry_run=dry_run, creates=creates)


async def delete_routine(person: Person, id: str, dry_run: bool) -> Json:
    routine = await find_routine(person.store, id)
    offered = person.services.destinations.routines
    deliver, reached = await destinations.removal(person, offered, {routine.source: [routine]})
    if routine.source not in ("spotter", *reached):
        raise await _out_of_reach(person, routine)

    async def conclude(draft: Draft, _: str) -> Outcome:
        draft.put(ROUTINES, tuple(each for each in await draft.read(ROUTINES) if each.id != routine.id))
        return Outcome(id=routine.id, shown={"routine": routine.name, "note": "Workouts done from it stay."})

    return await send(person, deliver, conclude, dry_run=dry_run)


async def _as_it_is(person: Person, id: str | None) -> Routine:
    await refresh(person, "routines", "gyms", "injuries")
    if id is None:
        return Routine(id=new_id("routine"), name="")
    source = (await find_routine(person.store, id)).source
    await destinations.catch_up(person, person.services.destinations.routines, [source])
    return await find_routine(person.store, id)


async def _way(person: Person, old: Routine, new: Routine, entry: RoutineEntry) -> tuple[Deliver | None, bool]:
    """What takes the routine to its app, if it has one, and whether this is a dry run."""
    offered = person.services.destinations.routines
    if not entry.id:
        route = await destinations.route(person, offered, new, entry.to, entry.dry_run)
        return partial(route.destination.add, person, new) if route.destination else None, route.dry_run
    if entry.to not in (None, old.source):
        raise BadInput(f"This routine lives in {TITLES[old.source]}. Leave out 'to', or leave out id to make a copy.")
    editor = await destinations.editor(person, offered, old.source)
    if editor is None and old.source != "spotter":
        raise await _out_of_reach(person, old)
    return partial(editor.change, person, old, new) if editor else None, bool(entry.dry_run)


async def _out_of_reach(person: Person, routine: Routine) -> BadInput:
    why = await destinations.objection(person, person.services.destinations.routines, routine, routine.source)
    return BadInput(f"This routine can only be changed in {TITLES[routine.source]}. {why or ''}".strip())


async def _checked(
    reader: Reader, old: Routine, entry: RoutineEntry, today: date, gate: Gate
) -> tuple[Routine, tuple[Finding, ...]]:
    """The routine as the entry leaves it. Every check on a routine is made here, on the whole of it."""
    catalogue = await catalogue_of(reader)
    gym = await gym_of(reader, entry.gym) if entry.gym else await gym_for(reader, old)
    units = (await reader.read(PROFILE)).display_units.overridden(entry.weight_unit)
    entries, before = _whole_list(old.exercises, entry, catalogue)
    if not 1 <= len(entries) <= MOST_EXERCISES:
        raise BadInput(f"A routine needs 1 to {MOST_EXERCISES} exercises. To delete one, use delete_item.")
    exercises, findings = prescribe(entries, catalogue, gym, units, before=before)
    findings += routine_findings(gate, exercises, old.exercises if entry.only or entry.exercises is None else ())
    routine = replace(
        old,
        name=entry.name or old.name,
        exercises=exercises,
        gym_id=gym.id if entry.gym else old.gym_id,
        notes=old.notes if entry.notes is None else entry.notes or None,
        weights_set_on=_weights_set_on(old, exercises, today),
    )
    if note := assumption(gym, filter(None, (catalogue.get(each.exercise_id) for each in exercises))):
        findings.append(Finding(level="note", code="assumed_gym", item=gym.name, message=note))
    if routine.name != old.name and any(each.name == routine.name for each in await routines_of(reader)):
        message, fix = "Another routine has this name.", "To change that one, give its id."
        findings.append(Finding(level="warn", code="name_taken", item=routine.name, message=message, fix=fix))
    return routine, accepted(findings)


async def _as_the_app_has_it(reader: Reader, old: Routine, saved: Routine, gate: Gate) -> tuple[Finding, ...]:
    """It has been sent by now, so this only warns: of what the app will ask for, and of an injury that just came in."""
    upcoming = await app_routines.at_its_hardest(reader, saved)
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
    heirs = [_handed_on(old[index], each, catalogue) for each in entry.exercises]
    return [*unchanged[:index], *entry.exercises, *unchanged[index + 1 :]], [*old[:index], *heirs, *old[index + 1 :]]


def _position(only: str, old: Sequence[Prescription], catalogue: Catalogue) -> int:
    id = catalogue.place(only).id
    found = [index for index, each in enumerate(old) if only in (str(index + 1), each.name) or each.exercise_id == id]
    if len(found) != 1:
        listed = ", ".join(f"{position} {each.name}" for position, each in enumerate(old, 1))
        raise BadInput(f"only must be exactly one exercise of this routine. Give its position: {listed}.")
    return found[0]


def _handed_on(old: Prescription, entry: PrescriptionEntry, catalogue: Catalogue) -> Prescription:
    """Another exercise takes over the sets, rest and superset, but never the weight."""
    new = catalogue.place(entry.exercise)
    if new.id == old.exercise_id:
        return old
    heir = replace(old, exercise_id=new.id, weight_kg=None, notes=None)
    fits = new.exercise is not None and new.exercise.timed == (old.seconds is not None)
    return heir if fits else replace(heir, reps=None, reps_max=None, seconds=None)


def _weights_set_on(old: Routine, exercises: Sequence[Prescription], today: date) -> dict[str, date]:
    known = {(each.exercise_id, each.weight_kg) for each in old.exercises}
    fresh = {each.exercise_id for each in exercises if (each.exercise_id, each.weight_kg) not in known}
    weighted = (each.exercise_id for each in exercises if each.weight_kg)
    return {id: today if id in fresh else old.weights_set_on.get(id, today) for id in weighted}
