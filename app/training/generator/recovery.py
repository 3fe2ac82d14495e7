"""Which muscles are fresh, and whether a run, ride or match is a reason to spare the legs."""

from datetime import date

from app.training.calendar import DAY
from app.training.exercises import Muscle
from app.training.generator.lifter import Lifter
from app.training.generator.patterns import FULL_BODY, LOWER, SPLITS, Focus, patterns_for, title_of
from app.training.sports import Sport, family
from app.training.strength.muscles import balance

TIRING_SETS = 3  # hard sets today or yesterday
# What a workout is called, and the minutes or kilometres that make it long. Any full match counts as long.
_LONG: dict[Sport, tuple[str, float, float | None]] = {
    "running": ("run", 75, 14),
    "cycling": ("ride", 120, 60),
    "multisport": ("multisport day", 75, None),
    "skiing": ("ski", 120, None),
    "walking": ("walk", 240, 18),
    "team_sport": ("match", 40, None),
    "tennis": ("match", 60, None),
    "padel": ("match", 60, None),
    "racket_sport": ("match", 45, None),
}


def tired_muscles(lifter: Lifter) -> frozenset[Muscle]:
    worked = balance(lifter.histories.values(), lifter.today - DAY, lifter.today).muscles
    return frozenset(muscle for muscle, work in worked.items() if work.hard_sets >= TIRING_SETS)


def hard_effort_nearby(lifter: Lifter) -> str | None:
    """The long or hard run, ride or match within a day of the session, in words."""
    for effort in lifter.efforts:
        if abs(effort.day - lifter.today) <= DAY and family(effort.sport) in _LONG:
            name, minutes, km = _LONG[family(effort.sport)]
            is_long = (effort.duration_s or 0) >= minutes * 60 or (km and (effort.distance_m or 0) >= km * 1000)
            if is_long or effort.hard:
                return f"{'long' if is_long else 'hard'} {name} on {effort.day}"
    return None


def freshest(split: str | None, lifter: Lifter) -> tuple[Focus, str]:
    """The day of a split that is due. Without a split, the whole body unless part of it is tired."""
    if split == "full_body":
        return FULL_BODY, "Full body."
    tired = tired_muscles(lifter)
    if split is None and tired.isdisjoint(_main_muscles(FULL_BODY)):
        return FULL_BODY, "Full body: no hard sets are recorded for a main muscle today or yesterday."
    days = SPLITS[split] if split else (*SPLITS["upper_lower"], *SPLITS["push_pull_legs"])
    spare_legs = hard_effort_nearby(lifter) is not None

    def fatigue(focus: Focus) -> tuple[bool, bool, date]:
        return not tired.isdisjoint(_main_muscles(focus)), spare_legs and focus == LOWER, _last_trained(focus, lifter)

    due = min(days, key=fatigue)
    if split is None and fatigue(due)[0]:
        why = "Full body, kept light: neither upper body nor legs are fully rested. A rest day would do as well."
        return FULL_BODY, why
    return due, f"{title_of([due])}: these muscles are the most rested."


def _main_muscles(focus: Focus) -> set[Muscle]:
    return {each.muscles[0] for each in patterns_for([focus]) if each.role == "compound"}


def _last_trained(focus: Focus, lifter: Lifter) -> date:
    muscles = _main_muscles(focus)
    trained = (each for each in lifter.histories.values() if each.exercise and each.exercise.trains_muscle)
    days = (each.logged[-1].day for each in trained if each.exercise and muscles & {*each.exercise.primary[:1]})
    return max(days, default=date.min)
