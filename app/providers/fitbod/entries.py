"""Logging and editing a workout. No read by id is on record, so looking means walking the list back to a day."""

import re
from dataclasses import field, replace
from datetime import date, timedelta

from app.errors import Unavailable
from app.providers.fields import dig, identifier, instant
from app.providers.fitbod.client import Client
from app.providers.fitbod.exercises import Exercises, Ids
from app.providers.fitbod.listing import WORKOUTS, Listing
from app.providers.fitbod.recordings import exercises_in, read_recording
from app.training.values import Json, value
from app.training.workouts import Lift, Recording

_PAGE_SIZE = 100
_MARGIN = timedelta(days=1)  # between a local day and the UTC one


@value
class Entry:
    recording: Recording
    attributes: Json = field(repr=False)


class Entries:
    def __init__(self, client: Client, exercises: Exercises) -> None:
        self._client = client
        self._exercises = exercises

    async def choices(self) -> dict[Ids, str]:
        return await self._exercises.choices()

    async def around(self, *days: date) -> list[Entry]:
        """The live workouts within a day of these."""
        near, floor = [], min(days) - _MARGIN
        async for items, _ in Listing(self._client, WORKOUTS, {"sort": "-date_performed"}, size=_PAGE_SIZE).pages():
            dated = [(at.date(), item) for item in items if (at := instant(dig(item, "attributes", "date_performed")))]
            near += [item for day, item in dated if any(abs(day - each) <= _MARGIN for each in days)]
            if dated and dated[-1][0] < floor:
                break
        live = (item for item in near if dig(item, "attributes", "deleted") is not True)
        return [await self.entry(identifier(dig(item, "id")), dig(item, "attributes")) for item in live]

    async def entry(self, key: str | None, attributes: Json) -> Entry:
        await self._exercises.learn(exercises_in(attributes))
        # The key goes into a path.
        recording = key and re.fullmatch(r"[\w-]+", key) and read_recording(key, attributes, self._exercises.named)
        if not recording:
            raise Unavailable("Fitbod lists a workout of that day that Spotter cannot read, so it stopped there.")
        return Entry(recording=recording, attributes=attributes)

    async def add(self, attributes: Json) -> None:
        await self._client.write("POST", WORKOUTS, {"data": {"type": "workout_data", "attributes": attributes}})

    async def put(self, key: str, attributes: Json) -> None:
        body = {"data": {"id": key, "type": "workout_data", "attributes": attributes}}
        await self._client.write("PUT", f"{WORKOUTS}/{key}", body)


def unlike(sent: Recording, found: Recording) -> list[str]:
    """The parts in which a workout differs from what was sent."""
    same = {
        "name": sent.name == found.name,
        "start": sent.instant == found.instant,
        "duration": abs((sent.duration_s or 0) - (found.duration_s or 0)) <= 1,
        "sets": list(map(_rounded, sent.lifts)) == list(map(_rounded, found.lifts)),
    }
    return [name for name, matches in same.items() if not matches]


def _rounded(lift: Lift) -> Lift:
    sets = tuple(replace(each, weight_kg=round(round(each.weight_kg or 0, 2), 1)) for each in lift.sets)
    return replace(lift, sets=sets)
