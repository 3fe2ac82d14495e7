"""What exercises are, and which one a name means. docs/exercises.md explains the rules and the data."""

from app.training.exercises.catalogue import Catalogue
from app.training.exercises.exercise import Exercise, ListedExercise, Placement
from app.training.exercises.vocabulary import (
    EQUIPMENT,
    FAMILIES,
    MUSCLE_GROUPS,
    MUSCLES,
    REGIONS,
    TAGS,
    Equipment,
    Family,
    Kind,
    Level,
    Load,
    Muscle,
    Region,
    Tag,
    equipment_named,
    muscle_named,
    muscles_named,
)

__all__ = [
    "EQUIPMENT",
    "FAMILIES",
    "MUSCLES",
    "MUSCLE_GROUPS",
    "REGIONS",
    "TAGS",
    "Catalogue",
    "Equipment",
    "Exercise",
    "Family",
    "Kind",
    "Level",
    "ListedExercise",
    "Load",
    "Muscle",
    "Placement",
    "Region",
    "Tag",
    "equipment_named",
    "muscle_named",
    "muscles_named",
]
