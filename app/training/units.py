"""SI inside, the person's units at the edges. Rounding happens only for display."""

from typing import Literal, overload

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
