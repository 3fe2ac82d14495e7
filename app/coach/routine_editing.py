"""Building, editing and deleting routines."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Annotated

from pydantic import Field

from app.coach.arguments import Arguments, Id, Name, Text, WeightUnitName
from app.coach.connections import TITLES
from app.coach.exercises import catalogue_of
from app.coach.gyms import assumption, gym_of
from app.coach.injuries.gate import gate_of
from app.coach.injuries.lifting import routine_findings
from app.coach.person import PROFILE, Person
from app.coach.prescriptions import PrescriptionEntries, PrescriptionEntry, name_of, prescribe
from app.coach.routines import ROUTINES, find_routine, gym_for, shown_routine
from app.coach.writes import Outcome, new_id, save
from app.errors import BadInput
from app.training.exercises import Catalogue
from app.training.findings import Finding, accepted
from app.training.injuries.gate import Gate
from app.training.profile import Target
from app.training.routines import Prescription, Routine
from app.training.values import Json
from app.vault.store import Draft

MOST_ROUTINES = 100
MOST_EXERCISES = 40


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
    if entry.to not in (None, "spotter"):
        raise BadInput(f"Spotter cannot save routines to {TITLES[entry.to]}. Leave out 'to' to keep it in Spotter.")
    if not entry.id and (entry.only or not entry.name):
        raise BadInput("Give a name and exercises for a new routine, or the id of the one to edit.")
    today, fresh_id = await person.today(), new_id("routine")

    async def change(draft: Draft) -> Outcome:
        old = await find_routine(draft, entry.id) if entry.id else Routine(id=fresh_id, name="")
        routine, findings = await _checked(draft, old, entry, today, await gate_of(draft, person.now()))
        stored = {each.id: each for each in await draft.read(ROUTINES)} | {routine.id: routine}
        if len(stored) > MOST_ROUTINES:
            raise BadInput(f"A person can have {MOST_ROUTINES} routines. Delete one with delete_item first.")
        draft.put(ROUTINES, tuple(stored.values()))
        return Outcome(id=routine.id, shown=await shown_routine(draft, routine), findings=findings)

    return await save(person, change, dry_run=bool(entry.dry_run), creates=None if entry.id else entry)


async def delete_routine(person: Person, id: str, dry_run: bool) -> Json:
    async def change(draft: Draft) -> Outcome:
        routine = await find_routine(draft, id)
        draft.put(ROUTINES, tuple(each for each in await draft.read(ROUTINES) if each.id != routine.id))
        return Outcome(id=routine.id, shown={"routine": routine.name, "note": "Workouts done from it stay."})

    return await save(person, change, dry_run=dry_run)


async def _checked(
    draft: Draft, old: Routine, entry: RoutineEntry, today: date, gate: Gate
) -> tuple[Routine, tuple[Finding, ...]]:
    """The routine as the entry leaves it. Every check on a routine is made here, on the whole of it."""
    catalogue = await catalogue_of(draft)
    gym = await gym_of(draft, entry.gym) if entry.gym else await gym_for(draft, old)
    units = (await draft.read(PROFILE)).display_units.overridden(entry.weight_unit)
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
    if routine.name != old.name and any(each.name == routine.name for each in await draft.read(ROUTINES)):
        message, fix = "Another routine has this name.", "To change that one, give its id."
        findings.append(Finding(level="warn", code="name_taken", item=routine.name, message=message, fix=fix))
    return routine, accepted(findings)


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
