"""One history from many recordings: each workout takes each fact from the source that knows it best."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import field, fields, replace
from datetime import date, time
from itertools import chain
from operator import attrgetter
from typing import Any

from app.training.calendar import Calendar
from app.training.devices import has_logged_sets, is_from_watch_account, precedence_of
from app.training.leg_matching import WithLegs, match_legs
from app.training.matching import GYM_VISIT_SPORTS, Placed, match
from app.training.multisport import with_legs, with_legs_counted_once, with_recorded_legs, with_sport_of_exercises
from app.training.sources import GYM_APP, Precedence
from app.training.sports import Sport, family
from app.training.suspects import without_impossible
from app.training.values import value
from app.training.workouts import Lift, Measures, Recording, Workout

type _Rank = Callable[[Precedence], int]

_BY_MEASURES, _BY_SETS, _BY_WORDS = attrgetter("measures"), attrgetter("sets"), attrgetter("words")
_MEASURES = tuple(each.name for each in fields(Measures))
_measures_of = attrgetter(*_MEASURES)
_SETS, _WORDS = ("lifts",), ("name", "rpe", "notes")
_DECIDED_BY: dict[_Rank, tuple[str, ...]] = {
    _BY_MEASURES: tuple(each for each in _MEASURES if each not in _SETS + _WORDS),
    _BY_SETS: _SETS,
    _BY_WORDS: _WORDS,
}
_OTHER_ZONE_S = 30 * 60


@value
class Amendment(Measures):
    """The person's correction to a recording. Only the fields that are set count."""

    sport: Sport | None = None

    def stated(self) -> dict[str, Any]:
        return {name: fact for name in (*_MEASURES, "sport") if (fact := getattr(self, name)) not in (None, ())}


@value
class ZoneChange:
    """Which recordings began or ceased to be one workout when the person's time zone changed."""

    left: str | None = None
    merged: tuple[tuple[str, str], ...] = ()
    parted: tuple[tuple[str, str], ...] = ()


@value
class Corrections:
    """What the person has said about recordings, by their ids. It outlives every sync and import."""

    hidden: frozenset[str] = frozenset()
    joined: tuple[tuple[str, str], ...] = ()
    apart: tuple[tuple[str, str], ...] = ()
    amended: dict[str, Amendment] = field(default_factory=dict)
    confirmed: dict[str, tuple[Lift, ...]] = field(default_factory=dict)  # as in Workout.confirmed
    kept_joined: tuple[tuple[str, str], ...] = ()  # those of `joined` that only a change of calendar put there
    zone_changes: tuple[ZoneChange, ...] = ()  # the latest, oldest first

    @property
    def ids(self) -> frozenset[str]:
        return self.hidden.union(*self.joined, *self.apart, self.amended, self.confirmed)

    def about(self, ids: frozenset[str]) -> "Corrections":
        """All that names any of these recordings."""
        return self._where(lambda *named: not ids.isdisjoint(named))

    def replacing(self, ids: frozenset[str], new: "Corrections") -> "Corrections":
        """With `new` in place of all that names any of these recordings."""
        rest = self._where(lambda *named: ids.isdisjoint(named))
        return replace(
            self,
            hidden=rest.hidden | new.hidden,
            joined=(*rest.joined, *new.joined),
            apart=(*rest.apart, *new.apart),
            amended=rest.amended | new.amended,
            confirmed=rest.confirmed | new.confirmed,
        )

    def _where(self, keep: Callable[..., bool]) -> "Corrections":
        return Corrections(
            hidden=frozenset(filter(keep, self.hidden)),
            joined=tuple(sorted({pair for pair in self.joined if keep(*pair)})),
            apart=tuple(sorted({pair for pair in self.apart if keep(*pair)})),
            amended={id: each for id, each in self.amended.items() if keep(id)},
            confirmed={id: each for id, each in self.confirmed.items() if keep(id)},
        )


def merge(recordings: Iterable[Recording], calendar: Calendar, corrections: Corrections) -> list[Workout]:
    """The workouts, oldest first."""
    sports = {id: each.sport for id, each in corrections.amended.items() if each.sport}
    matched = match(map(with_sport_of_exercises, recordings), calendar, corrections.joined, corrections.apart, sports)
    found = list(_not_deleted(match_legs(matched), corrections.hidden))
    ids: dict[str, str] = {}  # of each recording's workout
    for group, legs in found:
        ids |= dict.fromkeys((each.id for each in chain(group, *legs)), _ranked(group, _BY_WORDS)[0].id)
    workouts = (
        with_recorded_legs(
            _workout(group, ids, corrections), sorted((_workout(leg, ids, corrections) for leg in legs), key=order)
        )
        for group, legs in found
    )
    return with_legs_counted_once(sorted(workouts, key=order))


def order(workout: Workout) -> tuple[date, time, str]:
    return workout.day, workout.clock or time.min, workout.id


