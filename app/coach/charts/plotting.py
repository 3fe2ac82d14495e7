"""Figures into shapes. Every position is a percentage of the plot, so text keeps its size at any width."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from math import ceil, floor, log10
from statistics import fmean

from app.coach.wording import day_in_words
from app.training.units import rounded
from app.training.values import value

MAX_POINTS, MAX_COLUMNS = 120, 27  # more cannot be told apart on a phone, so days or weeks are pooled
_MAX_DOTS = 40
_TREND_DAYS, _TREND_POINTS = 7, 3  # what a trend line averages: days or, where they are pooled, points
_FEWEST_FOR_A_TREND = 3
_COLUMN_FILL = 0.76

type Cell = str | float | None
type Point = tuple[float, float]
type Aggregate = Callable[[list[float]], float]
type Band = Callable[[date], tuple[float, float] | None]  # the low and high end of what was normal on a day


@value
class Series:
    name: str
    figures: Mapping[date, float | None]  # a day that is None or left out is unknown

    @property
    def known(self) -> dict[date, float]:
        return {day: figure for day, figure in sorted(self.figures.items()) if figure is not None}


@value
class Trace:
    """One series, as drawn."""

    name: str
    strokes: Sequence[Sequence[Point]] = ()
    dots: Sequence[Point] = ()
    scattered: Sequence[Point] = ()  # faint, around a trend line
    boxes: Sequence[tuple[float, float, float, float]] = ()  # left, top, width, height


@value
class Plot:
    traces: Sequence[Trace]
    levels: Sequence[tuple[float, str]]
    dates: Sequence[tuple[float, str]]
    doubts: Sequence[Point] = ()  # the tops of columns with an unknown part, which would otherwise look like zero
    bands: Sequence[Sequence[Point]] = ()  # the outline of each
    goal: float | None = None


@value
class ChartBar:
    label: str
    words: str
    length: float | None
    outline: float | None = None  # what it is measured against


@value
class Drawing:
    """A plot over time or a list of bars, and the same figures as a table."""

    head: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    plot: Plot | None = None
    bars: Sequence[ChartBar] = ()
    pooled: str | None = None  # what one mark stands for, if that is more than one figure


def lines(series: Sequence[Series], end: date, *, reach: int = 1, pool: Aggregate = fmean) -> Drawing:
    """A line breaks where figures are over `reach` days apart. At least one figure must be known."""
    step = _step(series, end)
    pooled = [_pooled(each, end, step, pool) for each in series]
    axes = _Axes.around([each.known for each in pooled], end)

    def trace(one: Series) -> Trace:
        runs = axes.runs(one.known, max(reach, step))
        few = len(one.known) * len(pooled) <= _MAX_DOTS
        dots = [point for run in runs if len(run) == 1 or few for point in run]
        return Trace(name=one.name, strokes=[run for run in runs if len(run) > 1], dots=dots)

    plot = Plot(traces=list(map(trace, pooled)), levels=axes.scale.levels, dates=axes.dates)
    return _over_time(plot, pooled, step, "best" if pool is max else "average")


def scatter(series: Series, end: date, *, reach: int, band: Band | None = None, goal: float | None = None) -> Drawing:
    """Points with a trend line through them, which breaks where they are over `reach` days apart."""
    step = _step([series], end)
    pooled = _pooled(series, end, step, fmean)
    points, reach = pooled.known, max(reach, step)
    trend = _smoothed(points, _TREND_DAYS if step == 1 else _TREND_POINTS * step)
    limits = {day: found for day in points if band and (found := band(day))}
    low, high = ({day: each[side] for day, each in limits.items()} for side in (0, 1))
    axes = _Axes.around([points, low, high, {end: goal} if goal else {}], end)
    strokes = [run for run in axes.runs(trend, reach) if len(run) >= _FEWEST_FOR_A_TREND]
    scattered = [point for run in axes.runs(points, reach) for point in run]
    edges = zip(axes.runs(low, reach), axes.runs(high, reach), strict=True)
    plot = Plot(
        traces=[Trace(name=series.name, strokes=strokes, scattered=scattered)],
        levels=axes.scale.levels,
        dates=axes.dates,
        bands=[[*below, *reversed(above)] for below, above in edges if len(below) > 1],
        goal=axes.scale.y_of(goal) if goal else None,
    )
    return _over_time(plot, [pooled, Series(name="Trend", figures=trend)] if strokes else [pooled], step, "average")


def weekly_columns(series: Sequence[Series]) -> Drawing:
    """Stacked, from figures that are keyed by the first day of each week. Every series has every week."""
    weeks = sorted(series[0].figures)
    step = ceil(len(weeks) / MAX_COLUMNS)
    pooled = [_pooled(each, weeks[-1], 7 * step, fmean) for each in series]
    shown = sorted(pooled[0].figures)
    scale = _Scale.around([0, *(sum(each.figures[week] or 0 for each in pooled) for week in shown)])
    slot, stacked = 100 / len(shown), dict.fromkeys(shown, 0.0)
    width = round(min(slot, 15) * _COLUMN_FILL, 2)

    def x_of(week: date) -> float:
        return round(slot * ((week - shown[0]).days / (7 * step) + 0.5), 2)

    def box(week: date, figure: float) -> tuple[float, float, float, float]:
        bottom = scale.y_of(stacked[week])
        stacked[week] += figure
        top = scale.y_of(stacked[week])
        return round(x_of(week) - width / 2, 2), top, width, round(bottom - top, 2)

    traces = [Trace(name=each.name, boxes=[box(*one) for one in each.known.items() if one[1]]) for each in pooled]
    doubts = [(x_of(it), scale.y_of(stacked[it])) for it in shown if any(each.figures[it] is None for each in pooled)]
    return Drawing(
        head=["Week of" if step == 1 else f"{step} weeks to that of", *(each.name for each in series)],
        rows=_rows(pooled),
        plot=Plot(traces=traces, levels=scale.levels, dates=_dates(shown[0], shown[-1], x_of), doubts=doubts),
        pooled=f"Each column is the average of {step} weeks." if step > 1 else None,
    )


def bars(given: Sequence[ChartBar], head: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Drawing:
    longest = max((length for each in given for length in (each.length, each.outline) if length), default=1)

    def share(length: float | None) -> float | None:
        return round(100 * length / longest, 2) if length else None

    scaled = [replace(it, length=share(it.length), outline=share(it.outline)) for it in given]
    return Drawing(head=head, rows=rows, bars=scaled)


@value
class _Scale:
    marks: Sequence[float]

    @classmethod
    def around(cls, figures: Sequence[float]) -> "_Scale":
        """A few round marks. They span a twentieth of the figures' size at least, so that noise looks level."""
        low, high = min(figures), max(figures)
        if (lacking := max(abs(high) / 20, 1) - (high - low)) > 0:
            low, high = max(low - lacking / 2, min(low, 0)), high + lacking / 2
        rough = (high - low) / 4
        step = next(size for each in (1, 2, 5, 10) if (size := each * 10.0 ** floor(log10(rough))) >= rough)
        return cls(marks=[each * step for each in range(floor(low / step), ceil(high / step) + 1)])

    @property
    def levels(self) -> list[tuple[float, str]]:
        return [(self.y_of(mark), f"{rounded(mark, 2):,}") for mark in self.marks]

    def y_of(self, figure: float) -> float:
        return round(100 * (self.marks[-1] - figure) / (self.marks[-1] - self.marks[0]), 2)


