"""Garmin's activity types as our sports. Names mislead (`motorcycling_v2`), so they are never matched in part."""

from app.providers.fields import dig, identifier, text
from app.training.sports import Sport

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
_BY_KEY: dict[str | None, Sport] = {key: sport for sport, keys in _KEYS.items() for key in keys.split()}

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


def sport_of(activity_type: object) -> Sport:
    by_parent = _BY_PARENT.get(identifier(dig(activity_type, "parentTypeId")), "other")
    return _BY_KEY.get(text(dig(activity_type, "typeKey")), by_parent)


def type_key_of(sport: Sport) -> str:
    """The type for a manual activity. Garmin has no plain skiing, and a multisport event needs its legs."""
    return _KEYS[sport].split()[0] if sport in _KEYS and sport not in ("skiing", "multisport") else "other"
