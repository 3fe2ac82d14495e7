"""Logged sets that are more likely a typo or a wrong unit than true. The thresholds are our convention."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Literal

from app.training.exercises import Exercise
from app.training.gyms import BAR_OF_LOAD
from app.training.strength.loads import carried_body_kg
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
    _Threshold(kind="large_change", other_workouts=2, measure=lambda done, body: least_max(done, body, inf), times=2),
)
ENOUGH_TO_JUDGE = 1 + max(each.other_workouts for each in _THRESHOLDS)  # workouts, for every threshold
MAX_DOUBTED = len(_THRESHOLDS)  # workouts of a lift, besides those with a weight that is beyond anyone


def same_weight_and_reps(one: Set, other: Set) -> bool:
    """A confirmation holds for these, wherever the set stands in its workout and however an app has rounded it."""
    return one.reps == other.reps and abs((one.weight_kg or 0) - (other.weight_kg or 0)) <= SAME_KG


def heaviest_kg(exercise: Exercise | None) -> float:
    """More is beyond anyone."""
    return _HEAVIEST_KG.get(exercise.load, inf) if exercise else inf


def possible_sets(sets: Sequence[Set], confirmed: Sequence[Set], exercise: Exercise | None) -> list[Set]:
    """Those of one workout that only a comparison with others can put in doubt."""
    heaviest = heaviest_kg(exercise)
    return [each for each in sets if (each.weight_kg or 0) <= heaviest or _is_among(each, confirmed)]


def find_doubts(
    workouts: Sequence[Sequence[Set]], confirmed: Sequence[Sequence[Set]], exercise: Exercise | None
) -> list[list[Doubt]]:
    """For each workout's sets of one lift. Later workouts count too, so a real jump clears itself when repeated.

    `confirmed` has, for each workout, the sets that the person has said are true.
    """
    heaviest, body_kg = heaviest_kg(exercise), carried_body_kg(exercise)
    believed, doubts = [list(sets) for sets in workouts], [list[Doubt]() for _ in workouts]

    def doubt(place: int, done: Set, kind: DoubtKind, best: Set | None = None) -> None:
        if _is_among(done, confirmed[place]):
            return
        believed[place].remove(done)
        doubts[place].append(Doubt(set=done, kind=kind, best=best))

    for place, sets in enumerate(workouts):
        for done in sets:
            if (done.weight_kg or 0) > heaviest:
                doubt(place, done, "implausible_set")
    for threshold in _THRESHOLDS:
        for place, done, best in _beyond(threshold, believed, body_kg):
            doubt(place, done, threshold.kind, best)
    return doubts


def deciding_workouts(workouts: Sequence[Sequence[Set]], exercise: Exercise | None) -> set[int]:
    """The places of the few that `find_doubts` could doubt or judge by, whatever others join them.

    It takes each workout's possible sets. Every threshold may take one workout away from those that follow.
    """
    ranked = (_best_first(threshold, workouts, carried_body_kg(exercise)) for threshold in _THRESHOLDS)
    return {
        place
        for earlier, (threshold, bests) in enumerate(zip(_THRESHOLDS, ranked, strict=True))
        for place in bests[: earlier + threshold.other_workouts + 1]
    }


def _is_among(done: Set, confirmed: Sequence[Set]) -> bool:
    return any(same_weight_and_reps(done, each) for each in confirmed)


def _best_first(threshold: _Threshold, workouts: Sequence[Sequence[Set]], body_kg: float) -> list[int]:
    """The places of the workouts, by their best sets. Of equals, the first."""
    measure = threshold.measure
    bests = {place: max([measure(each, body_kg) for each in sets]) for place, sets in enumerate(workouts) if sets}
    # A weight that was left out is unknown, unless the body is the load.
    return sorted((place for place, best in bests.items() if body_kg or best), key=bests.__getitem__, reverse=True)


def _beyond(threshold: _Threshold, workouts: Sequence[Sequence[Set]], body_kg: float) -> list[tuple[int, Set, Set]]:
    """The sets of the best workout that are too far beyond the next best, each with its workout and that best."""

    def measure(done: Set) -> float:
        return threshold.measure(done, body_kg)

    places = _best_first(threshold, workouts, body_kg)
    if len(places) <= threshold.other_workouts:
        return []
    place, best = places[0], max(workouts[places[1]], key=measure)
    least = max(measure(best) * threshold.times + _ROUNDING, measure(best) + threshold.more_kg - _ROUNDING)
    return [(place, each, best) for each in workouts[place] if each.weight_kg and measure(each) > least]
