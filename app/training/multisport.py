"""Workouts with several sports: their legs, and what each sport gets of them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from app.training.calendar import DAY
from app.training.devices import has_logged_sets
from app.training.matching import CLOSE_TOLERANCE, FARTHEST_ZONE_S, about_as_long
from app.training.sports import Sport, family
from app.training.workouts import LEG_SPORTS, Leg, Recording, Workout, known_sum, legs_of, sport_of_exercises

MAX_IN_A_DAY = 100  # tried as legs, which bounds the work on a file that puts thousands of workouts in one day

# A run is often typed into the lifting app after the lifting, whenever it was done.
_NEAR_S = 3600
_ASSUMED_S = 2 * 3600


def with_sport_of_exercises(recording: Recording) -> Recording:
    """A lifting app states no sport, so a stored one is only as good as the reading of its day."""
    if recording.source == "spotter" or not has_logged_sets(recording):
        return recording
    sport = sport_of_exercises(recording.lifts)
    if sport in ("strength", recording.sport) or (recording.sport != "strength" and sport != "multisport"):
        return recording
    sets = [each for lift in recording.lifts for each in lift.sets]
    timed_s = known_sum(each.seconds for each in sets) if recording.source == "import" else None
    distance_m = known_sum(each.distance_m for each in sets)
    return replace(recording, sport=sport, distance_m=distance_m, duration_s=timed_s or recording.duration_s)


def with_legs(workout: Workout, corrected: Collection[str]) -> Workout:
    """A watch's legs, else those among a log's exercises, unless the person has corrected the exercises."""
    watched, logged = [part.legs for part in workout.parts], legs_of(workout.lifts)
    other_logs = [legs_of(part.lifts) for part in workout.parts] if len(workout.parts) > 1 else []
    choices = [logged, *watched] if "lifts" in corrected else [*watched, logged, *other_logs]
    if not (legs := next(filter(None, choices), ())):
        return workout
    sports = {family(leg.sport) for leg in legs}
    # Its sport may have been corrected, as from running to walking.
    alone = len(sports) == 1 and family(workout.sport) in LEG_SPORTS and not any(workout.working_sets())
    return _lengths_from(legs, workout) if alone or sports == {family(workout.sport)} else replace(workout, legs=legs)


def with_recorded_legs(whole: Workout, legs: Sequence[Workout]) -> Workout:
    """With the legs that some source has as workouts of their own. They tell only what the whole does not."""
    if not legs:
        return whole
    return replace(
        whole,
        parts=(*whole.parts, *(part for each in legs for part in each.parts)),
        legs=tuple(_with_sport(leg, legs) for leg in whole.legs) or _legs_from(legs, whole),
        clock=whole.clock or legs[0].clock,
        avg_hr=whole.avg_hr or _mean_hr(legs, whole),
        rpe=whole.rpe or max((each.rpe for each in legs if each.rpe), default=None),
        notes=whole.notes or next((each.notes for each in legs if each.notes), None),
        shoes=whole.shoes or next((each.shoes for each in legs if each.shoes), None),
    )


def with_legs_counted_once(workouts: Sequence[Workout]) -> list[Workout]:
    """Mark each leg of a log that another source has too, such as a watch's run inside a lifting session."""
    logs = [each for each in workouts if each.legs and not any(part.legs for part in each.parts)]
    if not logs:
        return list(workouts)
    ids = {each.id for each in logs}
    origins = {each.id: {part.origin for part in each.parts} for each in workouts}
    free: dict[date, list[Workout]] = defaultdict(list)
    for each in split_legs(each for each in workouts if each.id not in ids):
        free[each.day].append(each)

    def is_taken(leg: Leg, whole: Workout, *, by_size: bool) -> bool:
        near = (each for day in (whole.day, whole.day - DAY, whole.day + DAY) for each in free[day][:MAX_IN_A_DAY])
        legs = (each for each in near if not origins[each.id] <= origins[whole.id] and _is_leg(each, leg, whole))
        other = next((each for each in legs if not by_size or _alike(each, leg)), None)
        if other:
            free[other.day].remove(other)
        return other is not None

    def marked(whole: Workout) -> Workout:
        # The watch may have run on through two exercises.
        sports = Counter(leg.sport for leg in whole.legs)
        together = {
            sport
            for sport, count in sports.items()
            if count > 1 and is_taken(_sum(whole.legs, sport), whole, by_size=True)
        }
        legs = (
            replace(leg, counted_elsewhere=leg.sport in together or is_taken(leg, whole, by_size=False))
            for leg in whole.legs
        )
        return replace(whole, legs=tuple(legs))

    return [marked(each) if each.id in ids else each for each in workouts]


def split_legs(workouts: Iterable[Workout]) -> list[Workout]:
    """Each leg as a workout of its own sport, under the id of the whole, after what is left for the whole's sport."""
    return [part for each in workouts for part in (_parts(each) if each.legs else [each])]


def as_counted(workout: Workout) -> Workout:
    """The whole for a total of all sports: with its legs' distance, and without what is counted elsewhere."""
    if not workout.legs:
        return workout
    elsewhere_s = known_sum(leg.duration_s for leg in workout.legs if leg.counted_elsewhere)
    distance_m = known_sum(each.distance_m for each in _parts(workout))
    return replace(workout, duration_s=_less(workout.duration_s, elsewhere_s), distance_m=distance_m)


