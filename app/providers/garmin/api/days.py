"""Garmin's daily figures as days of wellness. Each reader fills in only its own figure."""

from collections.abc import Iterator
from datetime import date

from app.providers.fields import as_list, between, day, dig, objects, positive, text, zero_or_more
from app.providers.garmin.api.fields import from_millis
from app.training.recovery.days import BodyBattery, Sleep, Wellness
from app.training.values import Json


def read_sleep(body: object) -> list[Wellness]:
    return [
        Wellness(
            day=when,
            sleep=Sleep(
                asleep_s=asleep,
                deep_s=positive(dig(row, "values", "deepTime")),
                light_s=positive(dig(row, "values", "lightTime")),
                rem_s=positive(dig(row, "values", "remTime")),
                awake_s=positive(dig(row, "values", "awakeTime")),
                need_s=_need_s(dig(row, "values", "sleepNeed")),
                score=_score(dig(row, "values", "sleepScore")),
                bed_at=from_millis(dig(row, "values", "gmtSleepStartTimeInMillis")),
                woke_at=from_millis(dig(row, "values", "gmtSleepEndTimeInMillis")),
            ),
        )
        for when, row in _dated(dig(body, "individualStats"))
        if (asleep := positive(dig(row, "values", "totalSleepTimeInSeconds")))
    ]


def read_nights(body: object) -> list[Wellness]:
    """A list of `dailySleepDTO`, the only form that has naps."""
    return [
        Wellness(
            day=when,
            sleep=Sleep(
                asleep_s=positive(row.get("sleepTimeSeconds")),
                deep_s=positive(row.get("deepSleepSeconds")),
                light_s=positive(row.get("lightSleepSeconds")),
                rem_s=positive(row.get("remSleepSeconds")),
                awake_s=positive(row.get("awakeSleepSeconds")),
                nap_s=positive(row.get("napTimeSeconds")),
                need_s=_need_s(dig(row, "sleepNeed", "actual")),
                score=_score(dig(row, "sleepScores", "overall", "value")),
                bed_at=from_millis(row.get("sleepStartTimestampGMT")),
                woke_at=from_millis(row.get("sleepEndTimestampGMT")),
            ),
        )
        for when, row in _dated(body)
    ]


def read_night(body: object) -> list[Wellness]:
    return read_nights([dig(body, "dailySleepDTO")])


def read_hrv(body: object) -> list[Wellness]:
    return [
        Wellness(day=when, hrv_ms=positive(row.get("lastNightAvg")), hrv_status=_hrv_status(row.get("status")))
        for when, row in _dated(dig(body, "hrvSummaries"))
    ]


def read_resting_hr(body: object) -> list[Wellness]:
    rows = dig(body, "allMetrics", "metricsMap", "WELLNESS_RESTING_HEART_RATE")
    return [Wellness(day=when, resting_hr=positive(row.get("value"))) for when, row in _dated(rows)]


def read_summaries(body: object) -> list[Wellness]:
    """Resting heart rate, for a Personal API key, which cannot read the usual path."""
    return [
        Wellness(day=when, resting_hr=positive(dig(row, "heartRate", "restingValue")))
        for when, row in _dated(dig(body, "data"))
    ]


def read_stress(body: object) -> list[Wellness]:
    return [Wellness(day=when, stress=_score(dig(row, "values", "overallStressLevel"))) for when, row in _dated(body)]


def read_steps(body: object) -> list[Wellness]:
    return [
        Wellness(day=when, steps=round(steps))
        for when, row in _dated(body)
        if (steps := positive(row.get("totalSteps")))
    ]


def read_body_battery(body: object) -> list[Wellness]:
    return [Wellness(day=when, body_battery=_battery(row)) for when, row in _dated(body, "date")]


def read_readiness(body: object) -> list[Wellness]:
    """Of a day's many snapshots, the one taken on waking, or else the earliest."""
    mornings: dict[date, Wellness] = {}
    for when, row in _dated(sorted(objects(body), key=_morning_first)):
        score, minutes = _score(row.get("score")), zero_or_more(row.get("recoveryTime"))
        if score or minutes:
            mornings.setdefault(when, Wellness(day=when, readiness=score, recovery_s=minutes and minutes * 60))
    return list(mornings.values())


def _morning_first(row: Json) -> tuple[bool, bool, str]:
    on_waking = row.get("inputContext") == "AFTER_WAKEUP_RESET"
    return not on_waking, row.get("primaryActivityTracker") is False, text(row.get("timestamp")) or "9999"


def _battery(row: Json) -> BodyBattery:
    points = map(as_list, as_list(row.get("bodyBatteryValuesArray")))
    levels = [level for each in points if len(each) > 1 and (level := _score(each[1]))]
    measured = zero_or_more if levels else positive  # without a level, a zero means that the watch was off
    return BodyBattery(
        highest=max(levels, default=None),
        lowest=min(levels, default=None),
        charged=measured(row.get("charged")),
        drained=measured(row.get("drained")),
    )


def _dated(rows: object, key: str = "calendarDate") -> Iterator[tuple[date, Json]]:
    return ((when, row) for row in objects(rows) if (when := day(row.get(key))))


def _score(node: object) -> float | None:
    return between(node, 0, 100) or None


def _need_s(node: object) -> float | None:
    # Minutes on record for one night. The range's unit is not, so only what is plausible as minutes is taken.
    minutes = between(node, 180, 900)
    return minutes and minutes * 60


def _hrv_status(node: object) -> str | None:
    word = (text(node, 30) or "none").lower()
    return None if word == "none" else word
