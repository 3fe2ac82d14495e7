"""One sync of a person's workouts.

The cursor holds `changed_after`, the `updated_at` up to which every change is stored, and `import`, the place where
an unfinished first import stopped.
"""

from collections.abc import AsyncIterator, Sequence
from dataclasses import asdict, replace
from datetime import datetime, timedelta

from app.providers.contract import Batch, Clock, Since
from app.providers.fields import dig, identifier, instant
from app.providers.fitbod.client import Client
from app.providers.fitbod.exercises import Exercises
from app.providers.fitbod.listing import WORKOUTS, Listing, Place
from app.providers.fitbod.recordings import exercises_in, read_recording
from app.training.values import Json

# Fitbod's app asks for 1000, but that many long workouts would come near our limit on one reply.
PAGE_SIZE = 200
# Something stamped just before a sync began may be saved just after it, so such stamps are asked for once more.
_SETTLING = timedelta(minutes=2)


class Sync:
    def __init__(self, client: Client, exercises: Exercises, clock: Clock, since: Since) -> None:
        self._client = client
        self._exercises = exercises
        self._since = since
        self._our_start = clock()
        self._server_start: datetime | None = None
        self._changed_after = instant(since.cursor.get("changed_after"))
        self._newest_stamp = self._changed_after
        self._place = Place(**since.cursor["import"]) if "import" in since.cursor else None
        self._stored = set(since.known)

    async def batches(self) -> AsyncIterator[Batch]:
        if self._since.thorough and self._stored:
            steps = [self._reread]
        elif not self._since.cursor or self._since.thorough:
            self._place, steps = None, [self._import]
        else:
            steps = [self._catch_up, self._import] if self._place else [self._catch_up]
        for step in steps:
            async for batch in step():
                yield batch

    async def _import(self) -> AsyncIterator[Batch]:
        listing = self._listing()
        async for items, place in listing.pages(self._place):
            self._note_stamps(items)
            self._advance(listing)
            self._place = place
            yield await self._batch(items)
        self._place = None
        yield await self._batch()

    async def _catch_up(self) -> AsyncIterator[Batch]:
        listing = self._listing(self._changed_after)
        async for items, _ in listing.pages():
            self._note_stamps(items)
            if changed := [item for item in items if self._is_change(item)]:
                yield await self._batch(changed)
        # Pages come in order of date, not of change, so the watermark moves only after the last one.
        self._advance(listing)
        yield await self._batch()

    async def _reread(self) -> AsyncIterator[Batch]:
        listing = self._listing()
        listed: set[str | None] = set()
        async for items, _ in listing.pages():
            self._note_stamps(items)
            listed.update(map(_key, items))
            yield await self._batch(items)
        gone = await self._gone(listed)
        if listed:
            self._advance(listing)
            self._place = None
        yield replace(await self._batch(), deleted=gone)

    async def _gone(self, listed: set[str | None]) -> tuple[str, ...]:
        """Stored workouts that have left the list. Fitbod deletes by flag, so a mere absence is doubted."""
        known = self._since.known
        if known.keys() <= listed:
            return ()
        listed = listed | {_key(item) async for items, _ in self._listing().pages() for item in items}
        missing, remaining = known.keys() - listed, known.keys() & listed
        if None in listed or len(missing) > len(remaining):
            return ()
        # Several workouts missing from the far end is what a list that was cut short looks like.
        oldest = min(known[key] for key in known if key in remaining)
        tail = {key for key in missing if known[key] <= oldest}
        return tuple(sorted(missing - tail if len(tail) > 1 else missing))

    def _listing(self, changed_after: datetime | None = None) -> Listing:
        query = {"sort": "-date_performed"}
        if changed_after:
            query["filter[updated_at][gt]"] = changed_after.isoformat().replace("+00:00", "Z")
        return Listing(self._client, WORKOUTS, query, size=PAGE_SIZE)

    def _is_change(self, item: object) -> bool:
        """Our own copy of the filter, which no client is known to have relied on."""
        stamp = _stamp(item)
        if stamp is None or self._changed_after is None or stamp > self._changed_after:
            return True
        return (_key(item) in self._stored) == _is_deleted(item)

    def _note_stamps(self, items: Sequence[object]) -> None:
        self._newest_stamp = max(filter(None, [self._newest_stamp, *map(_stamp, items)]), default=None)

    def _advance(self, listing: Listing) -> None:
        """Move the watermark, though never past this sync's start: a page already read may have changed since."""
        self._server_start = self._server_start or listing.began or self._our_start
        if self._newest_stamp:
            self._changed_after = min(self._newest_stamp, self._server_start - _SETTLING)

    async def _batch(self, items: Sequence[object] = ()) -> Batch:
        deleted = [key for item in items if (key := _key(item)) and _is_deleted(item)]
        live = [item for item in items if not _is_deleted(item)]
        workouts = [(key, _attributes(item)) for item in live if (key := _key(item))]
        await self._exercises.learn({ids for _, workout in workouts for ids in exercises_in(workout)})
        read = [each for key, workout in workouts if (each := read_recording(key, workout, self._exercises.named))]
        dropped = tuple(key for key in deleted if key in self._stored)
        self._stored.difference_update(dropped)
        self._stored.update(each.key for each in read)
        return Batch(
            cursor=self._cursor(),
            recordings=tuple(read),
            deleted=dropped,
            importing=self._place is not None,
            unreadable=len(live) - len(read),
        )

    def _cursor(self) -> Json:
        cursor: Json = {"changed_after": self._changed_after.isoformat() if self._changed_after else None}
        return cursor | {"import": asdict(self._place)} if self._place else cursor


def _key(item: object) -> str | None:
    return identifier(dig(item, "id"))


def _attributes(item: object) -> Json:
    attributes = dig(item, "attributes")
    return attributes if isinstance(attributes, dict) else {}


def _stamp(item: object) -> datetime | None:
    return instant(_attributes(item).get("updated_at"))


def _is_deleted(item: object) -> bool:
    return _attributes(item).get("deleted") is True
