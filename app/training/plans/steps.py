"""The steps of a structured workout, in terms that a watch can follow."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from typing import Literal

from app.training.sports import Sport
from app.training.values import value

type StepKind = Literal["warmup", "work", "recovery", "rest", "cooldown"]
type Gauge = Literal["calories", "heart_rate", "power"]
type Ending = Literal["time", "distance", "reps", "lap"] | Gauge
type Measure = Literal["pace", "heart_rate", "power", "cadence", "speed", "css_offset"]
type Stroke = Literal["free", "back", "breast", "fly", "medley", "drill", "any"]
type SwimGear = Literal["fins", "kickboard", "paddles", "pull_buoy", "snorkel"]


@value
class Target:
    """A zone, or a range from `low` to `high`. Pace, like speed, is in metres a second, so its `low` is the slower.

    An offset from critical swim speed is one figure of signed seconds, held as both bounds.
    """

    measure: Measure
    low: float | None = None
    high: float | None = None
    zone: int | None = None


@value
class Until:
    """The reading that ends a step: kcal, beats a minute or watts. How long that takes is unknown."""

    gauge: Gauge
    figure: int


@value
class Step:
    """It ends on its time, its distance, its reps or a reading; with none of them, on the lap button."""

    kind: StepKind = "work"
    duration_s: float | None = None
    distance_m: float | None = None
    reps: int | None = None
    targets: tuple[Target, ...] = ()  # the main one first; cadence may come beside another
    sport: Sport | None = None  # where it is not the workout's: the run after a ride, the walk between runs
    stroke: Stroke | None = None
    gear: SwimGear | None = None
    notes: str | None = None
    until: Until | None = field(default=None, repr=False)  # stored exceptions hash the repr: see `as_written`

    @property
    def ending(self) -> Ending:
        if self.until:
            return self.until.gauge
        return "time" if self.duration_s else "distance" if self.distance_m else "reps" if self.reps else "lap"

    @property
    def target_speed(self) -> float | None:
        speeds = (each for each in self.targets if each.measure in ("pace", "speed"))
        return next(((each.low + each.high) / 2 for each in speeds if each.low and each.high), None)


@value
class Repeat:
    times: int
    steps: "tuple[Repeat | Step, ...]"


def leaves(steps: Iterable[Repeat | Step], times: int = 1) -> Iterator[tuple[Step, int]]:
    """Every step at any depth, with how often it is done."""
    for each in steps:
        if isinstance(each, Repeat):
            yield from leaves(each.steps, times * each.times)
        else:
            yield each, times
