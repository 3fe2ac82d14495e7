"""A planned workout as the body that creates it at Garmin."""

from collections.abc import Iterator, Sequence
from itertools import count

from app.providers.garmin.api.watch.ids import COMPARISONS, ENDINGS, GEAR, SPORTS, STEPS, STROKES, TARGETS, UNITS
from app.training.planned import PlannedWorkout, Repeat, Step, StepTarget, flatten
from app.training.plans.device_notes import description_of, is_walk_in_run, mixed_sports, short_steps
from app.training.plans.device_steps import DeviceContext, LiftStep, Unsupported, device_steps
from app.training.plans.titles import title_of
from app.training.units import METRES_PER, Units
from app.training.values import Json

# Garmin's limits are not on record. These are short, so that it has no cause to cut off the mark.
_MAX_NAME_LENGTH, _MAX_DESCRIPTION_LENGTH, _MAX_NOTE_LENGTH = 80, 400, 200


def payload_of(workout: PlannedWorkout, context: DeviceContext) -> Json:
    """Raises `Unsupported`, naming every part that Garmin has no known form for."""
    if reasons := list(dict.fromkeys(_unsupported(workout))):
        raise Unsupported(" ".join(reasons))
    sport, builder = SPORTS[_sport(workout)], _Builder(workout)
    steps = builder.steps(device_steps(workout, context))
    payload: Json = {
        "workoutName": name_of(workout),
        "description": _truncate(description_of(workout, context.units), _MAX_DESCRIPTION_LENGTH),
        "sportType": sport,
        "workoutSegments": [{"segmentOrder": 1, "sportType": sport, "workoutSteps": steps}],
    }
    if pool := workout.pool:
        payload |= {"poolLength": builder.length(pool.length_m), "poolLengthUnit": UNITS["yd" if pool.yards else "m"]}
    return payload


def name_of(workout: PlannedWorkout) -> str:
    return _truncate(title_of(workout), _MAX_NAME_LENGTH)


def caveats(workout: PlannedWorkout, context: DeviceContext) -> list[str]:
    """Where the watch will know less than the plan."""
    lifts = {each.name: context.catalogue.get(each.exercise_id) for each in workout.exercises}
    found = [
        f"Garmin has no exercise for {name}, so only the step's note names it."
        for name, exercise in lifts.items()
        if not (exercise and exercise.garmin)
    ]
    if workout.sport == "swimming" and not workout.pool:
        found.append("The plan gives no pool, so no pool length is sent.")
    if _sport(workout) == "other" and workout.sport != "other":
        found.append(f"Garmin has no known workout type for {workout.sport}, so it goes as Other.")
    steps = [step for step, _ in flatten(device_steps(workout, context))]
    if pool := workout.pool:
        lengths = [each.distance_m / pool.length_m for each in steps if each.distance_m]
        if any(abs(each - round(each)) > 0.05 for each in lengths):
            found.append("A distance is not a whole number of the pool's lengths. Check distance_unit.")
    return [*found, *short_steps(workout, context.units), *_truncations(workout, steps, context.units)]


def _truncations(workout: PlannedWorkout, steps: Sequence[Step], units: Units) -> Iterator[str]:
    texts = (
        ("The name", title_of(workout), _MAX_NAME_LENGTH),
        ("The description, with its notes,", description_of(workout, units), _MAX_DESCRIPTION_LENGTH),
        ("A step's note", max((_note(each, workout) for each in steps), key=len), _MAX_NOTE_LENGTH),
    )
    yield from (f"{what} is cut at {most} characters." for what, text, most in texts if len(text) > most)


def _sport(workout: PlannedWorkout) -> str:
    if workout.sport == "rehab":
        return "strength" if workout.exercises else "mobility"
    return workout.family if workout.family and workout.family in SPORTS.rows else "other"


