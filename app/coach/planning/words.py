"""Planning's argument types, with the everyday words that each accepts."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, WithJsonSchema

from app.engine.arguments import AS_TEXT, WEEKDAYS, day_named, resolved, weekday_named
from app.errors import BadInput
from app.training.choices import by_word, choose
from app.training.planned import Intensity, LightWeekReason, Pool, StepKind, Stroke, SwimGear
from app.training.plans.settings import Recurrence
from app.training.season.rules import PHASES, Phase
from app.training.sports import SPORTS, Sport, sport_named
from app.training.units import METRES_PER, rounded

_INTENSITIES: dict[str, Intensity] = by_word(
    {
        "recovery": "very_easy",
        "easy": "light low zone_2 z2",
        "moderate": "steady medium",
        "tempo": "sweet_spot",
        "hard": "intervals vo2max high heavy",
    }
)
_KINDS = by_word({"warmup": "warm_up", "cooldown": "cool_down", "work": "interval main", "recovery": "recover"})
_STROKES: dict[str, Stroke] = {
    "freestyle": "free",
    "crawl": "free",
    "backstroke": "back",
    "breaststroke": "breast",
    "butterfly": "fly",
    "im": "medley",
    "choice": "any",
}
_REASONS: dict[str, LightWeekReason] = {"deload": "recovery", "illness": "recovery", "holiday": "travel"}
_POOL_LENGTHS = (10, 100)


def one_of(what: str, literal: Any, aliases: Mapping[str, str] | None = None) -> BeforeValidator:
    """Accept the values of a `Literal` type alias, and these other words for them."""
    return resolved(lambda word: choose(word, what, get_args(literal.__value__), aliases or {}))


def recurrence_named(text: str) -> Recurrence:
    """A date, or a weekday's number."""
    return day_named(text.strip()) if text.strip()[:1].isdigit() else WEEKDAYS.index(weekday_named(text))


def recurrence_shown(when: Recurrence) -> date | str:
    return WEEKDAYS[when] if isinstance(when, int) else when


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


# Clients send "" for an argument that they leave out, which the gateway passes on for plain text.
OPTIONAL = BeforeValidator(lambda given: None if given == "" else given)
_SPORTS_LISTED = {"type": "string", "description": ", ".join((*SPORTS, "rest"))}

PlannedSportName = Annotated[Sport | Literal["rest"], resolved(_planned_sport), WithJsonSchema(_SPORTS_LISTED)]
IntensityName = Annotated[Intensity, resolved(intensity_named)]
StepKindName = Annotated[StepKind, one_of("kind", StepKind, _KINDS)]
StrokeName = Annotated[Stroke, one_of("stroke", Stroke, _STROKES), AS_TEXT]
GearName = Annotated[SwimGear, one_of("gear", SwimGear), AS_TEXT]
ReasonName = Annotated[LightWeekReason, one_of("reason", LightWeekReason, _REASONS)]
PhaseName = Annotated[Phase, resolved(lambda word: choose(word, "phase", PHASES, {"off_season": "maintenance"}))]
PoolLength = Annotated[Pool, resolved(_pool), WithJsonSchema({"type": "string", "description": "25m"})]
SportWord = Annotated[Sport, resolved(sport_named), AS_TEXT]
