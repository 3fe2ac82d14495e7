"""How much work each muscle got."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import field, replace
from datetime import date

from app.training.exercises import MUSCLES, Exercise, Muscle
from app.training.strength.history import LiftHistory, Performance
from app.training.values import value

SECONDARY_SHARE = 0.5
MAX_UNPLACED = 0.2  # the share of sets beyond which a muscle without any may well have been trained


@value
class MuscleWork:
    hard_sets: float
    tonnage_kg: float
    last_day: date  # as a primary or a secondary muscle


@value
class Balance:
    muscles: dict[Muscle, MuscleWork] = field(default_factory=dict)  # only those that were worked
    placed_sets: int = 0
    # Sets by the exercise's name. The inferred ones are among the placed.
    inferred: dict[str, int] = field(default_factory=dict)
    unplaced: dict[str, int] = field(default_factory=dict)
    not_strength: dict[str, int] = field(default_factory=dict)  # known, but stretching, rehab or conditioning

    @property
    def too_many_unplaced(self) -> bool:
        unplaced = sum(self.unplaced.values())
        return unplaced > MAX_UNPLACED * (self.placed_sets + unplaced)

    @property
    def neglected(self) -> list[Muscle]:
        """Muscles that are known to have got nothing."""
        return [] if self.too_many_unplaced or not self.muscles else [m for m in MUSCLES if m not in self.muscles]


def shares(exercise: Exercise) -> dict[Muscle, float]:
    """How much of a hard set each muscle gets from one set."""
    if not exercise.trains_muscle:
        return {}
    return dict.fromkeys(exercise.secondary, SECONDARY_SHARE) | dict.fromkeys(exercise.primary, 1.0)


def balance(histories: Iterable[LiftHistory], start: date = date.min, end: date = date.max) -> Balance:
    """Hard sets and tonnage per muscle on these days. Every set is placed, unplaced or not strength work."""
    work: dict[Muscle, list[tuple[float, Performance]]] = defaultdict(list)
    placed, inferred, unplaced, not_strength = 0, Counter[str](), Counter[str](), Counter[str]()
    for history in histories:
        exercise = history.exercise
        performances = [each for each in history.logged if start <= each.day <= end]
        if not (sets := sum(len(each.all_sets) for each in performances)):
            continue
        if exercise and not exercise.trains_muscle:
            not_strength[history.name] += sets
            continue
        if exercise is None or not exercise.primary:
            unplaced[history.name] += sets
            continue
        placed += sets
        if history.placement.how == "inferred":
            inferred[history.name] += sets
        for muscle, share in shares(exercise).items():
            work[muscle].extend((share, each) for each in performances)
    return Balance(
        muscles={muscle: _summed(each) for muscle, each in work.items()},
        placed_sets=placed,
        inferred=dict(inferred.most_common()),
        unplaced=dict(unplaced.most_common()),
        not_strength=dict(not_strength.most_common()),
    )


def balance_by_workout(histories: Iterable[LiftHistory]) -> dict[str, Balance]:
    done_in: dict[str, list[LiftHistory]] = defaultdict(list)
    for history in histories:
        for done in history.logged:
            done_in[done.workout_id].append(replace(history, logged=(done,)))
    return {id: balance(each) for id, each in done_in.items()}


def _summed(work: list[tuple[float, Performance]]) -> MuscleWork:
    return MuscleWork(
        hard_sets=sum(share * len(done.all_sets) for share, done in work),
        tonnage_kg=sum(share * done.tonnage_kg for share, done in work),
        last_day=max(done.day for _, done in work),
    )
