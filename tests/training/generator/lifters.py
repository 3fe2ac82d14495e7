"""Invented people and gyms for the generator."""

from datetime import date, timedelta

from app.records.exercises import built_in_catalogue
from app.training.exercises import muscles_named
from app.training.generator.lifter import Lifter
from app.training.generator.session import SessionRequest, generate
from app.training.gyms import PRESETS, Gym
from app.training.strength.history import lift_histories
from app.training.units import KG_PER
from app.training.weights import Plate
from app.training.workouts import Lift, Set, Workout

TODAY = date(2026, 3, 18)
CATALOGUE = built_in_catalogue()


def gym(*equipment, **sizes):
    return Gym(id="gym_1", name="Home", equipment=frozenset(equipment), **sizes)


FULL = Gym.assumed("kg")
GARAGE = gym(
    *PRESETS["garage_gym"],
    unit="lb",
    plates=tuple(Plate(kg=lb * KG_PER["lb"], count=count) for lb, count in {45: 4, 25: 2, 10: 4, 5: 2}.items()),
)


def did(days_ago, **lifts):
    """A workout, as in `did(2, back_squat=(100, 5, 5, 5))`: the weight, then each set's reps."""
    done = tuple(
        Lift(name=name.replace("_", "-"), sets=tuple(Set(weight_kg=kg, reps=each) for each in reps))
        for name, (kg, *reps) in lifts.items()
    )
    return Workout(id=f"workout_{days_ago}", sport="strength", day=TODAY - timedelta(days=days_ago), lifts=done)


def lifter(at=FULL, done=(), **facts):
    facts = {"experience": "intermediate", "sex": "male", "body_kg": 80} | facts
    return Lifter(today=TODAY, catalogue=CATALOGUE, gym=at, histories=lift_histories(done, CATALOGUE), **facts)


def session(person, *focus, **request):
    return generate(SessionRequest(focus=tuple(map(muscles_named, focus)), **request), person)


def by_id(generated):
    return {each.prescription.exercise_id: each.prescription for each in generated.items}
