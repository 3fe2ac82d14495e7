"""Gathers what the generator and a routine's preview need to know of a person."""

from datetime import date, timedelta

from app.coach.body.weigh_ins import latest_body
from app.coach.endurance.fitness import thresholds
from app.coach.exercises.personal import catalogue_of, preferences_of
from app.coach.injuries.lifting import limits_of
from app.coach.person import Person
from app.coach.planning import stored as plan
from app.coach.sources.sync import refresh
from app.coach.workouts import history
from app.training.generator.lifter import Effort, Lifter
from app.training.gyms import Gym
from app.training.load.points import scored
from app.training.plans.rules import HARD
from app.training.strength.history import lift_histories
from app.training.workouts import Workout

_DAY = timedelta(days=1)
_LOOK_BACK = timedelta(days=365)


async def lifter_of(person: Person, gym: Gym, day: date) -> Lifter:
    await refresh(person, "workouts", "body")
    workouts = await history.workouts(person, day - _LOOK_BACK, day)
    profile, catalogue = await person.profile(), await catalogue_of(person.store)
    body = await latest_body(person.store)
    return Lifter(
        today=day,
        catalogue=catalogue,
        gym=gym,
        units=profile.display_units,
        experience=profile.experience or "beginner",
        sex=profile.sex,
        age=profile.age_on(day),
        body_kg=body.weight_kg if body else None,
        histories=lift_histories(workouts, catalogue),
        preferences=await preferences_of(person.store),
        limits=await limits_of(person.store, person.now()),
        efforts=await _efforts(person, [each for each in workouts if day - each.day <= _DAY], day),
    )


async def _efforts(person: Person, done: list[Workout], day: date) -> tuple[Effort, ...]:
    """What was done within a day of the session, and what is still planned."""
    planned = await plan.between(person.store, max(day - _DAY, await person.today()), day + _DAY)
    judged = scored(done, await thresholds(person.store), None)
    efforts = [
        Effort(
            day=each.day,
            sport=each.sport,
            duration_s=each.duration_s,
            distance_m=each.distance_m,
            hard=bool(score.hard),
        )
        for each, score in zip(done, judged, strict=True)
    ]
    for each in planned:
        for sport, size in each.sizes({}).items():
            hard = each.intensity in HARD
            efforts.append(
                Effort(day=each.day, sport=sport, duration_s=size.duration_s, distance_m=size.distance_m, hard=hard)
            )
    return tuple(efforts)
