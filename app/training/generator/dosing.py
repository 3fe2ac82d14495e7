"""How many sets, reps and seconds of rest an exercise gets, and how long that takes."""

from dataclasses import replace
from typing import Literal, get_args

from app.training.exercises import Exercise
from app.training.exercises.exercise import RepRange
from app.training.exercises.vocabulary import Level
from app.training.generator.fitting import LiftTarget, within_limits
from app.training.generator.lifter import Lifter
from app.training.generator.patterns import area_of
from app.training.generator.targets import target_for
from app.training.gyms import BAR_OF_LOAD
from app.training.routines import Prescription
from app.training.strength.history import BREAK, set_count
from app.training.strength.loads import scaled_kg
from app.training.strength.progression import usual_rep_range
from app.training.values import value

type LiftingGoal = Literal["general", "strength", "hypertrophy", "endurance"]
type SessionPart = Literal["main", "secondary", "accessory", "preventive"]

EASED_SHARE, EASED_SETS = 0.8, 2
_SECONDS_A_REP, _SECONDS_TO_SET_UP, _SECONDS_A_WARMUP = 3.5, 60, 60
_HOLD_SECONDS = {"beginner": 30, "intermediate": 40, "advanced": 50}
_LONGEST_HOLD = 90
_LEVELS: tuple[Level, ...] = get_args(Level.__value__)  # the easiest first

# Sets, rep range and seconds of rest: for a main lift, another compound lift, and an accessory.
_DOSES: dict[LiftingGoal, dict[SessionPart, tuple[int, RepRange, int]]] = {
    "general": {"main": (3, (8, 10), 120), "secondary": (3, (8, 12), 90), "accessory": (2, (10, 15), 60)},
    "strength": {"main": (4, (3, 5), 180), "secondary": (3, (6, 8), 120), "accessory": (3, (8, 12), 60)},
    "hypertrophy": {"main": (4, (6, 10), 150), "secondary": (3, (8, 12), 105), "accessory": (3, (10, 15), 60)},
    "endurance": {"main": (3, (15, 20), 60), "secondary": (3, (15, 20), 60), "accessory": (2, (15, 20), 45)},
}
_PREVENTIVE_DOSE = (2, (12, 15), 45)  # whatever the goal
_HEAVY_FAMILIES = {"squat", "hinge", "horizontal_press", "vertical_press"}
_LIGHT_FAMILIES = {"shoulder_raise", "rear_shoulder", "calf", "hip", "forearm", "ankle", "shoulder_stability", "neck"}
_SHORT_SETS = {"nordic-curl": (3, 6), "reverse-nordic": (5, 8), "negative-pull-up": (3, 5), "pistol-squat": (3, 6)}


@value
class DosedExercise:
    exercise: Exercise
    prescription: Prescription
    target: LiftTarget


def prescribe(
    exercise: Exercise, part: SessionPart, goal: LiftingGoal | None, lifter: Lifter, *, eased: bool = False
) -> DosedExercise:
    usual_sets, usual_reps, usual_rest = _PREVENTIVE_DOSE if part == "preventive" else _DOSES[goal or "general"][part]
    reps = None if exercise.timed else _rep_range(exercise, usual_reps, goal, lifter)
    target = target_for(exercise, reps, lifter)
    sets, rest = _set_count(exercise, part, usual_sets, goal, lifter), _rest(exercise, target, usual_rest)
    seconds = _hold_seconds(exercise, lifter) if exercise.timed else None
    if eased:
        sets, target = min(sets, EASED_SETS), _eased(target, exercise, lifter)
    blank = Prescription(
        exercise_id=exercise.id, name=exercise.name, set_count=sets, seconds=seconds, rest_seconds=rest
    )
    return DosedExercise(exercise=exercise, prescription=target.applied_to(blank), target=target)


def warmup_sets(each: DosedExercise, warm: set[str], lifter: Lifter) -> int:
    """A full ramp for the first lift of the legs, of pushing and of pulling. Later heavy lifts get a set or two."""
    kg, reps = each.prescription.weight_kg, each.prescription.top_reps
    if not (kg and reps and each.exercise.compound) or each.exercise.assisted or each.target.fit < 0.7:
        return 0
    barbell = each.exercise.load in BAR_OF_LOAD
    moved = kg * (2 if each.exercise.load == "dumbbells" else 1)
    count = 1 if reps > 12 else 1 + (moved >= 30) + (barbell and kg >= 60) + (barbell and kg >= 120)
    if area_of(each.exercise) in warm or moved < 10:
        count = count - 1 if reps <= 6 else int(barbell and kg >= 40)
    return len(replace(each.prescription, warmup_sets=count).warmups(lifter.gym.weights_for(each.exercise)))


