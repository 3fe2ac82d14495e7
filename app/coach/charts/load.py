"""Training load: fitness, fatigue and form, and each week's points."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from statistics import fmean

from app.coach.charts import plotting
from app.coach.charts.chart import Chart, DrawnChart, Headline, Period, TrendDirection, days_to, sport_in_words
from app.coach.charts.direction import direction, in_unit, way_of
from app.coach.endurance.load_views import is_low_confidence
from app.coach.history import add_notices, summary_of
from app.coach.sources import Needs, uploads_behind_since
from app.coach.wording import day_in_words, with_count
from app.engine.sync import refresh
from app.pacing import give_way, paced
from app.records import fitness, history, recordings
from app.records.endurance import SPANS
from app.records.profile import PROFILE
from app.training.attribution import attribution_of
from app.training.duplicates import counted
from app.training.load.points import DAYS_TO_CALIBRATE, ScoredWorkout, score_workouts
from app.training.load.series import CHRONIC_DAYS, FITNESS_DAYS, TREND_POINTS, DayLoad, daily
from app.training.merging import order
from app.training.sentences import capitalized
from app.training.sports import Sport, family
from app.training.trends.periods import Days
from app.training.trends.series import FEWEST_POINTS, Sample, SampleSeries
from app.vault.reading import Reader

_MAX_SPORTS = 4
_LEAD_IN_DAYS = 10 * FITNESS_DAYS  # what is older no longer shows in fitness


async def _scored(period: Period) -> list[ScoredWorkout]:
    """Up to the period's end, from as far back as bears on it. What an RPE is worth comes from the latest year."""
    person, days = period.person, days_to(period.days.end, period.days.count + _LEAD_IN_DAYS)
    await refresh(person, "workouts", "fitness")
    latest = await recordings.latest_day(person.store, period.today) or period.today
    last_year = Days(start=latest - timedelta(days=DAYS_TO_CALIBRATE + 1), end=period.today)
    scored = await person.store.derived(_scored_in, days, last_year, spare=True)
    await add_notices(person, days.start, days.end)
    return scored


async def _scored_in(reader: Reader, days: Days, last_year: Days) -> list[ScoredWorkout]:
    joined = Days(start=min(days.start, last_year.start), end=last_year.end)
    ranges = [joined] if days.end >= last_year.start else [days, last_year]
    workouts = sorted([each for it in ranges for each in await history.condensed(reader, it.start, it.end)], key=order)
    await give_way()
    scored = score_workouts(counted(workouts), await fitness.thresholds(reader), (await reader.read(PROFILE)).sex)
    return [each async for each in paced(scored) if each.workout.day in days]


async def _last_with_points(period: Period, sport: Sport | None = None) -> date | None:
    spans = await summary_of(period.person, SPANS, end=period.today)
    days = (each.last_with_points for name, each in spans.items() if sport in (None, name))
    return max(filter(None, days), default=None)


async def _last_of_sport(period: Period) -> date | None:
    return await _last_with_points(period, period.sport and family(period.sport))


async def _fitness(period: Period) -> DrawnChart | None:
    scored, end = [each for each in await _scored(period) if each.load], period.days.end
    every = daily(scored, end)
    await give_way()
    days = [each for each in every if each.day in period.days]
    if not any(each.points or each.fitness >= 1 for each in days):
        return None
    series = [
        plotting.Series(name=name.title(), figures={each.day: getattr(each, name) for each in days})
        for name in ("fitness", "fatigue", "form")
    ]
    await give_way()
    last, settled = days[-1], [each for each in every[FITNESS_DAYS - 1 :] if each.day in period.days]
    when = "Today fitness is" if end == period.today else f"On {day_in_words(end)} fitness was"
    band = f": {last.form_band.replace('_', ' ')}" if settled else ""
    standing = f"{when} {round(last.fitness)}, fatigue {round(last.fatigue)} and form {round(last.form)}{band}."
    workouts = sum(each.workout.day in period.days for each in scored)
    going = _fitness_change(settled, len(scored))
    subject = "There is" if going.way == "unknown" else "Fitness is"
    return DrawnChart(
        f"{standing} {subject} {going.words}, with {with_count(workouts, 'workout')} in this period.",
        plotting.lines(series, end),
        scored[-1].workout.day,
        [
            "Fitness follows six weeks of load, and fatigue the last week. With form above zero, you are fresh.",
            None if settled else f"With under {FITNESS_DAYS} days of history, fitness and form read low.",
            await _nothing_since(scored, period),
        ],
        headlines=[Headline("Fitness", str(round(last.fitness)), going)],
        attribution=_attribution(scored),
    )


def _fitness_change(settled: Sequence[DayLoad], workouts: int) -> TrendDirection:
    """Fitness starts from zero, so its rise in the first weeks of a history says nothing."""
    if len(settled) < 2 or workouts < FEWEST_POINTS:
        return TrendDirection("unknown", "too little to tell a trend")
    change, since = round(settled[-1].fitness) - round(settled[0].fitness), day_in_words(settled[0].day)
    if abs(change) <= TREND_POINTS:
        return TrendDirection("level", f"about where it was on {since}")
    return TrendDirection(way_of(change), f"{way_of(change)} {abs(change)} since {since}")


def _attribution(scored: Sequence[ScoredWorkout]) -> str | None:
    return attribution_of(part for each in scored for part in each.workout.parts)


