"""Logging and editing a workout. No read by id is on record, so one is found by paging back to its day."""

import re
from dataclasses import replace
from datetime import date, timedelta

from app.errors import Unavailable
from app.providers.fields import dig, instant
from app.providers.fitbod.api.client import Client
from app.providers.fitbod.api.exercises import ExerciseNames
from app.providers.fitbod.api.listing import WORKOUTS, attribute, is_deleted, key_of, list_workouts
from app.providers.fitbod.api.recordings import exercises_in, read_recording
from app.training.values import Json
from app.training.workouts import Lift, Recording

_PAGE_SIZE = 100
_MARGIN = timedelta(days=1)  # between a local day and the UTC one


class Entries:
    def __init__(self, client: Client, exercises: ExerciseNames) -> None:
        self._client = client
        self.exercises = exercises

    async def around(self, *days: date) -> list[tuple[Recording, Json]]:
        """The workouts within a day of these, each with its attributes as Fitbod sent them."""
        near, floor = [], min(days) - _MARGIN
        async for items, _ in list_workouts(self._client, size=_PAGE_SIZE).pages():
            dated = [(at.date(), item) for item in items if (at := instant(attribute(item, "date_performed")))]
            near += [item for day, item in dated if any(abs(day - each) <= _MARGIN for each in days)]
            if dated and dated[-1][0] < floor:
                break
        live = [(key_of(item), dig(item, "attributes")) for item in near if not is_deleted(item)]
        return [(await self.parse(key, attributes), attributes) for key, attributes in live]

    async def parse(self, key: str | None, attributes: Json) -> Recording:
        await self.exercises.load(exercises_in(attributes))
        # The key goes into a path.
        recording = key and re.fullmatch(r"[\w-]+", key) and read_recording(key, attributes, self.exercises.find)
        if not recording:
            raise Unavailable("Fitbod lists a workout of that day that Spotter cannot read, so it stopped there.")
        return recording

    async def add(self, attributes: Json) -> None:
        await self._client.write("POST", WORKOUTS, {"data": {"type": "workout_data", "attributes": attributes}})

    async def put(self, key: str, attributes: Json) -> None:
        body = {"data": {"id": key, "type": "workout_data", "attributes": attributes}}
        await self._client.write("PUT", f"{WORKOUTS}/{key}", body)


def differing_parts(sent: Recording, found: Recording) -> list[str]:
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
