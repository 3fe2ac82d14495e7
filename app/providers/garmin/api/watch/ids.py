"""The one table of Garmin's workout ids. Garmin obeys the id, ignores the key, and accepts a wrong pair in silence."""

from dataclasses import dataclass, field

from app.providers.fields import dig
from app.training.planned import Direction
from app.training.values import Json


@dataclass(frozen=True)
class IdTable:
    """One kind of object, whose fields are `<prefix>Id` and `<prefix>Key`."""

    prefix: str
    rows: dict[str, tuple[int, str]]  # our name, to Garmin's id and key
    factors: dict[str, float] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Json:
        id, key = self.rows[name]
        factor = {"factor": self.factors[name]} if self.factors else {}
        return {f"{self.prefix}Id": id, f"{self.prefix}Key": key, **factor}

    def name(self, node: object) -> str | None:
        """What an object means, going by its id alone. Garmin writes id 0 for none."""
        id = dig(node, f"{self.prefix}Id")
        return next((name for name, row in self.rows.items() if row[0] == id), f"unknown ({id})" if id else None)


SPORTS = IdTable(
    "sportType",
    {
        "running": (1, "running"),
        "cycling": (2, "cycling"),
        "other": (3, "other"),
        "swimming": (4, "swimming"),
        "strength": (5, "strength_training"),
        "yoga": (7, "yoga"),
        "pilates": (8, "pilates"),
        "hiit": (9, "hiit"),
        "mobility": (11, "mobility"),
    },
)
STEPS = IdTable(
    "stepType",
    {
        "warmup": (1, "warmup"),
        "cooldown": (2, "cooldown"),
        "work": (3, "interval"),
        "recovery": (4, "recovery"),
        "rest": (5, "rest"),
        "repeat": (6, "repeat"),
    },
)
ENDINGS = IdTable(
    "conditionType",
    {
        "lap": (1, "lap.button"),
        "time": (2, "time"),
        "distance": (3, "distance"),
        "calories": (4, "calories"),
        "power": (5, "power"),
        "heart_rate": (6, "heart.rate"),
        "iterations": (7, "iterations"),
        "pool_rest": (8, "fixed.rest"),
        "reps": (10, "reps"),
    },
)
TARGETS = IdTable(
    "workoutTargetType",
    {
        "none": (1, "no.target"),
        "power": (2, "power.zone"),
        "cadence": (3, "cadence"),
        "heart_rate": (4, "heart.rate.zone"),
        "speed": (5, "speed.zone"),
        "pace": (6, "pace.zone"),
        "css_offset": (17, "swim.css.offset"),
    },
)
STROKES = IdTable(
    "strokeType",
    {
        "any": (1, "any_stroke"),
        "back": (2, "backstroke"),
        "breast": (3, "breaststroke"),
        "drill": (4, "drill"),
        "fly": (5, "fly"),
        "free": (6, "free"),
        "medley": (7, "individual_medley"),
    },
)
GEAR = IdTable(
    "equipmentType",
    {
        "fins": (1, "fins"),
        "kickboard": (2, "kickboard"),
        "paddles": (3, "paddles"),
        "pull_buoy": (4, "pull_buoy"),
        "snorkel": (5, "snorkel"),
    },
)
UNITS = IdTable(
    "unit",
    {"m": (1, "meter"), "yd": (230, "yard"), "kg": (8, "kilogram"), "lb": (9, "pound")},
    factors={"m": 100, "yd": 91.44, "kg": 1000.0, "lb": 453.59237},
)
COMPARISONS: dict[Direction, str] = {"above": "gt", "below": "lt"}
