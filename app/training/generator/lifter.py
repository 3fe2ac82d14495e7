"""All that the generator knows of a person on one day."""

from collections.abc import Mapping
from dataclasses import field
from datetime import date

from app.training.exercises import Catalogue, Exercise, Region
from app.training.gyms import Gym
from app.training.profile import Experience, Sex
from app.training.sports import Sport
from app.training.strength.history import LiftHistory
from app.training.strength.preferences import Preference
from app.training.units import Units, rounded
from app.training.values import value


@value
class Cap:
    most_kg: float | None = None  # None or 0: no figure is known, so no weight is stated
    reason: str


@value
class Effort:
    """A run, ride, match or the like, done or planned."""

    day: date
    sport: Sport
    duration_s: float | None = None
    distance_m: float | None = None
    hard: bool = False


@value
class Limits:
    """What injuries ask of a session, by exercise id. Each reason is shown to the person."""

    forbidden: Mapping[str, str] = field(default_factory=dict)
    capped: Mapping[str, Cap] = field(default_factory=dict)
    preventive: tuple[Region, ...] = ()  # regions that were injured before


@value
class Lifter:
    today: date  # the day of the session
    catalogue: Catalogue
    gym: Gym
    units: Units = field(default_factory=Units)
    experience: Experience = "beginner"
    sex: Sex | None = None
    age: int | None = None
    body_kg: float | None = None
    histories: Mapping[str, LiftHistory] = field(default_factory=dict)
    preferences: Mapping[str, Preference] = field(default_factory=dict)
    efforts: tuple[Effort, ...] = ()  # from the day before to the day after
    limits: Limits = field(default_factory=Limits)
    volume: float = 1  # the share of a usual session that the day's readiness allows

    def preference(self, exercise: Exercise) -> Preference:
        return self.preferences.get(exercise.id, Preference())

    def says(self, kg: float, digits: int = 2) -> str:
        return f"{rounded(self.units.show_weight(kg), digits)} {self.units.weight}"
