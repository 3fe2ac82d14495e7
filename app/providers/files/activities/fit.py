"""FIT, the format that nearly every watch writes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from math import inf
from typing import Any

import fitdecode
from fitdecode.profile import FIELD_TYPE_TIMESTAMP, FIELD_TYPES, MESSAGE_TYPES

from app.engine.access import ActivityFile
from app.providers.fields import between, number, positive
from app.providers.files.activities.formats import NoWorkout, Unreadable
from app.providers.files.activities.points import TrackBuilder, TrackPoint, measures_of
from app.providers.files.activities.sessions import (
    CLOCK_NOT_SET,
    NOTHING_RECORDED,
    RecordedSession,
    activities_of,
    five_zones,
    lap_of,
    utc_offset,
)
from app.training.choices import by_word
from app.training.endurance.detail import CountedSet, Lap, counted_lifts
from app.training.planned import StepKind
from app.training.sports import Sport
from app.training.values import overlaid
from app.training.workouts import Measures

type _Message = dict[str, Any]

_EPOCH_S = 631_065_600  # FIT counts from 1989-12-31
_FIRST_REAL_TIME = 0x10000000  # below it, a time is the seconds since the device was switched on
_KEPT = frozenset({"file_id", "session", "lap", "set", "activity", "sport", "time_in_zone"})
_RECORD = 20  # the number of the message for a point
_OF_A_POINT = {
    each: each.name
    for each in (FIELD_TYPE_TIMESTAMP, *MESSAGE_TYPES[_RECORD].fields.values())
    if each.name in ("timestamp", "distance", "heart_rate", "power")
}
_MAX_OF_A_KIND = 5000
_MAX_SESSIONS = 100

_SPORT_NAMES: dict[Sport, str] = {
    "running": "running",
    "cycling": "cycling e_biking",
    "swimming": "swimming",
    "walking": "walking",
    "hiking": "hiking mountaineering snowshoeing",
    "rowing": "rowing",
    "hiit": "hiit",
    "tennis": "tennis",
    "multisport": "multisport",
    "skiing": "cross_country_skiing alpine_skiing snowboarding",
    "racket_sport": "racket",
    "team_sport": "soccer basketball volleyball rugby hockey american_football baseball cricket lacrosse team_sport",
}
_SPORTS = by_word(_SPORT_NAMES)
_INDOORS: dict[str, Sport] = {
    "strength_training": "strength",
    "yoga": "yoga",
    "pilates": "pilates",
    "flexibility_training": "mobility",
    "indoor_rowing": "rowing",
    "treadmill": "running",
    "indoor_cycling": "cycling",
}
_OFF_ROAD: dict[str, Sport] = dict.fromkeys(("mountain", "downhill", "e_bike_mountain"), "mountain_biking")
_SUB_SPORTS: dict[str, dict[str, Sport]] = {
    "running": {"trail": "trail_running"},
    "cycling": _OFF_ROAD,
    "e_biking": _OFF_ROAD,
    "training": _INDOORS,
    "fitness_equipment": _INDOORS,
    "racket": {"padel": "padel"},
}
_LAP_KINDS: dict[str | None, StepKind] = {
    "warmup": "warmup",
    "active": "work",
    "interval": "work",
    "recovery": "recovery",
    "rest": "rest",
    "cooldown": "cooldown",
}


def read_fit(data: bytes) -> ActivityFile:
    file = _Fit(data)
    if found := activities_of("FIT", file.sessions(), file.offset()):
        return ActivityFile(outcome="read", activities=tuple(found))
    if found := activities_of("FIT", file.session_from_points(), file.offset()):
        reason = "It was cut off, so its figures are worked out from the part that is there."
        return ActivityFile(outcome="cut_off", activities=tuple(found), reason=reason)
    if file.clock_not_set:
        raise Unreadable(CLOCK_NOT_SET)
    raise Unreadable(NOTHING_RECORDED)


class _Fit:
    """The messages that matter. Their order means nothing: newer watches write the summaries first."""

    def __init__(self, data: bytes) -> None:
        self.clock_not_set = False
        self._messages: defaultdict[str, list[_Message]] = defaultdict(list)
        track = TrackBuilder()
        for name, message in _decode(data):
            if name == "record":
                track.read_odometer(positive(message.get("distance")))
                if time := self._time(message, "timestamp"):
                    track.add(time, positive(message.get("heart_rate")), number(message.get("power")))
            elif len(self._messages[name]) < _MAX_OF_A_KIND:
                self._keep(name, message)
        self._points = track.points

    def offset(self) -> timedelta | None:
        activity = self._first("activity")
        return utc_offset(number(activity.get("local_timestamp")), number(activity.get("timestamp")))

    def sessions(self) -> Iterator[RecordedSession]:
        """Each has what begins between its start and the next one's."""
        by_start: dict[float, int] = {}
        for index, message in enumerate(self._messages["session"]):
            if start := self._time(message, "start_time") or (self._points and self._points[0].time):
                by_start.setdefault(start, index)  # a chained file may repeat it
        if len(by_start) > _MAX_SESSIONS:
            raise Unreadable(f"It has more than {_MAX_SESSIONS} sessions.")
        starts, points = sorted(by_start), sorted(self._points) if len(by_start) > 1 else self._points
        for start, since, until in zip(starts, [-inf, *starts[1:]], [*starts[1:], inf], strict=False):
            own = points[bisect_left(points, (since,)) : bisect_left(points, (until,))]
            message = self._messages["session"][by_start[start]]
            measures = replace(_measures(message), hr_zone_seconds=self._zones(message, by_start[start]))
            yield self._session(start, _sport(message), measures, own, (since, until))

    def session_from_points(self) -> Iterator[RecordedSession]:
        if self._points:
            sport = _sport(self._first("sport")) or "other"
            yield self._session(self._points[0].time, sport, Measures(), self._points, (-inf, inf))

    def _session(
        self,
        start: float,
        sport: Sport | None,
        stated: Measures,
        points: Sequence[TrackPoint],
        span: tuple[float, float],
    ) -> RecordedSession:
        # Yoga and others write one set for the whole workout.
        sets = self._within("set", span) if sport in ("strength", "hiit") else []
        lifts = counted_lifts(_set(each) for each in sets if each.get("set_type") in ("active", "rest"))
        return RecordedSession(
            start=datetime.fromtimestamp(start, UTC),
            sport=sport,
            measures=replace(overlaid(measures_of(points), stated), lifts=lifts),
            laps=tuple(map(_lap, self._within("lap", span))),
        )

    def _within(self, name: str, span: tuple[float, float]) -> list[_Message]:
        """Those without a start go to the first session."""
        return [each for each in self._messages[name] if span[0] <= (self._time(each, "start_time") or 0) < span[1]]

    def _zones(self, session: _Message, index: int) -> tuple[float, ...] | None:
        apart = (
            each
            for each in self._messages["time_in_zone"]
            if each.get("reference_mesg") == "session"
            and each.get("reference_index", 0) == session.get("message_index", index)
        )
        written = next(apart, session).get("time_in_hr_zone")
        return five_zones(written) if isinstance(written, tuple) else None

    def _keep(self, name: str, message: _Message) -> None:
        # Later ones belong to appended files, such as a chest strap's.
        if name == "file_id" and not self._messages[name] and message.get("type", "activity") != "activity":
            raise NoWorkout("It is a watch's other data, such as a day's steps, a route or its settings.")
        self._messages[name].append(message)

    def _first(self, name: str) -> _Message:
        return next(iter(self._messages[name]), {})

    def _time(self, message: _Message, field: str) -> float | None:
        seconds = between(message.get(field), 0, 2**32)
        if seconds is None:
            return None
        self.clock_not_set |= seconds < _FIRST_REAL_TIME
        return seconds + _EPOCH_S if seconds >= _FIRST_REAL_TIME else None


