"""Each lift's whole history at the cost of a few months: those that are asked about in full, the others in summary."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from app.records import history
from app.records.exercises import catalogue_of
from app.records.history import EARLIEST, LATEST
from app.records.months import Month, first_day, month_number
from app.records.summaries import Summary, summaries_of
from app.training.calendar import DAY
from app.training.duplicates import without_duplicates
from app.training.strength.history import LiftHistory, LiftLog, LiftLogs, lift_logs, with_doubts
from app.training.strength.summaries import for_records, for_trends, joined
from app.training.workouts import Workout
from app.vault.reading import Reader


async def _as_logged(reader: Reader, month: Month) -> LiftLogs:
    return _summarized(for_records, [lift_logs(month.own(), await catalogue_of(reader))])


async def _as_counted(reader: Reader, month: Month) -> LiftLogs:
    """A month is too short to leave much out."""
    catalogue = await catalogue_of(reader)
    return lift_logs(month.own(without_duplicates(month.with_margin, catalogue)), catalogue)


def _summarized(shorten: Callable[[LiftLog], LiftLog], parts: Sequence[LiftLogs]) -> LiftLogs:
    return {id: shorten(log) for id, log in joined(parts).items()}


# A possible duplicate has records and doubts of its own, but in any other answer it counts once.
_LOGGED = Summary("lifts_logged", dict[str, LiftLog], _as_logged, partial(_summarized, for_records))
_COUNTED = Summary("lifts_counted", dict[str, LiftLog], _as_counted, partial(_summarized, for_trends))


async def lifts_around(reader: Reader, workout: Workout) -> dict[str, LiftHistory]:
    """The lifts of a workout, with enough of their histories to tell its records and its doubts."""
    catalogue, (first, last) = await catalogue_of(reader), _whole_months(workout.day, workout.day)
    ids = lift_logs([workout], catalogue).keys()
    parts = [
        *await summaries_of(reader, _LOGGED, EARLIEST, first - DAY),
        lift_logs(await history.between(reader, first, last), catalogue, ids),
        *await summaries_of(reader, _LOGGED, last + DAY, LATEST),
    ]
    logs = joined(parts, ids)
    if any(each.unreliable for each in logs.values()):
        logs = joined([lift_logs(await history.between(reader, EARLIEST, LATEST), catalogue, ids)], ids)
    return {id: with_doubts(log) for id, log in logs.items()}


def _whole_months(start: date, end: date) -> tuple[date, date]:
    return first_day(month_number(start)), first_day(month_number(end) + 1) - DAY
