"""Lifting that is yet to be done: a prescribed exercise, a routine of them, and an app's own rules for one."""

from collections.abc import Sequence
from dataclasses import field, replace
from datetime import date
from itertools import groupby

from app.training.exercises.exercise import RepRange
from app.training.sources import Source
from app.training.units import rounded
from app.training.values import value
from app.training.weights import Weights
from app.training.workouts import Set

# For each number of warm-up sets: the share of the working weight, and the reps.
_RAMPS: dict[int, tuple[tuple[float, int], ...]] = {
    1: ((0.6, 6),),
    2: ((0.5, 8), (0.75, 4)),
    3: ((0.4, 8), (0.6, 5), (0.8, 3)),
    4: ((0.3, 8), (0.5, 5), (0.7, 3), (0.85, 2)),
    5: ((0.2, 8), (0.45, 5), (0.6, 3), (0.75, 2), (0.9, 1)),
}
MAX_WARMUP_SETS = max(_RAMPS)
MAX_SETS = 30  # in one entry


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
    # With a top set, `weight_kg` is that set's alone, so that whatever limits a weight sees the hardest.
    back_off_kg: float | None = None  # of the other sets. 0: no weight
    top_set_reps: int | None = None
    amrap: bool = False  # in each set as many reps as possible, and at least `reps`
    rpe: float | None = None  # the effort to stay within

    @property
    def top_reps(self) -> int | None:
        return self.reps_max or self.reps

    @property
    def rep_range(self) -> RepRange | None:
        return (self.reps, self.reps_max or self.reps) if self.reps else None

    @property
    def effort(self) -> str | None:
        """How hard to go, for an app that can only put it in a note: "5+ reps, RPE 8"."""
        words = (f"{self.reps}+ reps" if self.amrap else None, f"RPE {rounded(self.rpe)}" if self.rpe else None)
        return ", ".join(filter(None, words)) or None

    @property
    def top_set(self) -> Set | None:
        return None if self.back_off_kg is None else Set(weight_kg=self.weight_kg, reps=self.top_set_reps)

    @property
    def every_set_kg(self) -> float | None:
        """The weight that suits every set."""
        return self.weight_kg if self.back_off_kg is None else self.back_off_kg or None

    def with_weights(self, every_set_kg: float | None, top_set: Set | None = None) -> "Prescription":
        if top_set is None or top_set.weight_kg == every_set_kg:
            return replace(self, weight_kg=every_set_kg, back_off_kg=None, top_set_reps=None)
        return replace(self, weight_kg=top_set.weight_kg, back_off_kg=every_set_kg or 0, top_set_reps=top_set.reps)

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


def by_superset(exercises: Sequence[Prescription]) -> list[list[Prescription]]:
    """Neighbours that share a label together, and every other exercise alone."""
    runs = groupby(enumerate(exercises), key=lambda each: each[1].superset or each[0])
    return [[each for _, each in run] for _, run in runs]


def without_lone_supersets(exercises: Sequence[Prescription]) -> tuple[Prescription, ...]:
    """A superset that has lost all but one of its exercises is no longer one."""
    runs = [list(run) for _, run in groupby(exercises, key=lambda each: each.superset)]
    return tuple(each if len(run) > 1 else replace(each, superset=None) for run in runs for each in run)


def straight_sets(exercises: Sequence[Prescription]) -> tuple[Prescription, ...]:
    """With each top set as an entry of its own, as a plan, a watch or an app takes it. It comes before a superset."""
    entries: list[Prescription] = []
    for together in by_superset(exercises):
        entries += [_top_set_alone(each) for each in together if each.top_set]
        others = [each for each in together if not each.top_set or each.set_count > 1]
        entries += [_back_off_sets(each) if each.top_set else each for each in others]
    return without_lone_supersets(entries)


@value
class NextTime:
    kind: str  # off, first, hold, up or deload
    reason: str
    sets: tuple[Set, ...]
    weight_source: str
    reps_both_sides: float | None = None  # an odd total does not halve into whole reps
    approximate: bool = False


@value
class AppSlot:
    """What the app holds for one exercise, beyond a `Prescription`."""

    ref: str
    progression: str
    next_time: NextTime
    per_side: bool = False
    step_kg: float | None = None
    step_seconds: float | None = None
    deload_factor: float | None = None
    rep_ceiling: float | None = None
    set_ceiling: float | None = None
    speed_m_per_s: float | None = None
    pyramid: tuple[Set, ...] = ()


@value
class AppRoutine:
    routine: Routine
    slots: tuple[AppSlot, ...]  # one for each of the routine's exercises
    progression: str
    excluded: bool = False  # its workouts do not count for progression
    starts_from_last: bool = False  # reps open as they were last time, not as planned
    icon: str | None = None


def next_time(written: Prescription, slot: AppSlot) -> Prescription:
    """The prescription, with the sets, weight and reps that the app will ask for next."""
    work = [each for each in slot.next_time.sets if not each.warmup]
    first = work[0]
    seconds = round(first.seconds) if first.seconds else None
    return replace(
        written, set_count=len(work), weight_kg=first.weight_kg, reps=first.reps, reps_max=None, seconds=seconds
    )


def _top_set_alone(each: Prescription) -> Prescription:
    alone = replace(each.with_weights(each.weight_kg), set_count=1, superset=None)
    return replace(alone, reps=each.top_set_reps, reps_max=None) if each.top_set_reps else alone


def _back_off_sets(each: Prescription) -> Prescription:
    return replace(each.with_weights(each.every_set_kg), set_count=each.set_count - 1, warmup_sets=0, notes=None)


def _quick_to_load(weights: Weights, kg: float, leeway: float) -> float:
    """Nobody warms up with the smallest plates: of the weights that are near enough, the one that takes the fewest."""
    near = [each for each in weights.loadings if abs(each - kg) <= kg * leeway]
    fewest = min(near, key=lambda each: (len(weights.loadings[each].plates_kg), abs(each - kg)), default=None)
    return fewest or weights.nearest(kg)
