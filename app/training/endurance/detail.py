"""What a source knows of one recording beyond its summary."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, islice

from app.training.planned import StepKind
from app.training.values import value
from app.training.workouts import Lift, Set

MAX_LAPS = MAX_SETS = 300
UNNAMED = "Unknown exercise"


@value
class Lap:
    duration_s: float | None = None
    distance_m: float | None = None
    avg_hr: float | None = None
    max_hr: float | None = None
    avg_power: float | None = None
    max_power: float | None = None
    cadence: float | None = None  # steps or turns a minute
    elevation_gain_m: float | None = None
    kind: StepKind | None = None


@value
class Detail:
    laps: tuple[Lap, ...] = ()
    hr_zone_seconds: tuple[float, ...] | None = None  # from zone 1 up
    power_zone_seconds: tuple[float, ...] | None = None
    lifts: tuple[Lift, ...] = ()  # as the watch counted and guessed them
    rpe: float | None = None  # 0 to 10
    unread: tuple[str, ...] = ()  # the parts whose call failed, in plain words, such as "laps"
    needs_sign_in: tuple[str, ...] = ()  # likewise, those that this way of connecting cannot read


@value
class CountedSet:
    """A set or a rest, as a watch noted it."""

    is_rest: bool
    exercise: str | None  # its best guess, as a key such as `barbell_squat`
    weight_kg: float | None
    reps: float | None
    seconds: float | None


def counted_lifts(counted: Iterable[CountedSet]) -> tuple[Lift, ...]:
    """Consecutive sets that the watch took for the same exercise make one lift. A rest goes to the set before it."""
    done: list[tuple[str, Set]] = []
    for each in islice(counted, 2 * MAX_SETS):
        reps = round(each.reps or 0) or None
        if each.is_rest and done:
            done[-1] = done[-1][0], replace(done[-1][1], rest_seconds=each.seconds)
        elif not each.is_rest and (reps or each.seconds):
            name = (each.exercise or "").replace("_", " ").strip().title() or UNNAMED
            done.append((name, Set(weight_kg=each.weight_kg, reps=reps, seconds=None if reps else each.seconds)))
    runs = groupby(done, key=lambda each: each[0])
    return tuple(Lift(name=name, sets=tuple(each for _, each in sets)) for name, sets in runs)
