"""Rehabilitation exercises, which are allowed at their stated dose."""

from collections.abc import Sequence

from app.training.routines import Prescription
from app.training.strength.one_rep_max import SAME_KG
from app.training.units import Units


def dose_in_words(dose: Prescription, units: Units) -> str:
    amount = f"{dose.seconds} s" if dose.seconds else dose.top_reps
    weight = f" at {units.say_weight(dose.weight_kg)}" if dose.weight_kg else ""
    return f"{dose.set_count} × {amount}{weight}"


def within(dose: Prescription, given: Sequence[Prescription]) -> bool:
    return sum(each.set_count + each.warmup_sets for each in given) <= dose.set_count and all(
        (each.top_reps or 0) <= (dose.top_reps or 0)
        and (each.seconds or 0) <= (dose.seconds or 0)
        and (each.weight_kg or 0) <= (dose.weight_kg or 0) + SAME_KG
        for each in given
    )
