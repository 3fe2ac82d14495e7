"""What injuries and returns allow in a routine or a generated workout."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from app.records.injuries import INJURIES
from app.records.injury_gate import gate_of
from app.training.exercises import Exercise
from app.training.findings import Finding, refused
from app.training.generator.lifter import Cap, InjuryLimits
from app.training.injuries.activities import of_prescription
from app.training.injuries.gate import InjuryGate
from app.training.routines import Prescription
from app.vault.reading import Reader


def routine_findings(
    gate: InjuryGate, exercises: Sequence[Prescription], untouched: Sequence[Prescription] = ()
) -> list[Finding]:
    """What an edit leaves untouched only warns, so that a routine can be mended one exercise at a time."""
    known = gate.exercises(untouched)
    touched = {each.name for each in exercises if exercises.count(each) > untouched.count(each)}
    return [
        replace(each, level="warn") if each in known and each.item not in touched else each
        for each in gate.exercises(exercises)
    ] + gate.questions()


def allowed_only_as_written(gate: InjuryGate, exercises: Sequence[Prescription]) -> list[Prescription]:
    """Rehabilitation within its dose, and running within its cap. Neither may progress."""
    doses = {dose.exercise_id for each in gate.injuries for dose in each.rehab}
    runs = [each for each in exercises if gate.injuries and of_prescription(each, gate.catalogue).runs]
    groups = [runs, *([each for each in exercises if each.exercise_id == id] for id in doses)]
    return [each for group in groups if not refused(gate.exercises(group)) for each in group]


def why_restricted(gate: InjuryGate, exercise: Exercise | None) -> str | None:
    """Why a lift may not be chosen freely or progress, if so. None stands for one that is not in the catalogue."""
    judged = exercise and (gate.catalogue.get(exercise.id) or exercise)
    cap = judged and _return_cap(gate, judged, gate.today)
    return _why_injured(gate, judged) or (cap.reason if cap else None)


async def limits_of(reader: Reader, now: datetime, day: date | None = None, *, returns: bool = True) -> InjuryLimits:
    """On a day, or today. A routine's preview leaves out the `returns`, which only warn of its weights."""
    gate, forbidden, capped = await gate_of(reader, now), {}, {}
    gate, day = gate if returns else replace(gate, returns=()), max(day or gate.today, gate.today)
    running = gate.return_limits("running", day)
    for exercise in gate.catalogue.exercises if gate.injuries or gate.returns else ():
        # The generator has no way to keep a run within the day's cap.
        why, runs = _why_injured(gate, exercise), "run" in (exercise.tags or ())
        if why and (runs or not gate.allows(exercise)):
            forbidden[exercise.id] = why
        elif runs and running:
            forbidden[exercise.id] = f"Running is limited at stage {running.stage} of the return."
        else:
            caps = [Cap(most_kg=gate.most_kg(exercise), reason=why) if why else None, _return_cap(gate, exercise, day)]
            if cap := min(filter(None, caps), key=lambda each: each.most_kg or 0, default=None):
                capped[exercise.id] = cap
    known = reversed((await reader.read(INJURIES)).known)
    past = [each.region for each in known if not (each.is_open or each.is_stop)]
    return InjuryLimits(forbidden=forbidden, capped=capped, preventive=tuple(past), stopped=gate.stopped)


def _why_injured(gate: InjuryGate, exercise: Exercise | None) -> str | None:
    alone = [(each, replace(gate, injuries=(each,))) for each in gate.injuries]
    ruled_out = (f"The {each.label} rules this out." for each, its in alone if not (exercise and its.allows(exercise)))
    capped = (f"The {each.label} caps this." for each, its in alone if exercise and its.is_capped(exercise))
    return next(ruled_out, None) or next(capped, None)


def _return_cap(gate: InjuryGate, exercise: Exercise, day: date) -> Cap | None:
    found = gate.return_cap(exercise, day)
    return found and Cap(most_kg=found[0], reason=f"The {found[1].label} caps this.")
