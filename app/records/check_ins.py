"""What the person has said of each day, by month."""

from datetime import date, timedelta

from app.records.chunked import Chunked
from app.training.calendar import month_of
from app.training.recovery.days import CheckIn
from app.vault.reading import Draft, Reader
from app.vault.records import Record

CHECK_INS = Chunked(Record("check_ins", dict[date, CheckIn]))


async def between(reader: Reader, start: date, end: date) -> list[CheckIn]:
    places = sorted({(month_of(start + timedelta(days=ahead)),) for ahead in range((end - start).days + 1)})
    chunks = await CHECK_INS.read(reader, places)
    return [each for chunk in chunks for each in chunk.values() if start <= each.day <= end]


async def store(draft: Draft, check_in: CheckIn) -> CheckIn:
    """Add it to what was said of its day before, and return the whole."""
    place = (month_of(check_in.day),)
    [month] = await CHECK_INS.read(draft, [place])
    whole = month[check_in.day].updated(check_in) if check_in.day in month else check_in
    await CHECK_INS.put(draft, {place: month | {check_in.day: whole}})
    return whole


async def delete(draft: Draft, id: str) -> CheckIn | None:
    stamp = id.removeprefix("checkin_")  # an id begins with its month
    place = (f"{stamp[:4]}-{stamp[4:6]}",)
    [month] = await CHECK_INS.read(draft, [place])
    await CHECK_INS.put(draft, {place: {day: each for day, each in month.items() if each.id != id}})
    return next((each for each in month.values() if each.id == id), None)
