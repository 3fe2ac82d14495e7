"""The one history as an answer needs it: refreshed first, and with notices of what is missing from it."""

from calendar import monthrange
from collections.abc import AsyncIterator, Collection, Iterable
from dataclasses import replace
from datetime import date

from app.engine.person import Notice, Person
from app.engine.sync import refresh
from app.pacing import give_way
from app.records import history, recordings
from app.records.summaries import Summary, summarize
from app.training.calendar import DAY
from app.training.workouts import Workout
from app.vault.reading import Reader


async def workouts_of(person: Person, start: date | None = None, end: date | None = None) -> list[Workout]:
    """The workouts of these days, condensed and oldest first, after refreshing stale sources."""
    await refresh(person, "workouts")
    start, end = start or history.EARLIEST, end or history.LATEST
    found = await history.condensed(person.store, start, end)
    await add_notices(person, start, end)
    return found


async def summary_of[T](person: Person, summary: Summary[T], start: date | None = None, end: date | None = None) -> T:
    """The same workouts in summary, for days that may span years."""
    await refresh(person, "workouts")
    start, end = start or history.EARLIEST, end or history.LATEST
    found = await summarize(person.store, summary, start, end)
    await add_notices(person, start, end)
    return found


async def each_month(reader: Reader) -> AsyncIterator[tuple[date, date]]:
    """The first and last day of each month that may have workouts. Other people's calls get through in between."""
    stored = (month for each in (await recordings.months(reader)).values() for month in each.values())
    # A recording is stored up to a day from its local date.
    firsts = {day.replace(day=1) for month in stored for day in (month.first - DAY, month.first, month.last + DAY)}
    for first in sorted(firsts):
        yield first, first.replace(day=monthrange(first.year, first.month)[1])
        await give_way()


def duplicates_note(counted: Iterable[Workout]) -> str | None:
    """For an answer in which possible duplicates count once."""
    return maybe_twice_note(duplicate_days(counted))


def duplicate_days(counted: Iterable[Workout]) -> tuple[date, ...]:
    return tuple({each.id: each.day for each in counted if each.maybe_same_as}.values())


def maybe_twice_note(days: Collection[date]) -> str | None:
    """`duplicates_note`, from a day for each such workout."""
    if not days:
        return None
    return (
        f"Workouts that may be recorded twice, and count once: {len(days)}, the latest on {max(days)}. "
        "list_workouts shows maybe_same_as: ask, then join or split them with log_workout."
    )


async def add_notices(person: Person, start: date, end: date) -> None:
    """Say which months of these days are damaged, and how far a first import has come.

    Call it after reading them.
    """
    if damaged := ", ".join(map(" ".join, await history.damaged(person.store, start, end))):
        cure = "sync_sources fetches a connected app's again, and the host can restore a backup."
        message = f"Stored workouts are damaged and left out: {damaged}. {cure}"
        person.notices["damaged"] = Notice(state="damaged", message=message)
    for name, notice in list(person.notices.items()):
        if notice.source and notice.state == "importing":
            so_far = await recordings.coverage(person.store, notice.source)
            person.notices[name] = replace(notice, imported_so_far=so_far)
