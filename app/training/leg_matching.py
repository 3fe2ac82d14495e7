"""Which workouts are the legs of a multisport workout, as when one source splits a triathlon that another has whole."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from app.training.calendar import DAY
from app.training.matching import Group, Placed, about_as_long, gap_s
from app.training.multisport import MAX_IN_A_DAY, has_lengths
from app.training.sports import family
from app.training.workouts import LEG_SPORTS, Leg

_LONGEST_PAUSE_S = 3600

type WithLegs = tuple[list[Placed], list[list[Placed]]]  # the recordings of a workout, and those of each leg


def match_legs(groups: Sequence[Group]) -> list[WithLegs]:
    """Each workout that is no leg, with those that are its legs."""
    wholes = [each for group in groups for each in group.sample if _is_whole(each)]
    free: dict[date, list[Group]] = defaultdict(list)
    for group in groups if wholes else ():
        if all(each.sport != "multisport" and each.families <= LEG_SPORTS for each in group.sample):
            free[group.first.day].append(group)
    legs: dict[Group, list[Group]] = defaultdict(list)
    for whole in wholes:
        near = (each for day in (whole.day - DAY, whole.day, whole.day + DAY) for each in free[day][:MAX_IN_A_DAY])
        for leg in _legs_among([each for each in near if _may_join(whole, each)], whole):
            free[leg.first.day].remove(leg)
            legs[whole.group].append(leg)
    taken = {leg for found in legs.values() for leg in found}
    return [(group.members, [leg.members for leg in legs.get(group, ())]) for group in groups if group not in taken]


def _is_whole(placed: Placed) -> bool:
    """The legs among a log's exercises are told apart in another way: they are counted elsewhere."""
    part = placed.recording
    return placed.sport == "multisport" and bool(placed.duration_s) and bool(part.legs or not part.lifts)


def _may_join(whole: Placed, group: Group) -> bool:
    listed = {family(leg.sport) for each in whole.group.sample for leg in each.recording.legs}
    sports = {sport for each in group.sample for sport in each.families}
    fits = not listed or "other" in listed or sports == {"other"} or bool(sports & listed)
    both_logged = all(any(each.recording.source == "spotter" for each in side.sample) for side in (whole.group, group))
    return fits and not both_logged and not whole.group.is_kept_apart_from(group)


def _legs_among(groups: list[Group], whole: Placed) -> list[Group]:
    if any(each.clock for each in whole.group.sample):
        return [group for group in groups if any(_is_inside(each, whole) for each in group.sample)]
    # Without a clock time, only if the day's several sports add up to it.
    that_day = [group for group in groups if group.first.day == whole.day]
    total_s = sum(group.first.duration_s or 0 for group in that_day)
    several = len({family(group.first.sport) for group in that_day}) > 1
    return that_day if several and about_as_long(total_s, whole.duration_s) else []


def _is_inside(placed: Placed, whole: Placed) -> bool:
    """By its middle, so that a warm-up and a cool-down stay out. A pause moves a leg past the timer's end."""
    length_s, is_listed = whole.duration_s or 0, any(_is_twin(placed, leg) for leg in whole.recording.legs)
    if (start := gap_s(whole, placed)) is None:
        return is_listed and placed.day == whole.day
    middle = start + (placed.duration_s or 0) / 2
    no_longer = (placed.duration_s or 0) <= length_s or about_as_long(placed.duration_s, length_s)
    return no_longer and 0 <= middle < length_s + (_LONGEST_PAUSE_S if is_listed else 0)


def _is_twin(placed: Placed, leg: Leg) -> bool:
    same_sport = family(leg.sport) in placed.families or "other" in (leg.sport, placed.sport)
    return same_sport and has_lengths(leg, placed.duration_s, placed.recording.distance_m)
