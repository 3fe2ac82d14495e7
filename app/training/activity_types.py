"""Garmin's type keys for sports, which its API, its export and many GPX files share."""

import re

from app.training.sports import Sport, sport_of_word

TYPE_KEYS: dict[Sport, str] = {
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
_BY_KEY = {_SUFFIXES.sub("", key): sport for sport, keys in TYPE_KEYS.items() for key in keys.split()}
_MOTORISED = frozenset((
    "driving_general", "flying", "auto_racing", "motorcycling", "motocross", "atv", "overland", "snowmobiling",
    "boating", "rc_drone",
))  # fmt: skip


def sport_of_key(key: str) -> Sport | None:
    """Keys mislead (`motorcycling_v2`), so they are never matched in part."""
    return _BY_KEY.get(_SUFFIXES.sub("", key))


def sport_of_type(text: str) -> Sport | None:
    """From a file's free text: a type key, or one of our everyday words."""
    return sport_of_key("_".join(text.lower().split())) or sport_of_word(text)


def is_motorised(key: str) -> bool:
    return _SUFFIXES.sub("", key) in _MOTORISED


def is_transition(key: str) -> bool:
    return _SUFFIXES.sub("", key).lower().endswith("transition")
