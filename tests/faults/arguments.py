"""Arguments drawn from a tool's own schema: mostly such as a chat would send, and some that none should."""

from dataclasses import dataclass
from random import Random

from tests.coach.followup.athlete import day

ODD = [
    None, True, "", " ", "null", -1, 0, 1e-320, 1e308, 10**30, -(10**30), "NaN", "inf", "1e999", [], [[]], [None], {},
    {"": {}}, "[", '{"a":', "[" * 5000, "x" * 5000, "\x00", "\ud800", "\u202e💪İß", "²", "٣", "9" * 5000,
    "%s{0}", "../..",
    "<script>", "0001-01-01", "9999-12-31", "2026-02-30", "0:00", "99:99:99", "workout_", "exercise_0", "a,b;c\n",
]  # fmt: skip
EXERCISES = ["back squat", "barbell curl", "guns", "deadlift", "plank", "pull up", "Sofa squat", "Zebra Hoist", "run"]
SPORTS = ["running", "cycling", "strength", "swimming", "yoga", "rest", "walking", "multisport", "hiit"]
EQUIPMENT = ["barbell", "dumbbells", "rack", "flat bench", "kettlebell", "cable", "leg press machine"]
MUSCLES = ["chest", "quads", "biceps", "legs", "lats"]
TAGS = ["run", "jump", "knee_load", "overhead", "grip", "none"]
WEEKDAYS = ["monday", "sat", "sunday", day(4)]
TIMES = ["4:30", "1:45", "25:00", "1:48:00", "0:01", "Z2", "finished"]
_WORDS = {
    "exercise avoid replace similar_to preferred_variant query only": [*EXERCISES, "1"],
    "sport sports": SPORTS,
    "equipment add remove": EQUIPMENT,
    "muscle muscles secondary_muscles focus": MUSCLES,
    "tags restrictions forbidden capped loads": TAGS,
    "day long_day blocked_days": WEEKDAYS,
    "pace threshold_pace swim_pace goal_time result": TIMES,
    "region protects": ["knee", "shoulder", "achilles", "back"],
    "side": ["left", "right", "both"],
    "gym": ["Garage", "Club"],
    "routines": ["Push", "Legs", "Arms"],
    "start_time": ["00:00", "07:30", "23:59"],
    "timezone": ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago"],
    "pool": ["25m", "50m", "25yd"],
    "status": ["active", "completed", "resolved", "asked"],
    "sections": ["recovery", "plan", "strength", "body", "all"],
    "view": ["gyms", "profile", "body_metrics", "workouts", "milestones"],
    "topic": ["knee", "running", "taper"],
    "stroke": ["freestyle"],
    "kind": ["marathon", "5k"],
    "url": ["https://example.org/race"],
}
WORDS = {name: words for names, words in _WORDS.items() for name in names.split()}
FIGURES = [0, 0.001, 0.5, 1, 1, 2, 3, 3, 5, 5, 8, 10, 10, 20, 30, 45, 60, 80, 100, 150, 180, 500, 1000]


@dataclass
class Drawer:
    random: Random
    ids: list[str]
    odd: float  # the share of values that ignore the schema

    def arguments(self, schema, sensible):
        """A sensible call with some of its arguments drawn afresh, or one that is drawn whole."""
        drawn = self._object(schema)
        if self.random.random() < 0.4:
            return drawn
        return sensible | {name: each for name, each in drawn.items() if self.random.random() < 0.6}

    def _value(self, schema, name):
        pick = self.random.choice
        if self.random.random() < self.odd:
            return pick(ODD)
        match schema:
            case {"enum": options}:
                return pick(options)
            case {"format": "date"}:
                return pick([day(self.random.randint(-12, 14))] * 8 + ["1900-01-01", "2100-12-31", day(-400)])
            case {"type": "object"}:
                return self._object(schema)
            case {"type": "array"}:
                return [self._value(schema["items"], name) for _ in range(pick([0, 1, 1, 1, 2, 2, 3]))]
            case {"type": "boolean"}:
                return pick([True, False, False])
            case {"type": "integer"}:
                return int(pick(FIGURES[:16]))
            case {"type": "number"}:
                return pick(FIGURES)
        return pick(self.ids if name in ("id", "join") or name.endswith("_id") else WORDS.get(name, ["Easy", "A", "2"]))

    def _object(self, schema):
        known = schema.get("properties", {name: {"type": "number"} for name in ("waist", "ftp")})
        share = self.random.choice([1, 2, 4]) / (len(known) + 2)
        names = [name for name in known if name in schema.get("required", ()) or self.random.random() < share]
        return {name: self._value(known[name], name) for name in names}
