"""Phrases and small rows that several subjects show in the same way."""

import re
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import groupby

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


def sets_in_words(sets: Iterable[Set], units: Units) -> str:
    """Such as `3 × 5 at 80 kg + 1 × 8 at 60 kg`."""
    runs = groupby(sets, key=lambda each: _work_in_words(each, units))
    return " + ".join(f"{len(list(run))} × {work}" for work, run in runs)


def _work_in_words(done: Set, units: Units) -> str:
    distance = done.distance_m and f"{units.show_distance(done.distance_m)} {units.distance}"
    amount = done.reps or distance or (done.seconds and f"{rounded(done.seconds)} s") or "set"
    return f"{amount} at {units.say_weight(done.weight_kg)}" if done.weight_kg else str(amount)


def prescribed_in_words(row: Json, given: Units, units: Units) -> str:
    """An exercise of an answer in the `given` units, such as `1 × 3 at 100 kg + 3 × 8–12 at 80 kg`."""

    def at(weight: float | None) -> str:
        means = f" {row['weight_is']}" if "weight_is" in row else ""
        return f" at {units.say_weight(given.to_kg(weight))}{means}" if weight else ""

    reps = "–".join(str(row[key]) for key in ("reps", "reps_max") if key in row) + ("+" if row.get("amrap") else "")
    amount, count, said = reps or (f"{row['seconds']} s" if "seconds" in row else ""), row["set_count"], []
    if top := row.get("top_set"):
        said, count = [f"1 × {top.get('reps', amount)}{at(top.get('weight'))}"], count - 1
    if count:
        said.append((f"{count} × {amount}" if amount else with_count(count, "set")) + at(row.get("weight")))
    more = (" + ".join(said), row.get("per_side") and "each side", row.get("rpe") and f"RPE {row['rpe']}")
    return ", ".join(filter(None, more))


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


def dates_in_words(text: str) -> str:
    """A message that was written for the chat, with its dates as a person reads them."""

    def in_words(found: re.Match[str]) -> str:
        try:
            return day_in_words(date.fromisoformat(found[0]))
        except ValueError:  # part of a name
            return found[0]

    return re.sub(r"\b\d{4}-\d\d-\d\d\b", in_words, text)


def listed(things: Sequence[str], most: int = 3, separator: str = ", ") -> str:
    """A longer list ends in a count."""
    return separator.join(things[:most]) + (f" and {len(things) - most} more" if len(things) > most else "")


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def with_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
