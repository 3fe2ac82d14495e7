"""The gate, as routines and the generator need it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from app.coach.injuries.gate import INJURIES, gate_of
from app.training.exercises import Exercise
from app.training.findings import Finding
from app.training.generator.lifter import Cap, Limits
from app.training.injuries.activities import of_exercise, of_prescription
from app.training.injuries.gate import Gate, refused
from app.training.routines import Prescription
from app.vault.reading import Reader


def routine_findings(
    gate: Gate, exercises: Sequence[Prescription], untouched: Sequence[Prescription] = ()
) -> list[Finding]:
    """What an edit leaves untouched only warns, so that a routine can be mended one exercise at a time."""
    known = gate.exercises(untouched)
    touched = {each.name for each in exercises if exercises.count(each) > untouched.count(each)}
    return [
        replace(each, level="warn") if each in known and each.item not in touched else each
        for each in gate.exercises(exercises)
    ] + gate.questions()


def allowed_only_as_written(gate: Gate, exercises: Sequence[Prescription]) -> list[Prescription]:
    """Rehabilitation within its dose, and running within its cap. Neither may progress."""
    doses = {dose.exercise_id for each in gate.injuries for dose in each.rehab}
    runs = [each for each in exercises if gate.injuries and of_prescription(each, gate.catalogue).runs]
    groups = [runs, *([each for each in exercises if each.exercise_id == id] for id in doses)]
    return [each for group in groups if not refused(gate.exercises(group)) for each in group]


def held_back(gate: Gate, exercise: Exercise | None) -> str | None:
    """Why a lift may not be chosen freely or progress, if so. None stands for one that is not in the catalogue."""
    judged = exercise and (gate.catalogue.get(exercise.id) or exercise)
    for injury in gate.injuries:
        alone = replace(gate, injuries=(injury,))
        if judged is None or not alone.allows(judged):
            return f"The {injury.label} rules this out."
    capping = (each for each in gate.injuries if judged and replace(gate, injuries=(each,)).is_capped(judged))
    return next((f"The {each.label} caps this." for each in capping), None)


async def limits_of(reader: Reader, now: datetime) -> Limits:
    gate, forbidden, capped = await gate_of(reader, now), {}, {}
    for exercise in gate.catalogue.exercises if gate.injuries else ():
        if why := held_back(gate, exercise):
            # The generator has no way to keep a run within the day's cap.
            if gate.allows(exercise) and not of_exercise(exercise).runs:
                capped[exercise.id] = Cap(most_kg=gate.most_kg(exercise), reason=why)
            else:
                forbidden[exercise.id] = why
    past = [each.region for each in reversed((await reader.read(INJURIES)).known) if not each.is_open]
    return Limits(forbidden=forbidden, capped=capped, preventive=tuple(past))
