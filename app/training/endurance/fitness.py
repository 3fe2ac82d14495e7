"""What a device says of the athlete. Its figures are shown under its name and never enter our own sums."""

from dataclasses import field
from datetime import date
from typing import Literal

from app.training.sports import Sport
from app.training.units import METRES_PER
from app.training.values import value

type RaceDistance = Literal["1k", "mile", "5k", "10k", "half_marathon", "marathon"]

RACE_METRES: dict[RaceDistance, float] = {
    "1k": 1000,
    "mile": METRES_PER["mi"],
    "5k": 5000,
    "10k": 10_000,
    "half_marathon": 21_097.5,
    "marathon": 42_195,
}


@value
class TrainingStatus:
    day: date
    status: str | None = None  # the device's own word, in lower case, such as "productive"
    acute_load: float | None = None  # in the device's own unit
    chronic_load: float | None = None
    ratio: float | None = None


@value
class Vo2Max:
    ml_per_kg_min: float
    day: date | None = None


@value
class Predictions:
    day: date
    seconds: dict[RaceDistance, float]


@value
class Best:
    """A running record."""

    distance_m: float
    seconds: float | None = None
    day: date | None = None
    workout_id: str | None = None
    within_longer_run: bool = False  # the time is that run's mean pace over this distance
    unconfirmed: bool = False  # that run was a large change, and has not been repeated


@value
class SportThresholds:
    """What an app measures the targets of one sport's planned workouts against."""

    threshold_hr: float | None = None
    max_hr: float | None = None
    speed: float | None = None  # at threshold


@value
class DeviceFitness:
    """The latest of each. A part that is None was not read, and leaves the stored one as it is."""

    status: TrainingStatus | None = None
    vo2max: dict[Sport, Vo2Max] = field(default_factory=dict)  # running and cycling
    predictions: Predictions | None = None
    # Where zones 1 to 5 begin. "default" serves every sport that has no row.
    hr_zone_floors: dict[Sport | Literal["default"], tuple[float, ...]] | None = None
    records: dict[RaceDistance | Literal["longest_run"], Best] | None = None
    by_sport: dict[Sport, SportThresholds] | None = None

    def updated(self, newer: "DeviceFitness") -> "DeviceFitness":
        """Each part is replaced whole, so that no figure stands under another's date and a withdrawn record goes."""
        return DeviceFitness(
            status=newer.status or self.status,
            vo2max=self.vo2max | newer.vo2max,
            predictions=newer.predictions or self.predictions,
            hr_zone_floors=self.hr_zone_floors if newer.hr_zone_floors is None else newer.hr_zone_floors,
            records=self.records if newer.records is None else newer.records,
            by_sport=self.by_sport if newer.by_sport is None else newer.by_sport,
        )
