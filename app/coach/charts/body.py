"""Sleep, HRV and body weight."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from statistics import fmean

from app.coach.charts import plotting
from app.coach.charts.chart import Chart, DrawnChart, Period
from app.coach.charts.plotting import Series
from app.coach.recovery.diary import stored_diary
from app.coach.wording import day_in_words, with_count
from app.records import weigh_ins
from app.training.recovery import heart
from app.training.recovery.days import LOOKBACK_DAYS, Diary
from app.training.units import rounded

_BREAK_DAYS = 14
_GAPS = "A gap means that nothing was recorded."
_NO_SLEEP = "No sleep recorded in this period. Connect Garmin, or tell your chat how long you slept."


async def _sleep(period: Period) -> DrawnChart | None:
    diary = await _diary(period)
    hours = _nightly("Hours", diary, period, lambda day: (slept := diary.slept_s(day)) and slept / 3600)
    if not (known := hours.known):
        return None
    summary = f"{rounded(fmean(known.values()))} hours on average, over {with_count(len(known), 'night')}."
    return DrawnChart(summary, plotting.lines([hours], period.today), ["Naps are included.", _GAPS])


async def _hrv(period: Period) -> DrawnChart | None:
    diary = await _diary(period)
    nights = _nightly("HRV, ms", diary, period, lambda day: diary.on(day).hrv_ms or None)
    if not (known := nights.known):
        return None
    summary = f"{known[max(known)]:.0f} ms on {day_in_words(max(known))}."
    if (hrv := heart.hrv(diary)) and hrv.band_ms:
        low, high = hrv.band_ms
        summary = f"{hrv.week_ms:.0f} ms over the last week, which is {hrv.status} for you ({low:.0f} to {high:.0f})."
    meaning = "Heart rate variability, overnight. Several low nights can mean that you need rest."
    return DrawnChart(summary, plotting.lines([nights], period.today), [meaning, _GAPS])


async def _diary(period: Period) -> Diary:
    days = max((period.today - period.start).days + 1, LOOKBACK_DAYS)
    return await stored_diary(period.person.store, period.today, days)


def _nightly(name: str, diary: Diary, period: Period, figure: Callable[[date], float | None]) -> Series:
    days = (day for day in diary.measured.keys() | diary.check_ins.keys() if day in period)
    return Series(name=name, figures={day: known for day in days if (known := figure(day)) is not None})


async def _weight(period: Period) -> DrawnChart | None:
    store, units = period.person.store, period.units
    by_day: dict[date, list[float]] = defaultdict(list)
    for each in await weigh_ins.readings(store):
        if each.weight_kg and each.day in period:
            by_day[each.day].append(each.weight_kg)
    if not by_day:
        return None
    weights = Series(name=units.weight, figures={day: units.show_weight(fmean(kg)) for day, kg in by_day.items()})
    first, last, known = min(by_day), max(by_day), weights.known
    summary = f"{rounded(known[last])} {units.weight} on {day_in_words(last)}"
    if change := rounded(known[last] - known[first]):
        summary += f", {'up' if change > 0 else 'down'} {abs(change)} since {day_in_words(first)}"
    goal = rounded(units.show_weight(await weigh_ins.goal_weight_kg(store)))
    drawing = plotting.lines([weights], period.today, reach=_BREAK_DAYS)
    return DrawnChart(f"{summary}.", drawing, [f"Your goal is {goal} {units.weight}." if goal else None])


CHARTS = [
    Chart("sleep", "Sleep", _sleep, _NO_SLEEP),
    Chart("hrv", "HRV", _hrv, "Heart rate variability comes from a Garmin watch that you wear at night."),
    Chart("weight", "Body weight", _weight, "No weigh-in in this period. Tell your chat what you weigh."),
]
