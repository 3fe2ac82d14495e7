"""The closed list of sports, and the everyday words for them."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from rapidfuzz import process

from app.errors import BadInput

type Sport = Literal[
    "running", "trail_running", "cycling", "mountain_biking", "swimming", "strength", "walking", "hiking", "rowing",
    "skiing", "yoga", "pilates", "mobility", "rehab", "hiit", "tennis", "padel", "racket_sport", "team_sport",
    "multisport", "other",
]  # fmt: skip

SPORTS: tuple[Sport, ...] = get_args(Sport.__value__)

_WORDS: dict[Sport, str] = {
    "running": "run jog jogging treadmill treadmill_run treadmill_running track_run road_run long_run easy_run "
    "tempo_run hill_run fartlek parkrun sprints",
    "trail_running": "trail trail_run fell_running forest_running ultra ultra_run",
    "cycling": "bike biking ride cycle bike_ride road_cycling road_bike indoor_cycling stationary_bike spin spinning "
    "gravel gravel_cycling",
    "mountain_biking": "mtb mountain_bike",
    "swimming": "swim pool_swim lap_swimming open_water open_water_swimming",
    "strength": "lift lifting weights weightlifting weight_lifting weight_training strength_training gym resistance "
    "resistance_training powerlifting bodybuilding calisthenics",
    "walking": "walk",
    "hiking": "hike trek trekking rucking",
    "rowing": "row erg rower indoor_rowing",
    "skiing": "ski cross_country_skiing ski_touring snowboarding",
    "mobility": "stretch stretching flexibility foam_rolling",
    "rehab": "rehabilitation physio physiotherapy prehab",
    "hiit": "crossfit circuit circuits circuit_training bootcamp",
    "racket_sport": "squash badminton pickleball table_tennis racquetball",
    "team_sport": "football soccer basketball volleyball handball rugby hockey",
    "multisport": "triathlon duathlon brick multi_sport",
}
_ALIASES: dict[str, Sport] = {word: sport for sport, words in _WORDS.items() for word in words.split()}

# Apps disagree about these finer distinctions, so for matching they count as the broader sport.
_BROADER: dict[Sport, Sport] = {"trail_running": "running", "mountain_biking": "cycling", "hiking": "walking"}


def choose[T: str](word: str, what: str, choices: Sequence[T], aliases: Mapping[str, T]) -> T:
    """Resolve a word against a closed list. A near miss is refused with suggestions, never guessed."""
    known: dict[str, T] = {**aliases, **{choice: choice for choice in choices}}
    key = re.sub(r"[\s_-]+", "_", word.strip().lower())
    if key in known:
        return known[key]
    nearest = dict.fromkeys(known[match] for match, _, _ in process.extract(key, list(known), limit=3))
    raise BadInput(f"That is not a known {what}. Nearest: {', '.join(nearest)}. All: {', '.join(choices)}.")


def sport_named(word: str) -> Sport:
    return choose(word, "sport", SPORTS, _ALIASES)


def family(sport: Sport) -> Sport:
    return _BROADER.get(sport, sport)
