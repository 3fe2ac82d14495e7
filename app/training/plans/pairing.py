"""Matching done workouts to planned ones."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Literal

from app.training.multisport import split_legs
from app.training.planned import PlannedWorkout, Speeds
from app.training.sports import family
from app.training.values import value
from app.training.workouts import Workout

# "unconfirmed": the day is over, but a source has not synced since, so the workout may yet turn up.
type PairState = Literal["planned", "done", "moved", "different_sport", "missed", "unconfirmed", "rest"]

ALIKE_WITHIN = 0.3
_MAX_LEG_SHORTFALL = 0.5
_UNKNOWN_GAP = 1.0  # ranks a pair that cannot be compared behind those that are alike


@value
class Pair:
    planned: PlannedWorkout
    state: PairState
    done: Workout | None = None
    deviation: float | None = None  # 0.25 is a quarter longer than planned


@value
class Pairing:
    pairs: tuple[Pair, ...] = ()  # one for each planned workout, in the order given
    unplanned: tuple[Workout, ...] = ()


def pair(
    planned: Sequence[PlannedWorkout],
    done: Sequence[Workout],
    *,
    today: date,
    synced_on: date,
    speeds: Speeds | None = None,
    links: Mapping[str, str] | None = None,
) -> Pairing:
    """`synced_on` is the local date of the stalest source's last sync: the days before it are fully known.

    `links` leads from the id of any part of a done workout to the planned workout that a watch says it followed.
    """
    paces, followed = speeds or {}, links or {}

    def gap(plan: PlannedWorkout, workout: Workout) -> float:
        off = deviation(plan, workout, paces)
        return _UNKNOWN_GAP if off is None else abs(off)

    def linked(plan: PlannedWorkout, workout: Workout) -> bool:
        return any(followed.get(id) == plan.id for id in (workout.id, *(part.id for part in workout.parts)))

    def as_planned(plan: PlannedWorkout, workout: Workout) -> bool:
        return plan.day == workout.day and plan.family == family(workout.sport)

    def as_a_leg(plan: PlannedWorkout, leg: Workout) -> bool:
        """Five minutes on the treadmill before lifting are not the day's run."""
        return as_planned(plan, leg) and (deviation(plan, leg, paces) or 0) >= -_MAX_LEG_SHORTFALL

    def moved(plan: PlannedWorkout, workout: Workout) -> bool:
        if abs((plan.day - workout.day).days) != 1 or plan.family != family(workout.sport):
            return False
        if workout.day < plan.day and workout.day <= (plan.written_on or date.min):
            return False  # it was done before the plan asked for it
        # While its own day is still to come, only a workout much like it counts as doing it early.
        return plan.day < today or gap(plan, workout) <= ALIKE_WITHIN

    def replaced(plan: PlannedWorkout, workout: Workout) -> bool:
        return plan.day == workout.day < min(today, synced_on)

    found: dict[str, Workout] = {}
    training, legs = [each for each in planned if each.sport != "rest"], split_legs(each for each in done if each.legs)
    for fits, among in ((linked, done), (as_planned, done), (as_a_leg, legs), (moved, done), (replaced, done)):
        _match(training, among, fits, gap, found)
    taken = {workout.id for workout in found.values()}
    return Pairing(
        pairs=tuple(_pair(each, found.get(each.id), today, synced_on, paces) for each in planned),
        unplanned=tuple(each for each in done if each.id not in taken),
    )


def deviation(plan: PlannedWorkout, workout: Workout, speeds: Speeds) -> float | None:
    """By duration, or by distance where only that was planned: running it slowly does not make it a longer run."""
    stated = plan.whole_size(speeds)
    if stated.distance_m and workout.distance_m and not (stated.duration_s and workout.duration_s):
        return workout.distance_m / stated.distance_m - 1
    duration_s = plan.duration_s or plan.size_at(speeds).duration_s
    return workout.duration_s / duration_s - 1 if duration_s and workout.duration_s else None


def _match(
    planned: Sequence[PlannedWorkout],
    done: Sequence[Workout],
    fits: Callable[[PlannedWorkout, Workout], bool],
    gap: Callable[[PlannedWorkout, Workout], float],
    found: dict[str, Workout],
) -> None:
    """Add to `found`, the most alike first."""

    def is_free(workout: Workout) -> bool:
        """A workout answers one plan, or one for each sport of its legs."""
        return all(
            each.id != workout.id or (each.sport != workout.sport and not workout.legs) for each in found.values()
        )

    candidates = [(plan, each) for plan in planned if plan.id not in found for each in done if fits(plan, each)]
    for plan, workout in sorted(candidates, key=lambda each: gap(*each)):
        if plan.id not in found and is_free(workout):
            found[plan.id] = workout


def _pair(plan: PlannedWorkout, workout: Workout | None, today: date, synced_on: date, speeds: Speeds) -> Pair:
    if plan.sport == "rest":
        return Pair(planned=plan, state="rest")
    if workout is None:
        overdue: PairState = "missed" if plan.day < synced_on else "unconfirmed"
        return Pair(planned=plan, state="planned" if plan.day >= today else overdue)
    if plan.family != family(workout.sport):
        return Pair(planned=plan, state="different_sport", done=workout)
    state: PairState = "done" if plan.day == workout.day else "moved"
    return Pair(planned=plan, state=state, done=workout, deviation=deviation(plan, workout, speeds))
