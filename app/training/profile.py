"""Who the athlete is."""

from dataclasses import field
from datetime import date
from typing import Literal

from app.training.calendar import Calendar, Trip
from app.training.shoes import Shoes
from app.training.sources import Source
from app.training.units import Units, UnitSystem
from app.training.values import value

type Sex = Literal["male", "female"]
type Experience = Literal["beginner", "intermediate", "advanced"]


@value
class Basics:
    """Facts that either the person or a provider can supply."""

    name: str | None = None
    timezone: str | None = None
    units: UnitSystem | None = None
    first_weekday: int | None = None  # Monday is 0
    birth_date: date | None = None
    sex: Sex | None = None
    height_cm: float | None = None


@value
class Profile(Basics):
    experience: Experience | None = None
    goals: str | None = None
    notes: str | None = None
    pregnant: bool | None = None
    trips: tuple[Trip, ...] = ()
    shoes: tuple[Shoes, ...] = ()
    default_target: Source | None = None
    publish_to: tuple[Source, ...] | None = None  # None: wherever they are connected
    # Which source supplied a field. The person's own entries are not listed, and no source overwrites them.
    supplied_by: dict[str, str] = field(default_factory=dict)

    @property
    def calendar(self) -> Calendar:
        return Calendar(zone=self.timezone or "UTC", trips=self.trips, first_weekday=self.first_weekday or 0)

    @property
    def unit_system(self) -> UnitSystem:
        return self.units or "metric"

    @property
    def display_units(self) -> Units:
        return Units.of(self.unit_system)

    @property
    def own_words(self) -> str:
        return "\n".join(filter(None, (self.goals, self.notes)))

    def age_on(self, day: date) -> int | None:
        if (born := self.birth_date) is None:
            return None
        return day.year - born.year - ((day.month, day.day) < (born.month, born.day))
