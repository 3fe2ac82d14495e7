"""The person's recovery, as values. `recovery_views` words them."""

from datetime import date, timedelta

from app.coach.person import Person
from app.coach.readiness import wellness
from app.coach.sources.sync import refresh
from app.training.calendar import month_of
from app.training.recovery.check_ins import CheckIn
from app.training.recovery.diary import LOOKBACK_DAYS, Diary
from app.vault.reading import Reader
from app.vault.records import Record

CHECK_INS = Record("check_ins", dict[date, CheckIn])


async def diary(person: Person) -> Diary:
    """All that today's `readiness` needs, after refreshing stale sources."""
    await refresh(person, "recovery")
    await own_up(person)
    return await stored_diary(person.store, await person.today())


async def own_up(person: Person, since: date = date.max) -> None:
    """Leave a notice if measured days are damaged, among those that readiness reads or from an earlier day on."""
    today = await person.today()
    if damaged := await wellness.damaged(person.store, min(since, today - timedelta(days=LOOKBACK_DAYS - 1)), today):
        message = (
            f"Stored sleep and recovery days are damaged and left out: {', '.join(damaged)}. "
            "sync_sources with full reads recent months again, and the host can restore a backup."
        )
        person.notices["damaged_recovery"] = {"state": "damaged", "message": message}


async def stored_diary(reader: Reader, day: date, days: int = LOOKBACK_DAYS) -> Diary:
    """So many days up to this one, without a refresh, as a draft needs it."""
    span = [day - timedelta(days=back) for back in range(days)]
    said: list[CheckIn] = []
    for month in sorted(set(map(month_of, span))):
        said += (await reader.read(CHECK_INS.at(month))).values()
    measured = await wellness.between(reader, span[-1], day)
    return Diary(day, measured, (each for each in said if span[-1] <= each.day <= day))
