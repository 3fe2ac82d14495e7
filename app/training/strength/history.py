"""Each exercise's own history, whichever app recorded it and however that app spells it."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from app.training.exercises import Catalogue, Exercise, Placement
from app.training.values import value
from app.training.workouts import Lift, Set, Workout


@value
class Performance:
    """One exercise in one workout. It has at least one set, and no warm-up."""

    workout_id: str
    day: date
    sets: tuple[Set, ...]
    tonnage_kg: float = 0


@value
class LiftHistory:
    placement: Placement
    names: tuple[str, ...]  # as the person logged it, the latest first
    performances: tuple[Performance, ...]  # oldest first, and at least one

    @property
    def id(self) -> str:
        return self.placement.id

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def exercise(self) -> Exercise | None:
        return self.placement.exercise

    @property
    def assisted(self) -> bool:
        return _assisted(self.placement)


def lift_histories(workouts: Iterable[Workout], catalogue: Catalogue) -> dict[str, LiftHistory]:
    """By exercise id, from workouts that are given oldest first."""
    done: dict[str, list[Performance]] = defaultdict(list)
    names: dict[str, list[str]] = defaultdict(list)
    placements: dict[str, Placement] = {}
    for workout in workouts:
        today: dict[str, list[Lift]] = defaultdict(list)
        for lift in workout.lifts:
            if any(map(_counts, lift.sets)):
                placement = catalogue.place(lift)
                placements[placement.id] = placement
                names[placement.id].append(placement.name if lift.name == placement.id else lift.name)
                today[placement.id].append(lift)
        for id, lifts in today.items():
            done[id].append(_performance(workout, lifts, placements[id]))
    return {
        id: LiftHistory(placement=each, names=tuple(dict.fromkeys(reversed(names[id]))), performances=tuple(done[id]))
        for id, each in placements.items()
    }


def _performance(workout: Workout, lifts: list[Lift], placement: Placement) -> Performance:
    return Performance(
        workout_id=workout.id,
        day=workout.day,
        sets=tuple(each for lift in lifts for each in lift.sets if _counts(each)),
        tonnage_kg=0 if _assisted(placement) else sum(lift.tonnage_kg for lift in lifts),
    )


def _counts(each: Set) -> bool:
    """A hold or a carry is work too, though it has no reps."""
    return not each.warmup and bool(each.reps or each.seconds or each.distance_m)


def _assisted(placement: Placement) -> bool:
    return placement.exercise.assisted if placement.exercise else "assist" in placement.name.lower()
