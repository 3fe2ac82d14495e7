"""intervals.icu's types of activity, and our sports."""

from app.training.choices import by_word
from app.training.sports import Sport

_TYPES: dict[Sport, str] = {
    "running": "Run VirtualRun",
    "trail_running": "TrailRun",
    "cycling": "Ride VirtualRide GravelRide TrackRide Cyclocross EBikeRide",
    "mountain_biking": "MountainBikeRide EMountainBikeRide",
    "swimming": "Swim OpenWaterSwim",
    "rowing": "Rowing VirtualRow",
    "strength": "WeightTraining",
    "hiit": "HighIntensityIntervalTraining Crossfit",
    "walking": "Walk",
    "hiking": "Hike Snowshoe",
    "skiing": "AlpineSki BackcountrySki NordicSki Snowboard",
    "yoga": "Yoga",
    "pilates": "Pilates",
    "tennis": "Tennis",
    "padel": "Padel",
    "racket_sport": "Badminton Pickleball Racquetball Squash TableTennis",
    "team_sport": "Soccer Rugby Hockey",
}
_SPORTS = by_word(_TYPES)
_NO_PLAIN_TYPE = ("skiing", "racket_sport", "team_sport")  # picking one of their types would be a guess

ANY_TYPE = "Workout"


def sport_of(kind: str | None) -> Sport:
    return _SPORTS.get(kind or "", "other")


def type_of(sport: Sport) -> str:
    return _TYPES[sport].split()[0] if sport in _TYPES and sport not in _NO_PLAIN_TYPE else ANY_TYPE
