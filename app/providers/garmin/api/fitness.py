"""What Garmin says of the athlete now: status, VO2max, predictions, thresholds, zones, records and profile."""

import re
from collections.abc import Awaitable, Callable
from datetime import date
from typing import Any, Literal

from app.providers.fields import as_dict, between, day, dig, identifier, objects, positive, text, zero_or_more
from app.providers.garmin.api.body import kilograms
from app.providers.garmin.api.client import Client
from app.providers.garmin.api.profile import ATHLETE, read_athlete
from app.training.endurance.fitness import (
    RACE_METRES,
    Best,
    DeviceFitness,
    Predictions,
    RaceDistance,
    TrainingStatus,
    Vo2Max,
)
from app.training.endurance.thresholds import Threshold, ThresholdKind
from app.training.profile import Basics
from app.training.sports import Sport
from app.training.values import Json, value
from app.training.workouts import recording_id

STATUS = "training status"
PROFILE = "profile"
NEEDS_SIGN_IN = "training status, VO2max, race predictions, thresholds, records, age, sex or height"
_STATUSES: dict[str | None, str] = {
    "1": "detraining",
    "2": "unproductive",
    "3": "overreaching",
    "4": "maintaining",
    "5": "recovery",
    "6": "peaking",
    "7": "productive",
    "8": "strained",
}
_PHRASE = re.compile(r"([A-Z][A-Z_]{0,39}?)(_\d+)?")
_PREDICTIONS: dict[RaceDistance, str] = {
    "5k": "time5K",
    "10k": "time10K",
    "half_marathon": "timeHalfMarathon",
    "marathon": "timeMarathon",
}
_RECORDS: dict[str | None, RaceDistance] = {
    "1": "1k",
    "2": "mile",
    "3": "5k",
    "4": "10k",
    "5": "half_marathon",
    "6": "marathon",
}
_LONGEST_RUN = "7"
_VO2MAX: dict[Sport, str] = {"running": "generic", "cycling": "cycling"}
_ZONE_ROWS: dict[str | None, Sport | Literal["default"]] = {
    "DEFAULT": "default",
    "RUNNING": "running",
    "CYCLING": "cycling",
    "SWIMMING": "swimming",
}


@value
class Report:
    """What one reply says."""

    fitness: DeviceFitness = DeviceFitness()
    thresholds: tuple[Threshold, ...] = ()
    basics: Basics = Basics()
    weight_kg: float | None = None  # the profile's, which has no date


type FitnessRead = Callable[[], Awaitable[Report]]


async def fitness_reads(client: Client, today: date) -> dict[str, FitnessRead]:
    """One request each, by its name in plain words."""

    def part(read: Callable[[Any, date], Report], path: str, *, by_name: bool = False) -> FitnessRead:
        async def fetch() -> Report:
            return read(await (client.get_by_name if by_name else client.get)(path), today)

        return fetch

    metrics, biometric = "/metrics-service/metrics", "/biometric-service/biometric"
    if await client.uses_api_key():
        return {"heart rate zones": part(read_zones, "/biometric-service/heartRateZones/v2")}
    return {
        STATUS: part(read_status, f"{metrics}/trainingstatus/aggregated/{today}"),
        "heart rate zones": part(read_zones, "/biometric-service/heartRateZones"),
        "lactate threshold": part(read_lactate_threshold, f"{biometric}/latestLactateThreshold"),
        "FTP": part(read_ftp, f"{biometric}/latestFunctionalThresholdPower/CYCLING"),
        "VO2max": part(read_vo2max, f"{metrics}/maxmet/latest/{today}"),
        "race predictions": part(read_predictions, f"{metrics}/racepredictions/latest", by_name=True),
        "records": part(read_records, "/personalrecord-service/personalrecord/prs", by_name=True),
        PROFILE: part(read_profile, ATHLETE),
    }


def read_status(body: object, today: date) -> Report:
    by_device = as_dict(dig(body, "mostRecentTrainingStatus", "latestTrainingStatusData"))
    row = max(objects(list(by_device.values())), key=_primary_then_latest, default={})
    load = row.get("acuteTrainingLoadDTO")
    when = day(row.get("calendarDate")) or today
    status = TrainingStatus(
        day=when,
        status=_status(row),
        acute_load=zero_or_more(dig(load, "dailyTrainingLoadAcute")),
        chronic_load=positive(dig(load, "dailyTrainingLoadChronic")),
        ratio=positive(dig(load, "dailyAcuteChronicWorkloadRatio")),
    )
    known = status if status != TrainingStatus(day=when) else None
    return Report(fitness=DeviceFitness(status=known, vo2max=_vo2max(dig(body, "mostRecentVO2Max"))))


