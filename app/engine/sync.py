"""Keeping the person's copy fresh: when a feed is pulled, how long a call waits, and the notice if one is behind."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta

from app.engine.access import Access
from app.engine.connections import CONNECTIONS, Connection, Superseded, reconnect_error, require_current, using
from app.engine.feeds import Feed, SyncProgress, SyncStep, Topic, age_min, progress_of
from app.engine.person import Notice, Person
from app.errors import Damaged, SpotterError
from app.training.sources import Source, title
from app.training.values import Json
from app.vault.reading import Draft
from app.vault.store import PersonGone

log = logging.getLogger(__name__)

FRESH_FOR = timedelta(minutes=5)
RETRY_AFTER = timedelta(seconds=30)
READ_WAIT_S = 15
SYNC_WAIT_S = 30
RUN_S = 300  # a person's key stays in memory no longer than this after their call


@dataclass
class Run:
    """A pull under way, shared by every call that needs it."""

    connection_id: str
    wait_deadline: float  # on the event loop's clock, so that later calls do not each wait afresh
    asked_for: bool  # by the person, as opposed to due by its age
    full: bool
    problem: str | None = None  # why it failed, also when the database could not take that
    fresh: asyncio.Event = field(default_factory=asyncio.Event)
    over: asyncio.Event = field(default_factory=asyncio.Event)


async def refresh(person: Person, *topics: Topic, afterwards: Sequence[Topic] = ()) -> None:
    """Bring stale feeds up to date, side by side, and leave a notice for each that is behind all the same.

    Topics that change slowly can be refreshed `afterwards`, unawaited, as long as their last refresh went well.
    """
    if person.store.take_new_damage():
        await repair(person)
    feeds: list[tuple[Feed, Connection]] = []
    later: list[tuple[Feed, Connection]] = []
    for feed, connection in await _connected(person):
        if not set(feed.topics).isdisjoint(topics):
            feeds.append((feed, connection))
        elif not set(feed.topics).isdisjoint(afterwards):
            progress = await person.store.read(progress_of(feed))
            sound = progress.synced_at and not (progress.problem or progress.shortfall)
            (later if sound else feeds).append((feed, connection))
    runs = await _start_due(person, feeds)
    for run in runs.values():
        with suppress(TimeoutError):
            async with asyncio.timeout_at(min(run.wait_deadline, person.wait_deadline)):
                await run.fresh.wait()
    await _start_due(person, later)
    for feed, _ in feeds:
        if notice := await notice_for(person, feed, runs.get(feed.name)):
            first = person.notices.setdefault(feed.source, notice)
            if notice.state not in ("late", "importing") and first.message not in notice.message:
                person.notices[feed.name] = notice


async def start(person: Person, source: Source) -> None:
    """Begin a new connection's first import, without waiting for it."""
    for feed, connection in await _connected(person):
        if feed.source == source:
            _start(person, feed, connection)


async def sync_now(person: Person, sources: Sequence[Source], *, full: bool) -> bool:
    """Pull these sources however fresh they are. False if that outlasts the call."""

    async def anew(feed: Feed, connection: Connection) -> None:
        running, key = person.services.running_syncs, _key(person, feed)
        earlier, whole = running.get(key), full or not feed.sees_old_edits
        # Join only a pull that began after the change that the person is asking about, and that reads as much.
        while (run := running.get(key)) and (run is earlier or (whole and not run.full)):
            await run.over.wait()
        await _start(person, feed, connection, asked_for=True, full=whole).over.wait()

    feeds = [each for each in await _connected(person) if each[0].source in sources]
    pulls = [person.services.background.start(anew(*each)) for each in feeds]  # they may still be waiting their turn
    return not pulls or not (await asyncio.wait(pulls, timeout=SYNC_WAIT_S))[1]


async def repair(person: Person) -> None:
    """Drop what is damaged and can be fetched again, and make those feeds start afresh."""

    async def apply(draft: Draft) -> None:
        for feed, connection in await _connected(person):
            if connection.state == "connected" and await feed.drop_damaged(draft):
                draft.put(progress_of(feed), SyncProgress(importing=True))

    with suppress(SpotterError):  # the reads that follow say what is still wrong
        await person.store.change(apply)


async def notice_for(person: Person, feed: Feed, run: Run | None = None) -> Notice | None:
    """Why this feed's data is behind and how old it is, or None if it is current."""
    connection = (await person.store.read(CONNECTIONS)).get(feed.source)
    progress = await person.store.read(progress_of(feed))
    app = title(feed.source)
    if connection is None or connection.state == "disconnected":
        return None
    if connection.state != "connected":
        state, message = "needs_reconnect", str(reconnect_error(person, feed.source, connection))
    elif problem := (run and run.problem) or progress.problem:
        state, message = "failing", problem
    elif progress.importing:
        state, message = "importing", f"Older {app} data is still being imported, newest first. Ask again shortly."
    elif not is_fresh(person, progress):
        state, message = "late", f"{app} has not answered yet, so its newest data may be missing. Ask again shortly."
    elif progress.shortfall:
        state, message = progress.shortfall.state, progress.shortfall.message
    else:
        return None
    age = age_min(progress.synced_at, person.now())
    return Notice(source=feed.source, state=state, message=message, data_age_min=age)


