"""An item of Garmin's activity list as a recording."""

import re
from datetime import date

from app.providers.fields import dig, identifier, instant, positive, text
from app.providers.garmin.api.fields import day, id_at, zero_or_more
from app.training.sports import Sport
from app.training.workouts import Recording

_KEYS: dict[Sport, str] = {
    "running": "running street_running track_running treadmill_running indoor_running virtual_run obstacle_run "
    "ultra_run",
    "trail_running": "trail_running",
    "cycling": "cycling road_biking gravel_cycling cyclocross track_cycling recumbent_cycling indoor_cycling "
    "virtual_ride bmx e_bike_fitness hand_cycling indoor_hand_cycling",
    "mountain_biking": "mountain_biking downhill_biking enduro_mtb e_bike_mountain e_enduro_mtb",
    "swimming": "swimming lap_swimming open_water_swimming",
    "strength": "strength_training",
    "walking": "walking casual_walking speed_walking",
    "hiking": "hiking rucking mountaineering snow_shoe_ws",
    "rowing": "rowing_v2 indoor_rowing",
    "skiing": "resort_skiing resort_snowboarding resort_skiing_snowboarding_ws backcountry_skiing "
    "backcountry_snowboarding backcountry_skiing_snowboarding_ws cross_country_skiing_ws skate_skiing_ws",
    "yoga": "yoga",
    "pilates": "pilates",
    "mobility": "mobility",
    "hiit": "hiit",
    "tennis": "tennis_v2",
    "padel": "paddelball",
    "racket_sport": "racket_sports",
    "team_sport": "team_sports",
    "multisport": "multi_sport",
}
_SUFFIXES = re.compile(r"(_ws|_v2)+$")  # older activities have the same keys without them
_BY_KEY = {_SUFFIXES.sub("", key): sport for sport, keys in _KEYS.items() for key in keys.split()}
_MOTORISED = frozenset((
    "driving_general", "flying", "auto_racing", "motorcycling", "motocross", "atv", "overland", "snowmobiling",
    "boating", "rc_drone",
))  # fmt: skip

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
    """Names mislead (`motorcycling_v2`), so they are never matched in part."""
    by_parent = _BY_PARENT.get(identifier(dig(activity_type, "parentTypeId")), "other")
    return _BY_KEY.get(_plain_key(activity_type), by_parent)


def is_left_out(item: object, profile_id: str) -> bool:
    """Whether it is none of this person's training: someone else's, or done by an engine."""
    return identifier(dig(item, "ownerId")) not in (None, profile_id) or is_motorised(dig(item, "activityType"))


def is_motorised(activity_type: object) -> bool:
    return _plain_key(activity_type) in _MOTORISED


def is_transition(activity_type: object) -> bool:
    return _plain_key(activity_type).lower().endswith("transition")


def type_key_of(sport: Sport) -> str:
    """The type for a manual activity. Garmin has no plain skiing, and a multisport event needs its legs."""
    return _KEYS[sport].split()[0] if sport in _KEYS and sport not in ("skiing", "multisport") else "other"


def _plain_key(activity_type: object) -> str:
    return _SUFFIXES.sub("", text(dig(activity_type, "typeKey")) or "")


def _has_unknown_form(kind: object) -> bool:
    return isinstance(kind, dict) and bool(kind) and kind.keys().isdisjoint(("typeKey", "typeId", "parentTypeId"))


def _zone_seconds(item: object) -> tuple[float, ...] | None:
    found = (zero_or_more(dig(item, f"hrTimeInZone_{zone}")) for zone in range(1, 6))
    seconds = tuple(each for each in found if each is not None)
    return seconds if len(seconds) == 5 and any(seconds) else None