def read_vo2max(body: object, _: date) -> Report:
    return Report(fitness=DeviceFitness(vo2max=_vo2max(body)))


def read_predictions(body: object, today: date) -> Report:
    seconds = {race: found for race, key in _PREDICTIONS.items() if (found := positive(dig(body, key)))}
    predictions = Predictions(day=day(dig(body, "calendarDate")) or today, seconds=seconds)
    return Report(fitness=DeviceFitness(predictions=predictions if seconds else None))


def read_lactate_threshold(body: object, today: date) -> Report:
    """Speed and heart rate come in separate rows. The speed is a tenth of its value in m/s."""
    found: list[Threshold] = []
    for row in objects(body):
        since, speed = _since(row, today), between(row.get("speed"), 0.1, 0.8)
        heart_rate = positive(row.get("heartRate")) or row.get("hearRate")  # Garmin spells it both ways
        found += _threshold("run_speed", speed and speed * 10, since)
        found += _threshold("threshold_hr", heart_rate, since)
    return Report(thresholds=tuple(found))


def read_ftp(body: object, today: date) -> Report:
    return Report(thresholds=_threshold("ftp", dig(body, "functionalThresholdPower"), _since(body, today)))


def read_zones(body: object, today: date) -> Report:
    rows = {_ZONE_ROWS[name]: row for row in objects(body) if (name := text(row.get("sport"))) in _ZONE_ROWS}
    floors = {sport: found for sport, row in rows.items() if (found := _floors(row))}
    usual = rows.get("default") or next(iter(rows.values()), {})
    thresholds = (
        *_threshold("max_hr", usual.get("maxHeartRateUsed"), today),
        *_threshold("resting_hr", usual.get("restingHeartRateUsed"), today),
    )
    return Report(fitness=DeviceFitness(hr_zone_floors=floors or None), thresholds=thresholds)


def read_records(body: object, _: date) -> Report:
    records: dict[RaceDistance | Literal["longest_run"], Best] = {}
    for row in objects(body):
        kind, figure = identifier(row.get("typeId")), positive(row.get("value"))
        when = day(row.get("activityStartDateTimeLocalFormatted")) or day(row.get("prStartTimeGmtFormatted"))
        key = identifier(row.get("activityId") or None)
        workout = recording_id("garmin", key) if key else None
        if figure and (race := _RECORDS.get(kind)):
            records[race] = Best(distance_m=RACE_METRES[race], seconds=figure, day=when, workout_id=workout)
        elif figure and kind == _LONGEST_RUN:
            records["longest_run"] = Best(distance_m=figure, day=when, workout_id=workout)
    return Report(fitness=DeviceFitness(records=records if isinstance(body, list) else None))


def read_profile(body: object, _: date) -> Report:
    return Report(basics=read_athlete(body), weight_kg=kilograms(dig(body, "userData", "weight")))


def _status(row: Json) -> str | None:
    """The phrase, such as `PRODUCTIVE_1`, is safer than the code."""
    if phrase := _PHRASE.fullmatch(text(row.get("trainingStatusFeedbackPhrase")) or ""):
        return None if phrase[1].startswith("NO_STATUS") else phrase[1].lower()
    return _STATUSES.get(identifier(row.get("trainingStatus")))


def _primary_then_latest(row: Json) -> tuple[bool, date]:
    return row.get("primaryTrainingDevice") is True, day(row.get("calendarDate")) or date.min


def _vo2max(node: object) -> dict[Sport, Vo2Max]:
    return {
        sport: Vo2Max(ml_per_kg_min=found, day=day(dig(node, key, "calendarDate")))
        for sport, key in _VO2MAX.items()
        if (found := positive(dig(node, key, "vo2MaxPreciseValue")) or positive(dig(node, key, "vo2MaxValue")))
    }


def _floors(row: Json) -> tuple[float, ...] | None:
    floors = tuple(filter(None, (positive(row.get(f"zone{zone}Floor")) for zone in range(1, 6))))
    return floors if len(floors) == 5 and list(floors) == sorted(floors) else None


def _since(row: object, today: date) -> date:
    return min(day(dig(row, "calendarDate")) or today, today)


def _threshold(kind: ThresholdKind, node: object, since: date) -> tuple[Threshold, ...]:
    figure = positive(node)
    return (Threshold(kind=kind, figure=figure, since=since, source="garmin"),) if figure else ()
