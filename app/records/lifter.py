"""What is stored of a person that bears on the weights that they can lift."""

from collections.abc import Sequence
from datetime import date

from app.records.exercises import catalogue_of, preferences_of
from app.records.profile import PROFILE
from app.records.weigh_ins import latest_body
from app.training.generator.lifter import Lifter, assumed_experience
from app.training.gyms import Gym
from app.training.strength.history import lift_histories, lifting_days
from app.training.workouts import Workout
from app.vault.reading import Reader


async def stored_lifter(reader: Reader, workouts: Sequence[Workout], gym: Gym, day: date) -> Lifter:
    """From the last year's workouts. It has no limits yet, and knows of no endurance training."""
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
        histories=lift_histories(workouts, catalogue),
        preferences=await preferences_of(reader),
    )
