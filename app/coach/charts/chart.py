"""What a chart is, and what it is drawn from."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal, Self

from app.coach.charts.plotting import Drawing
from app.coach.sources import Needs
from app.coach.wording import clipped, day_in_words
from app.engine.person import Person
from app.training.calendar import Calendar
from app.training.sports import Sport
from app.training.trends.periods import Days, Periods
from app.training.units import Units

USUAL_DAYS, MAX_DAYS = 84, 3653  # 12 weeks, and 10 years
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Period:
    """One person's days, and the one lift or sport that they have chosen, if any."""

    person: Person
    units: Units
    calendar: Calendar
    today: date
    days: Days
    exercise: str | None = None
    sport: Sport | None = None

    @classmethod
    async def of(cls, person: Person, days: Days, exercise: str | None = None, sport: Sport | None = None) -> Self:
        profile = await person.profile()
        return cls(person, profile.display_units, profile.calendar, await person.today(), days, exercise, sport)

    @property
    def weeks(self) -> Periods:
        return Periods(by="week", calendar=self.calendar, today=self.today)


type Way = Literal["up", "down", "level", "unknown"]


@dataclass(frozen=True)
class TrendDirection:
    way: Way
    words: str


@dataclass(frozen=True)
class Headline:
    """Where one figure stands and which way it is going, for the top of the page."""

    name: str
    figure: str
    direction: TrendDirection


@dataclass(frozen=True)
class DrawnChart:
    summary: str  # it must answer without the drawing
    drawing: Drawing
    last_day: date  # with something recorded
    notes: Sequence[str | None] = ()  # on the figures
    key: str | None = None  # on the marks, and so of no use without the drawing
    by_series: Sequence[str] = ()  # the summary in parts, which stand in the legend in its place
    lifts: Mapping[str, str] = field(default_factory=dict)  # the names of those that can be chosen, by id
    headlines: Sequence[Headline] = ()
    attribution: str | None = None


@dataclass(frozen=True)
class EmptyChart:
    summary: str
    advice: str
    days_with_data: Days | None = None
    pages: Mapping[str, str] = field(default_factory=dict)  # where to follow the advice: a path, by its label

    @property
    def note(self) -> str:
        return f"{self.summary} {self.advice}"


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    draw: Callable[[Period], Awaitable[DrawnChart | EmptyChart | None]]  # None if the period has nothing
    needs: Needs
    takes: tuple[str, ...] = ("start_date", "end_date")  # of show_chart's arguments
    own_days: Callable[[Period], Days] | None = None  # for a chart whose length is fixed
    # The day of its latest data, for a chart that would have to read years to find it by drawing.
    last_day: Callable[[Period], Awaitable[date | None]] | None = None

    @property
    def id(self) -> str:
        return self.name.replace("_", "-")


def days_to(end: date, count: int) -> Days:
    return Days(start=end - timedelta(days=count - 1), end=end)


def days_in_words(days: Days) -> str:
    return " to ".join(dict.fromkeys(map(day_in_words, (days.start, days.end))))


def shortened(name: str) -> str:
    """People's own names can be of any length, and a chart's size is limited."""
    return clipped(name, _LONGEST_NAME)


def sport_in_words(sport: str) -> str:
    return "HIIT" if sport == "hiit" else sport.replace("_", " ")
