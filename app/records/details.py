"""The laps, zones and counted sets of workouts, once they have been asked for."""

from datetime import datetime, timedelta

from app.records.chunked import Chunked, periods_by_source
from app.training.calendar import month_of
from app.training.endurance.detail import Detail
from app.training.sources import Source
from app.training.values import value
from app.training.workouts import Recording
from app.vault.reading import Draft, Reader
from app.vault.records import Record

# People rate a workout and put its sets right in the days after it.
SETTLES_AFTER = timedelta(days=3)
UNSETTLED_FOR, SETTLED_FOR = timedelta(minutes=5), timedelta(days=7)


@value
class StoredDetail:
    detail: Detail
    read_at: datetime
    duration_s: float | None  # the recording's at the time, which changes when it is trimmed

    def holds(self, recording: Recording, now: datetime) -> bool:
        settled = self.read_at.date() - recording.rough_day > SETTLES_AFTER
        current = now - self.read_at < (SETTLED_FOR if settled else UNSETTLED_FOR)
        whole = not (self.detail.unread or self.detail.needs_sign_in)
        return current and whole and self.duration_s == recording.duration_s


DETAILS = Chunked(
    Record("details", dict[str, StoredDetail]),
    periods_by_source(Record("detail_months", dict[Source, tuple[str, ...]]), str),
    skip_damaged=True,  # the source still has what it held
)


async def find(reader: Reader, recording: Recording) -> StoredDetail | None:
    [chunk] = await DETAILS.read(reader, [(recording.source, month_of(recording.rough_day))])
    return chunk.get(recording.key)


async def store(draft: Draft, recording: Recording, detail: Detail, now: datetime) -> None:
    place = (recording.source, month_of(recording.rough_day))
    [chunk] = await DETAILS.read(draft, [place])
    entry = StoredDetail(detail=detail, read_at=now, duration_s=recording.duration_s)
    await DETAILS.put(draft, {place: chunk | {recording.key: entry}})


async def forget(draft: Draft, source: Source) -> None:
    await DETAILS.forget(draft, source)
