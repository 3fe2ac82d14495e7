"""HRV and resting heart rate, each against the athlete's own baseline."""

from math import exp, log
from statistics import fmean, stdev
from typing import Literal

from app.training.recovery.days import Diary
from app.training.values import value

# Published: a week's mean of ln(rMSSD) needs three nights (Plews); half an SD is the smallest worthwhile change.
HRV_DAYS, HRV_NIGHTS = 7, 3
HRV_BAND_SD = 0.5

# Our convention.
BASELINE_DAYS = 28
HRV_BASELINE_NIGHTS = 14
HRV_LOW_NIGHTS = 2  # one night alone decides nothing
RESTING_BASELINE_DAYS = 7
RAISED_BPM = 7


@value
class Hrv:
    week_ms: float
    band_ms: tuple[float, float] | None = None  # None until there is a baseline
    status: Literal["low", "normal", "high"] | None = None


@value
class RestingHr:
    today: float | None
    baseline: float | None

    @property
    def raised(self) -> bool | None:
        return None if self.today is None or self.baseline is None else self.today - self.baseline >= RAISED_BPM


def hrv(diary: Diary) -> Hrv | None:
    week = _log_hrv(diary, HRV_DAYS, skipping=0)
    before = _log_hrv(diary, BASELINE_DAYS, skipping=HRV_DAYS)
    if len(week) < HRV_NIGHTS:
        return None
    mean = fmean(week)
    if len(before) < HRV_BASELINE_NIGHTS:
        return Hrv(week_ms=exp(mean))
    margin = stdev(before) * HRV_BAND_SD + 1e-9  # equal nights lie inside a band of no width
    low, high = fmean(before) - margin, fmean(before) + margin
    is_low = mean < low and sum(night < low for night in week) >= HRV_LOW_NIGHTS
    return Hrv(
        week_ms=exp(mean),
        band_ms=(exp(low), exp(high)),
        status="low" if is_low else "high" if mean > high else "normal",
    )


def resting_hr(diary: Diary) -> RestingHr:
    before = diary.figures(lambda each: each.resting_hr, BASELINE_DAYS, skipping=1)
    baseline = fmean(before) if len(before) >= RESTING_BASELINE_DAYS else None
    return RestingHr(today=diary.on(diary.today).resting_hr or None, baseline=baseline)


def _log_hrv(diary: Diary, days: int, skipping: int) -> list[float]:
    return [log(ms) for ms in diary.figures(lambda each: each.hrv_ms, days, skipping=skipping) if ms > 0]
