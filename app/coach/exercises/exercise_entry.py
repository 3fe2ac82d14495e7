"""A change to an exercise, as the chat tells it."""

from typing import Annotated, Literal

from pydantic import Field

from app.coach.arguments import Arguments, Name, WeightUnitName
from app.training.profile import Target

NO_EQUIPMENT = ("none", "bodyweight", "body weight")
_DEFINITION = frozenset(
    {"name", "similar_to", "muscles", "secondary_muscles", "equipment", "tags", "assisted", "timed"}
)

Words = Annotated[list[Name], Field(max_length=20)]


class ExerciseChange(Arguments):
    exercise: Name
    aliases: Words | None = None
    remove_aliases: Words | None = None
    rating: Literal["like", "dislike", "exclude", "neutral"] | None = None
    preferred_variant: Annotated[str, Field(max_length=120)] | None = None
    cues: Annotated[list[Annotated[str, Field(min_length=1, max_length=300)]], Field(max_length=10)] | None = None
    starting_1rm: Annotated[float, Field(ge=0)] | None = None
    rep_range: Annotated[list[Annotated[int, Field(ge=1, le=100)]], Field(max_length=2)] | None = None
    name: Name | None = None
    similar_to: Name | None = None
    muscles: Words | None = None
    secondary_muscles: Words | None = None
    equipment: Words | None = None
    tags: Annotated[Words | None, Field(description="what it loads, for injuries")] = None
    assisted: bool | None = None
    timed: bool | None = None
    weight_unit: WeightUnitName | None = None
    to: Target | None = None
    dry_run: bool | None = None

    @property
    def defines(self) -> bool:
        """Whether it says what the exercise is, which only a custom one allows."""
        return not _DEFINITION.isdisjoint(self.model_dump(exclude_none=True))

    @property
    def says_nothing(self) -> bool:
        return not self.model_dump(exclude_none=True, exclude={"exercise", "weight_unit", "to", "dry_run"})
