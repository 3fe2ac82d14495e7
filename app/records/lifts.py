"""Each lift's whole history at the cost of a few months: those that are asked about in full, the others in summary."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import batched
from typing import Annotated

from pydantic import AfterValidator

from app.pacing import paced
from app.records import history, months
from app.records.exercises import catalogue_of
from app.records.history import EARLIEST, LATEST
from app.records.months import MARGIN, Month, first_day, month_number
from app.records.recordings import share_sets
from app.records.summaries import Summary, summaries_of
from app.training.calendar import DAY
from app.training.duplicates import without_duplicates
from app.training.strength.history import LOOK_BACK, LiftHistory, LiftLog, LiftLogs, history_of, lift_logs, with_doubts
from app.training.strength.summaries import filled_in, for_records, for_trends, joined, missing_estimates
from app.training.trends.periods import Days
from app.training.values import value
from app.training.workouts import Workout
from app.vault.reading import Reader

_WORKOUTS_AT_ONCE = 20


async def _as_logged(reader: Reader, month: Month) -> LiftLogs:
    return await _shortened(for_records, lift_logs(month.own(), await catalogue_of(reader)))


async def _as_counted(reader: Reader, month: Month, ids: Collection[str] | None = None) -> LiftLogs:
    """A month is too short to leave much out."""
    catalogue = await catalogue_of(reader)
    return lift_logs(month.own(without_duplicates(month.with_margin, catalogue)), catalogue, ids)


async def _shortened(shorten: Callable[[LiftLog], LiftLog], logs: LiftLogs) -> LiftLogs:
    return {id: shorten(log) async for id, log in paced(logs.items())}


def _with_shared_sets(decoded: LiftLog) -> LiftLog:
    share_sets(decoded.logged)
    return decoded


type _Stored = Annotated[LiftLog, AfterValidator(_with_shared_sets)]
type _OfMonth = Callable[[Reader, Month], Awaitable[LiftLogs]]


def _summary(name: str, of_month: _OfMonth, shorten: Callable[[LiftLog], LiftLog]) -> Summary[LiftLogs]:
    return Summary(name, dict[str, _Stored], of_month, joined, partial(_shortened, shorten), spare=True)


# A possible duplicate has records and doubts of its own, but in any other answer it counts once.
_LOGGED = _summary("lifts_logged", _as_logged, for_records)
_COUNTED = _summary("lifts_counted", _as_counted, for_trends)
_COUNTED_A_YEAR_AGO = replace(_COUNTED, name="lifts_counted_a_year_ago", latest_months=13)


@value
class _Question:
    summary: Summary[LiftLogs]
    in_full: Days
    start: date = EARLIEST  # workouts are counted from here
    end: date = LATEST  # and judged as if none came after this
    estimates: int = 0  # how many of the latest 1RMs of one lift are needed


async def lifts_around(reader: Reader, workout: Workout) -> dict[str, LiftHistory]:
    """The lifts of a workout, with enough of their histories to tell its records and its doubts."""
    catalogue, month = await catalogue_of(reader), _whole_months(workout.day, workout.day)
    ids = lift_logs([workout], catalogue).keys()
    parts = [
        *await summaries_of(reader, _LOGGED, EARLIEST, month.start - DAY),
        lift_logs(await history.between(reader, month.start, month.end), catalogue, ids),
        *await summaries_of(reader, _LOGGED, month.end + DAY, LATEST),
    ]
    logs = joined(parts, ids)
    if any(each.unreliable for each in logs.values()):
        logs = joined([lift_logs(await history.condensed(reader, EARLIEST, LATEST), catalogue, ids)], ids)
    return {id: with_doubts(log) for id, log in logs.items()}


async def lifts_for_records(reader: Reader, start: date, end: date, id: str | None) -> dict[str, LiftHistory]:
    """With enough for the records of these days, and for what is due after them.

    Here and below, `id` is the only lift that is returned if it was done on those days. Otherwise all are.
    """
    # The last days are read in full, since a duplicate after them must not count.
    question = _Question(summary=_COUNTED, in_full=_whole_months(end - MARGIN, end), start=start, end=end)
    return await _histories(reader, question, id)


async def lifts_for_stalls(
    reader: Reader, start: date, end: date, id: str | None, last_day: date, estimates: int
) -> dict[str, LiftHistory]:
    """With the year before the last day in full, and that many of the latest 1RMs if a lift is named."""
    in_full = _whole_months(last_day - LOOK_BACK, end)
    question = _Question(summary=_COUNTED_A_YEAR_AGO, in_full=in_full, start=start, end=end, estimates=estimates)
    return await _histories(reader, question, id)


async def lifts_for_days(reader: Reader, days: Days, id: str | None) -> dict[str, LiftHistory]:
    """With these days in full, and judged by all time."""
    return await _histories(reader, _Question(summary=_COUNTED, in_full=_whole_months(days.start, days.end)), id)


async def lifts_between(reader: Reader, start: date, end: date) -> dict[str, LiftHistory]:
    """Every lift of these days, judged by these days alone. One whose sets are all in doubt has no performance."""
    return await reader.derived(_lifts_between, start, end, spare=True)


async def _lifts_between(reader: Reader, start: date, end: date) -> dict[str, LiftHistory]:
    workouts = await history.condensed(reader, start, end)
    return await lifts_among(reader, without_duplicates(workouts, await catalogue_of(reader)))


async def lifts_among(reader: Reader, workouts: Sequence[Workout], id: str | None = None) -> dict[str, LiftHistory]:
    """`logged_lifts` of one lift or of all, for workouts that may span years."""
    catalogue, ids = await catalogue_of(reader), [id] if id else None
    parts = [lift_logs(each, catalogue, ids) async for each in paced(batched(workouts, _WORKOUTS_AT_ONCE))]
    return await _each_history(joined(parts))


async def _each_history(logs: LiftLogs) -> dict[str, LiftHistory]:
    return {id: history_of(log) async for id, log in paced(logs.items())}


async def _histories(reader: Reader, question: _Question, id: str | None) -> dict[str, LiftHistory]:
    if id and (log := (await _logs(reader, question, [id])).get(id)):
        lift = history_of(await _with_estimates(reader, question, log))
        if lift.performances and lift.logged[-1].day >= question.start:
            return {id: lift}
    return await _each_history(await _logs(reader, question, None))


async def _logs(reader: Reader, question: _Question, ids: Collection[str] | None) -> LiftLogs:
    summary, in_full, end = question.summary, question.in_full, question.end
    start = min(question.start, in_full.start)
    earlier = joined(await _summaries(reader, summary, EARLIEST, start - DAY), ids)
    parts = [
        {id: replace(log, left_out=0, estimates_left_out=()) for id, log in earlier.items()},
        *await _summaries(reader, summary, start, in_full.start - DAY),
        *await _in_full(reader, in_full, end, ids),
        *await _summaries(reader, summary, in_full.end + DAY, end),
    ]
    logs = joined(parts, ids)
    if any(each.unreliable for each in logs.values()):
        return joined(await _in_full(reader, Days(start=EARLIEST, end=end), end, ids), ids)
    return logs


async def _summaries(reader: Reader, summary: Summary[LiftLogs], start: date, end: date) -> list[LiftLogs]:
    return await summaries_of(reader, summary, start, end) if start <= end else []


async def _in_full(reader: Reader, days: Days, end: date, ids: Collection[str] | None) -> list[LiftLogs]:
    outline, parts = await months.outline_of(reader, days.start, min(days.end, end)), []
    async for each in paced(outline.chunks):
        month = (await months.condensed(reader, outline, each)).within(days.start, days.end)
        if month.end + MARGIN > end:
            month = replace(month, with_margin=tuple(it for it in month.with_margin if it.day <= end))
        parts.append(await _as_counted(reader, month, ids))
    return parts


async def _with_estimates(reader: Reader, question: _Question, log: LiftLog) -> LiftLog:
    if not (question.estimates and (missing := missing_estimates(log, question.estimates))):
        return log
    id, days = log.placement.id, Days(start=min(missing), end=max(missing))
    in_full = joined(await _in_full(reader, days, question.end, [id]))
    return filled_in(log, in_full[id]) if id in in_full else log  # a summary outlives damage to its months


def _whole_months(start: date, end: date) -> Days:
    return Days(start=first_day(month_number(start)), end=months.last_day(month_number(end)))
