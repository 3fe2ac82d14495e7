"""The calls on one account's calendar of planned workouts."""

from datetime import date

from app.errors import BadInput
from app.providers.fields import day, dig, text
from app.providers.intervals.api.client import ATHLETE, SERVICE, Client, items_of
from app.training.values import Json, value

_EVENTS = f"{ATHLETE}/events"
_MARK = "spotter-"  # begins the `external_id`, which is all that tells our events from the person's


@value
class Event:
    id: str
    day: date
    key: str | None  # of our mark
    workout_doc: object
    push_failed: bool  # it could not be passed on to a watch


class Events:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def between(self, start: date, end: date) -> list[Event]:
        """An event that cannot be read fails the list: taking it for absent would send it twice."""
        reply = await self._client.get(_EVENTS, {"oldest": str(start), "newest": str(end), "category": "WORKOUT"})
        events = [_read_event(each) for each in items_of(reply)]
        if None in events:
            raise reply.unexpected()
        return list(filter(None, events))

    async def create(self, payload: Json, key: str) -> str:
        """Whether `upsert` works with a key is disputed, so the caller looks first."""
        body = [payload | {"external_id": _MARK + key}]
        reply = await self._client.send("POST", f"{_EVENTS}/bulk", {"upsert": "true"}, body)
        if reply.status == 422:
            raise BadInput(
                f"{SERVICE} refused this workout (HTTP 422). Simplify it, and tell the host if that fails too."
            )
        for event in map(_read_event, items_of(reply)):
            if event and event.key == key:
                return event.id
        raise reply.unexpected()

    async def delete(self, id: str) -> None:
        """One that is already gone is ignored."""
        reply = await self._client.send("PUT", f"{_EVENTS}/bulk-delete", body=[{"id": int(id)}])
        if not reply.ok or type(dig(reply.json(), "eventsDeleted")) is not int:
            raise reply.unexpected()


def _read_event(item: object) -> Event | None:
    id, start, mark = dig(item, "id"), day(dig(item, "start_date_local")), text(dig(item, "external_id")) or ""
    if type(id) is not int or start is None:
        return None
    return Event(
        id=str(id),
        day=start,
        key=mark.removeprefix(_MARK) if mark.startswith(_MARK) else None,
        workout_doc=dig(item, "workout_doc"),
        push_failed=bool(dig(item, "push_errors")),
    )
