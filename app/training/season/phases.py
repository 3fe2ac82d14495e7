"""Phases: those that the athlete declares, and those drafted backwards from their races."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from app.training.season.races import Race
from app.training.season.rules import Phase
from app.training.season.templates import Edits, template
from app.training.values import value

_DAY = timedelta(days=1)


@value
class Span:
    phase: Phase
    start: date
    end: date | None  # its last day
    race_id: str | None = None  # the race that it was drafted for
    reason: str | None = None  # why it was declared

    def holds(self, day: date) -> bool:
        return self.start <= day <= (self.end or date.max)


def drafted(goals: Iterable[Race], edits: Edits) -> list[Span]:
    """For races in order of date. Each begins where the one before ends; short of time, the early phases go first."""
    spans: list[Span] = []
    free_from = date.min
    for race in goals:
        if race.day < free_from:
            continue
        shape = template(race.kind, edits)
        # Recovery from the last race gives way to the next one's taper.
        if spans and spans[-1].holds(race.day):
            spans.pop()
        begin = max(spans[-1].end + _DAY if spans and spans[-1].end else date.min, min(race.entered_on, race.day))
        weeks: dict[Phase, int] = {"taper": shape.taper_weeks, "peak": shape.peak_weeks, "build": shape.build_weeks}
        spans += reversed(list(_backwards(race, weeks, begin)))
        free_from = race.last_day + _DAY
        rested = race.last_day + timedelta(weeks=shape.recovery_weeks)
        spans.append(Span(phase="recovery", start=free_from, end=rested, race_id=race.id))
    return spans


def _backwards(race: Race, weeks: dict[Phase, int], begin: date) -> Iterator[Span]:
    end, start = race.last_day, race.day + _DAY
    for phase, length in weeks.items():
        start = max(start - timedelta(weeks=length), begin)
        if start <= end:
            yield Span(phase=phase, start=start, end=end, race_id=race.id)
            end = start - _DAY
    if begin <= end:
        yield Span(phase="base", start=begin, end=end, race_id=race.id)
