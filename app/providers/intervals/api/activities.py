"""An activity as a recording, and its intervals as laps."""

import re
from datetime import time

from app.providers.fields import (
    NOTE_LENGTH,
    as_list,
    between,
    dig,
    identifier,
    instant,
    objects,
    positive,
    text,
    zero_or_more,
)
from app.providers.intervals.api.sports import sport_of
from app.training.endurance.detail import Detail, Lap
from app.training.planned import StepKind
from app.training.workouts import Recording

_DURATIONS = ("icu_recording_time", "moving_time", "elapsed_time")  # the first is nearest to a watch's timer
# All that is read, of some 180.
FIELDS = (
    "id", "start_date", "start_date_local", "type", "name", "description", "source", "device_name", *_DURATIONS,
    "distance", "total_elevation_gain", "average_heartrate", "max_heartrate", "calories", "icu_average_watts",
    "icu_weighted_avg_watts", "icu_hr_zone_times", "icu_rpe", "perceived_exertion", "paired_event_id",
)  # fmt: skip
_KEY = re.compile(r"[A-Za-z0-9_-]{1,64}")  # it goes into a path
_LAP_KINDS: dict[str | None, StepKind] = {"WORK": "work", "RECOVERY": "recovery"}


def key_of(item: object) -> str | None:
    key = identifier(dig(item, "id"))
    return key if key and _KEY.fullmatch(key) else None


def is_stub(item: object) -> bool:
    """All that is given of an activity whose source forbids passing it on."""
    return key_of(item) is not None and all(dig(item, name) is None for name in ("type", *_DURATIONS))


def is_transition(item: object) -> bool:
    return text(dig(item, "type")) == "Transition"


def read_activity(item: object) -> Recording | None:
    """None for an item with no id, no local start or a type in another form. Any other field may be missing."""
    key, kind = key_of(item), dig(item, "type")
    local = instant(dig(item, "start_date_local"))  # wall time, read as if it were UTC
    if key is None or local is None or not isinstance(kind, str | None):
        return None
    timed = not (text(dig(item, "source")) == "MANUAL" and local.time() == time.min)  # else only a date was entered
    return Recording(
        source="intervals",
        key=key,
        sport=sport_of(kind),
        instant=instant(dig(item, "start_date")) if timed else None,
        day=local.date(),
        clock=local.time() if timed else None,
        name=text(dig(item, "name")),
        notes=text(dig(item, "description"), NOTE_LENGTH),
        duration_s=next(filter(None, (positive(dig(item, name)) for name in _DURATIONS)), None),
        distance_m=positive(dig(item, "distance")),
        elevation_gain_m=between(dig(item, "total_elevation_gain"), 0, 1e6),
        avg_hr=positive(dig(item, "average_heartrate")),
        max_hr=positive(dig(item, "max_heartrate")),
        hr_zone_seconds=_zone_seconds(item),
        avg_power=positive(dig(item, "icu_average_watts")),
        normalized_power=positive(dig(item, "icu_weighted_avg_watts")),
        calories=positive(dig(item, "calories")),
        rpe=between(dig(item, "icu_rpe"), 1, 10) or between(dig(item, "perceived_exertion"), 1, 10),
        followed=identifier(dig(item, "paired_event_id")),
        attribution=_attribution(item),
    )


def read_detail(body: object) -> Detail:
    laps = (
        Lap(
            duration_s=positive(each.get("moving_time")),
            distance_m=positive(each.get("distance")),
            avg_hr=positive(each.get("average_heartrate")),
            avg_power=positive(each.get("average_watts")),
            kind=_LAP_KINDS.get(text(each.get("type"))),
        )
        for each in objects(dig(body, "icu_intervals"))
    )
    return Detail(laps=tuple(laps), hr_zone_seconds=_zone_seconds(body))


def _zone_seconds(item: object) -> tuple[float, ...] | None:
    """Of seven zones, the last three are our fifth. No other number of zones can be placed."""
    listed = as_list(dig(item, "icu_hr_zone_times"))
    seconds = [found for each in listed if (found := zero_or_more(each)) is not None]
    if len(seconds) != len(listed) or len(seconds) not in (5, 7) or not any(seconds):
        return None
    return (*seconds[:4], sum(seconds[4:]))


def _attribution(item: object) -> str | None:
    """intervals.icu's terms require that whatever came from Garmin is shown as Garmin's."""
    device = text(dig(item, "device_name"), 80) or ""
    if "garmin" in device.casefold():
        return device
    return f"Garmin {device}".strip() if text(dig(item, "source")) == "GARMIN_CONNECT" else None
