"""A gym app's schedule: a fixed week, single dates, and a queue that is worked through in order."""

from dataclasses import field
from datetime import date
from typing import Literal

from app.training.routines import Routine
from app.training.values import value

REST = "rest"

type PlannedBy = Literal["rest_override", "override", "pinned", "queue", "weekday", "rest"]


@value
class Queue:
    sessions: tuple[tuple[str, bool], ...]  # a routine, and whether it is done
    starts_on: date | None = None
    label: str | None = None
    repeats: bool = False  # the app refills it from the rotation

    @property
    def undone(self) -> list[str]:
        return [routine for routine, done in self.sessions if not done]


@value
class Schedule:
    """Routines go by Spotter's ids, and all of them exist."""

    week: dict[int, tuple[str, ...]] = field(default_factory=dict)  # Monday is 0
    dates: dict[date, str] = field(default_factory=dict)  # a routine, or REST
    queue: Queue | None = None

    def on(self, day: date, today: date) -> tuple[list[str], PlannedBy]:
        named, weekly = self.dates.get(day), list(self.week.get(day.weekday(), ()))
        queue = self.queue or Queue(sessions=())
        queued = [routine for routine, _ in queue.sessions]
        if named == REST:
            return [], "rest_override"
        if named and named not in queued:
            return [named], "override"
        others = [each for each in weekly if each not in queued]
        if named in queue.undone and day >= today:
            return [str(named), *others], "pinned"
        if queue.undone and day == max(today, queue.starts_on or today):
            if unpinned := self.unpinned(today):
                return [unpinned[0], *others], "queue"
            weekly = others
        return weekly, "weekday" if weekly else "rest"

    def pinned_to(self, routine: str, today: date) -> date | None:
        return min((day for day, named in self.dates.items() if named == routine and day >= today), default=None)

    def unpinned(self, today: date) -> list[str]:
        return [each for each in (self.queue.undone if self.queue else []) if not self.pinned_to(each, today)]


@value
class Assignment:
    day: date | int  # a date, or a weekday with Monday as 0
    routines: tuple[Routine, ...] | None  # none of them is a rest day; None hands a date back to the week


@value
class ScheduleChange:
    assignments: tuple[Assignment, ...]
