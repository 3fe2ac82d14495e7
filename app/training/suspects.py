"""A workout keeps only the figures that can be true. The others become unknown, and it says which."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from app.training.matching import CLOSE_TOLERANCE
from app.training.plausibility import HEART_RATES, MAX_WATTS, Figure, is_too_far, is_too_long
from app.training.workouts import Leg, Workout

_UNTIMED_LEG_S = 3 * 3600

type _Checks = dict[Figure, tuple[str, Callable[[Any], bool]]]  # each figure's field, and whether it is impossible

# In this order, since a long time is judged by whether it has a distance.
_LENGTHS: _Checks = {
    "distance": ("distance_m", lambda each: is_too_far(each.sport, each.distance_m, each.duration_s)),
    "duration_min": ("duration_s", lambda each: is_too_long(each.sport, each.distance_m, each.duration_s)),
}
_FIGURES: _Checks = {
    **_LENGTHS,
    "avg_hr": ("avg_hr", lambda each: bool(each.avg_hr) and not HEART_RATES[0] <= each.avg_hr <= HEART_RATES[1]),
    "avg_power": ("avg_power", lambda each: (each.avg_power or 0) > MAX_WATTS),
}


def without_impossible(workout: Workout, corrected: Collection[str]) -> Workout:
    """Another source's figure stands in where there is one. `corrected` are the fields that the person has stated."""
    for figure, (field, is_impossible) in _FIGURES.items():
        if is_impossible(workout):
            others = [] if field in corrected else [getattr(part, field) for part in workout.parts]
            versions = (_with(workout, field, each) for each in others if each)
            workout = next((each for each in versions if not is_impossible(each)), None) or _unknown(workout, figure)
    return _with_possible_legs(workout, corrected) if workout.legs else workout


def _with_possible_legs(workout: Workout, corrected: Collection[str]) -> Workout:
    # A run is often typed in after it is over, so a short log proves nothing about its length.
    room_s = workout.duration_s and max(workout.duration_s, _UNTIMED_LEG_S)
    for figure, (field, is_impossible) in _LENGTHS.items():
        wrong = [
            leg
            for leg in workout.legs
            if is_impossible(leg)
            or (figure == "distance" and is_too_far(leg.sport, leg.distance_m, leg.duration_s or room_s))
        ]
        workout = replace(workout, legs=tuple(_with(leg, field, None) if leg in wrong else leg for leg in workout.legs))
        if figure == "distance" and field in corrected and workout.distance_m:
            workout = _with_corrected_distance(workout, workout.distance_m)
        elif wrong and field not in corrected:
            # A multisport's own figure is the sum of its legs'.
            workout = _unknown(workout, figure, mark_only=workout.sport == "strength")
    return workout


def _with_corrected_distance(workout: Workout, stated_m: float) -> Workout:
    """It goes to the one leg that can be meant. Legs that add up to more than it cannot all be right."""
    meant = [leg for leg in workout.legs if leg.distance_m is None or len(workout.legs) == 1]
    others_m = sum(leg.distance_m or 0 for leg in workout.legs if leg not in meant)
    if len(meant) == 1 and workout.sport in ("strength", "multisport"):
        own_m = stated_m - others_m if stated_m > others_m else stated_m  # the whole's distance, or the leg's own
        if not is_too_far(meant[0].sport, own_m, meant[0].duration_s):
            legs = tuple(replace(leg, distance_m=own_m) if leg is meant[0] else leg for leg in workout.legs)
            return replace(workout, legs=legs, distance_m=others_m + own_m)
    elif workout.sport not in ("strength", "multisport") or others_m <= stated_m * (1 + CLOSE_TOLERANCE):
        return workout
    return replace(_unknown(workout, "distance"), legs=tuple(replace(leg, distance_m=None) for leg in workout.legs))


def _unknown(workout: Workout, figure: Figure, *, mark_only: bool = False) -> Workout:
    marked = replace(workout, suspect=tuple(dict.fromkeys((*workout.suspect, figure))))
    return marked if mark_only else _with(marked, _FIGURES[figure][0], None)


def _with[T: (Workout, Leg)](whole: T, field: str, figure: Any) -> T:
    return replace(whole, **{field: figure})