async def _connected(person: Person) -> list[tuple[Feed, Connection]]:
    connections = await person.store.read(CONNECTIONS)
    return [(feed, connections[feed.source]) for feed in person.services.feeds if feed.source in connections]


async def _start_due(person: Person, feeds: Sequence[tuple[Feed, Connection]]) -> dict[str, Run]:
    return {feed.name: _start(person, feed, each) for feed, each in feeds if await _due(person, feed, each)}


async def _due(person: Person, feed: Feed, connection: Connection) -> bool:
    progress = await person.store.read(progress_of(feed))
    if connection.state != "connected":
        return False
    if progress.failed_at:
        return person.now() - progress.failed_at >= RETRY_AFTER
    return progress.importing or not is_fresh(person, progress)


def is_fresh(person: Person, progress: SyncProgress) -> bool:
    return progress.synced_at is not None and person.now() - progress.synced_at < FRESH_FOR


def _key(person: Person, feed: Feed) -> tuple[str, str]:
    return person.store.person_id, feed.name


def _start(person: Person, feed: Feed, connection: Connection, *, asked_for: bool = False, full: bool = False) -> Run:
    running = person.services.running_syncs
    run = running.get(_key(person, feed))
    if run is None or run.connection_id != connection.id:
        wait_deadline = asyncio.get_running_loop().time() + READ_WAIT_S
        run = running[_key(person, feed)] = Run(connection.id, wait_deadline, asked_for, full)
        person.services.background.start(_Pull(person, feed, run).to_its_end())
    return run


@dataclass
class _Pull:
    person: Person
    feed: Feed
    run: Run

    async def to_its_end(self) -> None:
        try:
            async with asyncio.timeout(RUN_S):
                await self._in_turn()
        except (TimeoutError, Superseded, PersonGone):
            pass  # whatever is left resumes at the person's next call
        except SpotterError as error:
            log.warning("sync failed", extra=self._about(error))
            await self._note_failure(str(error))
        except Exception as error:
            log.exception("sync crashed", extra=self._about(error))
            await self._note_failure(f"Spotter failed to read {title(self.feed.source)}'s answer. Tell the host.")
        finally:
            if self.person.services.running_syncs.get(_key(self.person, self.feed)) is self.run:
                del self.person.services.running_syncs[_key(self.person, self.feed)]
            self.run.fresh.set()
            self.run.over.set()

    async def _in_turn(self) -> None:
        """Replicas take turns at a feed, and one that had to wait may find the work done."""
        store, record = self.person.store, progress_of(self.feed)
        before = await store.read(record)
        async with self.person.services.vault.queues.turn(f"{self.run.connection_id}/{self.feed.name}"):
            await store.catch_up()
            if self.run.asked_for or (await store.read(record)).synced_at == before.synced_at:
                await self._repairing()

    async def _repairing(self) -> None:
        try:
            await using(self.person, self.feed.source, self._pull_all)
        except Damaged:
            await repair(self.person)  # another feed's pull may have done so just now
            await using(self.person, self.feed.source, self._pull_all)

    async def _pull_all(self, access: Access) -> None:
        progress = await self._pull(access, self.run.full)
        self.run.fresh.set()
        if progress.thorough_at and self.person.now() - progress.thorough_at >= self.feed.full_every:
            await self._pull(access, full=True)

    async def _pull(self, access: Access, full: bool) -> SyncProgress:
        began = self.person.now()
        progress = await self.person.store.read(progress_of(self.feed))
        full = full and progress.thorough_at is not None  # a first import reads everything anyway
        unreadable = 0 if full else progress.unreadable
        seen, shortfall = 0, None
        async with aclosing(self.feed.pull(self.person, access, progress.cursor, full)) as steps:
            async for step in steps:
                seen, shortfall = seen + step.unreadable, step.shortfall
                after = replace(progress, cursor=step.cursor, importing=step.importing, problem=None, failed_at=None)
                progress = await self._commit(progress, after, step)
        done = SyncProgress(
            cursor=progress.cursor,
            synced_at=began,
            thorough_at=began if full else progress.thorough_at or began,
            unreadable=max(seen, unreadable),
            shortfall=shortfall,
        )
        return await self._commit(progress, done)

    async def _commit(self, before: SyncProgress, after: SyncProgress, step: SyncStep | None = None) -> SyncProgress:
        async def apply(draft: Draft) -> None:
            await require_current(draft, self.feed.source, self.run.connection_id)
            if (await draft.read(progress_of(self.feed))).cursor != before.cursor:
                raise Superseded  # a repair, a write or a restored backup has moved it
            if step:
                await step.store(draft)
            draft.put(progress_of(self.feed), after)

        await self.person.store.change(apply)
        return after

    def _about(self, error: Exception) -> Json:
        about = {"provider": self.feed.source, "feed": self.feed.name, "person": self.person.store.person_id}
        return {"fields": about | {"cause": type(error).__name__}}

    async def _note_failure(self, problem: str) -> None:
        self.run.problem = problem
        with suppress(SpotterError):
            progress = await self.person.store.read(progress_of(self.feed))
            await self._commit(progress, replace(progress, problem=problem, failed_at=self.person.now()))
