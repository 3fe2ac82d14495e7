"""Garmin's activity list, read from the newest item backwards while it may be changing.

The list has no total, and the server may send fewer items than were asked for, so only an empty page ends it. An offset
would slip whenever an activity came or went, so each page is asked for by the date that the last one reached. Offsets
serve only within a date, and then overlap by one item, which shows whether they slipped.
"""

from datetime import date, timedelta

from app.errors import Unavailable
from app.providers.garmin.api.client import Client, Params
from app.providers.garmin.api.recordings import day_of, key_of

PATH = "/activitylist-service/activities/search/activities"
PAGE_SIZE = 40  # larger pages have drawn 500s

# In case Garmin sorts by one clock and filters by another.
_MARGIN = timedelta(days=1)


class Listing:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._offset = 0
        self._overlaps = False  # the next page should repeat something
        self._asked_again = False
        self.seen: set[str] = set()
        self.reached: date | None = None  # every later day has been listed
        self.ended = False

    def skip_to(self, day: date) -> None:
        if self.reached is None or day < self.reached:
            self.reached, self._offset, self._overlaps = day, 0, False

    async def next_page(self) -> list[object]:
        """The items of the next page that were not seen before."""
        page = await self._fetch(self._offset, self.reached)
        if self._overlaps and not self._asked_again and self.seen.isdisjoint(map(_identity, page)):
            self._offset, self._asked_again = 0, True
            page = await self._fetch(0, self.reached)
        self.ended = not page
        self._move_past(page)
        fresh = self._unseen(page)
        if fresh:
            self._asked_again = False
        elif self._offset > len(self.seen) + PAGE_SIZE:
            raise Unavailable("Garmin keeps sending the same page of activities. Try again later.")
        return fresh

    async def around(self, day: date) -> list[object]:
        """Unseen items from one page at this day, without moving on."""
        return self._unseen(await self._fetch(0, day, first=day))

    def _move_past(self, page: list[object]) -> None:
        last = next(filter(None, map(day_of, reversed(page))), None)
        if last and (self.reached is None or last < self.reached):
            self.reached, self._offset, self._overlaps = last, 0, True
        else:
            self._overlaps = len(page) > 1
            self._offset += len(page) - self._overlaps

    def _unseen(self, page: list[object]) -> list[object]:
        fresh = {identity: item for item in page if (identity := _identity(item)) not in self.seen}
        self.seen.update(fresh)
        return list(fresh.values())

    async def _fetch(self, offset: int, last: date | None, first: date = date(1970, 1, 1)) -> list[object]:
        dates: Params = {"startDate": first.isoformat(), "endDate": (last + _MARGIN).isoformat()} if last else {}
        page = await self._client.get(PATH, {"start": offset, "limit": PAGE_SIZE, **dates})
        if not isinstance(page, list | None):
            raise Unavailable("Garmin sent its activities in a form that Spotter does not understand. Tell the host.")
        return page or []


def _identity(item: object) -> str:
    return key_of(item) or f"unreadable {item!r}"
