"""Invented items of the activity list. Extra keyword arguments are Garmin's own field names."""

from datetime import UTC, datetime
from itertools import count
from zoneinfo import ZoneInfo

# The id and the parent of each type.
TYPES = {
    "running": (1, 17),
    "trail_running": (6, 1),
    "treadmill_running": (18, 1),
    "cycling": (2, 17),
    "mountain_biking": (5, 2),
    "indoor_cycling": (25, 2),
    "hiking": (3, 17),
    "walking": (9, 17),
    "lap_swimming": (27, 26),
    "strength_training": (13, 29),
    "yoga": (163, 29),
    "tennis_v2": (227, 219),
    "multi_sport": (89, 17),
    "other": (4, 17),
    "transition_v2": (189, 4),
    "bikeToRunTransition_v2": (191, 4),
    "flying": (52, 4),
    "motorcycling_v2": (185, 4),
    "snowmobiling_ws": (166, 165),
    "boating_v2": (229, 228),
    "e_bike_fitness": (176, 2),
    "hang_gliding": (140, 4),
}
# Older activities have keys without a suffix, which today's tree no longer lists.
_OLD_TYPES = {
    "motorcycling": (185, 4),
    "cross_country_skiing": (171, 4),
    "rowing": (237, 4),
    "tennis": (227, 4),
}

_ids = count(7_000_000_001)


def activity(type_key, start, *, zone="UTC", minutes=30, km=None, **fields):
    """`start` is a datetime or ISO text. Without an offset it is the wall clock in `zone`."""
    start = datetime.fromisoformat(start) if isinstance(start, str) else start
    local = start.astimezone(ZoneInfo(zone)) if start.tzinfo else start.replace(tzinfo=ZoneInfo(zone))
    type_id, parent_id = (TYPES | _OLD_TYPES)[type_key]
    return {
        "activityId": next(_ids),
        "activityName": type_key.replace("_", " ").capitalize(),
        "activityType": {"typeId": type_id, "typeKey": type_key, "parentTypeId": parent_id},
        "startTimeLocal": f"{local:%Y-%m-%d %H:%M:%S}",
        "startTimeGMT": f"{local.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "duration": minutes * 60.0,
        "distance": (km or 0) * 1000.0,
        "manualActivity": False,
        "parent": type_key == "multi_sport",
    } | fields


def run(start, *, km=5, **more):
    return activity("running", start, km=km, **more)


def ride(start, *, km=30, minutes=60, **more):
    return activity("cycling", start, km=km, minutes=minutes, **more)


def strength(start, *, minutes=60, **more):
    return activity("strength_training", start, minutes=minutes, **more)
