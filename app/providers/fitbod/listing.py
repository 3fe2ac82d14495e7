"""Reading one of nautilus's lists to its end.

Pages are addressed by number only, and the server may serve fewer items than were asked for. So a list ends at an
empty page, and an item that leaves the part already read pulls an unread one back across the seam between two pages.
Each seam is therefore checked, and a list that has slipped is read again from its start.
"""

from collections.abc import AsyncIterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from app.errors import Unavailable
from app.providers.fields import dig, identifier
from app.providers.fitbod.client import Client
from app.providers.fitbod.edge import Query
from app.providers.http import Reply
from app.training.values import value

WORKOUTS = "/api/v3/workout_data"

_MAX_SETBACKS = 3
_MAX_PAGES = 2000


@value
class Place:
    """Just after a page that was read."""

    page: int
    size: int
    position: int  # of the page's last item in the whole list, from 1
    last: str  # that item's mark


class Listing:
    def __init__(self, client: Client, path: str, query: Query | None = None, *, size: int = 1000) -> None:
        self._client = client
        self._path = path
        self._query = query or {}
        self._size = size
        self.began: datetime | None = None  # the server's time at its first reply

    async def page(self, number: int, size: int) -> list[object]:
        query = {**self._query, "page[size]": size, "page[number]": number}
        reply = await self._client.get("nautilus", self._path, query)
        items = dig(reply.json(), "data")
        if not isinstance(items, list):
            raise reply.unexpected()
        self.began = self.began or _sent_at(reply)
        return items

    async def items(self) -> list[object]:
        """The whole of a list that rarely changes, so without the cost of checking its seams."""
        found: dict[str, object] = {}
        for number in range(1, _MAX_PAGES):
            page = {identifier(dig(item, "id")) or repr(item): item for item in await self.page(number, self._size)}
            if page.keys() <= found.keys():
                break
            found |= page
        return list(found.values())

    async def pages(self, place: Place | None = None) -> AsyncIterator[tuple[list[object], Place]]:
        """Each page's items that this walk has not yet met, and the place from which a later walk can go on."""
        met: set[str] = set()
        setbacks = 0
        for _ in range(_MAX_PAGES):
            number = place.page + 1 if place else 1
            items = await self.page(number, place.size if place else self._size)
            if place and not await self._follows(place, items):
                setbacks, place = setbacks + 1, None
                if setbacks > _MAX_SETBACKS:
                    break
                continue
            if not items:
                return
            size = place.size if place else len(items)
            place = Place(page=number, size=size, position=(number - 1) * size + len(items), last=_mark(items[-1]))
            fresh = {mark: item for item in items if (mark := _mark(item)) not in met}
            met.update(fresh)
            yield list(fresh.values()), place
        raise Unavailable("Fitbod's pages did not add up to one whole list. Try again; if it lasts, tell the host.")

    async def _follows(self, place: Place, items: list[object]) -> bool:
        """Whether `items`, the page after `place`, goes on from it and leaves nothing out."""
        marks = [_mark(item) for item in items]
        if place.last in marks:
            # Additions pushed it along. If it still ends a page, the server may be serving one page for every number.
            return place.last != marks[-1] or len(marks) < place.size
        # One item is cheap to ask for. The whole page settles it where equal dates sort differently in that query.
        return await self._ends_with(place.last, place.position, 1) or await self._ends_with(
            place.last, place.page, place.size
        )

    async def _ends_with(self, mark: str, number: int, size: int) -> bool:
        items = await self.page(number, size)
        return bool(items) and _mark(items[-1]) == mark


def _mark(item: object) -> str:
    """An item at its place in the order: a workout whose date is edited moves, and gets another mark."""
    return f"{identifier(dig(item, 'id'))} {identifier(dig(item, 'attributes', 'date_performed'))}"


def _sent_at(reply: Reply) -> datetime | None:
    try:
        sent = parsedate_to_datetime(reply.headers.get("date", ""))
    except ValueError:
        return None
    return sent if sent.tzinfo else sent.replace(tzinfo=UTC)