async def _nothing_since(scored: Sequence[ScoredWorkout], period: Period) -> str | None:
    last, end = scored[-1].workout.day, period.days.end
    if end == period.today and (day := await uploads_behind_since(period.person, [each.workout for each in scored])):
        return f"Your watch’s files are uploaded up to {day_in_words(day)}. Later days count as rest."
    if (end - last).days < CHRONIC_DAYS:
        return None
    return f"Nothing is recorded after {day_in_words(last)}. That counts as rest, but records may be missing."


async def _weekly_load(period: Period) -> DrawnChart | None:
    every, week_start = await _scored(period), period.calendar.week_start
    sport = period.sport and family(period.sport)
    own = [each for each in every if sport in (None, family(each.workout.sport))]
    if not (days := [each.workout.day for each in own if each.load and each.workout.day in period.days]):
        return None
    whole = Days(start=week_start(max(period.days.start, every[0].workout.day)), end=period.days.end)
    scored = [each for each in own if each.workout.day in whole]
    weeks = [each.start for each in period.weeks.over(whole)]
    series = [_weekly_points(name, each, weeks, period) for name, each in _by_sport(scored).items()]
    await give_way()
    unscored = sum(each.load is None for each in scored)
    usual, going = _whole_weeks(scored, replace(period, days=whole))
    await give_way()
    trend = f"A whole week averages {usual}. Weekly load: {going.words}" if usual else capitalized(going.words)
    workouts = with_count(len(scored) - unscored, "workout")
    return DrawnChart(
        f"{_last_week(series, weeks[-1], period)} {trend}, from {workouts}.{_largest_share(scored)}",
        plotting.weekly_columns(series),
        days[-1],
        [
            "Points measure time and effort. An hour at your threshold is about 100.",
            f"The first week counts from {day_in_words(whole.start)}." if whole.start < period.days.start else None,
            f"Left out: {with_count(unscored, 'workout')} of unknown length." if unscored else None,
            "Much of this is estimated." if is_low_confidence(scored) else None,
            await _nothing_since(every, period),
        ],
        headlines=[Headline("Load a week", f"{usual} points", going)] if usual else [],
        attribution=_attribution(scored),
    )


def _weekly_points(name: str, scored: Sequence[ScoredWorkout], weeks: list[date], period: Period) -> plotting.Series:
    """Unknown for a week whose workouts all lack a length."""
    week_start = period.calendar.week_start
    points: dict[date, float | None] = dict.fromkeys(weeks, 0)
    points |= {week_start(each.workout.day): None for each in scored}
    for week, load in ((week_start(each.workout.day), each.load) for each in scored if each.load):
        points[week] = (points[week] or 0) + load.points
    return plotting.Series(name=name, figures=points)


def _last_week(series: Sequence[plotting.Series], week: date, period: Period) -> str:
    figures, end = [each.figures[week] for each in series], period.days.end
    when = "so far this week" if end == period.today else f"from {day_in_words(week)} to {day_in_words(end)}"
    if None in figures:
        return f"The load {when} is not fully known."
    of_sport = f" of {sport_in_words(family(period.sport))}" if period.sport else ""
    return f"{sum(filter(None, figures)):,.0f} points{of_sport} {when}."


def _whole_weeks(scored: Sequence[ScoredWorkout], period: Period) -> tuple[str | None, TrendDirection]:
    """Their mean, if there are several, and which way they are going."""
    samples = [Sample(day=each.workout.day, value=each.load.points if each.load else None) for each in scored]
    weeks = SampleSeries(name="", samples=samples, statistic="sum").points(period.days, period.weeks, period.days.start)
    whole = [each.value for each in weeks if not each.partial]
    return f"{fmean(whole):,.0f}" if len(whole) > 1 else None, direction(weeks, period, in_unit("points"))


def _largest_share(scored: Sequence[ScoredWorkout]) -> str:
    points = {name: sum(it.load.points for it in own if it.load) for name, own in _by_sport(scored).items()}
    name, total = max(points, key=lambda name: points[name]), sum(points.values())
    return f" {name} is {points[name] / total:.0%} of the load." if points[name] < total else ""


def _by_sport(scored: Sequence[ScoredWorkout]) -> dict[str, list[ScoredWorkout]]:
    """The commonest first. Those that there is no room for go together."""
    sports = [sport for sport, _ in Counter(family(each.workout.sport) for each in scored).most_common()]
    named = sports if len(sports) <= _MAX_SPORTS else sports[: _MAX_SPORTS - 1]
    groups = {
        capitalized(sport_in_words(sport)): [each for each in scored if family(each.workout.sport) == sport]
        for sport in named
    }
    rest = [each for each in scored if family(each.workout.sport) not in named]
    return groups | ({"The rest": rest} if rest else {})


WORKOUTS = Needs(
    "a workout whose length is known",
    "workouts",
    tell="what you did and for how long",
    file="files from your watch or lifting app",
)
CHARTS = [
    Chart("fitness", "Fitness, fatigue and form", _fitness, WORKOUTS, last_day=_last_with_points),
    Chart(
        "load",
        "Weekly load by sport",
        _weekly_load,
        WORKOUTS,
        takes=("sport", "start_date", "end_date"),
        last_day=_last_of_sport,
    ),
]
