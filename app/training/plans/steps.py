"""The steps of a structured workout, in terms that a watch can follow."""

from collections.abc import Iterable, Iterator
from typing import Literal

from app.training.sports import Sport
from app.training.values import value

type StepKind = Literal["warmup", "work", "recovery", "rest", "cooldown"]
type Ending = Literal["time", "distance", "reps", "lap"]
type Measure = Literal["pace", "heart_rate", "power", "cadence"]
type Stroke = Literal["free", "back", "breast", "fly", "medley", "drill", "any"]
type SwimGear = Literal["fins", "kickboard", "paddles", "pull_buoy", "snorkel"]


@value
class Target:
    """A zone, or a range from `low` to `high`. A pace is held as metres a second, so its `low` is the slower."""

    measure: Measure
    low: float | None = None
    high: float | None = None
    zone: int | None = None


@value
class Step:
    """It ends on its time, its distance or its reps; with none of them, on the lap button."""

    kind: StepKind = "work"
    duration_s: float | None = None
    distance_m: float | None = None
    reps: int | None = None
    targets: tuple[Target, ...] = ()  # the main one first; cadence may come beside another
    sport: Sport | None = None  # where it is not the workout's: the run after a ride, the walk between runs
    stroke: Stroke | None = None
    gear: SwimGear | None = None
    notes: str | None = None

    @property
    def ending(self) -> Ending:
        return "time" if self.duration_s else "distance" if self.distance_m else "reps" if self.reps else "lap"

    @property
    def target_speed(self) -> float | None:
        return next(((t.low + t.high) / 2 for t in self.targets if t.measure == "pace" and t.low and t.high), None)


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
