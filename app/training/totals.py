"""Sums over workouts, which can be added up again without the workouts."""

from collections.abc import Iterable, Sequence
from math import fsum

from app.training.exercises import Catalogue
from app.training.strength.history import standard_tonnage_kg
from app.training.values import value
from app.training.workouts import Workout

# A sum and what rounding took from it, so that it comes out the same in any grouping. Empty if it is unknown.
type ExactSum = tuple[float, ...]


def exact_sum(figures: Iterable[float | None]) -> ExactSum:
    if not (known := [each for each in figures if each is not None]):
        return ()
    total = fsum(known)
    return total, fsum([*known, -total])


def join_sums(sums: Iterable[ExactSum]) -> ExactSum:
    return exact_sum(figure for each in sums for figure in each)


@value
class Totals:
    workouts: int = 0
    working_sets: int = 0
    duration_s: ExactSum = ()
    distance_m: ExactSum = ()
    tonnage_kg: ExactSum = ()
    standard_tonnage_kg: ExactSum = ()  # unknown without a catalogue


def totals_of(workouts: Sequence[Workout], catalogue: Catalogue | None) -> Totals:
    lifts = (lift for each in workouts for lift in each.lifts)
    return Totals(
        workouts=len({each.id for each in workouts}),  # two legs of one workout are one
        working_sets=sum(1 for each in workouts for _ in each.working_sets()),
        duration_s=exact_sum(each.duration_s for each in workouts),
        distance_m=exact_sum(each.distance_m for each in workouts),
        tonnage_kg=exact_sum(each.tonnage_kg for each in workouts),
        standard_tonnage_kg=exact_sum(standard_tonnage_kg(each, catalogue) for each in lifts) if catalogue else (),
    )


def join_totals(parts: Sequence[Totals]) -> Totals:
    return Totals(
        workouts=sum(each.workouts for each in parts),
        working_sets=sum(each.working_sets for each in parts),
        duration_s=join_sums(each.duration_s for each in parts),
        distance_m=join_sums(each.distance_m for each in parts),
        tonnage_kg=join_sums(each.tonnage_kg for each in parts),
        standard_tonnage_kg=join_sums(each.standard_tonnage_kg for each in parts),
    )
