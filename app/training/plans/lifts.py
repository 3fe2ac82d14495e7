"""A prescribed weight against what the athlete has lifted, in a plan or a routine."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from app.training.exercises import Catalogue, Exercise
from app.training.findings import Finding, refusal, warning
from app.training.planned import PlannedWorkout
from app.training.plans.lift_limits import LiftLimits
from app.training.plans.situation import Concern, Situation
from app.training.routines import Prescription
from app.training.units import Units
from app.training.weights import ROUNDING_KG

_PROGRAM_FIX = "The program's weight follows the sets that are logged. To lower it, give save_program lifts."


def lift_concerns(to_do: Sequence[PlannedWorkout], situation: Situation) -> Iterator[Concern]:
    """A program's lift only warns after its first day in the plan: its weight there rests on sets yet to come."""
    earlier: set[str] = set()
    for workout in to_do:
        for each in weight_findings(
            workout.exercises, situation.lift_limits, situation.gate.catalogue, situation.units
        ):
            warns = situation.gate.excuses_size(workout) or (workout.program_day and each.item in earlier)
            fix = _PROGRAM_FIX if workout.program_day else each.fix
            yield Concern.about(
                replace(each, item=workout.label, level="warn" if warns else each.level, fix=fix), workout
            )
        earlier |= {each.name for each in workout.exercises if workout.program_day}


def unknown_program_days(to_do: Sequence[PlannedWorkout]) -> Iterator[Concern]:
    for each in to_do:
        if each.program_day and not each.exercises:
            message = f'No lifting program with a day "{each.program_day}" is saved.'
            fix = "Give next or a day that get_season lists, save a program with save_program, or list exercises."
            yield Concern.about(refusal("unknown_program_day", each.label, message, fix), each)


def weight_findings(
    exercises: Iterable[Prescription], limits: LiftLimits, catalogue: Catalogue, units: Units
) -> Iterator[Finding]:
    """A finding's item is the exercise's name."""
    for each in exercises:
        if not ((kg := each.weight_kg) and (exercise := catalogue.get(each.exercise_id))):
            continue
        is_refused = _is_over(kg, limits.refused_over_kg(exercise))
        if is_refused and exercise.id in limits.one_rep_max_kg:
            fix = "Lower it, check weight_unit, or log a heavier set that is missing. A big jump counts once repeated."
            yield refusal("lift_too_heavy", each.name, _against_max(exercise, kg, limits, units), fix)
        elif _is_over(kg, limits.warned_over_kg(exercise)):
            message = f"{each.name} at {units.say_weight(kg)} is heavy for a lift with no recent 1RM to go by."
            fix = "Check it and weight_unit. If they can lift it, log a real set, or give save_exercise a starting_1rm."
            yield (refusal if is_refused else warning)("unproven_load", each.name, message, fix)


def _is_over(kg: float, limit: float | None) -> bool:
    return limit is not None and kg > limit + ROUNDING_KG


def _against_max(exercise: Exercise, kg: float, limits: LiftLimits, units: Units) -> str:
    body_kg = limits.lifted_body_kg(exercise)
    most = body_kg + limits.one_rep_max_kg[exercise.id]
    body = f", both with {units.say_weight(body_kg)} of body weight" if body_kg else ""
    share = f"{(body_kg + kg) / most:.0%} of its estimated 1RM ({units.say_weight(most)})"
    return f"{exercise.name} at {units.say_weight(kg)} is {share}{body}."
