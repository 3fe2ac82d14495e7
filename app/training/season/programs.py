"""Phases, declared or drafted backwards from races, and the program: weeks of targets, for one sport or several."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from app.training.calendar import DAY
from app.training.planned import LightWeekReason, Size
from app.training.season.races import Race
from app.training.season.rules import Phase
from app.training.season.templates import Edits, template
from app.training.sports import Sport
from app.training.values import value


@value
class PhaseSpan:
    phase: Phase
    start: date
    end: date | None  # its last day
    race_id: str | None = None  # the race that it was drafted for
    reason: str | None = None  # why it was declared

    def holds(self, day: date) -> bool:
        return self.start <= day <= (self.end or date.max)


def drafted(goals: Iterable[Race], edits: Edits) -> list[PhaseSpan]:
    """For races in order of date. Each begins where the one before ends; short of time, the early phases go first."""
    spans: list[PhaseSpan] = []
    free_from = date.min
    for race in goals:
        if race.day < free_from:
            continue
        shape = template(race.kind, edits)
        # Recovery from the last race gives way to the next one's taper.
        if spans and spans[-1].holds(race.day):
            spans.pop()
        begin = max(spans[-1].end + DAY if spans and spans[-1].end else date.min, min(race.entered_on, race.day))
        weeks: dict[Phase, int] = {"taper": shape.taper_weeks, "peak": shape.peak_weeks, "build": shape.build_weeks}
        spans += reversed(list(_backwards(race, weeks, begin)))
        free_from = race.last_day + DAY
        recovered = race.last_day + timedelta(weeks=shape.recovery_weeks)
        spans.append(PhaseSpan(phase="recovery", start=free_from, end=recovered, race_id=race.id))
    return spans


@value
class WeekTarget:
    """One sport's part in one week."""

    week: int  # from 1
    sport: Sport
    volume: Size
    longest: Size
    focus: str | None = None
    reason: LightWeekReason | None = None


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
        return self.start_of(self.weeks + 1) - DAY

    def start_of(self, week: int) -> date:
        return self.start + timedelta(weeks=week - 1)

    def week_on(self, day: date) -> int | None:
        return (day - self.start).days // 7 + 1 if self.start <= day <= self.end else None

    def targets_on(self, day: date) -> list[WeekTarget]:
        return [each for each in self.targets if each.week == self.week_on(day)]


def _backwards(race: Race, weeks: dict[Phase, int], begin: date) -> Iterator[PhaseSpan]:
    end, start = race.last_day, race.day + DAY
    for phase, length in weeks.items():
        start = max(start - timedelta(weeks=length), begin)
        if start <= end:
            yield PhaseSpan(phase=phase, start=start, end=end, race_id=race.id)
            end = start - DAY
    if begin <= end:
        yield PhaseSpan(phase="base", start=begin, end=end, race_id=race.id)
