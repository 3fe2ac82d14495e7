"""A workout that is intended: its steps, in terms that a watch can follow, and how big it is."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from datetime import date, time
from typing import Literal

from app.training.exercises import Tag
from app.training.findings import Finding
from app.training.routines import Prescription
from app.training.sports import Sport, family
from app.training.values import value

type StepKind = Literal["warmup", "work", "recovery", "rest", "cooldown"]
type Gauge = Literal["calories", "heart_rate", "power"]
type Direction = Literal["above", "below"]
type Ending = Literal["time", "distance", "reps", "lap"] | Gauge
type Measure = Literal["pace", "heart_rate", "power", "cadence", "speed", "css_offset"]
type Stroke = Literal["free", "back", "breast", "fly", "medley", "drill", "any"]
type SwimGear = Literal["fins", "kickboard", "paddles", "pull_buoy", "snorkel"]

type Intensity = Literal["recovery", "easy", "moderate", "tempo", "threshold", "hard", "race"]
type LightWeekReason = Literal["taper", "injury", "travel", "recovery"]  # why a week is lighter than usual
type Speeds = Mapping[Sport, float]  # metres a second, by family of sports

_ROUNDING = 1.001


@value
class StepTarget:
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
    direction: Direction | None = None  # as stated: see `Step.until_direction`


@value
class Step:
    """It ends on its time, its distance, its reps or a reading; with none of them, on the lap button."""

    kind: StepKind = "work"
    duration_s: float | None = None
    distance_m: float | None = None
    reps: int | None = None
    targets: tuple[StepTarget, ...] = ()  # the main one first; cadence may come beside another
    sport: Sport | None = None  # where it is not the workout's: the run after a ride, the walk between runs
    stroke: Stroke | None = None
    gear: SwimGear | None = None
    notes: str | None = None
    until: Until | None = None

    @property
    def ending(self) -> Ending:
        if self.until:
            return self.until.gauge
        return "time" if self.duration_s else "distance" if self.distance_m else "reps" if self.reps else "lap"

    @property
    def until_direction(self) -> Direction | None:
        """Which side of its heart rate or power ends it. Unless stated, a step for easing off waits for a fall."""
        if self.until is None or self.until.gauge == "calories":
            return None
        return self.until.direction or ("below" if self.kind in ("recovery", "rest", "cooldown") else "above")

    @property
    def target_speed(self) -> float | None:
        speeds = (each for each in self.targets if each.measure in ("pace", "speed"))
        return next(((each.low + each.high) / 2 for each in speeds if each.low and each.high), None)


@value
class Repeat:
    times: int
    steps: "tuple[Repeat | Step, ...]"


def flatten(steps: Iterable[Repeat | Step], times: int = 1) -> Iterator[tuple[Step, int]]:
    """Every step at any depth, with how often it is done."""
    for each in steps:
        if isinstance(each, Repeat):
            yield from flatten(each.steps, times * each.times)
        else:
            yield each, times


@value
class Size:
    duration_s: float | None = None
    distance_m: float | None = None
    estimated: bool = False  # part of it is a guess, such as the time of lifting that was not timed

    def completed(self, speed: float | None) -> "Size":
        """With the measure that is missing worked out from the other."""
        if not speed:
            return self
        return Size(
            duration_s=self.duration_s or (self.distance_m and self.distance_m / speed),
            distance_m=self.distance_m or (self.duration_s and self.duration_s * speed),
            estimated=self.estimated,
        )

    def scaled(self, factor: float) -> "Size":
        return Size(
            duration_s=self.duration_s and self.duration_s * factor,
            distance_m=self.distance_m and self.distance_m * factor,
            estimated=self.estimated,
        )


def total(sizes: Iterable[Size]) -> Size:
    every = list(sizes)
    return Size(
        duration_s=sum(each.duration_s or 0 for each in every) or None,
        distance_m=sum(each.distance_m or 0 for each in every) or None,
        estimated=any(each.estimated for each in every),
    )


def largest(sizes: Iterable[Size]) -> Size:
    """The most of each measure, which need not come from the same workout."""
    every = list(sizes)
    longest = max(every, key=lambda each: each.duration_s or 0, default=Size())
    farthest = max((each.distance_m or 0 for each in every), default=0) or None
    return Size(duration_s=longest.duration_s, distance_m=farthest, estimated=longest.estimated)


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
    reason: LightWeekReason | None = None
    notes: str | None = None
    # The day it was saved. It is no part of what the workout is, so neither equality nor an exception sees it.
    written_on: date | None = field(default=None, compare=False)
    # A day of the lifting program, or "next". Reading the plan fills in `name`, `exercises` and `left_out` from it.
    program_day: str | None = None
    left_out: tuple[Finding, ...] = field(default=(), compare=False)

    def as_stored(self) -> "PlannedWorkout":
        return replace(self, name=None, exercises=(), left_out=()) if self.program_day else self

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

    def whole_size(self, speeds: Speeds) -> Size:
        """As stated, unless that is only part of it, as when some steps are timed and others measured."""
        stated, whole = self.size(), self.size_at(speeds)
        pairs = ((stated.duration_s, whole.duration_s), (stated.distance_m, whole.distance_m))
        if not any(part and everything and everything > part * _ROUNDING for part, everything in pairs):
            return stated
        # A total that the plan states itself is the whole, whatever the pace would make of the other measure.
        if self.duration_s == stated.duration_s and self.distance_m == stated.distance_m:
            return stated
        return replace(whole, estimated=True)

    def sizes(self, speeds: Speeds) -> dict[Sport, Size]:
        """By family of sports, so that a run inside another workout is still a run."""
        if (own := self.family) is None:
            return {}
        parts: dict[Sport, list[Size]] = {own: []}
        for step, times in flatten(self.steps):
            sport = family(step.sport or own)
            speed = speeds.get(sport) or (speeds.get(own) if sport == "walking" else None)
            if (own, sport) == ("running", "walking"):
                sport = own  # a watch records a run-walk as one run, and that is what it is compared with
            parts.setdefault(sport, []).append(_step_size(step, times, speed))
        stated = Size(duration_s=self.duration_s, distance_m=self.distance_m).completed(speeds.get(own))
        sizes = {sport: total(each) for sport, each in parts.items()}
        return sizes | {own: largest([stated, sizes[own]])}


# What an old and a new workout must share to be the same one, the surest sign first.
_IDENTITIES: tuple[Callable[[PlannedWorkout], object], ...] = (
    lambda each: replace(each, id=""),  # unchanged
    lambda each: (each.day, each.family, each.purpose),
    lambda each: replace(each, id="", day=date.min, clock=None),  # only moved
    lambda each: (each.day, each.family),
)


def with_ids_kept(before: Sequence[PlannedWorkout], after: Sequence[PlannedWorkout]) -> list[PlannedWorkout]:
    """A workout that is left alone, moved or edited keeps its id, so that its copy on a watch stays its own."""
    ids: dict[int, str] = {}
    for identity in _IDENTITIES:
        for position, new in enumerate(after):
            free = (old for old in before if old.id not in ids.values())
            if position not in ids and (old := next((each for each in free if identity(each) == identity(new)), None)):
                ids[position] = old.id
    renamed = [replace(new, id=ids.get(position, new.id)) for position, new in enumerate(after)]
    return [next((old for old in before if old == new), new) for new in renamed]


def by_day(workouts: Sequence[PlannedWorkout]) -> dict[date, list[PlannedWorkout]]:
    """In order of date, and within a day as they were given."""
    days: dict[date, list[PlannedWorkout]] = {}
    for each in sorted(workouts, key=lambda each: each.day):
        days.setdefault(each.day, []).append(each)
    return days


def _step_size(step: Step, times: int, speed: float | None) -> Size:
    size = Size(duration_s=step.duration_s, distance_m=step.distance_m).scaled(times)
    return size if step.kind == "rest" else size.completed(step.target_speed or speed)
