"""What a save does to the days that it names."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from app.training.plans.planned import PlannedWorkout


def _unchanged(old: PlannedWorkout, new: PlannedWorkout) -> bool:
    return replace(new, id=old.id) == old


def _moved(old: PlannedWorkout, new: PlannedWorkout) -> bool:
    return replace(new, id=old.id, day=old.day, clock=old.clock) == old


def _same_purpose(old: PlannedWorkout, new: PlannedWorkout) -> bool:
    return _same_sport(old, new) and old.purpose == new.purpose


def _same_sport(old: PlannedWorkout, new: PlannedWorkout) -> bool:
    return (old.day, old.family) == (new.day, new.family)


def with_ids_kept(before: Sequence[PlannedWorkout], after: Sequence[PlannedWorkout]) -> list[PlannedWorkout]:
    """A workout that is left alone, moved or edited keeps its id, so that its copy on a watch stays its own."""
    ids: dict[int, str] = {}
    same: Callable[[PlannedWorkout, PlannedWorkout], bool]
    for same in (_unchanged, _same_purpose, _moved, _same_sport):
        for position, new in enumerate(after):
            free = (old for old in before if old.id not in ids.values())
            if position not in ids and (old := next((each for each in free if same(each, new)), None)):
                ids[position] = old.id
    renamed = [replace(new, id=ids.get(position, new.id)) for position, new in enumerate(after)]
    return [next((old for old in before if old == new), new) for new in renamed]


def by_day(workouts: Sequence[PlannedWorkout]) -> dict[date, list[PlannedWorkout]]:
    """In order of date, and within a day as they were given."""
    days: dict[date, list[PlannedWorkout]] = {}
    for each in sorted(workouts, key=lambda each: each.day):
        days.setdefault(each.day, []).append(each)
    return days
