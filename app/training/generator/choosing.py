"""Which exercise fills a pattern for this person in this gym."""

from collections.abc import Collection, Iterable

from app.training.exercises import Exercise
from app.training.generator.dosing import DosedExercise, LiftingGoal, SessionPart, levels_above, prescribe
from app.training.generator.lifter import Lifter
from app.training.strength.history import IN_TRAINING
from app.training.values import value

_TOO_HEAVY = 1.2  # the gym's lightest weight, as a share of the one that is wanted
_COMPETITION_LIFTS = {"back-squat", "bench-press", "deadlift", "overhead-press"}


@value
class Choice:
    dosed: DosedExercise
    why: str
    score: float


def rank(
    candidates: Iterable[Exercise],
    part: SessionPart,
    goal: LiftingGoal | None,
    lifter: Lifter,
    *,
    avoid: Collection[str] = (),
    favours: Collection[str] = (),
) -> list[Choice]:
    """The candidates that this person can and will do, best first. Every exercise of a session comes through here."""
    choices: dict[str, Choice] = {}
    for candidate in candidates:
        variant = lifter.catalogue.get(lifter.preference(candidate).preferred_variant or "")
        preferred = variant and _choice(variant, part, goal, lifter, avoid, asked_for=True)
        own = _choice(candidate, part, goal, lifter, avoid)
        if not (choice := preferred or own):
            continue
        score = max(each.score for each in (preferred, own) if each) + 1.5 * (candidate.id in favours)
        why = f"the variant preferred to {candidate.name}" if preferred else choice.why
        id = choice.dosed.exercise.id
        if id not in choices or score > choices[id].score:
            choices[id] = Choice(dosed=choice.dosed, why=why, score=score)
    return sorted(choices.values(), key=lambda each: (-each.score, each.dosed.exercise.id))


def _choice(
    exercise: Exercise,
    part: SessionPart,
    goal: LiftingGoal | None,
    lifter: Lifter,
    avoid: Collection[str],
    asked_for: bool = False,
) -> Choice | None:
    rating, workouts = lifter.preference(exercise).rating, _recent_workouts(exercise, lifter)
    if exercise.id in avoid or exercise.id in lifter.limits.forbidden or rating in ("dislike", "exclude"):
        return None
    wanted_or_known = asked_for or rating == "like" or workouts > 0
    if not lifter.gym.allows(exercise) or not (wanted_or_known or _safe_to_introduce(exercise, lifter)):
        return None
    each = prescribe(exercise, part, goal, lifter)
    if each.target.fit > _TOO_HEAVY:
        return None
    score = exercise.staple + _suitability(each, part, goal, lifter) - 3 * (exercise.id in lifter.limits.capped)
    score += 6 * (rating == "like") + (4 + min(workouts, 8) / 4 if workouts else 0)
    return Choice(dosed=each, why=_why(exercise, rating == "like", workouts), score=score)


def _safe_to_introduce(exercise: Exercise, lifter: Lifter) -> bool:
    """Years under a barbell do not teach a pistol squat, so advanced skills wait until they are asked for."""
    if lifter.experience == "beginner" and exercise.bodyweight and exercise.family == "vertical_pull":
        return False  # few who are new to training can even lower themselves under control
    return exercise.staple > 0 and exercise.level != "advanced" and levels_above(exercise, lifter) <= 0


def _recent_workouts(exercise: Exercise, lifter: Lifter) -> int:
    history = lifter.histories.get(exercise.id)
    return sum(lifter.today - each.day <= IN_TRAINING for each in history.logged) if history else 0


def _suitability(each: DosedExercise, part: SessionPart, goal: LiftingGoal | None, lifter: Lifter) -> float:
    exercise, beginner = each.exercise, lifter.experience == "beginner"
    if part == "preventive":
        return 1.5 * (exercise.kind == "rehab") - 2 * (exercise.compound and exercise.ratio is not None)
    score = -3.0 * (exercise.kind != "strength")
    if exercise.load in ("bodyweight", "band"):
        return score + _unweighted_suitability(exercise, lifter)
    score += 0.5 if (exercise.family or "").startswith("core") else 2.5  # a weight can be raised in small steps
    score -= 6 * max(0, 0.85 - each.target.fit)
    barbell, heavy = exercise.load in ("barbell", "trap_bar"), goal == "strength" and part == "main"
    if heavy:
        score += barbell + 2 * (exercise.id in _COMPETITION_LIFTS)
    elif barbell and (beginner or goal == "endurance"):
        score -= 2
    elif barbell and exercise.compound:
        score += 0.25
    if "lower_back" in exercise.primary and exercise.compound and not heavy:
        score -= 1  # pulls from the floor cost more recovery than they give
    return score - 0.5 * exercise.one_sided * (exercise.family != "lunge")


def _unweighted_suitability(exercise: Exercise, lifter: Lifter) -> float:
    if exercise.load == "band":
        return 1.0
    outgrown = -levels_above(exercise, lifter)
    if lifter.experience == "beginner":
        # Few who are new to training manage a set of full push-ups.
        return -1.5 if exercise.id == "push-up" else 0
    if not exercise.compound and lifter.experience != "advanced":
        return 0
    return 2.5 if exercise.level != "beginner" else -0.75 * outgrown + 1.25 * exercise.one_sided


def _why(exercise: Exercise, liked: bool, workouts: int) -> str:
    if liked:
        return "a favourite"
    if workouts:
        return "already in training"
    return "a staple" if exercise.staple == 3 else "the best fit for this gym and level"