@value
class _Axes:
    start: date
    end: date
    scale: _Scale

    @classmethod
    def around(cls, series: Sequence[Mapping[date, float]], end: date) -> "_Axes":
        scale = _Scale.around([figure for each in series for figure in each.values()])
        return cls(start=min(day for each in series for day in each), end=end, scale=scale)

    @property
    def dates(self) -> list[tuple[float, str]]:
        return _dates(self.start, self.end, self.x_of)

    def x_of(self, day: date) -> float:
        return round(100 * (day - self.start).days / (self.end - self.start).days, 2) if self.end > self.start else 50

    def runs(self, figures: Mapping[date, float], reach: int) -> list[list[Point]]:
        runs = _unbroken_runs(figures, reach)
        return [[(self.x_of(day), self.scale.y_of(figures[day])) for day in run] for run in runs]


def _step(series: Sequence[Series], end: date) -> int:
    """The days that one point stands for."""
    span = (end - min(day for each in series for day in each.known)).days + 1
    return 1 if span <= MAX_POINTS else 7 * ceil(span / 7 / MAX_POINTS)


def _over_time(plot: Plot, series: Sequence[Series], step: int, pooled_as: str) -> Drawing:
    return Drawing(
        head=["Date" if step == 1 else f"{step} days to", *(each.name for each in series)],
        rows=_rows(series),
        plot=plot,
        pooled=f"Each point is the {pooled_as} of {step} days." if step > 1 else None,
    )


def _smoothed(figures: Mapping[date, float], days: int) -> dict[date, float]:
    """The mean of so many days around each. At either end they shift inwards, so the last is the latest week's."""
    first, last, width = min(figures), max(figures), timedelta(days=days - 1)

    def around(day: date) -> float:
        start = max(min(day - timedelta(days=days // 2), last - width), first)
        return fmean(figure for each, figure in figures.items() if start <= each <= start + width)

    return {day: around(day) for day in figures}


def _pooled(series: Series, end: date, days: int, pool: Aggregate) -> Series:
    """One figure for so many days, dated by the last of them."""
    groups: dict[date, list[float | None]] = defaultdict(list)
    for day, figure in series.figures.items():
        groups[day + timedelta(days=(end - day).days % days)].append(figure)
    known = {day: [each for each in group if each is not None] for day, group in groups.items()}
    return Series(name=series.name, figures={day: pool(group) if group else None for day, group in known.items()})


def _unbroken_runs(days: Iterable[date], reach: int) -> list[list[date]]:
    runs: list[list[date]] = []
    for day in days:
        if not runs or (day - runs[-1][-1]).days > reach:
            runs.append([])
        runs[-1].append(day)
    return runs


def _rows(series: Sequence[Series]) -> list[list[Cell]]:
    days = sorted({day for each in series for day in each.figures}, reverse=True)
    return [[day_in_words(day), *(rounded(each.figures.get(day)) for each in series)] for day in days]


def _dates(start: date, end: date, x_of: Callable[[date], float]) -> list[tuple[float, str]]:
    span = (end - start).days
    days = [start, start + timedelta(days=span // 2), end] if span >= 28 else sorted({start, end})
    return [(x_of(day), f"{day:%b %Y}" if span > 180 else f"{day.day} {day:%b}") for day in days]
