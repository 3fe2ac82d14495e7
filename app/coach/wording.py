"""Phrases and small rows that several subjects show in the same way."""

from collections.abc import Collection, Iterable
from datetime import date

from app.training.planned import Size
from app.training.units import Units, rounded
from app.training.values import Json
from app.training.workouts import Lift, Set


def shown_lift(lift: Lift, units: Units, doubtful: Collection[Set] = ()) -> Json:
    sets = [shown_set(each, units) | {"doubtful": each in doubtful or None} for each in lift.sets]
    return {"exercise": lift.name, "sets": sets, "superset": lift.superset, "notes": lift.note}


def shown_set(each: Set, units: Units) -> Json:
    return {
        "weight": units.show_weight(each.weight_kg),
        "reps": each.reps,
        "seconds": rounded(each.seconds),
        "distance": units.show_distance(each.distance_m),
        "warmup": each.warmup or None,
        "kind": each.kind,
        "rpe": rounded(each.rpe),
        "rest_seconds": rounded(each.rest_seconds),
    }


def set_in_words(done: Set, units: Units) -> str:
    weight = units.say_weight(done.weight_kg) if done.weight_kg else "no weight"
    if done.reps is None and done.seconds:
        return f"{weight} for {rounded(done.seconds)} s"
    return weight if done.reps is None else f"{weight} × {done.reps}"


def size_shown(size: Size | None, units: Units) -> Json | None:
    if size is None or size == Size():
        return None
    return {
        "duration_min": size.duration_s and round(size.duration_s / 60),
        "distance": rounded(units.show_distance(size.distance_m)),
        "estimated": size.estimated or None,
    }


def size_in_words(size: Size, units: Units) -> list[str]:
    """Whichever of its measures are known, such as `45 min` and `8 km`."""
    shown = size_shown(size, units) or {}
    measures = {"min": shown.get("duration_min"), units.distance: shown.get("distance")}
    return [f"{amount} {unit}" for unit, amount in measures.items() if amount]


def in_plain_words(words: Iterable[str]) -> list[str]:
    """Muscles or equipment in plain words, which every tool also accepts."""
    return [each.replace("_", " ") for each in words]


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def with_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
