"""A planned workout as the event that is created at intervals.icu."""

from collections.abc import Iterator
from dataclasses import replace

from app.providers.intervals.api.client import SERVICE
from app.providers.intervals.api.sports import ANY_TYPE, type_of
from app.providers.intervals.api.steps import StepWriter, plain_lines
from app.training.endurance.fitness import SportThresholds
from app.training.planned import PlannedWorkout, Repeat, Step, flatten
from app.training.plans.device_notes import description_of, mixed_sports, short_steps
from app.training.plans.device_steps import DeviceContext, Unsupported, device_steps
from app.training.plans.targets import planned_size
from app.training.plans.titles import title_of
from app.training.routines import Prescription
from app.training.sports import Sport
from app.training.values import Json


def payload_of(workout: PlannedWorkout, context: DeviceContext) -> Json:
    """Raises `Unsupported`. Free text comes last, since a line before a step can change how that is read."""
    if reasons := list(mixed_sports(workout, SERVICE)):
        raise Unsupported(" ".join(reasons))
    writer = StepWriter(workout, context.units, _held(workout, context))
    steps = writer.lines(_steps(workout, context))
    words = [*_listed(writer, context), description_of(workout, context.units), *_step_notes(workout, context)]
    payload: Json = {
        "category": "WORKOUT",
        "start_date_local": f"{workout.day}T00:00:00",
        "type": type_of(_sport(workout)),
        "name": " ".join(title_of(workout).split()),
        "description": "\n".join([*steps, "", *plain_lines("\n".join(words))]).strip(),
    }
    seconds = None if steps else planned_size(replace(workout, sport="strength", steps=()), {}).duration_s
    return payload | ({"moving_time": round(seconds)} if seconds else {})


def caveats(workout: PlannedWorkout, context: DeviceContext) -> list[str]:
    """Where the calendar, or a watch that it passes the workout on to, will know less than the plan."""
    targets = [target for step, _ in flatten(_steps(workout, context)) for target in step.targets]
    found = (
        any(each.measure in ("pace", "speed") for each in targets)
        and not _held(workout, context).speed
        and f"{SERVICE} has no threshold pace for {workout.sport}, so a watch may get no pace targets. "
        "The person can set one in its settings; then call sync_sources.",
        any(each.zone for each in targets) and f"Zones are the person's zones at {SERVICE}, not Spotter's.",
        workout.exercises and f"{SERVICE} has no exercises or sets, so they go as text.",
        workout.pool and "No pool length is sent.",
        type_of(_sport(workout)) == ANY_TYPE
        and workout.sport != "other"
        and f"{SERVICE} has no plain type for {workout.sport}, so it goes as {ANY_TYPE}.",
    )
    return [*(each for each in found if isinstance(each, str)), *short_steps(workout, context.units)]


def _sport(workout: PlannedWorkout) -> Sport:
    if workout.sport == "rehab" and workout.exercises:
        return "strength"
    return "other" if workout.sport == "rest" else workout.sport


def _held(workout: PlannedWorkout, context: DeviceContext) -> SportThresholds:
    return context.app_thresholds.get(_sport(workout), SportThresholds())


def _steps(workout: PlannedWorkout, context: DeviceContext) -> tuple[Repeat | Step, ...]:
    """None for lifting, whose time would be taken for that of its warm-up, or where a time says all."""
    stepped = not workout.exercises and (workout.steps or workout.distance_m or workout.ftp_test)
    return device_steps(workout, context) if stepped else ()


def _step_notes(workout: PlannedWorkout, context: DeviceContext) -> Iterator[str]:
    """Apart from the steps, in whose cue a figure would be parsed."""
    for number, (step, _) in enumerate(flatten(_steps(workout, context)), 1):
        if step.notes:
            yield f"Step {number}: {step.notes}"


def _listed(writer: StepWriter, context: DeviceContext) -> Iterator[str]:
    """A lifting workout as lines of text, with the cool-down last."""
    workout = writer.workout
    if not workout.exercises:
        return
    steps = list(flatten(device_steps(replace(workout, exercises=()), context))) if workout.steps else []
    yield from (_step_in_words(writer, step, times) for step, times in steps if step.kind != "cooldown")
    yield from (_lift_in_words(each, context) for each in workout.exercises)
    yield from (_step_in_words(writer, step, times) for step, times in steps if step.kind == "cooldown")


def _step_in_words(writer: StepWriter, step: Step, times: int) -> str:
    until = step.until and f"until {step.until.gauge.replace('_', ' ')} {step.until.figure}"
    parts = (writer.words(step), step.reps and f"{step.reps} reps", until, times > 1 and f"{times} times", step.notes)
    return ", ".join(each for each in parts if isinstance(each, str))


def _lift_in_words(lift: Prescription, context: DeviceContext) -> str:
    exercise, say = context.catalogue.get(lift.exercise_id), context.units.say_weight
    reps = f"{lift.reps}-{lift.reps_max}" if lift.reps_max else lift.reps
    size = f"{lift.set_count} × {reps or f'{lift.seconds} s'}" if reps or lift.seconds else f"{lift.set_count} sets"
    assisted, dumbbells = exercise and exercise.assisted, exercise and exercise.load == "dumbbells"
    load = "of assistance" if assisted else "per dumbbell" if dumbbells else ""
    parts = (
        f"{lift.name}: {size}",
        exercise and exercise.one_sided and "each side",
        lift.weight_kg and f"{say(lift.weight_kg)} {load}".strip(),
        lift.effort,
        lift.warmup_sets and f"warm-up sets: {lift.warmup_sets}",
        lift.rest_seconds and f"rest {lift.rest_seconds} s",
        lift.superset and f"superset {lift.superset}",
        lift.notes or context.cues.get(lift.exercise_id),
    )
    return ", ".join(each for each in parts if isinstance(each, str))