def _not_deleted(found: Iterable[WithLegs], hidden: frozenset[str]) -> Iterator[WithLegs]:
    """Deleting a multisport workout deletes its legs. Deleting a leg leaves the whole."""
    for group, legs in found:
        if whole := _visible(group, hidden):
            yield whole, [visible for leg in legs if (visible := _visible(leg, hidden))]
        else:
            yield from ((logged, []) for leg in legs if (logged := _logged_anew(leg, hidden)))


def _visible(group: list[Placed], hidden: frozenset[str]) -> list[Placed]:
    """A deleted workout also hides copies that arrive later, but not what the person logs in its place."""
    return group if hidden.isdisjoint(each.id for each in group) else _logged_anew(group, hidden)


def _logged_anew(group: list[Placed], hidden: frozenset[str]) -> list[Placed]:
    ours = (each for each in group if each.recording.source in ("spotter", GYM_APP) or each.recording.copy_of)
    return [each for each in ours if each.id not in hidden]


def _workout(group: list[Placed], ids: dict[str, str], corrections: Corrections) -> Workout:
    ranked = {by: _ranked(group, by) for by in _DECIDED_BY}
    measured = ranked[_BY_MEASURES]
    stated: dict[str, Any] = {}
    for each in reversed(ranked[_BY_WORDS]):
        if each.id in corrections.amended:
            stated |= corrections.amended[each.id].stated()
    facts = _best_values(ranked)
    facts |= {"sport": _sport(measured), **stated}
    from_watch = any(each.recording.is_device_file and each.recording.lifts is facts["lifts"] for each in group)
    facts["lifts"] = _with_file_factors(facts["lifts"] or (), group)
    own_id, timed = ids[group[0].id], _timed(measured)
    maybe_same = {ids[other.id] for each in group for other in each.maybe_same if other.id in ids} - {own_id}
    workout = Workout(
        id=own_id,
        day=timed.day,
        clock=timed.clock,
        parts=tuple(each.recording for each in measured),
        maybe_same_as=tuple(sorted(maybe_same)),
        confirmed=tuple(lift for each in group for lift in corrections.confirmed.get(each.id, ())),
        sets_guessed=from_watch and "lifts" not in stated,
        **facts,
    )
    return without_impossible(with_legs(workout, stated.keys()), stated.keys())


def _timed(measured: list[Placed]) -> Placed:
    """The first with a clock time, unless that is only an instant which another's wall clock puts in another zone."""
    clocks = [(start, each) for each in measured if (start := each.local_start())]
    if not clocks:
        return measured[0]
    first, best = clocks[0]
    elsewhere = (each for start, each in clocks if each.recording.clock and abs(start - first) >= _OTHER_ZONE_S)
    return best if best.recording.clock else next(elsewhere, best)


def _best_values(ranked: dict[_Rank, list[Placed]]) -> dict[str, Any]:
    best: dict[str, Any] = dict.fromkeys(_MEASURES)
    for by, names in _DECIDED_BY.items():
        for each in reversed(ranked[by]):
            best |= {name: fact for name in names if (fact := getattr(each.recording, name)) not in (None, ())}
    return best


def _ranked(group: list[Placed], by: _Rank) -> list[Placed]:
    """By source; our own copies last, and of two devices the one that measured more."""

    def rank(each: Placed) -> tuple[bool, int, int, str]:
        part = each.recording
        return part.copy_of is not None, by(precedence_of(part)), _measures_of(part).count(None), each.id

    return group if len(group) == 1 else sorted(group, key=rank)


def _sport(measured: list[Placed]) -> Sport:
    """The watch's sport, or a more specific one from another source, such as trail running for running."""
    parts = sorted((each.recording for each in measured), key=lambda each: not is_from_watch_account(each))
    sports = sorted((each.sport for each in parts), key=lambda sport: sport == "other")
    logged = any(each.sport == "strength" and has_logged_sets(each.recording) for each in measured)
    if sports[0] in GYM_VISIT_SPORTS and logged:
        return "strength"
    return next((each for each in sports if each != family(each) == sports[0]), sports[0])


def _with_file_factors(lifts: tuple[Lift, ...], group: list[Placed]) -> tuple[Lift, ...]:
    """Only Fitbod's export says that a dumbbell lift counts twice, so live and corrected sets borrow that from it."""
    factors = {
        lift.name.casefold(): each.volume_factor
        for placed in group
        if placed.recording.source == "import" and placed.recording.lifts is not lifts
        for lift in placed.recording.lifts
        for each in lift.sets
        if each.volume_factor is not None
    }
    return tuple(_with_factor(lift, factors.get(lift.name.casefold())) for lift in lifts) if factors else lifts


def _with_factor(lift: Lift, factor: float | None) -> Lift:
    """A set that states its own keeps it."""
    if factor is None:
        return lift
    sets = (replace(each, volume_factor=factor) if each.volume_factor is None else each for each in lift.sets)
    return replace(lift, sets=tuple(sets))
