"""Logged sets that are more likely a typo or a wrong unit than true. The thresholds are our convention."""

from collections.abc import Callable, Sequence
from typing import Literal

from app.training.exercises import Exercise
from app.training.gyms import BAR_OF_LOAD
from app.training.strength.loads import USUAL_BODY_KG, adds_weight
from app.training.strength.one_rep_max import SAME_KG, least_max
from app.training.values import value
from app.training.workouts import Set

type DoubtKind = Literal["implausible_set", "large_change"]

_HEAVIEST_KG: dict[str | None, float] = {**dict.fromkeys(BAR_OF_LOAD, 550), "dumbbell": 150, "dumbbells": 150}
_ROUNDING = 1e-6


@value
class Doubt:
    """An implausible set counts for nothing. A large change is a record, but no prescription or limit rests on it."""

    set: Set
    kind: DoubtKind
    best: Set | None = None  # of the other workouts. None where the weight is beyond anyone


@value
class _Threshold:
    kind: DoubtKind
    other_workouts: int  # the fewest to judge by
    measure: Callable[[Set, float], float]  # of a set, and the body weight that it lifts
    times: float
    more_kg: float = 0


_THRESHOLDS = (
    _Threshold(
        kind="implausible_set", other_workouts=3, measure=lambda done, _: done.weight_kg or 0, times=2, more_kg=40
    ),
    _Threshold(kind="large_change", other_workouts=2, measure=least_max, times=1.3),
    # A slip in the reps, such as 55 for 5, which the 1RM does not show.
    _Threshold(
        kind="large_change", other_workouts=2, measure=lambda done, body: least_max(done, body, done.reps or 1), times=2
    ),
)
ENOUGH_TO_JUDGE = 1 + max(each.other_workouts for each in _THRESHOLDS)  # workouts, for every threshold


def same_weight_and_reps(one: Set, other: Set) -> bool:
    """A confirmation holds for these, wherever the set stands in its workout and however an app has rounded it."""
    return one.reps == other.reps and abs((one.weight_kg or 0) - (other.weight_kg or 0)) <= SAME_KG


def find_doubts(
    workouts: Sequence[Sequence[Set]], confirmed: Sequence[Sequence[Set]], exercise: Exercise | None
) -> list[list[Doubt]]:
    """For each workout's sets of one lift. Later workouts count too, so a real jump clears itself when repeated.

    `confirmed` has, for each workout, the sets that the person has said are true.
    """
    heaviest = _HEAVIEST_KG.get(exercise.load) if exercise else None
    body_kg = USUAL_BODY_KG if adds_weight(exercise) else 0
    believed, doubts = [list(sets) for sets in workouts], [list[Doubt]() for _ in workouts]

    def doubt(place: int, done: Set, kind: DoubtKind, best: Set | None = None) -> None:
        if any(same_weight_and_reps(done, each) for each in confirmed[place]):
            return
        believed[place].remove(done)
        doubts[place].append(Doubt(set=done, kind=kind, best=best))

    for place, sets in enumerate(workouts):
        for done in sets:
            if heaviest and (done.weight_kg or 0) > heaviest:
                doubt(place, done, "implausible_set")
    for threshold in _THRESHOLDS:
        for place, done, best in _beyond(threshold, believed, body_kg):
            doubt(place, done, threshold.kind, best)
    return doubts


def _beyond(threshold: _Threshold, workouts: Sequence[Sequence[Set]], body_kg: float) -> list[tuple[int, Set, Set]]:
    """The sets of the best workout that are too far beyond the next best, each with its workout and that best."""

    def measure(done: Set) -> float:
        return threshold.measure(done, body_kg)

    bests = [(place, max(sets, key=measure)) for place, sets in enumerate(workouts) if sets]
    # A weight that was left out is unknown, unless the body is the load.
    bests = sorted((each for each in bests if body_kg or each[1].weight_kg), key=lambda each: -measure(each[1]))
    if len(bests) <= threshold.other_workouts:
        return []
    (place, _), (_, best) = bests[:2]
    least = max(measure(best) * threshold.times + _ROUNDING, measure(best) + threshold.more_kg - _ROUNDING)
    return [(place, each, best) for each in workouts[place] if each.weight_kg and measure(each) > least]
