"""Planning's closed lists, with the everyday words for them."""

import re
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, WithJsonSchema

from app.coach.arguments import AS_TEXT, resolved
from app.errors import BadInput
from app.training.plans.planned import Intensity, Pool, Reason
from app.training.plans.steps import StepKind, Stroke, SwimGear
from app.training.season.rules import PHASES, Phase
from app.training.sports import SPORTS, Sport, choose, sport_named
from app.training.units import METRES_PER, rounded

_INTENSITIES: dict[str, Intensity] = {
    "very_easy": "recovery",
    "light": "easy",
    "low": "easy",
    "zone_2": "easy",
    "z2": "easy",
    "steady": "moderate",
    "medium": "moderate",
    "sweet_spot": "tempo",
    "intervals": "hard",
    "vo2max": "hard",
    "high": "hard",
    "heavy": "hard",
}
_KINDS: dict[str, StepKind] = {
    "warm_up": "warmup",
    "cool_down": "cooldown",
    "interval": "work",
    "main": "work",
    "recover": "recovery",
}
_STROKES: dict[str, Stroke] = {
    "freestyle": "free",
    "crawl": "free",
    "backstroke": "back",
    "breaststroke": "breast",
    "butterfly": "fly",
    "im": "medley",
    "choice": "any",
}
_REASONS: dict[str, Reason] = {"deload": "recovery", "illness": "recovery", "holiday": "travel"}
_POOL_LENGTHS = (10, 100)


def means_rest(word: str) -> bool:
    return bool(re.fullmatch(r"(rest|off)([ _-]day)?|day[ _-]off", word.strip().lower()))


def _planned_sport(word: str) -> str:
    return "rest" if means_rest(word) else sport_named(word)


def intensity_named(word: str) -> Intensity:
    return choose(word, "intensity", get_args(Intensity.__value__), _INTENSITIES)


def _pool(text: str) -> Pool:
    match = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,2})?) ?(m|yd|y)", text.strip().lower())
    if not match or not _POOL_LENGTHS[0] <= float(match[1]) <= _POOL_LENGTHS[1]:
        raise BadInput("Give the pool's length and its unit, such as 25m or 25yd.")
    yards = match[2] != "m"
    return Pool(length_m=float(match[1]) * METRES_PER["yd" if yards else "m"], yards=yards)


def pool_shown(pool: Pool | None) -> str | None:
    if pool is None:
        return None
    return f"{rounded(pool.length_m / METRES_PER['yd'], 2)}yd" if pool.yards else f"{rounded(pool.length_m, 2)}m"


# Clients send "" for an argument that they leave out, which the door passes on for plain text.
OPTIONAL = BeforeValidator(lambda given: None if given == "" else given)
_SPORTS_LISTED = {"type": "string", "description": ", ".join((*SPORTS, "rest"))}

PlannedSportName = Annotated[Sport | Literal["rest"], resolved(_planned_sport), WithJsonSchema(_SPORTS_LISTED)]
IntensityName = Annotated[Intensity, resolved(intensity_named)]
StepKindName = Annotated[StepKind, resolved(lambda word: choose(word, "kind", get_args(StepKind.__value__), _KINDS))]
StrokeName = Annotated[
    Stroke, resolved(lambda word: choose(word, "stroke", get_args(Stroke.__value__), _STROKES)), AS_TEXT
]
GearName = Annotated[SwimGear, resolved(lambda word: choose(word, "gear", get_args(SwimGear.__value__), {})), AS_TEXT]
ReasonName = Annotated[Reason, resolved(lambda word: choose(word, "reason", get_args(Reason.__value__), _REASONS))]
PhaseName = Annotated[Phase, resolved(lambda word: choose(word, "phase", PHASES, {"off_season": "maintenance"}))]
PoolLength = Annotated[Pool, resolved(_pool), WithJsonSchema({"type": "string", "description": "25m"})]
SportWord = Annotated[Sport, resolved(sport_named), AS_TEXT]
