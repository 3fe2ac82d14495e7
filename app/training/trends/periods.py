"""Ranges of days, and the weeks or months that they fall into."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Literal

from app.training.calendar import DAY, Calendar
from app.training.values import value


@value
class Days:
    start: date
    end: date

    def __contains__(self, day: date) -> bool:
        return self.start <= day <= self.end

    def overlap(self, other: "Days") -> int:
        """In days."""
        return max((min(self.end, other.end) - max(self.start, other.start)).days + 1, 0)

    @property
    def count(self) -> int:
        return (self.end - self.start).days + 1

    @property
    def weeks(self) -> float:
        """For a weekly rate. At least one, since a few days are not scaled up to a week."""
        return max(self.count / 7, 1)


def gaps(spans: Iterable[Days], until: date) -> Iterator[Days]:
    """The days after the first span that lie in none."""
    reached = None
    for each in sorted([*spans, Days(start=until + DAY, end=date.max)], key=lambda each: each.start):
        if reached and (each.start - reached).days > 1:
            yield Days(start=reached + DAY, end=each.start - DAY)
        reached = max(reached or each.end, each.end)


@value
class Periods:
    by: Literal["week", "month"]
    calendar: Calendar
    today: date

    def first_day(self, day: date) -> date:
        return self.calendar.week_start(day) if self.by == "week" else day.replace(day=1)

    def around(self, day: date) -> Days:
        start = self.first_day(day)
        return Days(start=start, end=self.first_day(start + (7 if self.by == "week" else 31) * DAY) - DAY)

    def over(self, days: Days) -> Iterator[Days]:
        day = days.start
        while day <= days.end:
            yield (period := self.around(day))
            day = period.end + DAY

    def number(self, day: date) -> int:
        """One more for each period."""
        return self.first_day(day).toordinal() // 7 if self.by == "week" else day.year * 12 + day.month

    def is_partial(self, period: Days, days: Days) -> bool:
        return period.start < days.start or period.end > days.end or period.end >= self.today
