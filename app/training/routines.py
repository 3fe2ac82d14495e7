"""Lifting that is yet to be done: one prescribed exercise, and a routine of them."""

from collections.abc import Sequence
from dataclasses import field, replace
from datetime import date
from itertools import groupby

from app.training.values import value
from app.training.weights import Weights
from app.training.workouts import Set, Source

# For each number of warm-up sets: the share of the working weight, and the reps.
_RAMPS: dict[int, tuple[tuple[float, int], ...]] = {
    1: ((0.6, 6),),
    2: ((0.5, 8), (0.75, 4)),
    3: ((0.4, 8), (0.6, 5), (0.8, 3)),
    4: ((0.3, 8), (0.5, 5), (0.7, 3), (0.85, 2)),
    5: ((0.2, 8), (0.45, 5), (0.6, 3), (0.75, 2), (0.9, 1)),
}
MOST_WARMUP_SETS = max(_RAMPS)


@value
class Prescription:
    """One exercise of a routine, a planned workout or a generated one. Reps and seconds are those of one side."""

    exercise_id: str
    name: str  # as it was when prescribed, so that it still reads if a custom exercise is deleted
    set_count: int
    reps: int | None = None  # with `reps_max`, the bottom of a range
    reps_max: int | None = None
    seconds: int | None = None
    weight_kg: float | None = None  # as in Set.weight_kg
    rest_seconds: int | None = None
    warmup_sets: int = 0
    superset: str | None = None  # neighbours that share a label are done in turn
    notes: str | None = None

    @property
    def top_reps(self) -> int | None:
        return self.reps_max or self.reps

    def warmups(self, weights: Weights | None) -> tuple[Set, ...]:
        """A ramp to the working weight. It has fewer sets than asked where there are too few lighter weights."""
        if not (self.warmup_sets and self.weight_kg and weights):
            return ()
        ramp: dict[float, int] = {}
        for share, reps in _RAMPS[self.warmup_sets]:
            ramp.setdefault(_quick_to_load(weights, share * self.weight_kg, 0.1 if share < 0.7 else 0.04), reps)
        heaviest = weights.next_below(self.weight_kg) or 0
        return tuple(Set(weight_kg=kg, reps=reps, warmup=True) for kg, reps in sorted(ramp.items()) if kg <= heaviest)


@value
class Routine:
    id: str
    name: str
    source: Source = "spotter"
    exercises: tuple[Prescription, ...] = ()
    gym_id: str | None = None  # None: the person's default gym
    notes: str | None = None
    # By exercise id. What was lifted after that day says more about the next weight than the routine does.
    weights_set_on: dict[str, date] = field(default_factory=dict)


def without_lone_supersets(exercises: Sequence[Prescription]) -> tuple[Prescription, ...]:
    """A superset that has lost all but one of its exercises is no longer one."""
    runs = [list(run) for _, run in groupby(exercises, key=lambda each: each.superset)]
    return tuple(each if len(run) > 1 else replace(each, superset=None) for run in runs for each in run)


def _quick_to_load(weights: Weights, kg: float, leeway: float) -> float:
    """Nobody warms up with the smallest plates: of the weights that are near enough, the one that takes the fewest."""
    near = [each for each in weights.loadings if abs(each - kg) <= kg * leeway]
    fewest = min(near, key=lambda each: (len(weights.loadings[each].plates_kg), abs(each - kg)), default=None)
    return fewest or weights.nearest(kg)
