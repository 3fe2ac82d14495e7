"""A routine that lives in an app with progression rules of its own, and what that app will ask for next."""

from app.training.routines import Routine
from app.training.values import value
from app.training.workouts import Set


@value
class NextTime:
    kind: str  # off, first, hold, up or deload
    reason: str
    sets: tuple[Set, ...]
    weight_source: str
    reps_both_sides: float | None = None  # an odd total does not halve into whole reps
    approximate: bool = False


@value
class AppSlot:
    """What the app holds for one exercise, beyond a `Prescription`."""

    ref: str
    progression: str
    next_time: NextTime
    per_side: bool = False
    step_kg: float | None = None
    step_seconds: float | None = None
    deload_factor: float | None = None
    rep_ceiling: float | None = None
    set_ceiling: float | None = None
    speed_m_per_s: float | None = None
    pyramid: tuple[Set, ...] = ()


@value
class AppRoutine:
    routine: Routine
    slots: tuple[AppSlot, ...]  # one for each of the routine's exercises
    progression: str
    excluded: bool = False  # its workouts do not count for progression
    starts_from_last: bool = False  # reps open as they were last time, not as planned
    icon: str | None = None
