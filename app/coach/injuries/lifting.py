"""The gate, as routines and the generator need it."""

from collections.abc import Sequence
from dataclasses import replace

from app.training.findings import Finding
from app.training.injuries.gate import Gate
from app.training.routines import Prescription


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
