"""The laps, zones, effort and counted sets of one activity."""

import asyncio
from collections.abc import Callable, Iterator
from typing import NamedTuple

from app.errors import Unavailable
from app.providers.fields import between, dig, number, objects, positive, text, zero_or_more
from app.providers.garmin.api.body import kilograms
from app.providers.garmin.api.client import ACTIVITY, Client
from app.training.endurance.detail import MAX_LAPS, CountedSet, Detail, Lap, counted_lifts
from app.training.planned import StepKind
from app.training.values import Json
from app.training.workouts import Lift, Recording

PART_WAIT_S = 10
_LAP_KINDS: dict[str | None, StepKind] = {
    "WARMUP": "warmup",
    "ACTIVE": "work",
    "RECOVERY": "recovery",
    "REST": "rest",
    "COOLDOWN": "cooldown",
}


class DetailPart(NamedTuple):
    name: str  # in plain words
    path: str  # after the activity's own
    field: str  # of `Detail`
    read: Callable[[object], object]


def parts_of(recording: Recording) -> Iterator[DetailPart]:
    """One request each. What the summary already has, or rules out, is not asked for."""
    yield DetailPart("RPE", "", "rpe", read_rpe)
    if recording.sport != "strength":
        yield DetailPart("laps", "/splits", "laps", read_laps)
    if recording.sport in ("strength", "hiit"):
        yield DetailPart("sets", "/exerciseSets", "lifts", read_sets)
    if recording.avg_hr and not recording.hr_zone_seconds:
        yield DetailPart("heart rate zones", "/hrTimeInZones", "hr_zone_seconds", read_zone_seconds)
    if recording.avg_power:
        yield DetailPart("power zones", "/powerTimeInZones", "power_zone_seconds", read_zone_seconds)


async def read_detail(client: Client, recording: Recording) -> Detail:
    uses_api_key = await client.uses_api_key()
    needs_sign_in = [part for part in parts_of(recording) if uses_api_key and part.path]
    asked = [part for part in parts_of(recording) if part not in needs_sign_in]

    async def fetch(part: DetailPart) -> object:
        async with asyncio.timeout(PART_WAIT_S):
            return part.read(await client.get(f"{ACTIVITY}/{recording.key}{part.path}"))

    found: Json = {}
    for part, outcome in zip(asked, await asyncio.gather(*map(fetch, asked), return_exceptions=True), strict=True):
        if not isinstance(outcome, BaseException):
            found[part.field] = outcome
        elif not isinstance(outcome, Unavailable | TimeoutError):
            raise outcome
    unread = tuple(part.name for part in asked if part.field not in found)
    return Detail(**found, unread=unread, needs_sign_in=tuple(part.name for part in needs_sign_in))


def read_rpe(body: object) -> float | None:
    found = between(dig(body, "summaryDTO", "directWorkoutRpe"), 10, 100)
    return found and found / 10


def read_laps(body: object) -> tuple[Lap, ...]:
    return tuple(
        Lap(
            duration_s=positive(row.get("duration")),
            distance_m=positive(row.get("distance")),
            avg_hr=positive(row.get("averageHR")),
            max_hr=positive(row.get("maxHR")),
            avg_power=positive(row.get("averagePower")),
            max_power=positive(row.get("maxPower")),
            cadence=positive(row.get("averageRunCadence")),
            elevation_gain_m=zero_or_more(row.get("elevationGain")),
            kind=_LAP_KINDS.get(text(row.get("intensityType"))),
        )
        for row in objects(dig(body, "lapDTOs"))[:MAX_LAPS]
    )


def read_zone_seconds(body: object) -> tuple[float, ...] | None:
    """From zone 1 up, as far as the zones follow one another."""
    by_zone = {number(row.get("zoneNumber")): zero_or_more(row.get("secsInZone")) for row in objects(body)}
    seconds: list[float] = []
    while (found := by_zone.get(len(seconds) + 1)) is not None:
        seconds.append(found)
    return tuple(seconds) if any(seconds) and len(seconds) >= 5 else None


def read_sets(body: object) -> tuple[Lift, ...]:
    return counted_lifts(
        CountedSet(
            is_rest=row["setType"] == "REST",
            exercise=_exercise(row),
            weight_kg=kilograms(row.get("weight")),
            reps=positive(row.get("repetitionCount")),
            seconds=positive(row.get("duration")),
        )
        for row in objects(dig(body, "exerciseSets"))
        if row.get("setType") in ("ACTIVE", "REST")
    )


def _exercise(row: Json) -> str | None:
    best = max(objects(row.get("exercises")), key=lambda each: number(each.get("probability")) or 0, default={})
    names = (text(best.get(key), 80) for key in ("name", "category"))
    return next((each for each in names if each and each != "UNKNOWN"), None)
