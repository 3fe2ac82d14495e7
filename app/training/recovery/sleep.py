"""Whether sleep has been enough. Every figure here is our convention; times are in hours."""

from itertools import takewhile
from statistics import fmean, linear_regression
from typing import Literal

from app.training.calendar import Calendar
from app.training.recovery.days import Diary
from app.training.values import value

type WeekStatus = Literal["severe", "deficit", "borderline", "poor_quality", "adequate"]
type NowStatus = Literal["not_ready", "cautious", "ready"]

USUAL_NEED = 7.5
NIGHTS_FOR_A_WEEK = 4
SEVERE_MEAN, DEFICIT, POOR_SCORE = 6, 0.5, 70
SHORT_NIGHT, SHORT_MEAN = 5, 6
READY_NIGHT, READY_MEAN, READY_SCORE = 6, 6.5, 75
NIGHTS_FOR_A_BASELINE = 7
TREND = 0.3
NIGHTS_FOR_DRIFT, DRIFT_MIN_A_WEEK = 8, 15


@value
class SleepWeek:
    status: WeekStatus
    mean: float
    need: float
    score: float | None


@value
class SleepNow:
    status: NowStatus
    last_night: float
    nights: int  # how many of the last three are known
    mean: float
    score: float | None


@value
class SleepHabits:
    mean_14: float | None
    mean_30: float | None
    trend: Literal["longer", "level", "shorter"] | None  # the last 15 nights against the 15 before
    drift_min_a_week: float | None  # of bedtime; later is positive

    @property
    def drifting(self) -> bool:
        return abs(self.drift_min_a_week or 0) > DRIFT_MIN_A_WEEK


def week(diary: Diary) -> SleepWeek | None:
    if len(nights := diary.hours_slept(7)) < NIGHTS_FOR_A_WEEK:
        return None
    needs = diary.figures(lambda each: each.sleep.need_s, 7)
    mean, need, score = _mean(nights), _mean(needs) / 3600 if needs else USUAL_NEED, _score(diary, 7)
    shortfalls: dict[WeekStatus, bool] = {
        "severe": mean < SEVERE_MEAN,
        "deficit": mean < need - DEFICIT,
        "borderline": mean < need,
        "poor_quality": score is not None and score < POOR_SCORE,
    }
    status: WeekStatus = next((name for name, applies in shortfalls.items() if applies), "adequate")
    return SleepWeek(status=status, mean=mean, need=need, score=score)


def now(diary: Diary) -> SleepNow | None:
    """Unknown without last night: an older night never stands in for it."""
    if diary.slept_s(diary.today) is None:
        return None
    nights = diary.hours_slept(3)
    last, mean, score = nights[-1], _mean(nights), _score(diary, 3)
    status: NowStatus = "cautious"
    if last < SHORT_NIGHT or (len(nights) > 1 and mean < SHORT_MEAN):
        status = "not_ready"
    elif last >= READY_NIGHT and mean >= READY_MEAN and (score is None or score >= READY_SCORE):
        status = "ready"
    return SleepNow(status=status, last_night=last, nights=len(nights), mean=mean, score=score)


def habits(diary: Diary, calendar: Calendar) -> SleepHabits:
    earlier, later = _baseline(diary.hours_slept(15, skipping=15)), _baseline(diary.hours_slept(15))
    change = None if earlier is None or later is None else later - earlier
    return SleepHabits(
        mean_14=_baseline(diary.hours_slept(14)),
        mean_30=_baseline(diary.hours_slept(30)),
        trend=None if change is None else "longer" if change > TREND else "shorter" if change < -TREND else "level",
        drift_min_a_week=_bedtime_drift(diary, calendar),
    )


def _bedtime_drift(diary: Diary, calendar: Calendar) -> float | None:
    zone = calendar.zone_on(diary.today)
    bedtimes = {}
    for day in takewhile(lambda day: calendar.zone_on(day) == zone, reversed(diary.days(30))):
        if bed_at := diary.on(day).sleep.bed_at:
            local = bed_at.astimezone(zone)  # counted from the midnight before waking, so that 23:50 is -10
            bedtimes[day.toordinal()] = (local.date() - day).days * 1440 + local.hour * 60 + local.minute
    if len(bedtimes) < NIGHTS_FOR_DRIFT:
        return None
    return linear_regression(list(bedtimes), list(bedtimes.values())).slope * 7


def _baseline(nights: list[float]) -> float | None:
    return _mean(nights) if len(nights) >= NIGHTS_FOR_A_BASELINE else None


def _score(diary: Diary, nights: int) -> float | None:
    scores = diary.figures(lambda each: each.sleep.score, nights)
    return _mean(scores) if scores else None


def _mean(figures: list[float]) -> float:
    return round(fmean(figures), 9)  # a mean that is exactly on a limit must not fall a rounding error short of it
