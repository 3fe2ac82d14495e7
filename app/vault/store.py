"""One person's sealed records. Code that holds a store cannot name anyone else."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any

from sqlalchemy import Row, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.errors import BadInput, Conflict, Damaged, SpotterError
from app.vault.cache import Opened, RecordCache
from app.vault.database import Database
from app.vault.queue import Queues, reapply
from app.vault.records import Record
from app.vault.sealing import BrokenSeal, DataKey
from app.vault.tables import people, records

MAX_STORED_BYTES = 128 << 20


class PersonGone(SpotterError):
    def __init__(self) -> None:
        super().__init__("This account has been deleted.")


def sealed_row[T](key: DataKey, record: Record[T], content: T) -> dict[str, Any]:
    slot = key.slot(record.name)
    sealed = key.seal(record.encode(content), slot, record.version)
    return {"person_id": key.person_id, "slot": slot, "version": record.version, "sealed": sealed}


class Reader(ABC):
    """The reading half of a store or a draft."""

    @abstractmethod
    async def opened(self, wanted: Sequence[Record[Any]]) -> list[Opened]: ...

    async def read_each[T](self, wanted: Sequence[Record[T]]) -> list[T | Damaged]:
        """Several records in one query. A damaged one costs only itself."""
        return [each.content for each in await self.opened(wanted)]

    async def read[T](self, record: Record[T]) -> T:
        [content] = await self.read_each([record])
        if isinstance(content, Damaged):
            raise Damaged(*content.args)
        return content


class Draft(Reader):
    """Changes that are saved together or not at all. Reads see the draft's own changes."""

    def __init__(self, store: "Store") -> None:
        self._store = store
        self.seen: dict[str, Opened] = {}
        self.changes: dict[str, tuple[Record[Any], Any]] = {}

    async def opened(self, wanted: Sequence[Record[Any]]) -> list[Opened]:
        unseen = [record for record in wanted if record.name not in self.seen and record.name not in self.changes]
        self.seen.update(zip((record.name for record in unseen), await self._store.opened(unseen), strict=True))
        return [
            Opened(self.changes[record.name][1], 0, 0) if record.name in self.changes else self.seen[record.name]
            for record in wanted
        ]

    def put[T](self, record: Record[T], content: T) -> None:
        if record.name in self.seen and self.seen[record.name].content == content:
            self.changes.pop(record.name, None)
        else:
            self.changes[record.name] = (record, content)

    def drop(self, record: Record[Any]) -> None:
        self.put(record, record.shape())


class Store(Reader):
    def __init__(self, key: DataKey, database: Database, cache: RecordCache, drafts: Queues) -> None:
        self.person_id = key.person_id
        self.key = key
        self._database = database
        self._cache = cache
        self._drafts = drafts
        self._mine = records.c.person_id == key.person_id

    async def catch_up(self) -> None:
        """Notice what other processes have written since this request began."""
        rows = await self._database.rows(select(people.c.revision).where(people.c.id == self.person_id))
        if not rows:
            raise PersonGone
        self._cache.observe(self.person_id, rows[0].revision)

    async def opened(self, wanted: Sequence[Record[Any]]) -> list[Opened]:
        found = {record.name: each for record in wanted if (each := self._cache.get(self.person_id, record.name))}
        if missing := [record for record in wanted if record.name not in found]:
            found |= await self._load(missing)
        return [found[record.name] for record in wanted]

    async def everything(self) -> Iterator[tuple[str, int, bytes] | None]:
        """The name, format and JSON of every record as of one moment, and None for each that does not open."""
        return map(self._unsealed, await self._database.rows(select(records).where(self._mine)))

    async def change[R](self, apply: Callable[[Draft], Awaitable[R]], *, dry_run: bool = False) -> R:
        """Apply a function to the current records and commit what it put, again if another process got in between.

        `apply` may run several times and holds up this person's other commits: it must not call a provider or `change`.
        """

        async def attempt() -> R:
            draft = Draft(self)
            result = await apply(draft)
            if draft.changes and not dry_run:
                await self._commit(draft)
            return result

        async with self._drafts.turn(self.person_id):
            return await reapply(attempt)

    async def _load(self, wanted: Sequence[Record[Any]]) -> dict[str, Opened]:
        revision = self._cache.revision(self.person_id)
        slots = {self.key.slot(record.name): record for record in wanted}
        query = select(records).where(self._mine, records.c.slot.in_(slots))
        rows = {row.slot: row for row in await self._database.rows(query)}
        loaded = {record.name: self._open(record, rows.get(slot)) for slot, record in slots.items()}
        self._cache.keep(self.person_id, revision, loaded)
        return loaded

    def _open(self, record: Record[Any], row: Row[Any] | None) -> Opened:
        if row is None:
            return Opened(record.shape(), 0, 0)
        try:
            content = record.decode(self.key.open(row.sealed, row.slot, row.version), row.version)
        except BrokenSeal:
            content = record.damaged()
        except Damaged as error:
            content = error
        return Opened(content, row.revision, len(row.sealed))

    def _unsealed(self, row: Row[Any]) -> tuple[str, int, bytes] | None:
        try:
            name, _, body = self.key.open(row.sealed, row.slot, row.version).partition(b"\n")
        except BrokenSeal:
            return None
        return name.decode(), row.version, body

    async def _commit(self, draft: Draft) -> None:
        rows = await self._sealed(draft)
        async with self._database.transaction() as connection:
            revision = await self._next_revision(connection, draft)
            slots = [self.key.slot(name) for name in draft.changes]
            await connection.execute(delete(records).where(self._mine, records.c.slot.in_(slots)))
            if rows:
                await connection.execute(insert(records).values(revision=revision), list(rows.values()))
                await self._check_room(connection)
        written = {
            name: Opened(content, revision, len(rows[name]["sealed"])) if name in rows else Opened(content, 0, 0)
            for name, (_, content) in draft.changes.items()
        }
        self._cache.committed(self.person_id, revision, written)

    async def _sealed(self, draft: Draft) -> dict[str, dict[str, Any]]:
        """A row for each changed record, except those that are empty again."""
        rows = {}
        for name, (record, content) in draft.changes.items():
            if content != record.shape():
                rows[name] = sealed_row(self.key, record, content)
                await asyncio.sleep(0)  # an import seals years at once; let other people's calls through
        return rows

    async def _next_revision(self, connection: AsyncConnection, draft: Draft) -> int:
        """Lock the person's row, and make sure that nothing the draft read has changed."""
        bump = update(people).where(people.c.id == self.person_id).values(revision=people.c.revision + 1)
        revision: int | None = await connection.scalar(bump.returning(people.c.revision))
        if revision is None:
            raise PersonGone
        read = {self.key.slot(name): each.revision for name, each in draft.seen.items()}
        query = select(records.c.slot, records.c.revision).where(self._mine, records.c.slot.in_(read))
        stored = {row.slot: row.revision for row in await connection.execute(query)}
        if any(stored.get(slot, 0) != was for slot, was in read.items()):
            self._cache.observe(self.person_id, revision - 1)
            raise Conflict("Other changes kept arriving at the same moment, so this one was not made. Try it again.")
        return revision

    async def _check_room(self, connection: AsyncConnection) -> None:
        stored = await connection.scalar(select(func.sum(func.length(records.c.sealed))).where(self._mine))
        if (stored or 0) > MAX_STORED_BYTES:
            raise BadInput(
                f"This would take the account past its {MAX_STORED_BYTES >> 20} MiB, so nothing was saved. "
                "Remove an import or a connection's history on the account page first."
            )
