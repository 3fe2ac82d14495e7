"""Where the detail of workouts is kept once it has been asked for: a record for each source and month."""

from datetime import datetime, timedelta

from app.errors import Damaged
from app.training.calendar import month_of
from app.training.endurance.detail import Detail
from app.training.values import value
from app.training.workouts import Recording, Source
from app.vault.reading import Draft, Reader
from app.vault.records import Record

# People rate a workout and put its sets right in the days after it.
SETTLES_AFTER = timedelta(days=3)
UNSETTLED_FOR, SETTLED_FOR = timedelta(minutes=5), timedelta(days=7)


@value
class Kept:
    detail: Detail
    read_at: datetime
    duration_s: float | None  # the recording's at the time, which changes when it is trimmed

    def holds(self, recording: Recording, now: datetime) -> bool:
        settled = self.read_at.date() - recording.rough_day > SETTLES_AFTER
        current = now - self.read_at < (SETTLED_FOR if settled else UNSETTLED_FOR)
        whole = not (self.detail.unread or self.detail.needs_sign_in)
        return current and whole and self.duration_s == recording.duration_s


_MONTHS = Record("detail_months", dict[Source, frozenset[str]])
_CHUNK = Record("details", dict[str, Kept])


async def kept(reader: Reader, recording: Recording) -> Kept | None:
    return (await _chunk(reader, recording)).get(recording.key)


async def keep(draft: Draft, recording: Recording, detail: Detail, now: datetime) -> None:
    source, month = recording.source, month_of(recording.rough_day)
    entry = Kept(detail=detail, read_at=now, duration_s=recording.duration_s)
    draft.put(_CHUNK.at(source, month), await _chunk(draft, recording) | {recording.key: entry})
    months = await draft.read(_MONTHS)
    draft.put(_MONTHS, months | {source: months.get(source, frozenset()) | {month}})


async def forget(draft: Draft, source: Source) -> None:
    months = dict(await draft.read(_MONTHS))
    for month in months.pop(source, ()):
        draft.drop(_CHUNK.at(source, month))
    draft.put(_MONTHS, months)


async def _chunk(reader: Reader, recording: Recording) -> dict[str, Kept]:
    [chunk] = await reader.read_each([_CHUNK.at(recording.source, month_of(recording.rough_day))])
    return {} if isinstance(chunk, Damaged) else chunk  # the source still has what it held
