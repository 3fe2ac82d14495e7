"""A program: weeks of targets, for one sport or several."""

from datetime import date, timedelta

from app.training.plans.planned import Reason, Size
from app.training.sports import Sport
from app.training.values import value


@value
class WeekTarget:
    """One sport's part in one week."""

    week: int  # from 1
    sport: Sport
    volume: Size
    longest: Size
    focus: str | None = None
    reason: Reason | None = None


@value
class Program:
    id: str  # of this version
    goal: str
    start: date
    targets: tuple[WeekTarget, ...]  # in order of week
    saved_on: date
    version: int = 1
    review_days: tuple[date, ...] = ()

    @property
    def weeks(self) -> int:
        return self.targets[-1].week

    @property
    def end(self) -> date:
        return self.start_of(self.weeks + 1) - timedelta(days=1)

    def start_of(self, week: int) -> date:
        return self.start + timedelta(weeks=week - 1)

    def week_on(self, day: date) -> int | None:
        return (day - self.start).days // 7 + 1 if self.start <= day <= self.end else None

    def targets_on(self, day: date) -> list[WeekTarget]:
        return [each for each in self.targets if each.week == self.week_on(day)]
