"""A planned workout as the plain steps that a device leads someone through."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from itertools import pairwise

from app.errors import BadInput
from app.training.endurance.fitness import SportThresholds
from app.training.endurance.thresholds import speed_bounds
from app.training.exercises import Catalogue, Exercise
from app.training.gyms import Gym
from app.training.planned import PlannedWorkout, Repeat, Step, StepTarget
from app.training.routines import Prescription, by_superset
from app.training.sports import Sport
from app.training.units import Units
from app.training.values import value

# The outer pace zones are open-ended, and a device needs both ends. As multiples of the threshold's time per km.
_SLOWEST, _FASTEST = 1.5, 0.85
_FTP_EFFORT_S, _FTP_COOLDOWN_S, _FTP_LEAST_S = 1200, 600, 2400


class Unsupported(BadInput):
    """A workout cannot be sent as it is planned. The text says which part, and what to change."""


@value
class LiftStep(Step):
    exercise: Exercise | None = None
    weight_kg: float | None = None


@value
class DeviceContext:
    """What `device_steps` needs to know of the person."""

    catalogue: Catalogue
    gym: Gym
    units: Units
    threshold_speed: float | None = None  # of running
    cues: Mapping[str, str] = field(default_factory=dict)  # the person's own, by exercise
    app_thresholds: Mapping[Sport, SportThresholds] = field(default_factory=dict)  # as the receiving app holds them


def device_steps(workout: PlannedWorkout, context: DeviceContext) -> tuple[Repeat | Step, ...]:
    """Its lifts come after its own steps, but before the cool-down."""
    steps = _with_pace_ranges(workout.steps, workout, context)
    cut = len(steps)
    while cut and isinstance(last := steps[cut - 1], Step) and last.kind == "cooldown":
        cut -= 1
    return (*steps[:cut], *_lifts(workout.exercises, context), *steps[cut:]) or _default_steps(workout)


def _default_steps(workout: PlannedWorkout) -> tuple[Step, ...]:
    if not workout.ftp_test:
        return (Step(distance_m=workout.distance_m, duration_s=None if workout.distance_m else workout.duration_s),)
    if not workout.duration_s or workout.duration_s < _FTP_LEAST_S:
        raise Unsupported(f"An FTP test needs steps of its own, or a duration of {_FTP_LEAST_S // 60} min or more.")
    return (
        Step(kind="warmup", duration_s=workout.duration_s - _FTP_EFFORT_S - _FTP_COOLDOWN_S),
        Step(duration_s=_FTP_EFFORT_S, notes="As hard as you can hold, evenly"),
        Step(kind="cooldown", duration_s=_FTP_COOLDOWN_S),
    )


def _with_pace_ranges(
    steps: Sequence[Repeat | Step], workout: PlannedWorkout, context: DeviceContext
) -> tuple[Repeat | Step, ...]:
    def with_range(target: StepTarget, step: Step) -> StepTarget:
        if target.measure != "pace" or target.zone is None:
            return target
        if workout.family != "running" or step.sport in ("walking", "hiking"):
            raise Unsupported(f"Pace zone {target.zone} is defined only for running. Give the pace as two times.")
        if not (speed := context.threshold_speed):
            raise Unsupported(
                f"Pace zone {target.zone} needs a threshold pace. Set one with update_athlete, or give two times."
            )
        low, high = list(pairwise((speed / _SLOWEST, *speed_bounds(speed), speed / _FASTEST)))[target.zone - 1]
        return StepTarget(measure="pace", low=low, high=high)

    return tuple(
        replace(each, steps=_with_pace_ranges(each.steps, workout, context))
        if isinstance(each, Repeat)
        else replace(each, targets=tuple(with_range(target, each) for target in each.targets))
        for each in steps
    )


def _lifts(exercises: Sequence[Prescription], context: DeviceContext) -> Iterator[Repeat | Step]:
    for together in by_superset(exercises):
        for lift in together:
            yield from _warmups(lift, context)
        # In a superset of unequal counts, those with more sets go on without the others.
        for done, count in pairwise(sorted({0, *(lift.set_count for lift in together)})):
            left = [lift for lift in together if lift.set_count >= count]
            steps = [step for lift in left for step in (*_set(lift, context), *_rest(lift, last=lift is left[-1]))]
            yield Repeat(times=count - done, steps=tuple(steps))


def _warmups(lift: Prescription, context: DeviceContext) -> Iterator[Step]:
    """Where no ramp can be worked out, the sets are still there, with the weight left to the athlete."""
    exercise, lift = context.catalogue.get(lift.exercise_id), replace(lift, amrap=False, rpe=None)
    ramp = lift.warmups(context.gym.weights_for(exercise)) if exercise and not exercise.assisted else ()
    sets = [replace(lift, weight_kg=each.weight_kg, reps=each.reps, reps_max=None, seconds=None) for each in ramp]
    for each in sets or [replace(lift, weight_kg=None)] * lift.warmup_sets:
        yield from (replace(step, kind="warmup") for step in _set(each, context))
        yield Step(kind="rest")


def _set(lift: Prescription, context: DeviceContext) -> Iterator[LiftStep]:
    exercise, units = context.catalogue.get(lift.exercise_id), context.units
    assisted, one_sided = bool(exercise and exercise.assisted), bool(exercise and exercise.one_sided)
    # A timer cannot be shared between two sides, as a count can.
    for side in ("left", "right") if one_sided and lift.seconds else ("each side" if one_sided else None,):
        words = (
            lift.name,
            side,
            f"{lift.reps}-{lift.reps_max} reps" if lift.reps_max and not lift.amrap else None,
            lift.effort,
            f"aim for {lift.reps_max}" if lift.reps_max and lift.amrap else None,
            f"{units.say_weight(lift.weight_kg)} assistance" if assisted and lift.weight_kg else None,
            "weight per dumbbell" if exercise and exercise.load == "dumbbells" and lift.weight_kg else None,
        )
        cue = lift.notes or context.cues.get(lift.exercise_id) or next(iter(exercise.cues if exercise else ()), None)
        yield LiftStep(
            reps=None if lift.amrap else lift.reps,  # so that it ends on the lap button
            duration_s=lift.seconds,
            exercise=exercise,
            weight_kg=None if assisted else lift.weight_kg,
            notes=". ".join(filter(None, (", ".join(filter(None, words)), cue))),
        )


def _rest(lift: Prescription, *, last: bool) -> Iterator[Step]:
    """A rest that is not stated lasts until the lap button, and inside a superset there is none."""
    if lift.rest_seconds or (last and lift.rest_seconds is None):
        yield Step(kind="rest", duration_s=lift.rest_seconds)
