"""Sleep, HRV and body weight."""

from collections.abc import Callable
from datetime import date
from functools import partial
from statistics import fmean

from app.coach.charts import plotting
from app.coach.charts.chart import Chart, DrawnChart, Headline, Period, TrendDirection, days_to
from app.coach.charts.direction import TOO_FEW, Amount, direction, in_unit, way_of, weekly
from app.coach.charts.plotting import Series
from app.coach.sources import Needs
from app.coach.trends.history import diary_of
from app.coach.wording import day_in_words, with_count
from app.engine.sync import refresh
from app.pacing import give_way, paced
from app.records import weigh_ins
from app.training import body
from app.training.attribution import attribution_of
from app.training.recovery import heart
from app.training.recovery.days import LOOKBACK_DAYS, Diary
from app.training.sentences import capitalized
from app.training.trends.series import FEWEST_POINTS
from app.training.units import KG_PER, WeightUnit, rounded

_NIGHTS_BREAK_DAYS, _WEIGHT_BREAK_DAYS = 7, 35


async def _sleep(period: Period) -> DrawnChart | None:
    diary = await diary_of(period.person, period.days)
    if not (hours := await _nightly(diary, period, lambda day: (slept := diary.slept_s(day)) and slept / 3600)):
        return None
    going, mean = await _going(hours, period, in_unit("min a night", times=60)), rounded(fmean(hours.values()))
    return DrawnChart(
        f"{mean} hours on average, over {with_count(len(hours), 'night')}. {capitalized(going.words)}.",
        plotting.scatter(Series(name="Hours", figures=hours), period.days.end, reach=_NIGHTS_BREAK_DAYS),
        max(hours),
        ["Naps are included."],
        headlines=[Headline("Sleep a night", f"{mean} h", going)],
        attribution=attribution_of(map(diary.on, hours)),
    )


async def _hrv(period: Period) -> DrawnChart | None:
    end = period.days.end
    diary = await diary_of(period.person, days_to(end, period.days.count + LOOKBACK_DAYS))
    if not (nights := await _nightly(diary, period, lambda day: diary.on(day).hrv_ms or None)):
        return None
    figure = f"{nights[max(nights)]:.0f} ms"
    standing = f"{figure} on {day_in_words(max(nights))}"
    if (hrv := heart.hrv(diary)) and hrv.band_ms:
        low, high = hrv.band_ms
        week = "the last week" if end == period.today else f"the week to {day_in_words(end)}"
        standing = f"{hrv.week_ms:.0f} ms over {week}, which is {hrv.status} for you ({low:.0f} to {high:.0f})"
        figure = f"{hrv.week_ms:.0f} ms, {hrv.status}"
    series, going = Series(name="HRV, ms", figures=nights), await _going(nights, period, in_unit("ms"))
    return DrawnChart(
        f"{standing}. {capitalized(going.words)}, from {with_count(len(nights), 'night')}.",
        plotting.scatter(series, end, reach=_NIGHTS_BREAK_DAYS, band=partial(_normal_band, diary)),
        max(nights),
        [
            "Heart rate variability, overnight. Several low nights can mean that you need rest.",
            None if hrv and hrv.band_ms else "There are too few recent nights to say what is normal for you.",
        ],
        headlines=[Headline("HRV", figure, going)],
        attribution=attribution_of(map(diary.on, nights)),
    )


def _normal_band(diary: Diary, day: date) -> tuple[float, float] | None:
    """As get_recovery would have given it on that day."""
    then = map(diary.on, diary.days(LOOKBACK_DAYS, skipping=(diary.today - day).days))
    hrv = heart.hrv(Diary(day, then))
    return hrv.band_ms if hrv else None


async def _nightly(diary: Diary, period: Period, figure: Callable[[date], float | None]) -> dict[date, float]:
    days = sorted(day for day in diary.measured.keys() | diary.check_ins.keys() if day in period.days)
    return {day: known async for day in paced(days) if (known := figure(day)) is not None}


async def _weight(period: Period) -> DrawnChart | None:
    store, unit, end = period.person.store, period.units.weight, period.days.end
    await refresh(period.person, "body")
    readings = await weigh_ins.between(store, period.days.start, end)
    if not (weights := {day: kg / KG_PER[unit] for day, kg in body.daily_weights(readings).items()}):
        return None
    last, goal = max(weights), period.units.show_weight(await weigh_ins.goal_weight_kg(store))
    going = await _going(weights, period, in_unit(unit, digits=1))
    if going == TOO_FEW and (rate := _recent_rate(readings, last, unit)):
        going = rate
    count = with_count(sum(bool(each.weight_kg) for each in readings), "weigh-in")
    standing = f"{rounded(weights[last])} {unit} on {day_in_words(last)}{_against(goal, weights[last], unit)}"
    return DrawnChart(
        f"{standing}. {capitalized(going.words)}, from {count}.",
        plotting.scatter(Series(name=f"Weight, {unit}", figures=weights), end, reach=_WEIGHT_BREAK_DAYS, goal=goal),
        last,
        headlines=[Headline("Body weight", f"{rounded(weights[last])} {unit}", going)],
        attribution=attribution_of(part for each in readings for part in each.parts),
    )


def _recent_rate(readings: list[body.Reading], last: date, unit: WeightUnit) -> TrendDirection | None:
    """get_bodyweight's weekly change, for someone who has weighed in often but not for long."""
    weighed = [day for day in body.daily_weights(readings) if (last - day).days < body.RATE_DAYS]
    kg = body.weekly_change_kg(readings, last)
    if kg is None or len(weighed) < FEWEST_POINTS:
        return None
    change = in_unit(unit, digits=1)(abs(kg) / KG_PER[unit])
    way = way_of(kg if change else 0)
    going = f"{way} about {change} a week" if change else way
    return TrendDirection(way, f"{going} since {day_in_words(weighed[0])}, though it is early to tell")


def _against(goal: float | None, weight: float, unit: str) -> str:
    if not goal:
        return ""
    gap = rounded(weight - goal)
    place = f"{abs(gap)} {unit} {'above' if gap > 0 else 'below'}" if gap else "right at"
    return f", {place} your goal of {rounded(goal)} {unit}"


async def _going(figures: dict[date, float], period: Period, amount: Amount) -> TrendDirection:
    weeks = weekly(figures, "mean", period)
    await give_way()
    return direction(weeks, period, amount)


CHARTS = [
    Chart("sleep", "Sleep", _sleep, Needs("a night’s sleep", "recovery", tell="how long you slept")),
    Chart("hrv", "HRV", _hrv, Needs("heart rate variability from a device that you wear at night", "recovery")),
    Chart("weight", "Body weight", _weight, Needs("a weigh-in", "body", tell="what you weigh")),
]
