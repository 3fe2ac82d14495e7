"""What each of the guide's programs should ask for, written out from its own rules. It imports nothing of Spotter."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

STEP = Fraction(5, 2)
WAVES = [
    [(65, 5), (75, 5), (85, 5)],
    [(70, 3), (80, 3), (90, 3)],
    [(75, 5), (85, 3), (95, 1)],
    [(40, 5), (50, 5), (60, 5)],
]


@dataclass
class Lift:
    name: str
    scheme: str
    kg: Fraction
    increment: Fraction | None = None  # None: one step of the gym

    def __post_init__(self):
        self.kg, self.start, self.stage, self.misses, self.failed = Fraction(self.kg), self.kg, 0, 0, False
        self.step = 2 if "Dumbbell" in self.name else STEP

    def loaded(self, kg):
        return ceil(kg / self.step - Fraction(1, 2)) * self.step

    def add(self):
        self.kg = self.kg + self.increment if self.increment else self.loaded(self.kg) + self.step


class Straight(Lift):
    """Equal sets. Its `ladder` holds (sets, reps) for each stage, and `top` the reps that earn more weight."""

    def __init__(self, name, scheme, kg, ladder, increment=None, top=None, tries=3, keeps=90):
        super().__init__(name, scheme, kg, increment)
        self.ladder, self.top, self.tries, self.keeps = ladder, top, tries, keeps

    def sets(self):
        count, reps = self.ladder[self.stage]
        return [(self.loaded(self.kg), reps)] * count

    def went(self, how):
        self.misses = self.misses + 1 if how == "short" else 0
        if how == "top" or (how == "least" and not self.top):
            self.add()
        elif self.misses == self.tries:
            self.misses, self.stage = 0, (self.stage + 1) % len(self.ladder)
            self.kg *= Fraction(self.keeps, 100) if self.stage == 0 else 1


class Wendler(Lift):
    top = None

    def sets(self):
        return [(self.loaded(self.kg * percent / 100), reps) for percent, reps in WAVES[self.stage] + [(50, 10)] * 5]

    def went(self, how):
        self.failed, self.stage = self.failed or how == "short", (self.stage + 1) % 4
        if self.stage == 0:
            self.kg, self.failed = self.kg * Fraction(9, 10) if self.failed else self.kg + self.increment, False


SQUAT, BENCH, PRESS = "Barbell Back Squat", "Barbell Bench Press", "Barbell Overhead Press"
DEADLIFT, ROW = "Barbell Deadlift", "Barbell Row"


def stronglifts():
    squat, bench, row, press = (
        Straight(name, "5x5", kg, [(5, 5)], STEP) for name, kg in ((SQUAT, 60), (BENCH, 45), (ROW, 40), (PRESS, 30))
    )
    return {"A": [squat, bench, row], "B": [squat, press, Straight(DEADLIFT, "1x5", 80, [(1, 5)], 5)]}


def starting_strength():
    squat, bench, press = (Straight(name, "3x5", kg, [(3, 5)]) for name, kg in ((SQUAT, 60), (BENCH, 45), (PRESS, 30)))
    return {
        "A": [squat, press, Straight(DEADLIFT, "1x5", 80, [(1, 5)], 5)],
        "B": [squat, bench, Straight("Power Clean", "5x3", 40, [(5, 3)])],
    }


def gzclp():
    def tier(number, name, kg):
        ladder = {1: [(5, 3), (6, 2), (10, 1)], 2: [(3, 10), (3, 8), (3, 6)]}[number]
        return Straight(name, f"T{number}", kg, ladder, 5 if name in (SQUAT, DEADLIFT) else STEP, tries=1, keeps=85)

    pulldown = Straight("Lat Pulldown", "T3", 40, [(3, 15)], top=25)
    row = Straight("Dumbbell Row", "T3", 14, [(3, 15)], top=25)
    return {
        "A1": [tier(1, SQUAT, 80), tier(2, BENCH, 45), pulldown],
        "B1": [tier(1, PRESS, 40), tier(2, DEADLIFT, 75), row],
        "A2": [tier(1, BENCH, 60), tier(2, SQUAT, 60), pulldown],
        "B2": [tier(1, DEADLIFT, 100), tier(2, PRESS, 30), row],
    }


def wendler():
    days = {
        "Press": (PRESS, 55, STEP, "Lat Pulldown", 40),
        "Deadlift": (DEADLIFT, 140, 5, "Cable Crunch", 25),
        "Bench": (BENCH, 85, STEP, "Dumbbell Row", 20),
        "Squat": (SQUAT, 120, 5, "Lying Leg Curl", 30),
    }
    return {
        day: [Wendler(name, "531", kg, increment), Straight(other, "assistance", other_kg, [(5, 10)], top=12)]
        for day, (name, kg, increment, other, other_kg) in days.items()
    }


def push_pull_legs():
    days = {
        "Push": {BENCH: 60, PRESS: 30, "Dumbbell Incline Bench Press": 16, "Triceps Pushdown": 20},
        "Pull": {ROW: 55, "Lat Pulldown": 45, "Face Pull": 15, "Dumbbell Curl": 12},
        "Legs": {SQUAT: 80, "Barbell Romanian Deadlift": 60, "Leg Press": 100, "Lying Leg Curl": 30},
    }
    return {
        day: [
            Straight(name, "light", kg, [(3, 8)], top=12) if place else Straight(name, "heavy", kg, [(3, 5)], top=8)
            for place, (name, kg) in enumerate(lifts.items())
        ]
        for day, lifts in days.items()
    }


TABLES = {
    "StrongLifts 5x5": stronglifts,
    "Starting Strength": starting_strength,
    "GZCLP": gzclp,
    "5/3/1 with Boring But Big": wendler,
    "Push/pull/legs": push_pull_legs,
}
