"""A race, and what follows from its distance and its course."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

from app.training.season import rules
from app.training.season.templates import CASUAL_FITNESS, Edits, RaceKind, template
from app.training.sports import TRIATHLON_SPORTS, Sport, family
from app.training.values import value

type Surface = Literal["road", "trail", "gravel", "track", "mixed"]

# The kind of a race of up to so many kilometres.
_KINDS: dict[Sport, dict[float, RaceKind]] = {
    "running": {15: "short_run", 30: "half_marathon", 43.5: "marathon", float("inf"): "ultra"},
    "multisport": {70: "short_triathlon", 160: "half_triathlon", float("inf"): "full_triathlon"},
}
_SURFACES: dict[Surface, str] = {
    "trail": "Trail: train on like ground, descents included, and pace by effort.",
    "gravel": "Gravel: settle shoes or tyres on it before the race.",
    "mixed": "Mixed ground: train on the roughest of it.",
}


@value
class Result:
    outcome: Literal["finished", "dnf", "dns"]
    seconds: float | None = None
    notes: str | None = None


@value
class Race:
    id: str
    name: str
    day: date
    sport: Sport
    priority: rules.Priority
    entered_on: date  # where the draft of its phases begins
    distance_m: float | None = None
    days: int = 1
    goal_s: float | None = None
    climb_m: float | None = None
    altitude_m: float | None = None
    surface: Surface | None = None
    url: str | None = None
    notes: str | None = None
    result: Result | None = None

    @property
    def last_day(self) -> date:
        return self.day + timedelta(days=self.days - 1)

    @property
    def is_entered(self) -> bool:
        return not (self.result and self.result.outcome == "dns")

    @property
    def kind(self) -> RaceKind:
        if family(self.sport) == "cycling":
            return "stage_mtb" if self.sport == "mountain_biking" else "road_ride"
        kinds = _KINDS.get(family(self.sport), {})
        km = self.distance_m and self.distance_m / 1000
        return next((kind for most, kind in kinds.items() if km and km <= most), "other")

    @property
    def sports(self) -> tuple[Sport, ...]:
        """The families that it is trained in."""
        return TRIATHLON_SPORTS if self.sport == "multisport" else (family(self.sport),)

    def involves(self, sport: Sport) -> bool:
        return family(sport) in (family(self.sport), *self.sports)

    def fitness_guide(self, edits: Edits) -> tuple[int, int]:
        """The least and the ideal fitness in its sports."""
        return CASUAL_FITNESS if self.priority == "D" else template(self.kind, edits).fitness


def course_brief(race: Race) -> list[str]:
    """What the facts that were given mean for training. The race's page is never fetched."""
    advice = []
    if race.kind in ("marathon", "ultra", "stage_mtb", "half_triathlon", "full_triathlon"):
        advice.append("Long: rehearse eating and drinking in the long workouts.")
    if (race.climb_m or 0) > rules.BIG_CLIMB_M:
        advice.append(
            f"{race.climb_m:.0f} m of climbing: train on long climbs and descents every week from the build on."
        )
    if (race.altitude_m or 0) > rules.HIGH_ALTITUDE_M:
        advice.append(f"Up to {race.altitude_m:.0f} m high: expect to be slower, and pace by effort.")
    if surface := _SURFACES.get(race.surface or ("trail" if race.sport == "trail_running" else "road")):
        advice.append(surface)
    if race.days > 1:
        advice.append(f"{race.days} stages: train on days in a row, and rehearse the recovery between them.")
    return advice


def sport_priority(upcoming: Iterable[Race], today: date) -> dict[Sport, float]:
    """Each sport's share of priority times nearness, the largest first."""
    weights = Counter[Sport]()
    for race in upcoming:
        nearness = next((w for days, w in rules.NEARNESS_WEIGHT.items() if (race.day - today).days <= days), 1)
        weights[family(race.sport)] += rules.PRIORITY_WEIGHT[race.priority] * nearness
    return {sport: weight / weights.total() for sport, weight in weights.most_common()}
