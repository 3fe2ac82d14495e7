"""Gathers what the generator and a routine's preview need to know of a person."""

from datetime import date, timedelta

from app.coach import history
from app.coach.exercises import catalogue_of, preferences_of
from app.coach.person import Person
from app.coach.weigh_ins import latest_body
from app.training.generator.lifter import Lifter
from app.training.gyms import Gym
from app.training.strength.history import lift_histories

_LOOK_BACK = timedelta(days=365)


async def lifter_of(person: Person, gym: Gym, day: date) -> Lifter:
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
        nearby=tuple(each for each in workouts if day - each.day <= timedelta(days=1)),
    )
