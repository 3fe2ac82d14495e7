"""A lifting program as it is saved. Where the lifter stands is not part of it."""

from datetime import date
from typing import Literal

from app.training.values import overlaid, value

type Progress = Literal["workout", "cycle", "none"]
type TrackKey = tuple[str, str]  # an exercise's id, and its scheme's name in lower case

NEXT = "next"  # stands for whichever day is due
MAX_STAGES = 16


@value
class SetRow:
    """`count` equal sets of a scheme."""

    count: int = 1
    reps: int | None = None
    seconds: int | None = None
    reps_max: int | None = None  # the reps that earn more weight
    percent: float | None = None  # of the track's weight. None is all of it
    amrap: bool = False
    rpe: float | None = None
    stage: int | None = None  # None: in every stage

    @property
    def share(self) -> float:
        return (self.percent or 100) / 100


@value
class Scheme:
    name: str
    sets: tuple[SetRow, ...]
    progress: Progress = "workout"
    misses: int = 3
    deload_pct: float = 10

    @property
    def stage_count(self) -> int:
        return max(each.stage or 1 for each in self.sets)

    @property
    def uses_percent(self) -> bool:
        return any(each.percent for each in self.sets)

    def rows(self, stage: int) -> list[SetRow]:
        return [each for each in self.sets if each.stage in (None, stage)]


@value
class DayExercise:
    exercise_id: str
    name: str  # as it was when saved, so that it still reads if a custom exercise is deleted
    scheme: str
    rest_seconds: int | None = None
    warmup_sets: int = 0
    superset: str | None = None
    notes: str | None = None

    @property
    def track(self) -> TrackKey:
        return self.exercise_id, self.scheme.casefold()


@value
class ProgramDay:
    name: str
    exercises: tuple[DayExercise, ...]


@value
class LiftSetting:
    """What one save says of an exercise's tracks. None leaves a figure as it is."""

    exercise_id: str
    scheme: str | None = None  # None: every track of the exercise
    weight_kg: float | None = None
    increment_kg: float | None = None
    stage: int | None = None

    @property
    def key(self) -> TrackKey:
        """With an empty scheme if it names none."""
        return self.exercise_id, (self.scheme or "").casefold()

    def covers(self, track: TrackKey) -> bool:
        return track[0] == self.exercise_id and (self.scheme is None or self.scheme.casefold() == track[1])


@value
class ProgramSave:
    """What changed on one date. An empty list stays as it was."""

    since: date
    days: tuple[ProgramDay, ...] = ()
    schemes: tuple[Scheme, ...] = ()
    lifts: tuple[LiftSetting, ...] = ()


@value
class LiftingProgram:
    id: str = ""
    goal: str | None = None
    saves: tuple[ProgramSave, ...] = ()  # oldest first. Without any there is no program

    @property
    def start(self) -> date:
        return self.saves[0].since

    @property
    def lifts(self) -> list[LiftSetting]:
        """What the saves have said of each lift, the later over the earlier."""
        said: dict[TrackKey, LiftSetting] = {}
        for each in (lift for save in self.saves for lift in save.lifts):
            said[each.key] = overlaid(said.get(each.key), each)
        return list(said.values())
