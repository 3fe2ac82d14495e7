"""An exercise, what a person has said about it, and the answer to "which exercise is this name?"."""

from collections.abc import Collection
from typing import Literal

from app.training.exercises.vocabulary import Equipment, ExerciseKind, Family, Level, LoadType, Muscle, Region, Tag
from app.training.sources import Source
from app.training.values import value

type Rating = Literal["like", "dislike", "exclude"]
type RepRange = tuple[int, int]  # fewest and most


@value
class Exercise:
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    kind: ExerciseKind = "strength"
    family: Family | None = None
    primary: tuple[Muscle, ...] = ()  # for mobility work, the muscles that are stretched
    secondary: tuple[Muscle, ...] = ()
    equipment: frozenset[Equipment] = frozenset()  # all of it is needed
    load: LoadType | None = None
    tags: frozenset[Tag] | None = None  # empty: known to load none of them. None: unknown
    compound: bool = False
    level: Level = "beginner"
    staple: int = 0  # 3 a first choice, 2 common, 1 for variety, 0 only when asked for
    ratio: float | None = None  # a low guess at a novice man's 1RM, as a share of his body weight
    assisted: bool = False  # the logged weight is help, so less is better
    one_sided: bool = False
    timed: bool = False
    protects: tuple[Region, ...] = ()  # regions for which it is usual preventive or rehabilitation work
    garmin: tuple[str, str] | None = None  # category and name of the nearest exercise that a watch knows
    opengym: str | None = None  # the id to write there, unless the person already uses another
    opengym_aliases: tuple[str, ...] = ()  # its other ids there
    cues: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    easier: tuple[str, ...] = ()  # ids
    harder: tuple[str, ...] = ()

    @property
    def home(self) -> Source:
        """Where a custom exercise lives, besides here."""
        return "opengym" if self.opengym else "spotter"

    @property
    def opengym_ids(self) -> tuple[str, ...]:
        return (self.opengym, *self.opengym_aliases) if self.opengym else ()

    @property
    def bodyweight(self) -> bool:
        return self.load == "bodyweight"

    @property
    def trains_muscle(self) -> bool:
        """Whether its sets count towards a muscle's hard sets. A stretch or a run does not."""
        return self.kind in ("strength", "power")

    def missing_from(self, at_hand: Collection[Equipment]) -> frozenset[Equipment]:
        """What a gym lacks for this exercise. An adjustable bench also lies flat."""
        missing = self.equipment.difference(at_hand)
        return missing - {"bench"} if "incline_bench" in at_hand else missing


@value
class ListedExercise:
    """An entry of a provider's own catalogue, with muscles and equipment in everyday words."""

    name: str
    ref: str | None = None  # as in Lift.ref
    primary: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()


@value
class Placement:
    """Lifts are the same lift exactly when their `id` is equal. Even an unknown name has one."""

    how: Literal["exact", "listed", "inferred", "unknown"]
    id: str
    name: str
    exercise: Exercise | None = None  # None when unknown


@value
class Preference:
    rating: Rating | None = None
    preferred_variant: str | None = None  # the id of the exercise to do in this one's place
    cues: tuple[str, ...] = ()
    starting_1rm_kg: float | None = None  # stands in until the lift has a history
    rep_range: RepRange | None = None
