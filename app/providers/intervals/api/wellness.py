"""A row of wellness as a day's measurements and a weigh-in."""

from collections.abc import Sequence
from datetime import date

from app.providers.fields import as_dict, between, instant
from app.providers.intervals.api.athlete import WEIGHTS_KG
from app.providers.intervals.api.client import ATHLETE, Client, items_of
from app.training.body import WeighIn
from app.training.recovery.days import Sleep, Wellness
from app.training.values import Json, value

# Its terms require that Garmin's data is shown as Garmin's, and a row names no source.
ATTRIBUTION = "Wellness data from intervals.icu may come from Garmin devices."


@value
class WellnessDays:
    days: tuple[Wellness, ...]  # those with any measurement
    weigh_ins: tuple[WeighIn, ...]
    unweighed: frozenset[str]  # the keys that weigh-ins would have on the days that are known to have none
    unreadable: int


async def fetch_wellness(client: Client, start: date, end: date) -> WellnessDays:
    """Whole rows, since `fields` drops nulls, and only a null tells a deleted weight from a renamed field."""
    reply = await client.get(f"{ATHLETE}/wellness", {"oldest": str(start), "newest": str(end)})
    return read_wellness(items_of(reply), start, end)


def read_wellness(items: Sequence[object], start: date, end: date) -> WellnessDays:
    dated = [(found.date(), row) for row in map(as_dict, items) if (found := instant(row.get("id")))]
    rows = {day: row for day, row in dated if start <= day <= end}
    return WellnessDays(
        days=tuple(filter(None, (_measured(day, row) for day, row in rows.items()))),
        weigh_ins=tuple(filter(None, (_weigh_in(day, row) for day, row in rows.items()))),
        unweighed=frozenset(
            str(day) for day, row in rows.items() if row.get("tempWeight") or ("weight" in row and not row["weight"])
        ),
        unreadable=len(items) - len(dated),
    )


def _measured(day: date, row: Json) -> Wellness | None:
    """`hrvSDNN`, `stress` and `readiness` are on other scales than ours. A `temp` figure is carried over."""
    sleep = Sleep(asleep_s=between(row.get("sleepSecs"), 1, 24 * 3600), score=between(row.get("sleepScore"), 1, 100))
    hrv, steps = between(row.get("hrv"), 1, 500), between(row.get("steps"), 1, 500_000)
    resting_hr = None if row.get("tempRestingHR") else between(row.get("restingHR"), 20, 200)
    if sleep == Sleep() and not (hrv or steps or resting_hr):
        return None
    return Wellness(
        day=day,
        sleep=sleep,
        hrv_ms=hrv,
        resting_hr=resting_hr,
        steps=round(steps) if steps else None,
        attribution=ATTRIBUTION,
    )


def _weigh_in(day: date, row: Json) -> WeighIn | None:
    if row.get("tempWeight") or not (weight := between(row.get("weight"), *WEIGHTS_KG)):
        return None
    return WeighIn(source="intervals", key=str(day), day=day, weight_kg=weight, attribution=ATTRIBUTION)
