"""An item of Garmin's activity list as a recording."""

from datetime import date

from app.providers.fields import day, dig, identifier, instant, positive, text, zero_or_more
from app.providers.garmin.api.fields import id_at
from app.training import activity_types
from app.training.sports import Sport
from app.training.workouts import Recording

# The branches of Garmin's tree that hold one sport, so that a type added under them needs no change here.
_BY_PARENT: dict[str | None, Sport] = {
    "1": "running",
    "2": "cycling",
    "3": "hiking",
    "9": "walking",
    "26": "swimming",
    "89": "multisport",
    "206": "team_sport",
    "219": "racket_sport",
}


def read_activity(item: object) -> Recording | None:
    """None for an item with no id, no start or a type in another form. Any other field may be missing."""
    key, start = key_of(item), instant(dig(item, "startTimeGMT"))
    local = instant(dig(item, "startTimeLocal"))  # wall time, written as if it were UTC
    if key is None or not (start or local) or _has_unknown_form(dig(item, "activityType")):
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


def sport_of(activity_type: object) -> Sport:
    by_parent = _BY_PARENT.get(identifier(dig(activity_type, "parentTypeId")), "other")
    return activity_types.sport_of_key(_type_key(activity_type)) or by_parent


def is_left_out(item: object, profile_id: str) -> bool:
    """Whether it is none of this person's training: someone else's, or done by an engine."""
    return identifier(dig(item, "ownerId")) not in (None, profile_id) or is_motorised(dig(item, "activityType"))


def is_motorised(activity_type: object) -> bool:
    return activity_types.is_motorised(_type_key(activity_type))


def is_transition(activity_type: object) -> bool:
    return activity_types.is_transition(_type_key(activity_type))


def type_key_of(sport: Sport) -> str:
    """The type for a manual activity. Garmin has no plain skiing, and a multisport event needs its legs."""
    keys = activity_types.TYPE_KEYS.get(sport)
    return keys.split()[0] if keys and sport not in ("skiing", "multisport") else "other"


def _type_key(activity_type: object) -> str:
    return text(dig(activity_type, "typeKey")) or ""


def _has_unknown_form(kind: object) -> bool:
    return isinstance(kind, dict) and bool(kind) and kind.keys().isdisjoint(("typeKey", "typeId", "parentTypeId"))


def _zone_seconds(item: object) -> tuple[float, ...] | None:
    found = (zero_or_more(dig(item, f"hrTimeInZone_{zone}")) for zone in range(1, 6))
    seconds = tuple(each for each in found if each is not None)
    return seconds if len(seconds) == 5 and any(seconds) else None
