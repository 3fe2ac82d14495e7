"""Which few of a person's lifts show how strong they are. The thresholds are our convention."""

from collections.abc import Sequence

from app.training.gyms import BAR_OF_LOAD
from app.training.strength.history import LiftHistory

MAIN_LIFTS = 4
_REGULAR_WORKOUTS = 3
_REGULAR_SHARE = 1 / 4  # of the workouts of the most trained lift


def main_lifts(lifts: Sequence[LiftHistory]) -> list[LiftHistory]:
    """Regular ones first: with a bar, then other compound lifts, each by how often. A regular squat is always in."""
    most = max((len(each.logged) for each in lifts), default=0)
    regular = max(_REGULAR_WORKOUTS, most * _REGULAR_SHARE)
    ranked = sorted(lifts, key=lambda each: (len(each.logged) < regular, _tier(each), -len(each.logged), each.name))
    squats = [each for each in ranked if _is_squat(each) and len(each.logged) >= _REGULAR_WORKOUTS]
    squat = sorted(squats, key=_tier)[:1]
    return [*squat, *(each for each in ranked if each not in squat)][:MAIN_LIFTS]


def _tier(lift: LiftHistory) -> int:
    if not (lift.exercise and lift.exercise.compound):
        return 2
    return 0 if lift.exercise.load in BAR_OF_LOAD else 1


def _is_squat(lift: LiftHistory) -> bool:
    """The family also holds the leg press."""
    return bool(lift.exercise and lift.exercise.family == "squat" and "squat" in lift.exercise.name.lower())
