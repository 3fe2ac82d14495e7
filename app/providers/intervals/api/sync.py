"""One sync of the activities, in windows of whole months: the recent ones, then whatever is left of the first import.

In the cursor, `read_on` is the day of the last sync and `resume` the first day that an unfinished import has read.
`stubs` counts them by month and source.
"""

from collections import Counter
from collections.abc import AsyncIterator, Collection, Sequence
from datetime import date, timedelta

from app.engine.access import Batch, Since
from app.providers.fields import day, dig, text
from app.providers.intervals.api.activities import FIELDS, is_stub, is_transition, key_of, read_activity
from app.providers.intervals.api.client import ATHLETE, Client, items_of
from app.training.calendar import DAY, month_of
from app.training.values import Json

REREAD = timedelta(days=28)
_EARLIEST = date(1970, 1, 1)
_AHEAD = 2 * DAY  # dates there are local, and `today` is not
_MAX_CHECKED = 20  # of one window in one sync
_NAMED_SOURCES: dict[str | None, str] = {"STRAVA": "strava", "GARMIN_CONNECT": "garmin"}


async def list_activities(client: Client, start: date, end: date) -> list[object]:
    query = {"oldest": str(start), "newest": f"{end}T23:59:59", "fields": ",".join(FIELDS)}
    return items_of(await client.get(f"{ATHLETE}/activities", query))


def stubs_in(cursor: Json, since: date = _EARLIEST) -> Counter[str]:
    """How many came from "strava", "garmin" and any "other" source, from the month of `since` on."""
    months = cursor.get("stubs", {})
    return sum((Counter(counts) for month, counts in months.items() if month >= month_of(since)), Counter[str]())


class Sync:
    def __init__(self, client: Client, since: Since, today: date) -> None:
        self._client, self._since, self._today = client, since, today
        self._stubs: dict[str, dict[str, int]] = since.cursor.get("stubs", {})
        self._seen: set[str | None] = set()  # in any window, since an edit can move an activity to another

    async def batches(self) -> AsyncIterator[Batch]:
        cursor = {} if self._since.full else self._since.cursor
        read_on = min(date.fromisoformat(cursor["read_on"]), self._today) if cursor else self._today
        start, end = (read_on - REREAD).replace(day=1), self._today + _AHEAD
        resume = date.fromisoformat(cursor.get("resume", str(_EARLIEST))) if cursor else start
        yield await self._batch(await list_activities(self._client, start, end), start, end, resume)
        more = True
        while resume > _EARLIEST:
            # Nothing says when a history began, so after an empty year one request asks for all the rest.
            end, resume = resume - DAY, max(resume.replace(year=resume.year - 1), _EARLIEST) if more else _EARLIEST
            items = await list_activities(self._client, resume, end)
            more = bool(items)
            yield await self._batch(items, resume, end, resume)

    async def _batch(self, items: Sequence[object], start: date, end: date, resume: date) -> Batch:
        self._seen |= set(map(key_of, items))
        self._count_stubs([each for each in items if is_stub(each)], start, end)
        read = [read_activity(each) for each in items if not (is_stub(each) or is_transition(each))]
        transitions = self._since.known.keys() & {key_of(each) for each in items if is_transition(each)}
        unfinished = {"resume": str(resume)} if resume > _EARLIEST else {}
        return Batch(
            cursor={"read_on": str(self._today), "stubs": self._stubs} | unfinished,
            recordings=tuple(filter(None, read)),
            deleted=(*await self._deleted(items, start, end), *sorted(transitions)),
            importing=bool(unfinished) and not self._since.full,
            unreadable=read.count(None),
        )

    def _count_stubs(self, stubs: Sequence[object], start: date, end: date) -> None:
        counts: dict[str, Counter[str]] = {}
        for each in stubs:
            local = day(dig(each, "start_date_local")) or start
            month = month_of(min(max(local, start), end))
            counts.setdefault(month, Counter())[_NAMED_SOURCES.get(text(dig(each, "source")), "other")] += 1
        others = {month: each for month, each in self._stubs.items() if not month_of(start) <= month <= month_of(end)}
        self._stubs = others | {month: dict(each) for month, each in counts.items()}

    async def _deleted(self, items: Sequence[object], start: date, end: date) -> list[str]:
        """Those that have left the window. An item without an id could be any of them."""
        missing = sorted(key for key, on in self._since.known.items() if start <= on <= end and key not in self._seen)
        if not items:
            return await self._confirmed_gone(missing[:_MAX_CHECKED])
        return missing if all(map(key_of, items)) else []

    async def _confirmed_gone(self, keys: Collection[str]) -> list[str]:
        """An empty list may be a fault, so each is asked for by itself. One that is not gone shows that it was."""
        for key in keys:
            if (await self._client.send("GET", f"/activity/{key}")).status != 404:
                return []
        return list(keys)
