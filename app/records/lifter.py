"""What is stored of a person that bears on the weights that they can lift."""

from datetime import date

from app.records import history
from app.records.exercises import catalogue_of, preferences_of
from app.records.lifts import lifts_between
from app.records.profile import PROFILE
from app.records.weigh_ins import latest_body
from app.training.generator.lifter import Lifter, assumed_experience
from app.training.gyms import Gym
from app.training.strength.history import LOOK_BACK, lifting_days
from app.vault.reading import Reader


async def stored_lifter(reader: Reader, gym: Gym, today: date, day: date) -> Lifter:
    """For a day, from the last year's workouts. It has no limits yet, and knows of no endurance training."""
    workouts = await history.condensed(reader, today - LOOK_BACK, day)
    lifts = await lifts_between(reader, today - LOOK_BACK, day)
    profile, catalogue, body = await reader.read(PROFILE), await catalogue_of(reader), await latest_body(reader)
    return Lifter(
        today=day,
        catalogue=catalogue,
        gym=gym,
        units=profile.display_units,
        experience=profile.experience or assumed_experience(lifting_days(workouts)),
        sex=profile.sex,
        age=profile.age_on(day),
        body_kg=body.weight_kg if body else None,
        histories={id: lift for id, lift in lifts.items() if lift.performances},
        preferences=await preferences_of(reader),
    )
