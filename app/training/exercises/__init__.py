"""What exercises are, and which one a name means. docs/strength.md explains the rules and the data."""

from app.training.exercises.catalogue import Catalogue
from app.training.exercises.exercise import Exercise, ListedExercise, Placement
from app.training.exercises.vocabulary import (
    EQUIPMENT,
    MUSCLE_GROUPS,
    MUSCLES,
    REGIONS,
    TAGS,
    Equipment,
    Family,
    LoadType,
    Muscle,
    Region,
    Tag,
    equipment_named,
    muscles_named,
)

__all__ = [
    "EQUIPMENT",
    "MUSCLES",
    "MUSCLE_GROUPS",
    "REGIONS",
    "TAGS",
    "Catalogue",
    "Equipment",
    "Exercise",
    "Family",
    "ListedExercise",
    "LoadType",
    "Muscle",
    "Placement",
    "Region",
    "Tag",
    "equipment_named",
    "muscles_named",
]
