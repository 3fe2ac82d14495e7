"""A generated workout, as the chat asks for it and sees it."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated, get_args

from pydantic import Field, WithJsonSchema

from app.coach.recovery.recovery_views import low_readiness, verdict
from app.coach.strength.gym_entry import gym_assumption
from app.coach.strength.lifter import lifter_of
from app.coach.strength.missing_sets import missing_sets_note
from app.coach.strength.prescriptions import last_lifted, shown
from app.engine.arguments import AS_TEXT, Arguments, Day, Name, resolved
from app.engine.person import Person
from app.engine.sync import refresh
from app.errors import BadInput
from app.records import history
from app.records.gyms import gym_of
from app.training.choices import choose
from app.training.exercises import muscles_named
from app.training.generator.dosing import LiftingGoal
from app.training.generator.guessing import ASSUMED_BODY_KG, SPARE_REPS
from app.training.generator.lifter import Lifter
from app.training.generator.patterns import SPLITS, Focus
from app.training.generator.session import SessionRequest, generate, substitutes
from app.training.generator.timing import SessionExercise
from app.training.plans.rules import NEW_SPORT_WARN_S
from app.training.profile import Experience
from app.training.values import Json

_FARTHEST = timedelta(days=21)
_START_SHORT = "No lifts are recorded. For someone new to lifting, ask for duration_min 20, as in get_guide's beginner."
_GOAL_WORDS = {
    **dict.fromkeys(("fitness", "general_fitness", "health", "toning", "fat_loss", "weight_loss"), "general"),
    **dict.fromkeys(("powerlifting", "power", "stronger"), "strength"),
    **dict.fromkeys(("muscle", "build_muscle", "muscle_gain", "bodybuilding", "size"), "hypertrophy"),
    "muscular_endurance": "endurance",
}
_SPLIT_WORDS = {"ppl": "push_pull_legs", "push/pull/legs": "push_pull_legs", "upper/lower": "upper_lower"}

GoalName = Annotated[
    LiftingGoal, resolved(lambda word: choose(word, "goal", get_args(LiftingGoal.__value__), _GOAL_WORDS))
]
SplitName = Annotated[
    str,
    resolved(lambda word: choose(word, "split", list(SPLITS), _SPLIT_WORDS)),
    WithJsonSchema({"type": "string", "enum": list(SPLITS)}),
]
FocusName = Annotated[Focus, resolved(muscles_named), AS_TEXT]


class WorkoutRequest(Arguments):
    goal: GoalName | None = None
    focus: Annotated[tuple[FocusName, ...], Field(max_length=8, description="muscles, or push, pull, legs, upper")] = ()
    split: SplitName | None = None
    duration_min: Annotated[float, Field(ge=10, le=180)] = 45
    experience: Experience | None = None
    gym: Name | None = None
    date: Day | None = None
    avoid: Annotated[tuple[Name, ...], Field(max_length=40)] = ()
    replace: Name | None = None


async def generate_workout(person: Person, asked: WorkoutRequest) -> Json:
    today = await person.today()
    if asked.date and not today <= asked.date <= today + _FARTHEST:
        raise BadInput(f"date must be from {today} to {today + _FARTHEST}.")
    await refresh(person, "workouts", "gyms", "injuries", "body", "recovery")
    day = asked.date or today
    readiness = await low_readiness(person, day)
    if readiness and not readiness.volume and not asked.replace:
        raise BadInput(f"{readiness.reasons[0].message} Give a later date.")
    experience = asked.experience or (await person.profile()).experience
    lifter = await lifter_of(person, await gym_of(person.store, asked.gym), day)
    lifter = replace(lifter, experience=experience or lifter.experience, volume=(readiness and readiness.volume) or 1)
    request = SessionRequest(
        goal=None if asked.goal == "general" else asked.goal,
        focus=tuple(dict.fromkeys(asked.focus)),
        split=asked.split,
        minutes=asked.duration_min,
        avoid=frozenset(lifter.catalogue.require(name).id for name in asked.avoid),
    )
    items, answer = _replacement(asked.replace, request, lifter) if asked.replace else _session(request, lifter)
    return {
        "units": lifter.units,
        "gym": lifter.gym.name if lifter.gym.id else None,
        "readiness": readiness and verdict(readiness),
        **answer,
        "assumed": _assumed(items, lifter, experience) or None,
        "note": missing_sets_note(await history.condensed(person.store, day - timedelta(days=1), day))
        or _first_workout_note(asked, lifter),
    }


def _first_workout_note(asked: WorkoutRequest, lifter: Lifter) -> str | None:
    is_long = not asked.replace and asked.duration_min * 60 >= NEW_SPORT_WARN_S
    return _START_SHORT if is_long and lifter.experience == "beginner" and not lifter.histories else None


def _session(request: SessionRequest, lifter: Lifter) -> tuple[list[SessionExercise], Json]:
    session = generate(request, lifter)
    return list(session.items), {
        "name": session.name,
        "goal": request.goal or "general",
        "duration_min": session.minutes,
        "reasons": session.reasons or None,
        "warm_up": f"{session.warmup_minutes} min of easy movement, then any warm-up sets.",
        "effort": f"End each set about {SPARE_REPS} reps short of failure. Change the weight if it is not so.",
        "exercises": [_shown(each, lifter) for each in session.items],
    }


def _replacement(name: str, request: SessionRequest, lifter: Lifter) -> tuple[list[SessionExercise], Json]:
    old = lifter.catalogue.require(name)
    best, *others = substitutes(old, request, lifter)
    return [best], {
        "replaces": old.name,
        "exercises": [_shown(best, lifter)],
        "alternatives": [_shown(each, lifter) | {"warmups": None} for each in others] or None,
    }


def _shown(item: SessionExercise, lifter: Lifter) -> Json:
    row = shown(item.prescription, lifter.catalogue, lifter.gym, lifter.units)
    return row | {"last": last_lifted(item.prescription, lifter), "reason": item.reason}


def _assumed(items: list[SessionExercise], lifter: Lifter, experience: Experience | None) -> list[str]:
    assumed = [gym_assumption(lifter.gym, (each.dosed.exercise for each in items))]
    if experience is None:
        why = "" if lifter.experience == "beginner" else " from their last year's lifting"
        assumed.append(f"Experience is unknown, so {lifter.experience} is assumed{why}. Ask, then update_athlete.")
    guessed = any(each.prescription.weight_kg and each.dosed.exercise.id not in lifter.histories for each in items)
    if guessed and lifter.body_kg is None:
        assumed.append(
            f"Body weight is unknown, so first weights are for {lifter.say_weight(ASSUMED_BODY_KG, digits=0)}."
        )
    return [each for each in assumed if each]