def seconds_for(prescription: Prescription, exercise: Exercise) -> float:
    """The rest after its last set covers the walk to the next exercise."""
    reps = ((prescription.reps or 0) + (prescription.top_reps or 0)) / 2
    work = (prescription.seconds or reps * _SECONDS_A_REP) * (2 if exercise.one_sided else 1)
    rests = (prescription.set_count - 1) * (prescription.rest_seconds or 0)
    return _SECONDS_TO_SET_UP + prescription.warmup_sets * _SECONDS_A_WARMUP + prescription.set_count * work + rests


def levels_above(exercise: Exercise, lifter: Lifter) -> int:
    return _LEVELS.index(exercise.level) - _LEVELS.index(lifter.experience)


def _set_count(exercise: Exercise, part: SessionPart, usual: int, goal: LiftingGoal | None, lifter: Lifter) -> int:
    history = lifter.histories.get(exercise.id)
    if history and goal is None and part != "preventive" and _own_rep_range(exercise, lifter):
        return min(max(set_count(history, history.latest), 2), 5)
    if history is None and lifter.experience == "beginner":
        return min(usual, 3 if part == "main" else 2)
    return min(usual, 3) if "lower_back" in exercise.primary else usual


def _rest(exercise: Exercise, target: LiftTarget, usual: int) -> int:
    most_reps = target.reps[1] if target.reps else 99
    if target.hardest_kg and exercise.compound and most_reps <= 5:
        return 180
    if most_reps >= 15:
        return min(usual, 60)
    return min(usual, 90) if exercise.one_sided or not target.weight_kg else usual


def _own_rep_range(exercise: Exercise, lifter: Lifter) -> RepRange | None:
    """The range that the person trains it in now. Heavy singles and triples are not repeated unasked."""
    history = lifter.histories.get(exercise.id)
    if not history or lifter.today - history.latest.day > BREAK:
        return None
    if not any(each.reps for each in history.latest.sets):
        return None
    own = usual_rep_range(history)
    return own if own[1] >= 5 or exercise.ratio is None else None


def _rep_range(exercise: Exercise, usual: RepRange, goal: LiftingGoal | None, lifter: Lifter) -> RepRange:
    if own := lifter.preference(exercise).rep_range:
        return own
    if (goal is None or exercise.ratio is None) and (own := _own_rep_range(exercise, lifter)):
        return own
    if exercise.id in _SHORT_SETS:
        return _SHORT_SETS[exercise.id]
    if exercise.family in _LIGHT_FAMILIES:
        return max(usual, (12, 15))
    if exercise.load in ("bodyweight", "band"):
        return _unweighted_reps(exercise, usual, lifter)
    if usual[0] >= 6:
        return min(usual, (8, 10)) if "lower_back" in exercise.primary and exercise.load in BAR_OF_LOAD else usual
    # Sets of three are for a barbell, and for someone who has learnt the lift.
    if exercise.load not in ("barbell", "trap_bar") or exercise.family not in _HEAVY_FAMILIES:
        return 6, 8
    return (5, 5) if lifter.experience == "beginner" or exercise.id not in lifter.histories else usual


def _unweighted_reps(exercise: Exercise, usual: RepRange, lifter: Lifter) -> RepRange:
    """The body cannot be made heavier or lighter, so the reps follow how hard the exercise is for this person."""
    if exercise.bodyweight and exercise.level != "beginner":
        return (5, 8) if levels_above(exercise, lifter) >= 0 and exercise.compound else (8, 12)
    if exercise.one_sided or exercise.family == "core_stability":
        return (8, 12) if lifter.experience == "beginner" else (10, 15)
    if exercise.bodyweight and exercise.compound and area_of(exercise) != "legs" and lifter.experience == "beginner":
        return 6, 12
    return max(usual, (10, 15) if lifter.experience == "beginner" or exercise.load == "band" else (12, 20))


def _hold_seconds(exercise: Exercise, lifter: Lifter) -> int:
    history = lifter.histories.get(exercise.id)
    held = [each.seconds for each in history.latest.sets if each.seconds] if history else []
    if held:
        return round(max(min(held), min(min(held) + 5, _LONGEST_HOLD)))
    return _HOLD_SECONDS[lifter.experience] - (10 if exercise.one_sided else 0)


def _eased(target: LiftTarget, exercise: Exercise, lifter: Lifter) -> LiftTarget:
    fewest = target.reps and (target.reps[0], target.reps[0])
    if not target.hardest_kg or exercise.assisted:
        return replace(target, reps=fewest, top_set=None, reason="Stop well short of failure.")
    kg = scaled_kg(exercise, target.hardest_kg, EASED_SHARE, lifter.body_kg)
    return within_limits(LiftTarget(reason="Lighter than usual.", reps=fewest, weight_kg=kg or None), exercise, lifter)
