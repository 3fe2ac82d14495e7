"""A generated workout, as the chat asks for it and sees it."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated, get_args

from pydantic import Field, WithJsonSchema

from app.coach.arguments import AS_TEXT, Arguments, Day, Name, resolved
from app.coach.person import Person
from app.coach.readiness.recovery_views import caution, verdict
from app.coach.sources.sync import refresh
from app.coach.strength.gyms import assumption, gym_of
from app.coach.strength.lifter import lifter_of
from app.coach.strength.lifts import without_sets
from app.coach.strength.prescriptions import shown
from app.coach.workouts import history
from app.errors import BadInput
from app.training.exercises import muscles_named
from app.training.generator.dosing import Goal
from app.training.generator.estimates import ASSUMED_BODY_KG
from app.training.generator.lifter import Lifter
from app.training.generator.patterns import SPLITS, Focus
from app.training.generator.session import Request, generate, stand_ins
from app.training.generator.targets import SPARE_REPS
from app.training.generator.timing import Item
from app.training.profile import Experience
from app.training.sports import choose
from app.training.values import Json

_FARTHEST = timedelta(days=21)
_GOAL_WORDS = {
    **dict.fromkeys(("fitness", "general_fitness", "health", "toning", "fat_loss", "weight_loss"), "general"),
    **dict.fromkeys(("powerlifting", "power", "stronger"), "strength"),
    **dict.fromkeys(("muscle", "build_muscle", "muscle_gain", "bodybuilding", "size"), "hypertrophy"),
    "muscular_endurance": "endurance",
}
_SPLIT_WORDS = {"ppl": "push_pull_legs", "push/pull/legs": "push_pull_legs", "upper/lower": "upper_lower"}

GoalName = Annotated[Goal, resolved(lambda word: choose(word, "goal", get_args(Goal.__value__), _GOAL_WORDS))]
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
    weary = await caution(person, day)
    if weary and not weary.volume and not asked.replace:
        raise BadInput(
            "They are ill today, so there is no training. Give a later date, or check_in that they are well."
        )
    experience = asked.experience or (await person.profile()).experience
    lifter = await lifter_of(person, await gym_of(person.store, asked.gym), day)
    lifter = replace(lifter, experience=experience or lifter.experience, volume=(weary and weary.volume) or 1)
    request = Request(
        goal=asked.goal,
        focus=tuple(dict.fromkeys(asked.focus)),
        split=asked.split,
        minutes=asked.duration_min,
        avoid=frozenset(lifter.catalogue.require(name).id for name in asked.avoid),
    )
    items, answer = _replacement(asked.replace, request, lifter) if asked.replace else _session(request, lifter)
    return {
        "units": lifter.units,
        "gym": lifter.gym.name if lifter.gym.id else None,
        "readiness": weary and verdict(weary),
        **answer,
        "assumed": _assumed(items, lifter, experience) or None,
        "note": without_sets(await history.stored(person.store, day - timedelta(days=1), day)),
    }


def _session(request: Request, lifter: Lifter) -> tuple[list[Item], Json]:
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


def _replacement(name: str, request: Request, lifter: Lifter) -> tuple[list[Item], Json]:
    old = lifter.catalogue.require(name)
    best, *others = stand_ins(old, request, lifter)
    return [best], {
        "replaces": old.name,
        "exercises": [_shown(best, lifter)],
        "alternatives": [_shown(each, lifter) | {"warmups": None} for each in others] or None,
    }


def _shown(item: Item, lifter: Lifter) -> Json:
    return shown(item.prescription, lifter.catalogue, lifter.gym, lifter.units) | {"reason": item.reason}


def _assumed(items: list[Item], lifter: Lifter, experience: Experience | None) -> list[str]:
    assumed = [assumption(lifter.gym, (each.dosed.exercise for each in items))]
    if experience is None:
        assumed.append(f"Experience is unknown, so {lifter.experience} is assumed. Ask, then update_athlete.")
    guessed = any(each.prescription.weight_kg and each.dosed.exercise.id not in lifter.histories for each in items)
    if guessed and lifter.body_kg is None:
        assumed.append(f"Body weight is unknown, so first weights are for {lifter.says(ASSUMED_BODY_KG, digits=0)}.")
    return [each for each in assumed if each]
