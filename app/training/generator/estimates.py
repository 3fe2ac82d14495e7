"""How strong a person is in a lift that they have not done lately, or ever."""

from statistics import median

from app.training.exercises import Exercise
from app.training.generator.lifter import Lifter
from app.training.generator.patterns import area_of
from app.training.strength.history import LiftHistory
from app.training.strength.one_rep_max import BREAK, MOST_REPS, one_rep_max

ASSUMED_BODY_KG = 60
_HEAVIEST_BODY_KG = 95  # strength does not grow in step with body weight
_BY_EXPERIENCE = {"beginner": 1.0, "intermediate": 1.25, "advanced": 1.5}
_BY_SEX = {"male": (1.0, 1.0), "female": (0.6, 0.75), None: (0.75, 0.85)}  # upper body, legs
_CARRIES_OVER, _MOST_SCALING = 0.8, 1.6


def recent_max(history: LiftHistory) -> float | None:
    """The best 1RM of the last three workouts. A set of more reps than a formula can take counts as its most."""
    last_day = history.performances[-1].day
    sets = [each for done in history.performances[-3:] if last_day - done.day <= BREAK for each in done.sets]
    estimates = (one_rep_max(each.weight_kg or 0, min(each.reps or 0, MOST_REPS)) for each in sets)
    return max(filter(None, estimates), default=None)


def first_max(exercise: Exercise, lifter: Lifter) -> float | None:
    """A low guess at a new lift's 1RM, scaled by how the person's like lifts compare with the guesses for those."""
    if (guess := _from_body(exercise, lifter)) is None:
        return None
    shares = [
        best / expected
        for history in lifter.histories.values()
        if (known := history.exercise) and known.compound and area_of(known) == area_of(exercise)
        if lifter.today - history.performances[-1].day <= BREAK
        if (expected := _from_body(known, lifter)) and (best := recent_max(history))
    ]
    share = median(shares) if shares else 1
    # Whoever lifts far more than the assumed body could is likely to weigh more too.
    most = _MOST_SCALING * (1 if lifter.body_kg else _HEAVIEST_BODY_KG / ASSUMED_BODY_KG)
    return guess * (share if share <= 1 else min(max(share * _CARRIES_OVER, 1), most))


def _from_body(exercise: Exercise, lifter: Lifter) -> float | None:
    if exercise.ratio is None:
        return None
    upper, legs = _BY_SEX[lifter.sex]
    by_sex = legs if area_of(exercise) == "legs" else upper
    age = lifter.age or 30
    by_age = 0.75 if age < 16 else max(0.6, 1 - max(0, age - 45) / 100)
    body_kg = min(lifter.body_kg or ASSUMED_BODY_KG, _HEAVIEST_BODY_KG)
    return exercise.ratio * body_kg * by_sex * by_age * _BY_EXPERIENCE[lifter.experience]