def _decode(data: bytes) -> Iterator[tuple[str, _Message]]:
    """As far as the file can be read. Strict decoding would refuse sound files from Coros."""
    frames = fitdecode.FitReader(
        data, processor=None, check_crc=fitdecode.CrcCheck.DISABLED, error_handling=fitdecode.ErrorHandling.IGNORE
    )
    try:
        for frame in frames:
            name = frame.name if frame.frame_type == fitdecode.FIT_FRAME_DATA else None
            if name == "record":  # nearly all of a file, so only what is used is looked at
                used = (each for each in frame.fields if each.field in _OF_A_POINT and each.value is not None)
                yield name, {_OF_A_POINT[each.field]: each.value for each in used}
            elif name in _KEPT:
                yield name, {each.name: each.value for each in frame.fields if _is_own(each)}
    except Exception:  # on damaged bytes the decoder fails in many ways
        return


def _is_own(field: Any) -> bool:
    """An app's added fields have free names, which can equal a real field's."""
    return field.value is not None and not (field.field_def and field.field_def.is_dev)


def _sport(message: _Message) -> Sport | None:
    sport, sub_sport = str(message.get("sport")), str(message.get("sub_sport"))
    if sport == "transition":
        return None
    return _SUB_SPORTS.get(sport, {}).get(sub_sport) or _SPORTS.get(sport, "other")


def _measures(message: _Message) -> Measures:
    # The timer's time, which leaves out pauses. Some devices swap the two.
    times = filter(None, (positive(message.get(each)) for each in ("total_timer_time", "total_elapsed_time")))
    rpe = between(message.get("workout_rpe"), 10, 100)
    return Measures(
        duration_s=min(times, default=None),
        distance_m=positive(message.get("total_distance")),
        elevation_gain_m=positive(message.get("total_ascent")),
        avg_hr=positive(message.get("avg_heart_rate")),
        max_hr=positive(message.get("max_heart_rate")),
        avg_power=positive(message.get("avg_power")),
        normalized_power=positive(message.get("normalized_power")),
        calories=positive(message.get("total_calories")),
        device_load=positive(message.get("training_load_peak")),
        rpe=rpe and rpe / 10,
    )


def _lap(message: _Message) -> Lap:
    return replace(lap_of(_measures(message)), kind=_LAP_KINDS.get(message.get("intensity")))


def _set(message: _Message) -> CountedSet:
    return CountedSet(
        is_rest=message["set_type"] == "rest",
        exercise=_exercise(_best_guess(message.get("category")), _best_guess(message.get("category_subtype"))),
        weight_kg=positive(message.get("weight")),
        reps=positive(message.get("repetitions")),
        seconds=positive(message.get("duration")),
    )


def _best_guess(guesses: object) -> object:
    return guesses[0] if isinstance(guesses, tuple) and guesses else guesses


def _exercise(category: object, subtype: object) -> str | None:
    """The decoder names a single guess, and leaves several as numbers."""
    group = FIELD_TYPES["exercise_category"].enum.get(category, category)
    if not isinstance(group, str) or group == "unknown":
        return None
    names = FIELD_TYPES.get(f"{group}_exercise_name")
    return str(names.enum.get(subtype, group)) if names else group
