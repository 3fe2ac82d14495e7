"""One sync of the activity list: the recent weeks, then whatever is left of the first import.

The cursor holds two dates. `newest` is the latest activity of the last sync that got through the recent weeks.
`resume` is where an unfinished import stands. It also holds the notes of `Legs`, and the `rules` that it was made by.
"""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import batched

from app.engine.access import Batch, Since
from app.errors import Unavailable
from app.providers.fields import dig
from app.providers.garmin.api.client import ACTIVITY, CALLS_AT_ONCE, Client, body_of
from app.providers.garmin.api.legs import Legs
from app.providers.garmin.api.listing import Listing
from app.providers.garmin.api.recordings import day_of, is_left_out, key_of, read_activity
from app.training.values import Json

RULES = 2  # raised when the same list is read differently, so that stored histories are read again
REREAD = timedelta(days=28)
# When this many stored activities are missing from the list and yet not gone, the list is at fault: stop asking.
MAX_FALSE_ALARMS = 8


class Sync:
    def __init__(self, client: Client, since: Since, today: date) -> None:
        self._client = client
        self._since = since if since.cursor.get("rules") == RULES else replace(since, cursor={})
        self._legs = Legs(client, self._since)
        self._today = today
        self._listing = Listing(client)
        self._unchecked = dict(since.known)
        self._false_alarms = 0
        self._newest: date | None = None

    async def batches(self) -> AsyncIterator[Batch]:
        listing, cursor = self._listing, self._since.cursor
        if "newest" in cursor and not self._since.full:
            floor = date.fromisoformat(cursor["newest"]) - REREAD
            while True:
                items, deleted = await self._read_page()
                if listing.ended or (listing.reached and listing.reached < floor):
                    break
                # The cursor stays, so that a sync that is cut short here leaves no gap.
                if items or deleted:
                    yield await self._batch(cursor, items, deleted, importing="resume" in cursor)
            if listing.ended or "resume" not in cursor:
                yield await self._batch(self._cursor(), items, deleted, importing=False)
                return
            self._skip_to(date.fromisoformat(cursor["resume"]))
            yield await self._batch(self._cursor(listing.reached), items, deleted, importing=True)
        while not listing.ended:
            items, deleted = await self._read_page()
            if listing.ended:
                yield await self._batch(self._cursor(), items, deleted, importing=False)
            elif items or deleted:
                yield await self._batch(self._cursor(listing.reached), items, deleted, importing=True)

    def _cursor(self, resume: date | None = None) -> Json:
        if self._newest is None:  # an empty list is no proof of progress
            return self._since.cursor
        return {"newest": self._newest.isoformat()} | ({"resume": resume.isoformat()} if resume else {})

    def _skip_to(self, day: date) -> None:
        self._listing.skip_to(day)
        self._unchecked = {key: stored for key, stored in self._unchecked.items() if stored <= day}

    async def _read_page(self) -> tuple[list[object], list[str]]:
        """The next page's new items, and the deletions among the days that it completes."""
        items = await self._listing.next_page()
        if self._newest is None and (days := list(filter(None, map(day_of, items)))):
            self._newest = min(max(days), self._today)  # a watch with a wrong clock can date one far ahead
        deleted: list[str] = []
        for keys in batched(self._newly_missing(), CALLS_AT_ONCE):
            if self._false_alarms >= MAX_FALSE_ALARMS:
                break
            for key, (gone, moved) in zip(keys, await asyncio.gather(*map(self._check_missing, keys)), strict=True):
                items += moved
                if gone:
                    deleted.append(key)
                elif key not in self._listing.seen:
                    self._false_alarms += 1
        return items, deleted

    def _newly_missing(self) -> list[str]:
        passed = date.min if self._listing.ended else self._listing.reached or date.max
        due = {key: day for key, day in self._unchecked.items() if day > passed}
        for key in due:
            del self._unchecked[key]
        return sorted(due.keys() - self._listing.seen, key=due.__getitem__, reverse=True)

    async def _check_missing(self, key: str) -> tuple[bool, list[object]]:
        """Whether Garmin itself says that an activity is gone; or, if its date was edited, the items of its new day."""
        try:
            reply = await self._client.send("GET", f"{ACTIVITY}/{key}")
            if reply.status == 404:
                return dig(reply.json(), "error") == "NotFoundException", []
            day = day_of(dig(body_of(reply), "summaryDTO"))
            return False, await self._listing.around(day) if day and day != self._since.known[key] else []
        except Unavailable:
            return False, []

    async def _batch(self, cursor: Json, items: list[object], deleted: list[str], *, importing: bool) -> Batch:
        left_out = [each for each in items if is_left_out(each, self._client.profile_id)]
        read = [read_activity(each) for each in items if each not in left_out]
        recordings = await asyncio.gather(*map(self._legs.added_to, filter(None, read)))
        gone = {*deleted, *(self._since.known.keys() & map(key_of, left_out))}
        self._legs.forget(gone)
        children = self._legs.children
        # A child may have come on an earlier page than its parent.
        gone |= children & {*self._since.known, *self._listing.seen}
        return Batch(
            cursor=cursor | {"rules": RULES, "legs": dict(self._legs.notes)},
            recordings=tuple(each for each in recordings if each.key not in children),
            deleted=tuple(sorted(gone)),
            importing=importing,
            unreadable=read.count(None),
        )
