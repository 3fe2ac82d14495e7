"""Which few of a lift's workouts can change an answer about other days, or about all time.

They are kept whole, so doubts, records and light days are found among them by the same rules as among all.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from app.training.exercises import Placement
from app.training.strength.doubts import MAX_DOUBTED, deciding_workouts, heaviest_kg, possible_sets
from app.training.strength.history import LiftHistory, LiftLog, LiftLogs, Performance, is_assisted_lift, is_no_light_day
from app.training.strength.loads import adds_weight, lifts_body
from app.training.strength.one_rep_max import MAX_ESTIMATE_REPS, one_rep_max
from app.training.strength.progression import RECENT_WORKOUTS
from app.training.workouts import Set

# One workout's sets may yet turn out implausible, so whatever is needed once is kept twice.
_TWICE = 2
# A record stands against one that is within `SAME_KG`, so a later set has to be well beyond that to replace it.
_CLEARLY_MORE = 1  # kg, rep or second
_STEADY_RUN = 3  # workouts, of which the last two are no light days
_STEADY_RUNS = MAX_DOUBTED + RECENT_WORKOUTS // (_STEADY_RUN - 1)

type _Workouts = Sequence[Sequence[Set]]  # the possible sets of each
type _Figures = tuple[float, int]  # what makes a set hard, and its reps
type _Sort = tuple[bool, bool, bool, bool]  # sets of one sort compete for the same records


def joined(parts: Sequence[LiftLogs], ids: Iterable[str] | None = None) -> LiftLogs:
    """These lifts, or all, from the logs of successive stretches of days."""
    wanted = dict.fromkeys(id for part in parts for id in part) if ids is None else ids
    found = {id: [part[id] for part in parts if id in part] for id in wanted}
    return {id: _one_log(logs) for id, logs in found.items() if logs}


def for_records(log: LiftLog) -> LiftLog:
    """Enough for doubts and records."""
    return replace(log, logged=_at(log, _notable(log, _possible(log))))


def for_trends(log: LiftLog) -> LiftLog:
    """Enough also for counts, the first and the latest 1RM, progressions, and the light days before and after."""
    possible = _possible(log)
    estimated = [place for place, sets in enumerate(possible) if _has_estimate(sets)]
    first = [place for place, sets in enumerate(possible) if sets][: MAX_DOUBTED + 1]
    kept = {0, *first, *estimated[-_TWICE:], *_notable(log, possible), *_latest(log, possible)}
    return replace(
        log,
        logged=_at(log, kept),
        left_out=log.left_out + len(log.logged) - len(kept),
        estimates_left_out=(*log.estimates_left_out, *(log.logged[each].day for each in estimated if each not in kept)),
    )


def missing_estimates(log: LiftLog, count: int) -> list[date]:
    """The days of those among that many latest 1RMs that are left out."""
    kept = (done.day for done, sets in zip(log.logged, _possible(log), strict=True) if _has_estimate(sets))
    latest = sorted((*log.estimates_left_out, *kept))[-count - 1 :]  # one may be implausible
    return [day for day in log.estimates_left_out if day >= latest[0]]


def filled_in(log: LiftLog, in_full: LiftLog) -> LiftLog:
    """With every workout of some days."""
    first, last = in_full.logged[0].day, in_full.logged[-1].day
    before = (each for each in log.logged if each.day < first)
    logged = (*before, *in_full.logged, *(each for each in log.logged if each.day > last))
    return replace(
        log,
        logged=logged,
        left_out=log.left_out + len(log.logged) - len(logged),
        estimates_left_out=tuple(day for day in log.estimates_left_out if not first <= day <= last),
    )


def _has_estimate(sets: Iterable[Set]) -> bool:
    return any(one_rep_max(each.weight_kg or 0, each.reps or 0) for each in sets)


def _one_log(logs: Sequence[LiftLog]) -> LiftLog:
    if len(logs) == 1:
        return logs[0]
    names, placement = Counter[str](), logs[-1].placement
    for each in logs:
        names.update(each.names)
    others = (each.placement for each in logs if each.placement != placement)
    return LiftLog(
        placement=placement,
        names=dict(names),
        logged=sum((each.logged for each in logs), ()),
        left_out=sum(each.left_out for each in logs),
        estimates_left_out=sum((each.estimates_left_out for each in logs), ()),
        unreliable=any(each.unreliable for each in logs) or any(_loading(it) != _loading(placement) for it in others),
    )


def _loading(placement: Placement) -> tuple[bool, bool, bool, float]:
    """All that the rules ask about an exercise."""
    exercise = placement.exercise
    return is_assisted_lift(placement), adds_weight(exercise), lifts_body(exercise), heaviest_kg(exercise)


def _at(log: LiftLog, places: Iterable[int]) -> tuple[Performance, ...]:
    return tuple(log.logged[each] for each in sorted(places))


def _possible(log: LiftLog) -> _Workouts:
    if is_assisted_lift(log.placement):
        return [each.sets for each in log.logged]
    return [possible_sets(each.sets, each.confirmed, log.placement.exercise) for each in log.logged]


def _notable(log: LiftLog, possible: _Workouts) -> set[int]:
    """The workouts that decide a doubt, have the first set of a sort, or have a set that may be a record."""
    assisted = is_assisted_lift(log.placement)
    kept = set() if assisted else deciding_workouts(possible, log.placement.exercise)
    for places in _by_sort(possible, assisted).values():
        kept.update(sorted({place for each in places.values() for place in each})[:_TWICE], _unbeaten(places))
    return kept


def _by_sort(workouts: _Workouts, assisted: bool) -> dict[_Sort, dict[_Figures, list[int]]]:
    """The first workouts in which each set was done."""
    found: dict[_Sort, dict[_Figures, list[int]]] = defaultdict(lambda: defaultdict(list))
    for place, sets in enumerate(workouts):
        for each in sets:
            kg, reps = each.weight_kg or 0, each.reps or 0
            sort = kg > 0, reps > 0, reps > MAX_ESTIMATE_REPS, bool(each.distance_m)
            places = found[sort][(-kg if assisted else kg) or reps or each.seconds or 0, reps]
            if len(places) < _TWICE and place not in places:
                places.append(place)
    return found


def _unbeaten(places: dict[_Figures, list[int]]) -> set[int]:
    """The workouts with a set that no two have either matched earlier or clearly passed, in at least as many reps."""
    best: list[tuple[float, int, int]] = []
    for size, reps in sorted(places, reverse=True):
        for place in places[size, reps]:
            clearly = size + _CLEARLY_MORE
            better = {at for other, most, at in best if most >= reps and (at < place or other >= clearly)}
            if len(better) < _TWICE:
                best.append((size, reps, place))
    return {place for _, _, place in best}


def _latest(log: LiftLog, possible: _Workouts) -> range:
    """Back to where nothing earlier can change which of the recent workouts were light days.

    A light day is judged by the two workouts before it that were none, so a steady run settles all that follows.
    """
    history, logged = LiftHistory(placement=log.placement, names=(), logged=log.logged), log.logged
    runs = length = 0
    for place in reversed(range(len(logged))):
        if len(possible[place]) < len(logged[place].sets):
            length = 0
        else:
            length = length + 1 if length and is_no_light_day(history, logged[place + 1], logged[place]) else 1
        if length == _STEADY_RUN:
            runs, length = runs + 1, 0
        if runs == _STEADY_RUNS:
            return range(place, len(logged))
    return range(len(logged))
