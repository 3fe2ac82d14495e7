"""An item of Garmin's activity list as a recording."""

from datetime import date

from app.providers.fields import dig, identifier, instant, positive, text
from app.providers.garmin.fields import day, id_at, zero_or_more
from app.providers.garmin.sports import sport_of
from app.training.workouts import Recording


def read_activity(item: object) -> Recording | None:
    """None for an item with no id, no start or a type in another form. Any other field may be missing."""
    key, start = key_of(item), instant(dig(item, "startTimeGMT"))
    local = instant(dig(item, "startTimeLocal"))  # wall time, written as if it were UTC
    if key is None or not (start or local) or _reshaped(dig(item, "activityType")):
        return None
    return Recording(
        source="garmin",
        key=key,
        sport=sport_of(dig(item, "activityType")),
        instant=start,
        day=local.date() if local else None,
        clock=local.time() if local else None,
        name=text(dig(item, "activityName")),
        duration_s=positive(dig(item, "duration")),
        distance_m=positive(dig(item, "distance")),
        elevation_gain_m=zero_or_more(dig(item, "elevationGain")),
        avg_hr=positive(dig(item, "averageHR")),
        max_hr=positive(dig(item, "maxHR")),
        hr_zone_seconds=_zone_seconds(item),
        avg_power=positive(dig(item, "avgPower")),
        normalized_power=positive(dig(item, "normPower")),
        calories=positive(dig(item, "calories")),
        device_load=positive(dig(item, "activityTrainingLoad")),
        followed=identifier(dig(item, "workoutId")),
    )


def key_of(item: object) -> str | None:
    return id_at(item, "activityId")


def day_of(item: object) -> date | None:
    return day(dig(item, "startTimeLocal"))


def _reshaped(kind: object) -> bool:
    return isinstance(kind, dict) and bool(kind) and kind.keys().isdisjoint(("typeKey", "typeId", "parentTypeId"))


def _zone_seconds(item: object) -> tuple[float, ...] | None:
    found = (zero_or_more(dig(item, f"hrTimeInZone_{zone}")) for zone in range(1, 6))
    seconds = tuple(each for each in found if each is not None)
    return seconds if len(seconds) == 5 and any(seconds) else None