def has_lengths(leg: Leg, duration_s: float | None, distance_m: float | None) -> bool:
    """Whether it closely agrees in each of the two that both know. One must be known."""
    pairs = [each for each in ((leg.duration_s, duration_s), (leg.distance_m, distance_m)) if all(each)]
    return bool(pairs) and all(about_as_long(*each, CLOSE_TOLERANCE) for each in pairs)


def _with_sport(leg: Leg, recorded: Sequence[Workout]) -> Leg:
    """A TCX calls a swim `other`."""
    named = (each.sport for each in recorded if leg.sport == "other" and _twins(each, leg))
    return replace(leg, sport=next(named, leg.sport))


def _legs_from(recorded: Sequence[Workout], whole: Workout) -> tuple[Leg, ...]:
    """More time left over than transitions take is a leg that nobody recorded, and still counts."""
    legs = tuple(Leg(sport=each.sport, duration_s=each.duration_s, distance_m=each.distance_m) for each in recorded)
    total_s = known_sum(leg.duration_s for leg in legs)
    rest_s = None if about_as_long(total_s, whole.duration_s) else _less(whole.duration_s, total_s)
    return (*legs, Leg(sport="other", duration_s=rest_s)) if rest_s else legs


def _mean_hr(legs: Sequence[Workout], whole: Workout) -> float | None:
    """Only from legs that cover most of the whole."""
    measured = [(each.avg_hr, each.duration_s) for each in legs if each.avg_hr and each.duration_s]
    total_s = sum(seconds for _, seconds in measured)
    covered = measured and about_as_long(total_s, whole.duration_s)
    return sum(bpm * seconds for bpm, seconds in measured) / total_s if covered else None


def _parts(whole: Workout) -> list[Workout]:
    others = [leg for leg in whole.legs if family(leg.sport) != family(whole.sport)]
    legs = [_as_workout(leg, whole) for leg in others if not leg.counted_elsewhere]
    if whole.sport == "multisport":
        return legs  # the rest is transitions
    rest_s = _less(whole.duration_s, known_sum(leg.duration_s for leg in others))
    rest_m = _less(whole.distance_m, known_sum(leg.distance_m for leg in others))
    lifts = tuple(lift for lift in whole.lifts if not legs_of([lift]))
    own = [leg for leg in whole.legs if leg not in others]
    suspect = () if whole.sport == "strength" else whole.suspect  # it has no distance, and its sets tell its time
    return [
        _lengths_from(own, replace(whole, duration_s=rest_s, distance_m=rest_m, legs=(), lifts=lifts, suspect=suspect)),
        *legs,
    ]


def _lengths_from(legs: Sequence[Leg], workout: Workout) -> Workout:
    """Where it has none of its own."""
    return replace(
        workout,
        duration_s=workout.duration_s or known_sum(leg.duration_s for leg in legs),
        distance_m=workout.distance_m or known_sum(leg.distance_m for leg in legs),
    )


def _as_workout(leg: Leg, whole: Workout) -> Workout:
    """It shares the effort of the whole, and its heart rate unless that is mostly of lifting."""
    share = leg.duration_s / whole.duration_s if leg.duration_s and whole.duration_s else None
    heart = whole if whole.sport == "multisport" else None
    zones = heart.hr_zone_seconds if heart else None
    return Workout(
        id=whole.id,
        day=whole.day,
        clock=whole.clock,
        parts=whole.parts,
        sport=leg.sport,
        duration_s=leg.duration_s,
        distance_m=leg.distance_m,
        rpe=whole.rpe,
        suspect=tuple(
            each for each in whole.suspect if not {"distance": leg.distance_m, "duration_min": leg.duration_s}.get(each)
        ),
        avg_hr=heart.avg_hr if heart else None,
        hr_zone_seconds=tuple(each * share for each in zones) if zones and share else None,
    )


def _is_leg(other: Workout, leg: Leg, whole: Workout) -> bool:
    sports = {family(other.sport), family(leg.sport)}
    on_foot = sports == {"running", "walking"}  # "Treadmill" may be either
    if len(sports) > 1 and not on_foot:
        return False
    if other.clock is None or whole.clock is None:
        return other.day == whole.day and not on_foot and _alike(other, leg)
    (start, end), (other_start, other_end) = _span(whole), _span(other)
    during = bool(whole.duration_s) and start <= other_start + (other_end - other_start) / 2 <= end
    apart_s = max(other_start - end, start - other_end).total_seconds()
    if on_foot:
        return during and _twins(other, leg)
    return during or (apart_s <= _NEAR_S and _alike(other, leg)) or (apart_s <= FARTHEST_ZONE_S and _twins(other, leg))


def _alike(other: Workout, leg: Leg) -> bool:
    if leg.distance_m and other.distance_m:
        return about_as_long(leg.distance_m, other.distance_m)
    return about_as_long(leg.duration_s, other.duration_s)


def _twins(other: Workout, leg: Leg) -> bool:
    """So alike that a wrong time zone explains them better than a second outing does."""
    return has_lengths(leg, other.duration_s, other.distance_m)


def _sum(legs: Sequence[Leg], sport: Sport) -> Leg:
    own = [leg for leg in legs if leg.sport == sport]
    return Leg(
        sport=sport,
        duration_s=known_sum(leg.duration_s for leg in own),
        distance_m=known_sum(leg.distance_m for leg in own),
    )


def _span(workout: Workout) -> tuple[datetime, datetime]:
    assert workout.clock is not None
    start = datetime.combine(workout.day, workout.clock)
    return start, start + timedelta(seconds=workout.duration_s or _ASSUMED_S)


def _less(whole: float | None, part: float | None) -> float | None:
    return max(whole - (part or 0), 0) or None if whole else None
