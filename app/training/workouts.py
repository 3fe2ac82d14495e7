"""Things done: one source's recording of a workout, and the workout merged from all of them.

Everything is in SI units, and `None` means unknown.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Any, Literal

from app.errors import BadInput
from app.training.exercise_names import is_assisted, sport_of_exercise
from app.training.ids import derived_id
from app.training.plausibility import Figure
from app.training.sources import Source
from app.training.sports import Sport, family
from app.training.values import value

LEG_SPORTS: frozenset[Sport] = frozenset({"running", "cycling", "swimming", "walking", "rowing", "skiing", "other"})
# The `app` of a recording from a watch's file, or from a row without a file in the export of an account.
DEVICE_FILES = frozenset({"FIT", "TCX", "GPX", "Garmin", "Strava"})
OWN_APP = "Spotter"  # the `app` of a recording from our own sets.csv
_RESTORED = "restored:"  # begins the key of a recording that was an app's, before that app and its key
_SLACK = timedelta(minutes=10)  # "I started at six, for about an hour" is often said a little before seven


@value
class SetSide:
    weight_kg: float | None = None
    reps: int | None = None
    seconds: float | None = None


@value
class Set:
    weight_kg: float | None = None  # as the app shows it: per dumbbell, or the assistance of an assisted lift
    reps: int | None = None
    seconds: float | None = None
    distance_m: float | None = None
    warmup: bool = False
    kind: Literal["drop", "failure", "amrap", "rest_pause"] | None = None
    rpe: float | None = None
    rest_seconds: float | None = None
    # Tonnage is weight × reps × this: 2 for a pair of dumbbells, 0 for assistance. None where the source does not say.
    volume_factor: float | None = None
    # Left and right, where logged apart. The set then shows the better one.
    sides: tuple[SetSide, SetSide] | None = None

    @property
    def is_working(self) -> bool:
        return not self.warmup and bool(self.reps)

    @property
    def even_volume_factor(self) -> float | None:
        """What `volume_factor` would be if both sides had done the same."""
        both = sum((each.weight_kg or 0) * (each.reps or 0) for each in self.sides or ())
        if not (both and self.volume_factor):
            return self.volume_factor
        return round(self.volume_factor * 2 * (self.weight_kg or 0) * (self.reps or 0) / both, 6)

    def with_figures(self, **figures: Any) -> "Set":
        """Another weight, reps or seconds. Both sides, where it has them, have then done what the set shows."""
        changed = replace(self, **figures)
        if changed == self or self.sides is None:
            return changed
        side = SetSide(weight_kg=changed.weight_kg, reps=changed.reps, seconds=changed.seconds)
        return replace(changed, sides=(side, side), volume_factor=self.even_volume_factor)


@value
class Lift:
    """One exercise as it was performed."""

    name: str
    sets: tuple[Set, ...] = ()
    ref: str | None = None  # the source's own id for the exercise, as "<source>:<id>"
    superset: str | None = None  # lifts that share a label were done together
    note: str | None = None

    @property
    def tonnage_kg(self) -> float:
        unstated = 0.0 if is_assisted(self.name) else 1.0
        return sum(
            (each.weight_kg or 0) * (each.reps or 0) * (unstated if each.volume_factor is None else each.volume_factor)
            for each in self.sets
            if each.is_working
        )


@value
class PlannedLift:
    """What an app asked of one exercise that day."""

    name: str
    set_count: int | None = None
    reps: int | None = None
    seconds: float | None = None
    weight_kg: float | None = None
    skipped_sets: int = 0


@value
class AppLog:
    """What a lifting app notes beside the sets."""

    routine_ids: tuple[str, ...] = ()
    body_weight_kg: float | None = None
    records: tuple[str, ...] = ()  # exercises that it marked as a new best
    volume_kg: float | None = None  # by its own rules, which may count assistance
    aims: tuple[PlannedLift, ...] = ()


@value
class Leg:
    """One sport's part of a workout that has several."""

    sport: Sport
    duration_s: float | None = None
    distance_m: float | None = None
    counted_elsewhere: bool = False  # another source has it as a workout of its own


@value
class Measures:
    """What can be known of a workout, besides when it was and which sport."""

    name: str | None = None
    duration_s: float | None = None
    distance_m: float | None = None
    elevation_gain_m: float | None = None
    avg_hr: float | None = None
    max_hr: float | None = None
    hr_zone_seconds: tuple[float, ...] | None = None  # zones 1 to 5
    avg_power: float | None = None
    normalized_power: float | None = None
    calories: float | None = None
    device_load: float | None = None  # the watch's own unit, never added to ours
    rpe: float | None = None
    notes: str | None = None
    shoes: str | None = None  # the name of a pair
    lifts: tuple[Lift, ...] = ()

    def working_sets(self) -> Iterator[Set]:
        return (each for lift in self.lifts for each in lift.sets if each.is_working)

    @property
    def tonnage_kg(self) -> float | None:
        return sum(lift.tonnage_kg for lift in self.lifts) if any(self.working_sets()) else None


