"""What the person says of a day."""

from dataclasses import replace
from datetime import date
from typing import Literal, get_args

from app.training.exercises import Region
from app.training.injuries.injury import Side
from app.training.overlay import overlaid
from app.training.sports import by_word, choose
from app.training.values import value

type Feeling = Literal["great", "good", "okay", "tired", "very_tired"]

FEELINGS: tuple[Feeling, ...] = get_args(Feeling.__value__)

_WORDS: dict[Feeling, str] = {
    "great": "excellent fresh strong very_good",
    "good": "fine well",
    "okay": "ok normal average",
    "tired": "fatigued flat sleepy",
    "very_tired": "exhausted drained wrecked terrible awful",
}
_ALIASES: dict[str, Feeling] = by_word(_WORDS)


@value
class Pain:
    region: Region
    side: Side | None = None
    level: float  # 0 to 10


@value
class CheckIn:
    id: str
    day: date
    feeling: Feeling | None = None
    sleep_s: float | None = None  # the night before; it outranks a device's figure
    soreness: float | None = None  # 0 to 10
    ill: bool | None = None
    pains: tuple[Pain, ...] = ()
    notes: str | None = None

    def updated(self, later: "CheckIn") -> "CheckIn":
        """A day has one check-in: a later word adds to it, and replaces only what it speaks of."""
        pains = {(each.region, each.side): each for each in (*self.pains, *later.pains)}
        return replace(overlaid(self, later), id=self.id, pains=tuple(pains.values()))


def feeling_named(word: str) -> Feeling:
    return choose(word, "feeling", FEELINGS, _ALIASES)
