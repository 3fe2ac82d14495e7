"""One sport day by day: what was done, and the planned workouts that have passed their checks."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta

from app.training.calendar import DAY
from app.training.load.capacity import RECENT_DAYS, WEEKS
from app.training.planned import Size, largest, total
from app.training.plans import rules
from app.training.plans.situation import Situation
from app.training.plans.targets import counted_size
from app.training.sports import Sport, family


class SportLog:
    def __init__(self, sport: Sport, situation: Situation) -> None:
        self.sport = sport
        self.done: dict[date, list[Size]] = defaultdict(list)
        self.planned: dict[date, list[Size]] = defaultdict(list)
        # What limits rest on. An impossible time is not guessed, and an impossible distance puts its time in doubt.
        self._proven: dict[date, list[Size]] = defaultdict(list)
        for each in situation.done:
            if family(each.sport) == sport:
                self.done[each.day].append(whole := counted_size(each).completed(situation.speeds.get(sport)))
                if "distance" not in each.suspect:
                    self._proven[each.day].append(counted_size(each) if "duration_min" in each.suspect else whole)

    def outing(self, sizes: Iterable[Size]) -> Size:
        """A day's runs count together. In other sports each workout stands alone."""
        return total(sizes) if self.sport == "running" else largest(sizes)

    def outings(self, start: date, end: date) -> list[Size]:
        """What was done, a day at a time."""
        return [self.outing(sizes) for day, sizes in self._proven.items() if sizes and start <= day <= end]

    def done_before(self, day: date) -> list[Size]:
        return self.outings(day - timedelta(days=RECENT_DAYS), day - DAY)

    def reference(self, day: date) -> Size | None:
        """The longest of the 30 days before: done, or planned long enough before to have been absorbed."""
        outings = self.done_before(day) + [
            self.outing(sizes + self._proven.get(planned_on, []))
            for planned_on, sizes in self.planned.items()
            if rules.REFERENCE_LEAD_DAYS <= (day - planned_on).days <= RECENT_DAYS
        ]
        longest = largest(outings)
        # Runs of unknown length say nothing of how far the athlete can go; lifting without a timer is still a habit.
        return longest if longest != Size() or (outings and self.sport != "running") else None

    def week(self, start: date) -> Size:
        days = [start + timedelta(days=offset) for offset in range(7)]
        return total(size for day in days for source in (self._proven, self.planned) for size in source.get(day, []))

    def weeks_before(self, start: date) -> list[Size]:
        """Four, oldest first."""
        return [self.week(start - timedelta(weeks=back)) for back in range(WEEKS, 0, -1)]

    def highest_week_s(self, start: date) -> float | None:
        return largest(self.weeks_before(start)).duration_s
