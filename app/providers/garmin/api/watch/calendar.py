"""The calls on one account's workout library and calendar. None takes an idempotency key."""

import re
from datetime import date, timedelta
from typing import Any

from app.errors import BadInput, Unavailable
from app.providers.fields import day, dig, objects, text
from app.providers.garmin.api.client import Client, body_of
from app.providers.garmin.api.fields import id_at
from app.training.values import Json, value

_WORKOUT, _SCHEDULE = "/workout-service/workout", "/workout-service/schedule"
_PAGE_SIZE, _MAX_PAGES = 100, 100
_MARK = re.compile(r"\[Spotter ([0-9a-f]+)\]")
_UNREADABLE = "Garmin answered in a form that Spotter does not understand. Try again later; if it lasts, tell the host."


@value
class CalendarEntry:
    id: str
    workout_id: str
    day: date


@value
class MarkedWorkout:
    id: str
    key: str
    name: str | None


def with_mark(payload: Json, key: str) -> Json:
    """Put our key in the description, so that the workout can be found if the reply with its id is lost."""
    return payload | {"description": f"{_MARK.sub('', payload['description'])}\n[Spotter {key}]".strip()}


class WorkoutCalendar:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def marks(self) -> list[MarkedWorkout]:
        """The workouts of the library that carry a mark."""
        listed: list[Json] = []
        for _ in range(_MAX_PAGES):
            query = {"start": len(listed), "limit": _PAGE_SIZE}
            if not (page := _items(await self._client.get(f"{_WORKOUT}s", query))):
                return [found for each in listed if (found := _read_mark(each))]
            listed += page
        raise Unavailable("The Garmin workout library is too long to search. The person can delete old workouts there.")

    async def entries(self, start: date, end: date) -> list[CalendarEntry]:
        found = {}
        days = (start + timedelta(days=ahead) for ahead in range((end - start).days + 1))
        for year, month in sorted({(each.year, each.month) for each in days}):
            body = await self._client.get(f"/calendar-service/year/{year}/month/{month - 1}")
            for item in _items(dig(body, "calendarItems")):
                id, workout_id, on = id_at(item, "id"), id_at(item, "workoutId"), day(item.get("date"))
                if item.get("itemType") == "workout" and id and workout_id and on and start <= on <= end:
                    found[id] = CalendarEntry(id=id, workout_id=workout_id, day=on)
        return list(found.values())

    async def workout(self, id: str) -> Any:
        """None if it has been deleted."""
        reply = await self._client.send("GET", f"{_WORKOUT}/{id}")
        return None if reply.status == 404 else body_of(reply)

    async def create(self, payload: Json) -> str:
        reply = await self._client.send("POST", _WORKOUT, json=payload)
        if reply.status == 400:
            raise BadInput("Garmin refused this workout (HTTP 400). Simplify it, and tell the host if that fails too.")
        if id := id_at(body_of(reply), "workoutId"):
            return id
        raise Unavailable(_UNREADABLE)

    async def schedule(self, workout_id: str, on: date) -> None:
        """Every call adds an entry."""
        reply = await self._client.send("POST", f"{_SCHEDULE}/{workout_id}", json={"date": str(on)})
        reply.raise_for_status()

    async def unschedule(self, entry: CalendarEntry) -> None:
        await self._delete(f"{_SCHEDULE}/{entry.id}")

    async def delete(self, workout_id: str) -> None:
        await self._delete(f"{_WORKOUT}/{workout_id}")

    async def _delete(self, path: str) -> None:
        reply = await self._client.send("DELETE", path)
        if not reply.ok and reply.status != 404:
            raise reply.unexpected()


def _read_mark(workout: Json) -> MarkedWorkout | None:
    id, mark = id_at(workout, "workoutId"), _MARK.search(text(workout.get("description"), 5000) or "")
    return MarkedWorkout(id=id, key=mark[1], name=text(workout.get("workoutName"))) if id and mark else None


def _items(node: object) -> list[Json]:
    """A list that cannot be read is not an empty one: taking it for one would send everything twice."""
    if not isinstance(node, list):
        raise Unavailable(_UNREADABLE)
    return objects(node)
