"""What any app that takes planned workouts is told beside the steps, and what none of them can be sent."""

from collections.abc import Iterator
from dataclasses import replace

from app.training.planned import PlannedWorkout, Step, flatten
from app.training.sports import family
from app.training.units import Units, minutes

_NEARLY_ALL = 0.9


def description_of(workout: PlannedWorkout, units: Units) -> str:
    """What the steps do not say."""
    stepped = workout.steps or workout.exercises
    lines = (
        workout.purpose,
        workout.intensity and f"Effort: {'up to ' if workout.up_to else ''}{workout.intensity}",
        workout.duration_s and (stepped or workout.distance_m) and f"Planned time: {minutes(workout.duration_s)} min",
        workout.distance_m and stepped and f"Planned distance: {_distance(workout.distance_m, workout, units)}",
        workout.hills and "On hills",
        workout.indoor and "Indoors",
        workout.notes,
    )
    return "\n".join(str(each) for each in lines if each)


def short_steps(workout: PlannedWorkout, units: Units) -> Iterator[str]:
    """A watch ends with the last step. A total is judged only where every step's share of it is known."""
    steps = [step for step, _ in flatten(workout.steps)]
    if not steps or workout.exercises:
        return
    size, advice = replace(workout, duration_s=None, distance_m=None).size(), "Add steps for the rest."
    timed = all(each.duration_s or (each.distance_m and each.target_speed) for each in steps)
    measured = all(each.distance_m or (each.duration_s and each.target_speed) or each.kind == "rest" for each in steps)
    if timed and size.duration_s and size.duration_s < _NEARLY_ALL * (workout.duration_s or 0):
        yield f"Its steps end after {round(size.duration_s / 60)} of the {minutes(workout.duration_s)} min. {advice}"
    elif measured and size.distance_m and size.distance_m < _NEARLY_ALL * (workout.distance_m or 0):
        covered, planned = (_distance(each, workout, units) for each in (size.distance_m, workout.distance_m))
        yield f"Its steps end after {covered} of the {planned}. {advice}"


def mixed_sports(workout: PlannedWorkout, app: str) -> Iterator[str]:
    """Why it is more than one sport, which is all that a workout at `app` can be. A walk inside a run is not."""
    if workout.sport == "multisport":
        yield "Spotter cannot send a multisport workout. Plan each leg as a workout of its own."
        return
    if workout.exercises and workout.family in ("running", "cycling", "swimming"):
        yield f"A {workout.family} workout cannot hold exercises. Plan them as a strength workout of their own."
    for number, (step, _) in enumerate(flatten(workout.steps), 1):
        if step.sport and family(step.sport) != workout.family and not is_walk_in_run(step, workout):
            yield f"Step {number} is {step.sport}, and {app} takes one sport. Plan it as a workout of its own."


def is_walk_in_run(step: Step, workout: PlannedWorkout) -> bool:
    return step.sport is not None and (workout.family, family(step.sport)) == ("running", "walking")


def _distance(metres: float | None, workout: PlannedWorkout, units: Units) -> str:
    if workout.pool:
        units = units.overridden(distance="yd" if workout.pool.yards else "m")
    return f"{units.show_distance(metres)} {units.distance}"
