"""One sync of a person's workouts.

The cursor holds `changed_after`, the `updated_at` up to which every change is stored, and `import`, the place where
an unfinished first import stopped.
"""

from collections.abc import AsyncIterator, Sequence
from dataclasses import asdict, replace
from datetime import datetime, timedelta

from app.engine.access import Batch, Clock, Since
from app.pacing import paced
from app.providers.fields import as_dict, dig, instant
from app.providers.fitbod.api.client import Client
from app.providers.fitbod.api.exercises import ExerciseNames
from app.providers.fitbod.api.listing import Listing, PagePosition, attribute, is_deleted, key_of, list_workouts
from app.providers.fitbod.api.recordings import exercises_in, read_recording
from app.training.values import Json

# Fitbod's app asks for 1000, but that many long workouts would come near our limit on one reply.
PAGE_SIZE = 200
# Something stamped just before a sync began may be saved just after it, so such stamps are asked for once more.
_OVERLAP = timedelta(minutes=2)


class Sync:
    def __init__(self, client: Client, exercises: ExerciseNames, clock: Clock, since: Since) -> None:
        self._client = client
        self._exercises = exercises
        self._since = since
        self._our_start = clock()
        self._server_start: datetime | None = None
        self._changed_after = instant(since.cursor.get("changed_after"))
        self._latest_update = self._changed_after
        self._place = PagePosition(**since.cursor["import"]) if "import" in since.cursor else None
        self._stored = set(since.known)

    async def batches(self) -> AsyncIterator[Batch]:
        if self._since.full and self._stored:
            steps = [self._reread]
        elif not self._since.cursor or self._since.full:
            self._place, steps = None, [self._import]
        else:
            steps = [self._catch_up, self._import] if self._place else [self._catch_up]
        for step in steps:
            async for batch in step():
                yield batch

    async def _import(self) -> AsyncIterator[Batch]:
        listing = self._listing()
        async for items, place in listing.pages(self._place):
            self._track_updates(items)
            self._advance_cursor(listing)
            self._place = place
            yield await self._batch(items)
        self._place = None
        yield await self._batch()

    async def _catch_up(self) -> AsyncIterator[Batch]:
        listing = self._listing(self._changed_after)
        async for items, _ in listing.pages():
            self._track_updates(items)
            if changed := [item for item in items if self._is_change(item)]:
                yield await self._batch(changed)
        # Pages come in order of date, not of change, so `changed_after` moves only after the last one.
        self._advance_cursor(listing)
        yield await self._batch()

    async def _reread(self) -> AsyncIterator[Batch]:
        listing = self._listing()
        listed: set[str | None] = set()
        async for items, _ in listing.pages():
            self._track_updates(items)
            listed.update(map(key_of, items))
            yield await self._batch(items)
        gone = await self._find_deleted(listed)
        if listed:
            self._advance_cursor(listing)
            self._place = None
        yield replace(await self._batch(), deleted=gone)

    async def _find_deleted(self, listed: set[str | None]) -> tuple[str, ...]:
        """Stored workouts that have left the list. Fitbod deletes by flag, so an absence is checked twice."""
        known = self._since.known
        if known.keys() <= listed:
            return ()
        listed = listed | {key_of(item) async for items, _ in self._listing().pages() for item in items}
        missing, remaining = known.keys() - listed, known.keys() & listed
        if None in listed or len(missing) > len(remaining):
            return ()
        # Several workouts missing from the far end is what a list that was cut short looks like.
        oldest = min(known[key] for key in known if key in remaining)
        tail = {key for key in missing if known[key] <= oldest}
        return tuple(sorted(missing - tail if len(tail) > 1 else missing))

    def _listing(self, changed_after: datetime | None = None) -> Listing:
        query = {"filter[updated_at][gt]": changed_after.isoformat().replace("+00:00", "Z")} if changed_after else {}
        return list_workouts(self._client, query, size=PAGE_SIZE)

    def _is_change(self, item: object) -> bool:
        """Fitbod's `updated_at` filter, applied again here since no client is known to have relied on it."""
        stamp = _updated_at(item)
        if stamp is None or self._changed_after is None or stamp > self._changed_after:
            return True
        return (key_of(item) in self._stored) == is_deleted(item)

    def _track_updates(self, items: Sequence[object]) -> None:
        self._latest_update = max(filter(None, [self._latest_update, *map(_updated_at, items)]), default=None)

    def _advance_cursor(self, listing: Listing) -> None:
        """Move `changed_after` on, but never past this sync's start: a page already read may have changed since."""
        self._server_start = self._server_start or listing.server_time or self._our_start
        if self._latest_update:
            self._changed_after = min(self._latest_update, self._server_start - _OVERLAP)

    async def _batch(self, items: Sequence[object] = ()) -> Batch:
        deleted = [key for item in items if (key := key_of(item)) and is_deleted(item)]
        live = [item for item in items if not is_deleted(item)]
        workouts = [(key, as_dict(dig(item, "attributes"))) for item in live if (key := key_of(item))]
        await self._exercises.load({ids for _, workout in workouts for ids in exercises_in(workout)})
        read = [each async for one in paced(workouts) if (each := read_recording(*one, self._exercises.find))]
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


def _updated_at(item: object) -> datetime | None:
    return instant(attribute(item, "updated_at"))