def _unsupported(workout: PlannedWorkout) -> Iterator[str]:
    yield from mixed_sports(workout, "Garmin")
    for number, (step, _) in enumerate(flatten(workout.steps), 1):
        if len(measures := [each.measure for each in step.targets if not _is_swim_pace(each, workout)]) > 1:
            yield f"Step {number} targets {' and '.join(measures)}, and only one can be sent. Put the other in notes."


def _is_swim_pace(target: StepTarget, workout: PlannedWorkout) -> bool:
    return target.measure in ("pace", "css_offset") and workout.sport == "swimming"


def _note(step: Step, workout: PlannedWorkout) -> str:
    walk = "Walk" if is_walk_in_run(step, workout) else None
    return ". ".join(filter(None, (walk, step.notes)))


def _truncate(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


class _Builder:
    """Steps are numbered across the whole tree, and each group shares a number with the steps directly in it."""

    def __init__(self, workout: PlannedWorkout) -> None:
        self._workout = workout
        self._yards = bool(workout.pool and workout.pool.yards)
        self._orders, self._groups = count(1), count(1)

    def steps(self, steps: Sequence[Repeat | Step], group: int | None = None) -> list[Json]:
        return [self._repeat(each) if isinstance(each, Repeat) else self._step(each, group) for each in steps]

    def length(self, metres: float) -> float:
        return round(metres / METRES_PER["yd" if self._yards else "m"], 2)

    def _end_value(self, step: Step) -> float | None:
        if step.until:
            return step.until.figure
        return step.duration_s or (step.distance_m and self.length(step.distance_m)) or step.reps

    def _repeat(self, repeat: Repeat) -> Json:
        group = next(self._groups)
        return {
            "type": "RepeatGroupDTO",
            "stepOrder": next(self._orders),
            "stepType": STEPS["repeat"],
            "childStepId": group,
            "numberOfIterations": repeat.times,
            "endCondition": ENDINGS["iterations"],
            "endConditionValue": repeat.times,
            "smartRepeat": False,
            "workoutSteps": self.steps(repeat.steps, group),
        }

    def _step(self, step: Step, group: int | None) -> Json:
        pool_rest = self._workout.sport == "swimming" and (step.kind, step.ending) == ("rest", "time")
        body = {
            "type": "ExecutableStepDTO",
            "stepOrder": next(self._orders),
            "stepType": STEPS[step.kind],
            "childStepId": group,
            "description": _truncate(_note(step, self._workout), _MAX_NOTE_LENGTH) or None,
            "endCondition": ENDINGS["pool_rest" if pool_rest else step.ending],
            "endConditionValue": self._end_value(step),
            "endConditionCompare": step.until_direction and COMPARISONS[step.until_direction],
            "preferredEndConditionUnit": UNITS["yd"] if self._yards and step.ending == "distance" else None,
            "targetType": TARGETS["none"],
            "strokeType": step.stroke and STROKES[step.stroke],
            "equipmentType": step.gear and GEAR[step.gear],
        }
        for target in step.targets:
            body |= _target(target, "secondaryTarget" if _is_swim_pace(target, self._workout) else "target")
        if isinstance(step, LiftStep):
            body |= _lift(step)
        return {name: each for name, each in body.items() if each is not None}


def _target(target: StepTarget, prefix: str) -> Json:
    kind = {f"{prefix}Type": TARGETS[target.measure]}
    if target.low is None or target.high is None:
        return kind | {"zoneNumber": target.zone}
    if target.measure == "css_offset":
        return kind | {f"{prefix}ValueOne": target.low, f"{prefix}ValueTwo": 0}
    one, two = (target.high, target.low) if target.measure == "pace" else (target.low, target.high)
    return kind | {f"{prefix}ValueOne": round(one, 7), f"{prefix}ValueTwo": round(two, 7)}


def _lift(step: LiftStep) -> Json:
    """The weight is in the unit beside it, though Garmin's recorded sets are in grams."""
    category, name = (step.exercise and step.exercise.garmin) or (None, None)
    weight = {"weightValue": round(step.weight_kg, 3), "weightUnit": UNITS["kg"]} if step.weight_kg else {}
    return {"category": category, "exerciseName": name, **weight}
