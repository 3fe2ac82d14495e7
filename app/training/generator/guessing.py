"""A weight for a lift that was not done lately at these reps: from its 1RM, else a low guess."""

from statistics import median

from app.training.exercises import Exercise
from app.training.exercises.exercise import RepRange
from app.training.generator.fitting import LiftTarget
from app.training.generator.lifter import Lifter
from app.training.generator.patterns import area_of
from app.training.plans.lift_limits import HEAVIEST_BODY_KG
from app.training.strength.history import BREAK, LiftHistory
from app.training.strength.loads import adds_weight, moved_kg, scaled_kg
from app.training.strength.one_rep_max import least_max

SPARE_REPS = 2
ASSUMED_BODY_KG = 60
_FIRST_ASSISTANCE = 0.6  # of body weight
_AFTER_A_BREAK = 0.85
_MAX_REPS = 20  # counting fewer would ask for less weight at fewer reps than were done
_HOLD_AS_REPS = (8, 8)  # a carry or a hold is loaded like a set of this many
_BY_EXPERIENCE = {"beginner": 1.0, "intermediate": 1.25, "advanced": 1.5}
_BY_SEX = {"male": (1.0, 1.0), "female": (0.6, 0.75), None: (0.75, 0.85)}  # upper body, legs
_CARRIES_OVER, _MAX_SCALING = 0.8, 1.6


def estimated(exercise: Exercise, reps: RepRange | None, lifter: Lifter) -> LiftTarget:
    history = lifter.histories.get(exercise.id)
    spare = f"Stop about {SPARE_REPS} reps short of failure." if reps else "Stop before your form fades."
    if lifter.gym.weights_for(exercise) is None:
        band = f"Choose a band that leaves about {SPARE_REPS} reps spare."
        return LiftTarget(reason=band if exercise.load == "band" and reps else spare, reps=reps)
    if exercise.assisted:
        help_kg = _FIRST_ASSISTANCE * (lifter.body_kg or ASSUMED_BODY_KG)
        return LiftTarget(reason=f"The assistance is a first guess. {spare}", reps=reps, weight_kg=help_kg)
    share = 1 / (1 + ((reps or _HOLD_AS_REPS)[1] + SPARE_REPS) / 30)
    if history and (best := _recent_max(history, lifter)):
        reason = f"From a 1RM of about {lifter.say_weight(best, digits=0)}"
        if lifter.today - history.latest.day > BREAK:
            share, reason = share * _AFTER_A_BREAK, f"{reason}, lowered after the break"
    elif best := lifter.preference(exercise).starting_1rm_kg:
        reason = f"From the stated 1RM of {lifter.say_weight(best)}"
    elif best := _first_max(exercise, lifter):
        kg = min(best * share, lifter.lift_limits.warned_over_kg(exercise) or best)
        return LiftTarget(reason="The weight is a low first guess.", reps=reps, weight_kg=kg)
    else:
        return LiftTarget(reason=f"No weight is known: start light. {spare}", reps=reps)
    kg = scaled_kg(exercise, best, share, lifter.body_kg)
    return LiftTarget(reason=f"{reason}." if kg else f"{reason}: add no weight.", reps=reps, weight_kg=kg or None)


def _recent_max(history: LiftHistory, lifter: Lifter) -> float | None:
    """The best 1RM of the last three workouts, as it would be logged."""
    body_kg = moved_kg(history.exercise, 0, lifter.body_kg)
    recent = (done for done in history.performances[-3:] if history.latest.day - done.day <= BREAK)
    sets = (each for done in recent for each in done.sets if each.weight_kg and each.reps)
    return max((least_max(each, body_kg, _MAX_REPS) - body_kg for each in sets), default=None)


def _first_max(exercise: Exercise, lifter: Lifter) -> float | None:
    """A low guess at a new lift's 1RM, scaled by how the person's similar lifts compare with their own guesses."""
    if (guess := _typical_max(exercise, lifter)) is None:
        return None
    shares = [
        best / expected
        for history in lifter.histories.values()
        if (known := history.exercise) and known.compound and area_of(known) == area_of(exercise)
        if lifter.today - history.latest.day <= BREAK and not adds_weight(known)
        if (expected := _typical_max(known, lifter)) and (best := _recent_max(history, lifter))
    ]
    share = median(shares) if shares else 1
    # Whoever lifts far more than the assumed body could is likely to weigh more too.
    most = _MAX_SCALING * (1 if lifter.body_kg else HEAVIEST_BODY_KG / ASSUMED_BODY_KG)
    return guess * (share if share <= 1 else min(max(share * _CARRIES_OVER, 1), most))


def _typical_max(exercise: Exercise, lifter: Lifter) -> float | None:
    if exercise.ratio is None:
        return None
    upper, legs = _BY_SEX[lifter.sex]
    by_sex = legs if area_of(exercise) == "legs" else upper
    age = lifter.age or 30
    by_age = 0.75 if age < 16 else max(0.6, 1 - max(0, age - 45) / 100)
    body_kg = min(lifter.body_kg or ASSUMED_BODY_KG, HEAVIEST_BODY_KG)
    return exercise.ratio * body_kg * by_sex * by_age * _BY_EXPERIENCE[lifter.experience]
