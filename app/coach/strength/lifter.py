"""Gathers what the generator and a preview need to know of a person."""

from dataclasses import replace
from datetime import date

from app.coach.history import workouts_of
from app.coach.injuries.routine_checks import limits_of
from app.coach.strength.situation import lift_limits_on, situation_on
from app.engine.person import Person
from app.engine.sync import refresh
from app.records.fitness import thresholds
from app.records.injury_gate import first_judged_day, gate_of
from app.records.lifter import stored_lifter
from app.records.lifting_program import plan_ahead
from app.training.calendar import DAY
from app.training.generator.lifter import EnduranceEffort, Lifter
from app.training.gyms import Gym
from app.training.load.points import score_workouts
from app.training.multisport import split_legs
from app.training.planned import PlannedWorkout, Size
from app.training.plans.checks import review
from app.training.plans.rules import HARD
from app.training.sports import Sport
from app.training.strength.history import LOOK_BACK
from app.training.workouts import Workout


async def lifter_of(person: Person, gym: Gym, day: date) -> Lifter:
    await refresh(person, "workouts", "body")
    today = await person.today()
    workouts = await workouts_of(person, today - LOOK_BACK, day)
    return replace(
        await stored_lifter(person.store, gym, today, day),
        limits=await limits_of(person.store, person.now(), day),
        lift_limits=await person.store.derived(lift_limits_on, today),
        efforts=await _efforts(person, split_legs(each for each in workouts if day - each.day <= DAY), day),
    )


async def _efforts(person: Person, done: list[Workout], day: date) -> tuple[EnduranceEffort, ...]:
    """What was done within a day of the session, and what is still planned."""
    judged = score_workouts(done, await thresholds(person.store), None)
    efforts = [_effort(each.day, each.sport, each, bool(score.hard)) for each, score in zip(done, judged, strict=True)]
    for each in await _planned_near(person, day):
        efforts += [_effort(each.day, sport, size, each.intensity in HARD) for sport, size in each.sizes({}).items()]
    return tuple(efforts)


async def _planned_near(person: Person, day: date) -> list[PlannedWorkout]:
    """Without what is blocked or refused, which will not be done."""
    today = await person.today()
    ahead = await plan_ahead(person.store, today, await gate_of(person.store, person.now()))
    if not (near := [each for each in ahead if abs(each.day - day) <= DAY]):
        return []
    situation = await person.store.derived(situation_on, today, await first_judged_day(person.store, person.now()))
    refused = review(ahead, situation).refused
    return [each for each in near if each.id not in refused]


def _effort(day: date, sport: Sport, size: Workout | Size, hard: bool) -> EnduranceEffort:
    return EnduranceEffort(day=day, sport=sport, duration_s=size.duration_s, distance_m=size.distance_m, hard=hard)
