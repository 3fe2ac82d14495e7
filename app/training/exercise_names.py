"""What an exercise's name says by itself, for code that has no catalogue at hand."""

import re

from app.training.languages import in_english
from app.training.sports import Sport

# Lifting apps log endurance as an "exercise". The first pattern that fits a name decides.
_SPORT_PATTERNS: dict[Sport, str] = {
    "strength": r"farmer|suitcase|waiter|lunge|crunch|carry|sled|band|monster|wall|plank|crab|duck|toe|heel",
    "mobility": r"\b(stretch|stretching|foam roll)",
    "trail_running": r"\btrail run",
    "mountain_biking": r"\bmountain bik",
    "hiking": r"\bhik(e|ing)\b",
    "walking": r"\bwalk(ing)?\b",
    "running": r"\b(run|running|jog|jogging|treadmill)\b",
    "cycling": r"\b(cycling|biking|bike|spinning)\b",
    "swimming": r"\bswim(ming)?\b",
    "rowing": r"^(?!.*(barbell|dumbbell|kettlebell|cable|smith|\bbar\b|seated|bent|upright)).*\b(rowing|rower)\b",
    "skiing": r"\b(skiing|snowboarding)\b",
    "yoga": r"\byoga\b",
    "pilates": r"\bpilates\b",
    "hiit": r"\bhiit\b",
    "other": r"\b(elliptical|stair|stairs|stepper|boxing|climbing|skating|aerobics|dancing|cardio)\b",
}


def sport_of_exercise(name: str) -> Sport:
    said = in_english(name).lower()
    return next((sport for sport, pattern in _SPORT_PATTERNS.items() if re.search(pattern, said)), "strength")


def is_assisted(name: str) -> bool:
    """Whether its weight is help."""
    return "assist" in in_english(name).lower()


def can_be_assisted(name: str) -> bool:
    """Whether it is a pull-up, a chin-up or a dip."""
    return bool(re.search(r"\b((pull|chin)[ -]?ups?|dips?)\b", in_english(name).lower()))
