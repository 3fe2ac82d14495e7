"""Invented daily figures, weigh-ins and fitness replies."""

from dataclasses import dataclass, field
from datetime import datetime
from itertools import count

from tests.standins.garmin.wellness import millis

_samples = count(1_700_000_000_001)


@dataclass
class Day:
    """A day with the watch on. None leaves a figure unmeasured."""

    sleep_h: float | None = 7.5
    sleep_score: int | None = 80
    sleep_need_min: int | None = 450
    nap_min: int = 0
    hrv: int | None = 55
    resting_hr: int | None = 50
    stress: int | None = 30
    steps: int | None = 9000
    battery: tuple | None = (25, 85)
    readiness: int | None = 70
    recovery_min: int | None = 60


@dataclass
class Fitness:
    """Whole replies. The defaults are those of an account that has none of these."""

    status: dict = field(default_factory=lambda: {"mostRecentVO2Max": None, "mostRecentTrainingStatus": None})
    vo2max: dict = field(default_factory=lambda: {"generic": None, "cycling": None})
    predictions: dict = field(default_factory=lambda: {"calendarDate": None, "time5K": None})
    lactate_threshold: list = field(default_factory=list)
    ftp: dict = field(default_factory=lambda: {"calendarDate": None, "functionalThresholdPower": None})
    zones: list = field(default_factory=list)
    records: list = field(default_factory=list)


def fit(day):
    """A runner and cyclist of whom Garmin knows everything, as of `day`."""
    dated = {"calendarDate": str(day)}
    vo2max = {"generic": dated | {"vo2MaxPreciseValue": 51.3, "vo2MaxValue": 51.0}, "cycling": None}
    load = {"dailyTrainingLoadAcute": 420, "dailyTrainingLoadChronic": 350, "dailyAcuteChronicWorkloadRatio": 1.2}
    device = dated | {"trainingStatus": 7, "primaryTrainingDevice": True, "acuteTrainingLoadDTO": load}
    device["trainingStatusFeedbackPhrase"] = "PRODUCTIVE_1"
    floors = {f"zone{zone}Floor": floor for zone, floor in enumerate((95, 114, 133, 152, 171), 1)}
    record = {"activityId": 0, "activityStartDateTimeLocalFormatted": f"{day}T09:00:00"}
    return Fitness(
        status={"mostRecentVO2Max": vo2max, "mostRecentTrainingStatus": {"latestTrainingStatusData": {"31": device}}},
        vo2max=vo2max,
        predictions=dated | {"time5K": 1290, "time10K": 2700, "timeHalfMarathon": 6060, "timeMarathon": 13200},
        lactate_threshold=[dated | {"speed": 0.35, "hearRate": None}, dated | {"speed": None, "hearRate": 168}],
        ftp=dated | {"functionalThresholdPower": 240},
        zones=[{"sport": "DEFAULT", "maxHeartRateUsed": 190, "restingHeartRateUsed": 50, **floors}],
        records=[record | {"typeId": 3, "value": 1320.0}, record | {"typeId": 7, "value": 24000.0}],
    )


def weigh_in(at, kg, **fields):
    """`at` is a wall time, as a datetime or ISO text. Extra keyword arguments are Garmin's own field names."""
    at = datetime.fromisoformat(at) if isinstance(at, str) else at
    row = {"samplePk": next(_samples), "date": millis(at), "calendarDate": str(at.date()), "weight": kg * 1000.0}
    return row | {"bodyFat": None, "muscleMass": None, "sourceType": "MANUAL"} | fields
