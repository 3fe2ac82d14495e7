"""Things done: one source's recording of a workout, and the workout merged from all of them.

Everything is in SI units, and `None` means unknown.
"""

from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Literal

from app.training.ids import derived_id
from app.training.sports import Sport
from app.training.values import value

type Source = Literal["fitbod", "garmin", "opengym", "spotter", "import"]


@value
class Side:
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
    sides: tuple[Side, Side] | None = None  # left and right, where logged apart; the set then shows the better one

    @property
    def is_working(self) -> bool:
        return not self.warmup and bool(self.reps)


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
        unstated = 0.0 if "assist" in self.name.lower() else 1.0
        return sum(
            (each.weight_kg or 0) * (each.reps or 0) * (unstated if each.volume_factor is None else each.volume_factor)
            for each in self.sets
            if each.is_working
        )


@value
class Aim:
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
    aims: tuple[Aim, ...] = ()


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
    copy_of: str | None = None  # the id of the recording that we copied into this source
    followed: str | None = None  # the source's own id for the structured workout that it was started from
    log: AppLog | None = None

    @property
    def id(self) -> str:
        return recording_id(self.source, self.key)

    @property
    def rough_day(self) -> date:
        """Within a day of the local date, and independent of the person's zone, so fit for filing."""
        if self.day is not None:
            return self.day
        assert self.instant is not None
        return self.instant.date()


@value
class Workout(Measures):
    """Something done, counted once however many sources recorded it."""

    id: str
    sport: Sport
    day: date
    clock: time | None = None
    parts: tuple[Recording, ...] = ()
    maybe_same_as: tuple[str, ...] = ()  # workouts too alike to ignore and too unlike to merge unasked

    @property
    def sources(self) -> list[Source]:
        return sorted({part.source for part in self.parts})

    @property
    def log(self) -> AppLog | None:
        return next((part.log for part in self.parts if part.log), None)


def recording_id(source: Source, key: str) -> str:
    return derived_id("workout", f"{source}:{key}")
