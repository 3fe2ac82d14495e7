"""The legs of a multisport activity. The list hides them: each is a child activity, at an address of its own."""

from collections.abc import Iterable
from dataclasses import replace

from app.engine.access import Since
from app.errors import Unavailable
from app.providers.fields import as_list, dig, positive, text
from app.providers.garmin.api.client import ACTIVITY, Client, body_of
from app.providers.garmin.api.fields import as_id
from app.providers.garmin.api.recordings import is_motorised, is_transition, sport_of
from app.training.values import Json
from app.training.workouts import Leg, Recording

MAX_CHILDREN = 100


class Legs:
    """Reads each activity's legs once.

    `notes` go into the cursor. For each activity that was asked about, they hold its `totals` then, and the keys of
    its `children`, or None if those could not be read.
    """

    def __init__(self, client: Client, since: Since) -> None:
        self._client = client
        self._full = since.full
        self.notes: Json = {key: note for key, note in since.cursor.get("legs", {}).items() if key in since.known}

    @property
    def children(self) -> set[str]:
        """The activities that already count as part of another."""
        return {key for note in self.notes.values() for key in note["children"] or ()}

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.notes.pop(key, None)

    async def added_to(self, recording: Recording) -> Recording:
        """As it is, if its legs were read before or cannot be read now."""
        if recording.sport != "multisport":
            self.forget([recording.key])
            return recording
        note, totals = self.notes.get(recording.key, {}), [recording.duration_s, recording.distance_m]
        if note.get("totals") == totals and not (self._full and note["children"] is None):
            return recording
        try:
            children = await self._children(recording.key)
        except Unavailable:  # the next sync that lists it asks again
            return recording
        self.notes[recording.key] = {"totals": totals, "children": list(children) if children else note.get("children")}
        return replace(recording, legs=tuple(filter(None, map(_leg, children.values()))))

    async def _children(self, key: str) -> dict[str, object]:
        """All of them or none, since some legs alone would pass for the whole."""
        listed = as_list(dig(await self._activity(key), "metadataDTO", "childIds"))
        keys = [child for each in listed if (child := as_id(each)) and child != key]
        if len(keys) != len(listed) or len(keys) > MAX_CHILDREN:
            return {}
        children = {child: await self._activity(child) for child in keys}
        return children if all(map(_is_readable, children.values())) else {}

    async def _activity(self, key: str) -> object:
        reply = await self._client.send("GET", f"{ACTIVITY}/{key}")
        return None if reply.status == 404 else body_of(reply)


def _is_readable(child: object) -> bool:
    return bool(text(dig(child, "activityTypeDTO", "typeKey"))) and isinstance(dig(child, "summaryDTO"), dict)


def _leg(child: object) -> Leg | None:
    kind, summary = dig(child, "activityTypeDTO"), dig(child, "summaryDTO")
    if is_transition(kind) or is_motorised(kind):
        return None
    sport = sport_of(kind)
    return Leg(
        sport="other" if sport == "multisport" else sport,
        duration_s=positive(dig(summary, "duration")),
        distance_m=positive(dig(summary, "distance")),
    )
