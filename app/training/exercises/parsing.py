"""The catalogue's data files: one TOML file for each movement family."""

import tomllib
from collections.abc import Mapping
from dataclasses import fields

from pydantic import TypeAdapter

from app.training.exercises.exercise import Exercise

_EXERCISE = TypeAdapter(Exercise)
_FIELDS = {each.name for each in fields(Exercise)}


def parse_families(texts: Mapping[str, str]) -> list[Exercise]:
    """Read each family's text. A table's name is an exercise's id, and what it leaves out comes from `[defaults]`."""
    exercises: dict[str, Exercise] = {}
    for family, text in sorted(texts.items()):
        rows = tomllib.loads(text)
        defaults = rows.pop("defaults", {})
        for exercise_id, row in rows.items():
            stated = {**defaults, **row, "id": exercise_id, "family": family}
            if strays := stated.keys() - _FIELDS:
                raise ValueError(f"{family}: {exercise_id} has unknown keys: {', '.join(sorted(strays))}")
            if exercise_id in exercises:
                raise ValueError(f"{family}: {exercise_id} is already in {exercises[exercise_id].family}")
            exercises[exercise_id] = _EXERCISE.validate_python(stated)
    return list(exercises.values())
