"""Reading one of nautilus's lists to its end.

Pages are addressed by number only, and the server may serve fewer items than were asked for, so only an empty page
ends a list. If an item is deleted from the pages already read, an unread one moves back onto them and would be missed.
So each page is checked to follow on from the last, and a list that has shifted is read again from its start.
"""

from collections.abc import AsyncIterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from app.errors import Unavailable
from app.providers.fields import dig, identifier
from app.providers.fitbod.api.client import Client
from app.providers.fitbod.api.hosts import Query
from app.providers.http import Reply
from app.training.values import value

WORKOUTS = "/api/v3/workout_data"
_MAX_RESTARTS = 3
_MAX_PAGES = 2000


@value
class PagePosition:
    """Just after a page that was read."""

    page: int
    size: int
    position: int  # of the page's last item in the whole list, from 1
    last: str  # that item's `_marker`


class Listing:
    def __init__(self, client: Client, path: str, query: Query | None = None, *, size: int = 1000) -> None:
        self._client = client
        self._path = path
        self._query = query or {}
        self._size = size
        self.server_time: datetime | None = None  # the server's time at its first reply

    async def page(self, number: int, size: int) -> list[object]:
        query = {**self._query, "page[size]": size, "page[number]": number}
        reply = await self._client.send("GET", "nautilus", self._path, query=query)
        reply.raise_for_status()
        items = dig(reply.json(), "data")
        if not isinstance(items, list):
            raise reply.unexpected()
        self.server_time = self.server_time or _sent_at(reply)
        return items

    async def items(self) -> list[object]:
        """The whole of a list that rarely changes, so without checking that each page follows on from the last."""
        found: dict[str, object] = {}
        for number in range(1, _MAX_PAGES):
            page = {key_of(item) or repr(item): item for item in await self.page(number, self._size)}
            if page.keys() <= found.keys():
                break
            found |= page
        return list(found.values())

    async def pages(self, place: PagePosition | None = None) -> AsyncIterator[tuple[list[object], PagePosition]]:
        """Each page's items that have not been yielded before, and the place from which a later call can resume."""
        seen: set[str] = set()
        restarts = 0
        for _ in range(_MAX_PAGES):
            number = place.page + 1 if place else 1
            items = await self.page(number, place.size if place else self._size)
            if place and not await self._follows(place, items):
                restarts, place = restarts + 1, None
                if restarts > _MAX_RESTARTS:
                    break
                continue
            if not items:
                return
            size = place.size if place else len(items)
            place = PagePosition(
                page=number, size=size, position=(number - 1) * size + len(items), last=_marker(items[-1])
            )
            fresh = {marker: item for item in items if (marker := _marker(item)) not in seen}
            seen.update(fresh)
            yield list(fresh.values()), place
        raise Unavailable("Fitbod's pages did not add up to one whole list. Try again; if it lasts, tell the host.")

    async def _follows(self, place: PagePosition, items: list[object]) -> bool:
        """Whether `items`, the page after `place`, goes on from it and leaves nothing out."""
        markers = [_marker(item) for item in items]
        if place.last in markers:
            # Additions pushed it along. If it still ends a page, the server may be serving one page for every number.
            return place.last != markers[-1] or len(markers) < place.size
        # One item is cheap to ask for. The whole page settles it where equal dates sort differently in that query.
        for number, size in ((place.position, 1), (place.page, place.size)):
            if (again := await self.page(number, size)) and _marker(again[-1]) == place.last:
                return True
        return False


def list_workouts(client: Client, query: Query | None = None, *, size: int) -> Listing:
    """Newest first."""
    return Listing(client, WORKOUTS, {"sort": "-date_performed", **(query or {})}, size=size)


def key_of(item: object) -> str | None:
    return identifier(dig(item, "id"))


def attribute(item: object, name: str) -> object:
    return dig(item, "attributes", name)


def is_deleted(item: object) -> bool:
    return attribute(item, "deleted") is True


def _marker(item: object) -> str:
    """An item's id and date. A workout whose date is edited moves in the list, so it counts as another item."""
    return f"{key_of(item)} {identifier(attribute(item, 'date_performed'))}"


def _sent_at(reply: Reply) -> datetime | None:
    try:
        sent = parsedate_to_datetime(reply.headers.get("date", ""))
    except ValueError:
        return None
    return sent if sent.tzinfo else sent.replace(tzinfo=UTC)
