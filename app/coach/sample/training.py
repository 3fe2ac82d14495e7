"""The sample athlete's training: three lifts and three runs a week, with every fourth week easier."""

from dataclasses import dataclass, replace
from datetime import date, time
from math import exp
from random import Random

from app.training.values import Json
from app.training.workouts import Lift, Recording, Set

_BAR_STEP_KG = 2.5
_SETS = 3
_SKIPPED = 0.07  # the share of workouts that are missed
_FAITHFUL_DAYS = 35  # none of these is skipped, so the plan rests on a full month


@dataclass(frozen=True)
class SampleDay:
    """One day of the sample history. The athlete's form depends on how long before today it is."""

    day: date
    today: date

    @property
    def form(self) -> float:
        """1 today, about 0.5 a year ago, and towards 0 long before."""
        return exp(min((self.day - self.today).days, 0) / 520)

    @property
    def easier(self) -> bool:
        weeks_back = (self.today.toordinal() - 1) // 7 - (self.day.toordinal() - 1) // 7
        return weeks_back % 4 == 2

    def rng(self, subject: str) -> Random:
        return Random(f"{subject} {self.day}")


@dataclass(frozen=True)
class _Run:
    name: str
    intensity: str
    km: float
    pace_s: float  # a km, at today's form
    zones: tuple[float, ...]  # the share of its time in each
    avg_hr: int
    rpe: int
    clock: time = time(7)

    def planned(self, sample: SampleDay) -> Json:
        return {"sport": "running", "intensity": self.intensity, "purpose": self.name, "distance": self._km(sample)}

    def done(self, sample: SampleDay) -> Recording:
        rng = sample.rng("run")
        km = round(self._km(sample) * rng.uniform(0.98, 1.04), 2)
        seconds = round(km * self.pace_s * (1.14 - 0.14 * sample.form) * rng.uniform(0.98, 1.02))
        return replace(
            _recording(sample, self.name, self.clock, self.rpe, seconds),
            sport="running",
            distance_m=km * 1000,
            elevation_gain_m=round(km * rng.uniform(4, 12)),
            avg_hr=self.avg_hr + rng.randint(-3, 3),
            hr_zone_seconds=tuple(round(seconds * share) for share in self.zones),
        )

    def _km(self, sample: SampleDay) -> int:
        return round(self.km * (0.45 + 0.55 * sample.form) * (0.75 if sample.easier else 1))


@dataclass(frozen=True)
class _Lifting:
    name: str
    lifts: tuple[tuple[str, float, int], ...]  # with the kilograms at today's form, and the reps

    def planned(self, sample: SampleDay) -> Json:
        exercises = [
            {"exercise": name, "set_count": _SETS, "reps": reps, "weight": _weight(kg, sample)}
            for name, kg, reps in self.lifts
        ]
        outline = {"sport": "strength", "intensity": "moderate", "purpose": self.name, "duration_min": 50}
        return outline | {"exercises": exercises}

    def done(self, sample: SampleDay) -> Recording:
        rng = sample.rng("lifting")
        lifts = tuple(_lift(name, _weight(kg, sample), reps, rng) for name, kg, reps in self.lifts)
        rpe = 4 if sample.easier else rng.choice((5, 6, 6))
        return replace(_recording(sample, self.name, time(18), rpe, 60 * rng.randint(45, 56)), lifts=lifts)


_WEEK: dict[int, _Run | _Lifting] = {
    0: _Lifting(
        "Upper body A",
        (("Barbell Bench Press", 80, 5), ("Barbell Row", 70, 8), ("Face Pull", 25, 12), ("Triceps Pushdown", 30, 10)),
    ),
    1: _Run("Tempo run", "tempo", 9, 305, (0.05, 0.3, 0.45, 0.2, 0), 158, 7),
    2: _Lifting(
        "Legs",
        (("Barbell Back Squat", 105, 5), ("Barbell Romanian Deadlift", 90, 8), ("Machine Standing Calf Raise", 60, 12)),
    ),
    3: _Run("Easy run", "easy", 7, 355, (0.25, 0.7, 0.05, 0, 0), 138, 3),
    4: _Lifting(
        "Upper body B", (("Barbell Overhead Press", 50, 5), ("Lat Pulldown", 65, 10), ("Seated Cable Row", 60, 10))
    ),
    6: _Run("Long run", "easy", 16, 350, (0.1, 0.78, 0.12, 0, 0), 143, 5, time(9)),
}


def planned(sample: SampleDay) -> Json:
    """One workout of `update_weekly_plan`."""
    session = _WEEK.get(sample.day.weekday())
    return {"date": sample.day.isoformat(), **(session.planned(sample) if session else {"sport": "rest"})}


def done(sample: SampleDay) -> Recording | None:
    session = _WEEK.get(sample.day.weekday())
    skipped = (sample.today - sample.day).days > _FAITHFUL_DAYS and sample.rng("skip").random() < _SKIPPED
    return session.done(sample) if session and not skipped else None


def _recording(sample: SampleDay, name: str, clock: time, rpe: int, seconds: int) -> Recording:
    key = f"sample_{sample.day}"
    return Recording(
        source="spotter", key=key, sport="strength", day=sample.day, clock=clock, name=name, rpe=rpe, duration_s=seconds
    )


def _weight(kg: float, sample: SampleDay) -> float:
    return _loadable(kg * (0.6 + 0.4 * sample.form) * (0.85 if sample.easier else 1))


def _loadable(kg: float) -> float:
    return round(kg / _BAR_STEP_KG) * _BAR_STEP_KG


def _lift(name: str, kg: float, reps: int, rng: Random) -> Lift:
    warmups = [Set(weight_kg=max(_loadable(kg / 2), 20), reps=8, warmup=True)] if name.startswith("Barbell") else []
    last = Set(weight_kg=kg, reps=reps + rng.choice((-1, 0, 0, 1)))
    return Lift(name=name, sets=(*warmups, *[Set(weight_kg=kg, reps=reps)] * (_SETS - 1), last))
