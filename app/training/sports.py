"""The closed list of sports, and the everyday words for them."""

from typing import Literal, get_args

from app.errors import BadInput
from app.training.choices import by_word, choose, word_key

type Sport = Literal[
    "running", "trail_running", "cycling", "mountain_biking", "swimming", "strength", "walking", "hiking", "rowing",
    "skiing", "yoga", "pilates", "mobility", "rehab", "hiit", "tennis", "padel", "racket_sport", "team_sport",
    "multisport", "other",
]  # fmt: skip

SPORTS: tuple[Sport, ...] = get_args(Sport.__value__)
TRIATHLON_SPORTS: tuple[Sport, ...] = ("swimming", "cycling", "running")


_WORDS: dict[Sport, str] = {
    "running": "run jog jogging treadmill treadmill_run treadmill_running track_run road_run long_run easy_run "
    "tempo_run hill_run fartlek parkrun sprint sprints hill_sprints recovery_run run_walk run/walk walk_run "
    "half_marathon marathon",
    "trail_running": "trail trail_run fell_running forest_running ultra ultra_run",
    "cycling": "bike biking ride cycle bike_ride road_cycling road_bike indoor_cycling stationary_bike spin spinning "
    "gravel gravel_cycling",
    "mountain_biking": "mtb mountain_bike",
    "swimming": "swim pool_swim lap_swimming open_water open_water_swimming",
    "strength": "lift lifting weights weightlifting weight_lifting weight_training strength_training gym resistance "
    "resistance_training powerlifting bodybuilding calisthenics core",
    "walking": "walk",
    "hiking": "hike trek trekking rucking",
    "rowing": "row erg rower indoor_rowing",
    "skiing": "ski cross_country_skiing ski_touring snowboarding",
    "mobility": "stretch stretching flexibility foam_rolling",
    "rehab": "rehabilitation physio physiotherapy prehab",
    "hiit": "crossfit circuit circuits circuit_training bootcamp plyometrics",
    "racket_sport": "squash badminton pickleball table_tennis racquetball",
    "team_sport": "football soccer basketball volleyball handball rugby hockey",
    "multisport": "triathlon duathlon brick multi_sport",
}
_ALIASES: dict[str, Sport] = by_word(_WORDS)

# Metres a second, for an athlete whose own pace is unknown. Each use has its own figures, and verdicts rest on them.
PLAN_SPEEDS: dict[Sport, float] = {
    "running": 1000 / 360, "cycling": 25 / 3.6, "swimming": 100 / 135, "walking": 5 / 3.6, "rowing": 500 / 135,
    "skiing": 10 / 3.6,
}  # fmt: skip
LOAD_SPEEDS: dict[Sport, float] = {"running": 2.8, "cycling": 7, "swimming": 0.7, "walking": 1.4, "rowing": 3.5}
INJURED_RUN_SPEED = 1000 / 420  # slow, so that a distance is not taken for less time than it may need
INJURED_EASY_SPEED = 1000 / 330  # above it, a run counts as fast

# Apps disagree about these finer distinctions, so for matching they count as the broader sport.
_BROADER: dict[Sport, Sport] = {"trail_running": "running", "mountain_biking": "cycling", "hiking": "walking"}


def sport_named(word: str) -> Sport:
    try:
        return choose(word, "sport", SPORTS, _ALIASES)
    except BadInput as error:
        raise BadInput(f"{error} For a sport that is not listed give other, not one that is spelt alike.") from None


def sport_of_word(word: str) -> Sport | None:
    """None for a word that names no particular sport."""
    key = word_key(word)
    return _ALIASES.get(key) or next((each for each in SPORTS if each == key != "other"), None)


def family(sport: Sport) -> Sport:
    return _BROADER.get(sport, sport)
