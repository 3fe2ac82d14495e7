"""Garmin's weigh-ins, whose masses are in grams."""

from app.providers.fields import day, dig, identifier, objects, positive
from app.providers.garmin.api.fields import from_millis
from app.training.body import WeighIn
from app.training.values import Json


def read_weigh_ins(body: object) -> list[WeighIn] | None:
    """None for a reply that cannot be read, which must not be taken to mean that the weigh-ins were deleted."""
    summaries = dig(body, "dailyWeightSummaries")
    if not isinstance(summaries, list):
        return None
    rows = [row for each in objects(summaries) for row in _rows(each)]
    found = list(filter(None, map(_weigh_in, rows)))
    empty = not rows and all(dig(each, "allWeightMetrics") == [] for each in summaries)
    return found if found or empty else None


def kilograms(grams: object) -> float | None:
    found = positive(grams)
    return found and found / 1000


def _rows(summary: Json) -> list[Json]:
    return objects(summary.get("allWeightMetrics")) or objects([summary.get("latestWeight")])


def _weigh_in(row: Json) -> WeighIn | None:
    key, when, weight = identifier(row.get("samplePk")), day(row.get("calendarDate")), kilograms(row.get("weight"))
    if not (key and when and weight):
        return None
    local = from_millis(row.get("date"))  # wall time, written as if it were UTC
    fat = positive(row.get("bodyFat"))
    return WeighIn(
        source="garmin",
        key=key,
        day=when,
        clock=local.time() if local else None,
        weight_kg=weight,
        body_fat_pct=fat if fat and fat < 100 else None,
        muscle_mass_kg=kilograms(row.get("muscleMass")),
    )
