"""One history from many recordings: each workout takes each fact from the source that knows it best."""

from collections.abc import Iterable, Sequence
from dataclasses import field, fields, replace
from datetime import date, time
from typing import Any

from app.training.calendar import Calendar
from app.training.matching import Placed, match
from app.training.sports import Sport, family
from app.training.values import value
from app.training.workouts import Lift, Measures, Recording, Source, Workout

_MEASURED: tuple[Source, ...] = ("garmin", "spotter", "opengym", "fitbod", "import")
_LOGGED: tuple[Source, ...] = ("opengym", "fitbod", "spotter", "import", "garmin")
_TOLD: tuple[Source, ...] = ("spotter", "opengym", "fitbod", "garmin", "import")
_BEST_SOURCES = {"lifts": _LOGGED, "name": _TOLD, "rpe": _TOLD, "notes": _TOLD}
_MEASURES = tuple(each.name for each in fields(Measures))
_MAX_DOUBTS = 3


@value
class Amendment(Measures):
    """The person's word against a source's. Only the fields that are set count."""

    sport: Sport | None = None

    def stated(self) -> dict[str, Any]:
        return {name: fact for name in (*_MEASURES, "sport") if (fact := getattr(self, name)) not in (None, ())}


@value
class Corrections:
    """What the person has said about recordings, by their ids. It outlives every sync and import."""

    hidden: frozenset[str] = frozenset()
    joined: tuple[tuple[str, str], ...] = ()
    apart: tuple[tuple[str, str], ...] = ()
    amended: dict[str, Amendment] = field(default_factory=dict)


def merge(recordings: Iterable[Recording], calendar: Calendar, corrections: Corrections) -> list[Workout]:
    """The workouts, oldest first."""
    sports = {id: each.sport for id, each in corrections.amended.items() if each.sport}
    matched = match(recordings, calendar, corrections.joined, corrections.apart, sports)
    groups = [shown for group in matched if (shown := _shown(group, corrections.hidden))]
    ids = {each.id: _ranked(group, _TOLD)[0].id for group in groups for each in group}
    return sorted((_workout(group, ids, corrections) for group in groups), key=order)


def order(workout: Workout) -> tuple[date, time, str]:
    return workout.day, workout.clock or time.min, workout.id


def _shown(group: list[Placed], hidden: frozenset[str]) -> list[Placed]:
    """A deleted workout also hides copies that arrive later, but not what the person logs in its place."""
    if hidden.isdisjoint(each.id for each in group):
        return group
    return [each for each in group if each.id not in hidden and _logged_anew(each.recording)]


def _logged_anew(recording: Recording) -> bool:
    return recording.source in ("spotter", "opengym") or recording.copy_of is not None


def _workout(group: list[Placed], ids: dict[str, str], corrections: Corrections) -> Workout:
    measured = _ranked(group, _MEASURED)
    timed = next((each for each in measured if each.clock is not None), measured[0])
    facts = {name: _best(group, name) for name in _MEASURES}
    facts["duration_s"] = next((each.duration_s for each in measured if each.duration_s), None)
    facts["sport"] = _sport([each.recording.sport for each in measured])
    for each in reversed(_ranked(group, _TOLD)):
        if each.id in corrections.amended:
            facts |= corrections.amended[each.id].stated()
    facts["lifts"] = _with_file_factors(facts["lifts"] or (), group)
    own_id = ids[group[0].id]
    doubts = {ids[other.id] for each in group for other in each.doubts if other.id in ids} - {own_id}
    return Workout(
        id=own_id,
        day=timed.day,
        clock=timed.clock,
        parts=tuple(each.recording for each in measured),
        maybe_same_as=tuple(sorted(doubts)[:_MAX_DOUBTS]),
        **facts,
    )


def _best(group: list[Placed], name: str) -> Any:
    facts = (getattr(each.recording, name) for each in _ranked(group, _BEST_SOURCES.get(name, _MEASURED)))
    return next((fact for fact in facts if fact not in (None, ())), None)


def _ranked(group: list[Placed], sources: Sequence[Source]) -> list[Placed]:
    """By source; our own copies last, and of two devices the one that measured more."""

    def rank(each: Placed) -> tuple[bool, int, int, str]:
        part = each.recording
        unknown = sum(getattr(part, name) is None for name in _MEASURES)
        return part.copy_of is not None, sources.index(part.source), unknown, each.id

    return group if len(group) == 1 else sorted(group, key=rank)


def _sport(sports: list[Sport]) -> Sport:
    """The watch's sport, or a finer word for it from another source."""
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
    return tuple(
        replace(lift, sets=tuple(replace(each, volume_factor=factors[lift.name.casefold()]) for each in lift.sets))
        if lift.name.casefold() in factors
        else lift
        for lift in lifts
    )
