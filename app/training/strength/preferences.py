"""What a person has said about one exercise."""

from typing import Literal

from app.training.values import value

type Rating = Literal["like", "dislike", "exclude"]
type RepRange = tuple[int, int]  # fewest and most


@value
class Preference:
    rating: Rating | None = None
    preferred_variant: str | None = None  # the id of the exercise to do in this one's place
    cues: tuple[str, ...] = ()
    starting_1rm_kg: float | None = None  # stands in until the lift has a history
    rep_range: RepRange | None = None
