"""What a device measured of one day. `None` means not measured, and a night belongs to the date of waking."""

from datetime import date, datetime

from app.training.values import value


@value
class Sleep:
    asleep_s: float | None = None  # the night, without naps
    deep_s: float | None = None
    light_s: float | None = None
    rem_s: float | None = None
    awake_s: float | None = None
    nap_s: float | None = None
    need_s: float | None = None
    score: float | None = None  # 0 to 100
    bed_at: datetime | None = None  # with a zone
    woke_at: datetime | None = None


@value
class BodyBattery:
    """A device's estimate of energy left, from 0 to 100."""

    at_waking: float | None = None
    highest: float | None = None
    lowest: float | None = None
    charged: float | None = None
    drained: float | None = None


@value
class Wellness:
    day: date
    sleep: Sleep = Sleep()
    hrv_ms: float | None = None  # the night's mean rMSSD
    hrv_status: str | None = None  # the device's own word, in lower case
    resting_hr: float | None = None
    stress: float | None = None  # the day's mean, 0 to 100
    body_battery: BodyBattery = BodyBattery()
    steps: int | None = None
    readiness: float | None = None  # the device's score on waking, 0 to 100
    recovery_s: float | None = None  # how long the device then thought recovery would take
