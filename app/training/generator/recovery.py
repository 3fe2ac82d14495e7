"""Which muscles are fresh, and whether endurance work has a claim on the legs."""

from datetime import date, timedelta

from app.training.exercises import Muscle
from app.training.generator.lifter import Effort, Lifter
from app.training.generator.patterns import FULL_BODY, LOWER, SPLITS, Focus, patterns_for, title_of
from app.training.sports import Sport, family
from app.training.strength.muscles import balance

TIRING_SETS = 3  # hard sets today or yesterday
_DAY = timedelta(days=1)
# What makes an outing long, in minutes or in kilometres. A match is taken as hard once it is long enough to be one.
_LONG: dict[Sport, tuple[float, float | None]] = {
    "running": (75, 14),
    "cycling": (120, 60),
    "multisport": (75, None),
    "skiing": (120, None),
    "walking": (240, 18),
    "team_sport": (40, None),
    "tennis": (60, None),
    "padel": (60, None),
    "racket_sport": (45, None),
}
_CALLED: dict[Sport, str] = {
    "running": "run",
    "cycling": "ride",
    "multisport": "multisport day",
    "skiing": "ski",
    "walking": "walk",
}


def tired_muscles(lifter: Lifter) -> frozenset[Muscle]:
    worked = balance(lifter.histories.values(), lifter.today - _DAY, lifter.today).muscles
    return frozenset(muscle for muscle, work in worked.items() if work.hard_sets >= TIRING_SETS)


def claim_on_legs(lifter: Lifter) -> str | None:
    """The long or hard run, ride or match within a day of the session, in words."""
    for effort in lifter.efforts:
        if abs(effort.day - lifter.today) <= _DAY and (how := _taxing(effort)):
            return f"{how} {_CALLED.get(family(effort.sport), 'match')} on {effort.day}"
    return None


def freshest(split: str | None, lifter: Lifter) -> tuple[Focus, str]:
    """The day of a split that is due. Without a split, the whole body unless part of it is tired."""
    tired = tired_muscles(lifter)
    if split == "full_body" or (split is None and tired.isdisjoint(_movers(FULL_BODY))):
        return FULL_BODY, "Full body" + (
            "." if split else ": no hard sets are recorded for a main muscle today or yesterday."
        )
    days = SPLITS[split] if split else (*SPLITS["upper_lower"], *SPLITS["push_pull_legs"])
    spared = claim_on_legs(lifter) is not None

    def weariness(focus: Focus) -> tuple[bool, bool, date]:
        return not tired.isdisjoint(_movers(focus)), spared and focus == LOWER, _last_trained(focus, lifter)

    due = min(days, key=weariness)
    if split is None and weariness(due)[0]:
        return (
            FULL_BODY,
            "Full body, kept light: all of it was trained today or yesterday. A rest day would do as well.",
        )
    return due, f"{title_of([due])}: these muscles are the most rested."


def _movers(focus: Focus) -> set[Muscle]:
    return {each.muscles[0] for each in patterns_for([focus]) if each.role == "compound"}


def _last_trained(focus: Focus, lifter: Lifter) -> date:
    movers = _movers(focus)
    trained = (each for each in lifter.histories.values() if each.exercise and each.exercise.trains_muscle)
    days = (each.performances[-1].day for each in trained if each.exercise and movers & {*each.exercise.primary[:1]})
    return max(days, default=date.min)


def _taxing(effort: Effort) -> str | None:
    if (sport := family(effort.sport)) not in _LONG:
        return None
    minutes, km = _LONG[sport]
    if (effort.duration_s or 0) >= minutes * 60 or (km and (effort.distance_m or 0) >= km * 1000):
        return "long"
    return "hard" if effort.hard else None