@value
class Recording(Measures):
    """One source's account of a workout. It has an `instant`, a `day`, or both: whatever the source really knows."""

    source: Source
    key: str  # the source's own id; for a file, the app and the start time
    sport: Sport
    instant: datetime | None = None  # the start, with a zone
    day: date | None = None  # the date where it began
    clock: time | None = None  # the start on that day's wall clock
    app: str | None = None  # which app wrote an imported file
    copy_of: str | None = None  # the id of the recording that we copied here, or of a later export's version
    followed: str | None = None  # the source's own id for the structured workout that it was started from
    attribution: str | None = None  # whose data it is, where the source's terms require that to be shown with it
    log: AppLog | None = None
    legs: tuple[Leg, ...] = ()  # as a watch lists them. A lifting app's are read from its exercises

    @property
    def id(self) -> str:
        return recording_id(self.source, self.key)

    @property
    def origin(self) -> tuple[Source, str | None]:
        """Two apps' files are as far apart as two sources."""
        return self.source, self.app

    @property
    def is_device_file(self) -> bool:
        return self.source == "import" and self.app in DEVICE_FILES

    @property
    def rough_day(self) -> date:
        """Within a day of the local date, and independent of the person's zone, so fit to store it by."""
        if self.day is not None:
            return self.day
        assert self.instant is not None
        return self.instant.date()

    @property
    def is_restored(self) -> bool:
        return self.key.startswith(_RESTORED)

    def restored(self) -> "Recording":
        """As Spotter's own, under the same id."""
        return replace(self, source="spotter", key=f"{_RESTORED}{self.source}:{self.key}")


@value
class Workout(Measures):
    """Something done, counted once however many sources recorded it."""

    id: str
    sport: Sport
    day: date
    clock: time | None = None
    parts: tuple[Recording, ...] = ()
    maybe_same_as: tuple[str, ...] = ()  # workouts too alike to ignore and too unlike to merge unasked
    legs: tuple[Leg, ...] = ()  # none if it is all of one sport
    suspect: tuple[Figure, ...] = ()  # impossible as recorded, and so unknown here
    confirmed: tuple[Lift, ...] = ()  # the weights and reps that the person has said are no typo
    sets_guessed: bool = False  # by a watch, and not yet sent by the person as theirs

    @property
    def sources(self) -> list[Source]:
        return sorted({part.source for part in self.parts})

    @property
    def log(self) -> AppLog | None:
        return next((part.log for part in self.parts if part.log), None)

    def condensed(self) -> "Workout":
        """In half the memory. All that is left of its parts is their source, their app and their attribution."""
        return replace(self, parts=_origins(tuple((each.source, each.app, each.attribution) for each in self.parts)))


@lru_cache(256)
def _origins(origins: tuple[tuple[Source, str | None, str | None], ...]) -> tuple[Recording, ...]:
    return tuple(
        Recording(source=source, key="", sport="other", app=app, attribution=by) for source, app, by in origins
    )


def recording_id(source: Source, key: str) -> str:
    return derived_id("workout", f"{source}:{key}".removeprefix(f"spotter:{_RESTORED}"))


def by_family(workouts: Iterable[Workout]) -> dict[Sport, list[Workout]]:
    families: dict[Sport, list[Workout]] = {}
    for each in workouts:
        families.setdefault(family(each.sport), []).append(each)
    return families


def known_sum(figures: Iterable[float | None]) -> float | None:
    """The sum of what is known, and unknown if nothing is."""
    known = [each for each in figures if each is not None]
    return sum(known) if known else None


def legs_of(lifts: Sequence[Lift]) -> tuple[Leg, ...]:
    """The endurance among a lifting app's exercises."""
    legs = (
        Leg(
            sport=sport_of_exercise(lift.name),
            duration_s=known_sum(each.seconds for each in lift.sets),
            distance_m=known_sum(each.distance_m for each in lift.sets),
        )
        for lift in lifts
        if not any(each.reps for each in lift.sets)
    )
    return tuple(leg for leg in legs if family(leg.sport) in LEG_SPORTS and (leg.duration_s or leg.distance_m))


def sport_of_exercises(lifts: Sequence[Lift]) -> Sport:
    """The sport of a workout from an app that records only exercises: any reps make it strength."""
    if not lifts or any(each.reps for lift in lifts for each in lift.sets):
        return "strength"
    sport = sport_of_exercise(max(lifts, key=lambda lift: sum(each.seconds or 0 for each in lift.sets)).name)
    several = len({family(leg.sport) for leg in legs_of(lifts)}) > 1
    return "multisport" if several and family(sport) in LEG_SPORTS else sport


def require_finished(start: datetime, lasting_s: float, now: datetime) -> None:
    """Only a workout that is over is sent to an app, where it may be there for good.

    `start` is in the person's zone.
    """
    now_there = now.astimezone(start.tzinfo)
    if start.timestamp() > now.timestamp() or start.timestamp() + lasting_s > (now + _SLACK).timestamp():
        raise BadInput(
            f"That workout is not over yet: it is {now_there:%H:%M} for this person. Check start_time and duration_min."
        )
