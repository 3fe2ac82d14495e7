"""A workout that is intended, and how big it is."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from datetime import date, time
from typing import Literal

from app.training.exercises import Tag
from app.training.plans.steps import Repeat, Step, leaves
from app.training.routines import Prescription
from app.training.sports import Sport, family
from app.training.values import value

type Intensity = Literal["recovery", "easy", "moderate", "tempo", "threshold", "hard", "race"]
type Reason = Literal["taper", "injury", "travel", "recovery"]  # why a week is lighter than usual
type Speeds = Mapping[Sport, float]  # metres a second, by family of sports


@value
class Size:
    duration_s: float | None = None
    distance_m: float | None = None

    def completed(self, speed: float | None) -> "Size":
        """With the measure that is missing worked out from the other."""
        if not speed:
            return self
        return Size(
            duration_s=self.duration_s or (self.distance_m and self.distance_m / speed),
            distance_m=self.distance_m or (self.duration_s and self.duration_s * speed),
        )

    def scaled(self, factor: float) -> "Size":
        return Size(
            duration_s=self.duration_s and self.duration_s * factor,
            distance_m=self.distance_m and self.distance_m * factor,
        )


def total(sizes: Iterable[Size]) -> Size:
    every = list(sizes)
    return Size(
        duration_s=sum(each.duration_s or 0 for each in every) or None,
        distance_m=sum(each.distance_m or 0 for each in every) or None,
    )


def largest(sizes: Iterable[Size]) -> Size:
    """The most of each measure, which need not come from the same workout."""
    every = list(sizes)
    return Size(
        duration_s=max((each.duration_s or 0 for each in every), default=0) or None,
        distance_m=max((each.distance_m or 0 for each in every), default=0) or None,
    )


@value
class Pool:
    length_m: float
    yards: bool = False  # a watch must be told distances in the pool's own unit


@value
class PlannedWorkout:
    id: str
    day: date
    sport: Sport | Literal["rest"]
    intensity: Intensity | None = None  # None only for rest. With `up_to`, the most that is allowed
    purpose: str | None = None
    name: str | None = None
    clock: time | None = None
    duration_s: float | None = None  # as stated; `size` also counts the steps
    distance_m: float | None = None
    steps: tuple[Repeat | Step, ...] = ()
    exercises: tuple[Prescription, ...] = ()
    gym_id: str | None = None  # None: the person's default gym
    pool: Pool | None = None
    indoor: bool = False
    hills: bool = False
    ftp_test: bool = False
    up_to: bool = False  # the athlete chooses the effort and the length; what is stated is the limit
    loads: frozenset[Tag] | None = None  # what it loads beyond what its sport implies. None: not stated
    reason: Reason | None = None
    notes: str | None = None
    # The day it was saved. It is no part of what the workout is, so neither equality nor an exception sees it.
    written_on: date | None = field(default=None, compare=False, repr=False)

    @property
    def family(self) -> Sport | None:
        return None if self.sport == "rest" else family(self.sport)

    @property
    def label(self) -> str:
        return f"{self.day} {self.sport}"

    def size(self, speed: float | None = None) -> Size:
        """In its own sport, with repeats multiplied out. Where the totals and the steps disagree, the larger counts."""
        own = self.family
        return self.sizes({own: speed} if speed else {})[own] if own else Size()

    def size_at(self, speeds: Speeds) -> Size:
        """The same, with what is not stated worked out from the speed of its own sport."""
        return self.size(speeds.get(self.family or "other"))

    def sizes(self, speeds: Speeds) -> dict[Sport, Size]:
        """By family of sports, so that a run inside another workout is still a run."""
        if (own := self.family) is None:
            return {}
        parts: dict[Sport, list[Size]] = {own: []}
        for step, times in leaves(self.steps):
            sport = family(step.sport or own)
            speed = speeds.get(sport) or (speeds.get(own) if sport == "walking" else None)
            if (own, sport) == ("running", "walking"):
                sport = own  # a watch records a run-walk as one run, and that is what it is compared with
            parts.setdefault(sport, []).append(_step_size(step, times, speed))
        stated = Size(duration_s=self.duration_s, distance_m=self.distance_m).completed(speeds.get(own))
        sizes = {sport: total(each) for sport, each in parts.items()}
        return sizes | {own: largest([stated, sizes[own]])}


def _step_size(step: Step, times: int, speed: float | None) -> Size:
    size = Size(duration_s=step.duration_s, distance_m=step.distance_m).scaled(times)
    return size if step.kind == "rest" else size.completed(step.target_speed or speed)
