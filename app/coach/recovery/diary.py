"""The person's recovery, as values. `recovery_views` words them."""

from datetime import date, timedelta

from app.engine.person import Notice, Person
from app.engine.sync import refresh
from app.records import check_ins, injuries, wellness
from app.training.calendar import DAY
from app.training.recovery.days import LOOKBACK_DAYS, Diary
from app.training.recovery.readiness import Readiness, readiness
from app.vault.reading import Reader


async def diary(person: Person) -> Diary:
    """All that today's `readiness` needs, after refreshing stale sources."""
    await refresh(person, "recovery")
    await add_notices(person)
    return await stored_diary(person.store, await person.today())


async def add_notices(person: Person, since: date = date.max) -> None:
    """Leave a notice if measured days are damaged, among those that readiness reads or from an earlier day on."""
    today = await person.today()
    start = min(since, today - timedelta(days=LOOKBACK_DAYS - 1))
    if damaged := ", ".join(map(" ".join, await person.store.derived(wellness.damaged, start, today))):
        message = (
            f"Stored sleep and recovery days are damaged and left out: {damaged}. "
            "sync_sources with full reads recent months again, and the host can restore a backup."
        )
        person.notices["damaged_recovery"] = Notice(state="damaged", message=message)


async def stored_diary(reader: Reader, day: date, days: int = LOOKBACK_DAYS) -> Diary:
    """So many days up to this one, without a refresh, as a draft needs it."""
    start = day - timedelta(days=days - 1)
    measured, said = await wellness.between(reader, start, day), await check_ins.between(reader, start, day)
    stop = await injuries.open_stop(reader)
    # A day's margin, since moving the time zone back must not put today before the stop.
    return Diary(day, measured, said, stop if stop and stop.recorded_at.date() <= day + DAY else None)


async def readiness_on(reader: Reader, day: date) -> Readiness:
    return readiness(await stored_diary(reader, day))
