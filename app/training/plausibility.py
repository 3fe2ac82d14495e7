"""Figures that no workout can have. The bounds are our convention."""

from typing import Literal

from app.training.sports import Sport, family

type Figure = Literal["distance", "duration_min", "avg_hr", "avg_power"]  # as log_workout names them

FARTHEST_M = 2_000_000
LONGEST_S = 7 * 24 * 3600
HEART_RATES = (25, 250)
MAX_WATTS = 2500
FASTEST_M_PER_S: dict[Sport, float] = {"running": 12.5, "walking": 5, "swimming": 3, "cycling": 30, "rowing": 8}

_FASTEST_RUN_BEYOND_M = {3000: 7, 100_000: 4.7}
_UNTIMED_S = 10 * 3600  # a distance without a time is judged as if it took this long
_LONG_S, _CRAWLING = 6 * 3600, 0.5
_VERY_LONG_S, _STANDING = 12 * 3600, 0.1


def is_too_far(sport: Sport, distance_m: float | None, duration_s: float | None) -> bool:
    """A GPS glitch, a wrong unit, or a ride that was recorded as a run."""
    if not distance_m:
        return False
    fastest = FASTEST_M_PER_S.get(family(sport), max(FASTEST_M_PER_S.values()))
    if family(sport) == "running":
        fastest = min([fastest, *(speed for metres, speed in _FASTEST_RUN_BEYOND_M.items() if distance_m > metres)])
    return distance_m > FARTHEST_M or distance_m / (duration_s or _UNTIMED_S) > fastest


def is_too_long(sport: Sport, distance_m: float | None, duration_s: float | None) -> bool:
    """A timer that was left running."""
    if not duration_s or duration_s <= _LONG_S:
        return False
    if sport == "strength" or duration_s > LONGEST_S:
        return True
    speed = (distance_m or 0) / duration_s
    crawling = family(sport) in ("running", "cycling") and 0 < speed < _CRAWLING
    return crawling or (duration_s > _VERY_LONG_S and speed < _STANDING)
