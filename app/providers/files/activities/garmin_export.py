"""The list of activities in Garmin's account export. Its units are not those of Garmin's API."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta

from app.engine.access import ActivityFile, ImportedActivity
from app.providers.fields import as_list, between, dig, number, objects, positive, text
from app.providers.files.activities.formats import Unreadable
from app.providers.files.activities.sessions import (
    EARLIEST,
    RecordedSession,
    activity_of,
    described,
    five_zones,
    utc_offset,
)
from app.training.activity_types import is_motorised, is_transition, sport_of_type
from app.training.values import Json, value
from app.training.workouts import Measures

_SAME_START = timedelta(seconds=120)
_KJ_PER_KCAL = 4.19
_YEAR_2200_S = 7_258_118_400
MOTORISED = ActivityFile(outcome="no_workout", reason="It is a trip by car, motorcycle, boat or plane.")
_NO_START = ActivityFile(outcome="unreadable", reason="It is an entry of Garmin's list without a start.")


@value
class _Summary:
    start: datetime
    end: datetime
    type_key: str
    activity: ImportedActivity


class GarminList:
    """It has the names and sports that the person gave, and the workouts that have no file."""

    def __init__(self) -> None:
        self._summaries: list[_Summary] = []  # by start
        self._with_file: set[datetime] = set()
        self._without_start = 0

    def read(self, data: bytes) -> None:
        try:
            parts = as_list(json.loads(data))
        except (ValueError, RecursionError):
            raise Unreadable("Garmin's list of activities is damaged, so the files were read without it.") from None
        read = [_summary(item) for part in parts for item in objects(dig(part, "summarizedActivitiesExport"))]
        self._without_start += read.count(None)
        self._summaries = list(_without_legs([*self._summaries, *filter(None, read)]))

    def describe(self, activity: ImportedActivity) -> ImportedActivity | None:
        """None if the list says that an engine did it."""
        assert activity.recording.instant
        summary = self._nearest(activity.recording.instant)
        if summary is None:
            return activity
        self._with_file.add(summary.start)
        if is_motorised(summary.type_key):
            return None
        return described(activity, summary.activity.recording.name, sport_of_type(summary.type_key))

    def without_files(self) -> Iterator[ActivityFile]:
        for each in self._summaries:
            if each.start not in self._with_file:
                read = ActivityFile(outcome="read", activities=(each.activity,))
                yield MOTORISED if is_motorised(each.type_key) else read
        yield from [_NO_START] * self._without_start

    def _nearest(self, start: datetime) -> _Summary | None:
        at = bisect_left(self._summaries, start, key=lambda each: each.start)
        near = (each for each in self._summaries[max(at - 1, 0) : at + 1] if abs(each.start - start) <= _SAME_START)
        return min(near, key=lambda each: abs(each.start - start), default=None)


def _without_legs(summaries: Iterable[_Summary]) -> Iterator[_Summary]:
    """By start. The legs of a multisport activity may be listed beside it, the first with the same start."""
    busy_until = None
    for each in sorted(summaries, key=lambda each: (each.start, not _is_multisport(each))):
        if not (busy_until and each.start < busy_until) and not is_transition(each.type_key):
            yield each
            busy_until = each.end if _is_multisport(each) else None


def _is_multisport(summary: _Summary) -> bool:
    return summary.activity.recording.sport == "multisport"


def _summary(item: Json) -> _Summary | None:
    start_s = between(_scaled(item, "startTimeGmt", 1000), EARLIEST.timestamp(), _YEAR_2200_S)
    if start_s is None:
        return None
    start, measures = datetime.fromtimestamp(start_s, UTC), _measures(item)
    type_key = text(item.get("activityType")) or ""
    session = RecordedSession(start=start, sport=sport_of_type(type_key) or "other", measures=measures)
    lasted_s = between(_scaled(item, "elapsedDuration", 1000) or measures.duration_s, 0, 30 * 86400) or 0
    return _Summary(
        start=start,
        end=start + timedelta(seconds=lasted_s),
        type_key=type_key,
        activity=activity_of("Garmin", session, utc_offset(_scaled(item, "startTimeLocal", 1000), start_s)),
    )


def _measures(item: Json) -> Measures:
    return Measures(
        name=text(item.get("name")),
        duration_s=_scaled(item, "duration", 1000) or _scaled(item, "elapsedDuration", 1000),
        distance_m=_scaled(item, "distance", 100),
        elevation_gain_m=_scaled(item, "elevationGain", 100),
        avg_hr=positive(item.get("avgHr")),
        max_hr=positive(item.get("maxHr")),
        hr_zone_seconds=five_zones([_scaled(item, f"hrTimeInZone_{zone}", 1000) for zone in range(7)]),
        avg_power=positive(item.get("avgPower")),
        normalized_power=positive(item.get("normPower")),
        calories=_scaled(item, "calories", _KJ_PER_KCAL),
        device_load=positive(item.get("activityTrainingLoad")),
    )


def _scaled(item: Json, key: str, per_unit: float) -> float | None:
    """From milliseconds, centimetres or kilojoules."""
    return positive((number(item.get(key)) or 0) / per_unit)
