"""The closed list of sports, and the everyday words for them."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, get_args

from rapidfuzz import process

from app.errors import BadInput

if TYPE_CHECKING:
    from app.training.workouts import Lift

type Sport = Literal[
    "running", "trail_running", "cycling", "mountain_biking", "swimming", "strength", "walking", "hiking", "rowing",
    "skiing", "yoga", "pilates", "mobility", "rehab", "hiit", "tennis", "padel", "racket_sport", "team_sport",
    "multisport", "other",
]  # fmt: skip

SPORTS: tuple[Sport, ...] = get_args(Sport.__value__)


def by_word[T](lines: Mapping[T, str]) -> dict[str, T]:
    """Aliases for `choose`, from a line of words for each meaning."""
    return {word: meaning for meaning, line in lines.items() for word in line.split()}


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
    try:
        return choose(word, "sport", SPORTS, _ALIASES)
    except BadInput as error:
        raise BadInput(f"{error} For a sport that is not listed give other, not one that is spelt alike.") from None


def family(sport: Sport) -> Sport:
    return _BROADER.get(sport, sport)


# Lifting apps log endurance as an "exercise". The first pattern that fits a name decides.
_NAMED_FOR: dict[Sport, str] = {
    "strength": r"farmer|suitcase|waiter|lunge|crunch|carry|sled|band|monster|wall|plank|crab|duck|toe|heel",
    "trail_running": r"\btrail run",
    "mountain_biking": r"\bmountain bik",
    "hiking": r"\bhik(e|ing)\b",
    "walking": r"\bwalk(ing)?\b",
    "running": r"\b(run|running|jog|jogging|treadmill)\b",
    "cycling": r"\b(cycling|biking|bike|spinning)\b",
    "swimming": r"\bswim(ming)?\b",
    "rowing": r"\b(rowing|rower)\b",
    "skiing": r"\b(skiing|snowboarding)\b",
    "yoga": r"\byoga\b",
    "pilates": r"\bpilates\b",
    "mobility": r"\b(stretch|stretching|foam roll)",
    "hiit": r"\bhiit\b",
    "other": r"\b(elliptical|stair|stairs|stepper|boxing|climbing|skating|aerobics|dancing|cardio)\b",
}


def sport_of_exercises(lifts: Sequence["Lift"]) -> Sport:
    """The sport of a workout from an app that records only exercises: any reps make it strength."""
    if not lifts or any(each.reps for lift in lifts for each in lift.sets):
        return "strength"
    longest = max(lifts, key=lambda lift: sum(each.seconds or 0 for each in lift.sets))
    name = longest.name.lower()
    return next((sport for sport, pattern in _NAMED_FOR.items() if re.search(pattern, name)), "strength")
