"""What load, limits and trends rest on: a workout that may be a duplicate never counts a second time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from app.training.exercises import Catalogue
from app.training.multisport import split_legs
from app.training.workouts import Lift, Workout


def counted(workouts: Sequence[Workout]) -> list[Workout]:
    """Of possible duplicates only the longest, and each leg as a workout of its own sport. The order is kept."""
    return split_legs(_only(map(_longest, _groups(workouts)), workouts))


def without_duplicates(workouts: Sequence[Workout], catalogue: Catalogue) -> list[Workout]:
    """The same workouts, whole. An exercise that only a shorter one has was done all the same, so it is kept."""
    return _only((replace(_longest(each), lifts=_lifts_once(each, catalogue)) for each in _groups(workouts)), workouts)


def _groups(workouts: Sequence[Workout]) -> list[list[Workout]]:
    groups: list[list[Workout]] = []
    begun_by: dict[str, int] = {}  # a workout's id, and the place of the group that it is the first of
    for each in sorted((each for each in workouts if each.maybe_same_as), key=_best_recorded_first):
        named = sorted(begun_by[id] for id in each.maybe_same_as if id in begun_by)
        if tied := [groups[place] for place in named if _belongs(each, groups[place])]:
            max(tied, key=lambda group: _size(group[0], beside=each)).append(each)
        else:
            begun_by[each.id] = len(groups)
            groups.append([each])
    return groups


def _only(chosen: Iterable[Workout], workouts: Sequence[Workout]) -> list[Workout]:
    by_id = {each.id: each for each in chosen}
    return [by_id.get(each.id, each) for each in workouts if each.id in by_id or not each.maybe_same_as]


def _lifts_once(group: list[Workout], catalogue: Catalogue) -> tuple[Lift, ...]:
    """Each exercise from the workout that has the most sets of it."""
    entries: dict[str, dict[str, list[Lift]]] = defaultdict(lambda: defaultdict(list))
    for workout in _with_sets(group):
        for lift in workout.lifts:
            entries[catalogue.place(lift).id][workout.id].append(lift)
    return tuple(lift for by_workout in entries.values() for lift in max(by_workout.values(), key=_set_count))


def _with_sets(group: list[Workout]) -> list[Workout]:
    """A watch's guesses give way to sets that were logged."""
    lifted = [each for each in group if each.lifts]
    return [each for each in lifted if not each.sets_guessed] or lifted


def _set_count(lifts: list[Lift]) -> int:
    return sum(not each.warmup for lift in lifts for each in lift.sets)


def _belongs(workout: Workout, group: list[Workout]) -> bool:
    """One record that could be either of two runs does not make those two the same. One run may be told twice."""
    return all(other.id in workout.maybe_same_as for other in (group if workout.clock else group[:1]))


def _longest(group: list[Workout]) -> Workout:
    """With the effort, the sport and the sets of the others if it has none, since those only tighten a limit."""
    found = group[0]
    for each in group[1:]:
        if _size(each, beside=found) > _size(found, beside=each):
            found = each
    rpe = max((each.rpe for each in group if each.rpe is not None), default=None)
    sport = next((each.sport for each in (found, *group) if each.sport != "other"), found.sport)
    [lifted, *_] = _with_sets([found, *group]) or [found]
    return replace(found, sport=sport, rpe=rpe, lifts=lifted.lifts, sets_guessed=lifted.sets_guessed)


def _size(workout: Workout, beside: Workout) -> float:
    """In a measure that both have."""
    if workout.distance_m and beside.distance_m:
        return workout.distance_m
    return workout.duration_s if workout.duration_s and beside.duration_s else 0


def _best_recorded_first(workout: Workout) -> tuple[bool, int, str]:
    unknown = [workout.duration_s, workout.distance_m, workout.avg_hr].count(None)
    return workout.clock is None, unknown, workout.id
