"""Saying that there was lifting whose sets are unknown."""

from collections.abc import Iterable, Sequence
from datetime import date

from app.coach.history import summary_of
from app.engine.arguments import DateRange
from app.engine.person import Person
from app.records.months import Month
from app.records.summaries import Summary
from app.training.devices import lacks_logged_sets
from app.training.sources import SOURCES
from app.training.values import value
from app.training.workouts import Workout
from app.vault.reading import Reader


@value
class _MissingSets:
    """Strength workouts whose sets are unknown."""

    count: int = 0
    latest: date | None = None
    watched: bool = False

    @property
    def note(self) -> str | None:
        if not self.count:
            return None
        cure = "get_workout shows any that the watch counted: confirm" if self.watched else "Ask for them, and add"
        return (
            f"Strength workouts without recorded sets, which count for no muscle: {self.count}, "
            f"the latest on {self.latest}. {cure} them with log_workout."
        )


def _missing_sets(workouts: Iterable[Workout]) -> _MissingSets:
    blank = list(filter(lacks_logged_sets, workouts))
    watched = any(each.lifts or SOURCES[source].counts_sets for each in blank for source in each.sources)
    return _MissingSets(count=len(blank), latest=blank[-1].day if blank else None, watched=watched)


async def _missing_in_month(_: Reader, month: Month) -> _MissingSets:
    return _missing_sets(month.own())


def _missing_in_all(parts: Sequence[_MissingSets]) -> _MissingSets:
    return _MissingSets(
        count=sum(each.count for each in parts),
        latest=max((each.latest for each in parts if each.latest), default=None),
        watched=any(each.watched for each in parts),
    )


_MISSING_SETS = Summary("missing_sets", _MissingSets, _missing_in_month, _missing_in_all)


def missing_sets_note(workouts: Iterable[Workout]) -> str | None:
    """Lifting whose sets are unknown is named, or it would read as no lifting."""
    return _missing_sets(workouts).note


async def why_no_lifts(person: Person, dates: DateRange, note: str) -> str:
    unknown = (await summary_of(person, _MISSING_SETS, dates.start_date, dates.end_date)).note
    return f"{note} {unknown}" if unknown else note
