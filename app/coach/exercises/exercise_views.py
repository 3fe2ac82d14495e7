"""Exercises as the chat sees them."""

from collections.abc import Iterable, Mapping

from app.coach.wording import in_plain_words
from app.training.exercises import Catalogue, Exercise
from app.training.exercises.exercise import Preference
from app.training.units import Units
from app.training.values import Json


def row(exercise: Exercise) -> Json:
    return {
        "id": exercise.id,
        "name": exercise.name,
        "muscles": in_plain_words(exercise.primary),
        "equipment": in_plain_words(sorted(exercise.equipment)),
        "assisted": exercise.assisted or None,
        "timed": exercise.timed or None,
    }


def described(exercise: Exercise) -> Json:
    return row(exercise) | {
        "secondary_muscles": in_plain_words(exercise.secondary) or None,
        "family": exercise.family,
        "one_sided": exercise.one_sided or None,
        "tags": None if exercise.tags is None else sorted(exercise.tags),
    }


def technique(exercise: Exercise, catalogue: Catalogue) -> Json:
    return {
        "level": exercise.level,
        "protects": exercise.protects or None,
        "cues": exercise.cues or None,
        "faults": exercise.faults or None,
        "easier": _names(exercise.easier, catalogue) or None,
        "harder": _names(exercise.harder, catalogue) or None,
    }


def preferences_shown(
    exercise: Exercise, preference: Preference, aliases: Mapping[str, str], catalogue: Catalogue, units: Units
) -> Json:
    variant = preference.preferred_variant
    return {
        "aliases": [name for name, target in aliases.items() if target == exercise.id] or None,
        "rating": preference.rating,
        "preferred_variant": variant and catalogue.place(variant).name,
        "own_cues": preference.cues or None,
        "starting_1rm": units.show_weight(preference.starting_1rm_kg),
        "rep_range": preference.rep_range,
    }


def _names(ids: Iterable[str], catalogue: Catalogue) -> list[str]:
    return [each.name for id in ids if (each := catalogue.get(id))]
