"""SI inside, the person's units at the edges. Rounding happens only for display."""

import re
from typing import Literal, overload

from app.errors import BadInput
from app.training.sports import Sport, family
from app.training.values import value

type UnitSystem = Literal["metric", "imperial"]
type WeightUnit = Literal["kg", "lb"]
type DistanceUnit = Literal["km", "mi", "m", "yd"]

KG_PER: dict[WeightUnit, float] = {"kg": 1.0, "lb": 0.45359237}
METRES_PER: dict[DistanceUnit, float] = {"km": 1000.0, "mi": 1609.344, "m": 1.0, "yd": 0.9144}


@overload
def rounded(number: float, digits: int = ...) -> float: ...
@overload
def rounded(number: float | None, digits: int = ...) -> float | None: ...
def rounded(number: float | None, digits: int = 1) -> float | None:
    """Round for display; a whole number is shown without its `.0`."""
    if number is None:
        return None
    result = round(number, digits)
    return int(result) if result == int(result) else result


def minutes(seconds: float | None) -> float | None:
    return None if seconds is None else rounded(seconds / 60)


@value
class Units:
    weight: WeightUnit = "kg"
    distance: DistanceUnit = "km"

    @classmethod
    def of(cls, system: UnitSystem) -> "Units":
        return cls() if system == "metric" else cls(weight="lb", distance="mi")

    def overridden(self, weight: WeightUnit | None = None, distance: DistanceUnit | None = None) -> "Units":
        return Units(weight=weight or self.weight, distance=distance or self.distance)

    def to_kg(self, weight: float | None) -> float | None:
        return None if weight is None else weight * KG_PER[self.weight]

    def to_metres(self, distance: float | None) -> float | None:
        return None if distance is None else distance * METRES_PER[self.distance]

    def show_weight(self, kg: float | None) -> float | None:
        return None if kg is None else rounded(kg / KG_PER[self.weight], 2)

    def say_weight(self, kg: float | None) -> str:
        """For a sentence, such as `82.5 kg`."""
        return f"{self.show_weight(kg)} {self.weight}"

    def show_distance(self, metres: float | None) -> float | None:
        return None if metres is None else rounded(metres / METRES_PER[self.distance], 3)


def seconds_of(text: str) -> float:
    """Read `M:SS` or `H:MM:SS`."""
    match = re.fullmatch(r"(?:([0-9]{1,2}):(?=[0-5][0-9]:))?([0-9]{1,3}):([0-5][0-9])", text.strip())
    hours, minutes, seconds = map(int, match.groups("0")) if match else (0, 0, 0)
    if not (total := hours * 3600 + minutes * 60 + seconds):
        raise BadInput("Give a time above zero as M:SS or H:MM:SS, such as 4:50, without a unit.")
    return total


def show_time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def pace_unit(sport: Sport, units: Units) -> tuple[float, str] | None:
    """The metres that a sport's pace is counted over, and their name. None for a sport that goes by speed."""
    if sport == "swimming":
        return (100 * METRES_PER["yd"], "100yd") if units.distance in ("mi", "yd") else (100, "100m")
    if sport == "rowing":
        return 500, "500m"
    return (METRES_PER[units.distance], units.distance) if family(sport) in ("running", "walking") else None


def show_pace(speed: float | None, sport: Sport, units: Units) -> str | None:
    """Such as `4:50/km`, `1:45/100m` or `28.4 km/h`."""
    if not speed:
        return None
    if unit := pace_unit(sport, units):
        return f"{show_time(unit[0] / speed)}/{unit[1]}"
    return f"{speed * 3600 / METRES_PER[units.distance]:.1f} {units.distance}/h"
