"""One person's sealed records. Code that holds a store cannot name anyone else."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.errors import BadInput, Conflict, Damaged, SpotterError
from app.vault.cache import Opened, Shelf
from app.vault.database import Database
from app.vault.queue import Queues, reapply
from app.vault.reading import Draft, Reader
from app.vault.records import Record
from app.vault.sealing import BrokenSeal, DataKey
from app.vault.tables import people, records

MAX_STORED_BYTES = 128 << 20

# Built once: building a statement costs more than running it.
_REVISION = select(people.c.revision).where(people.c.id == bindparam("person"))
_RECORDS = select(records).where(records.c.person_id == bindparam("person"), records.c.slot.in_(bindparam("slots")))


class PersonGone(SpotterError):
    def __init__(self) -> None:
        super().__init__("This account has been deleted.")


def sealed_row[T](key: DataKey, record: Record[T], content: T) -> dict[str, Any]:
    slot = key.slot(record.name)
    sealed = key.seal(record.encode(content), slot, record.version)
    return {"person_id": key.person_id, "slot": slot, "version": record.version, "sealed": sealed}


class Store(Reader):
    def __init__(self, key: DataKey, database: Database, shelf: Shelf, drafts: Queues) -> None:
        super().__init__(shelf)
        self.key = key
        self._database = database
        self._drafts = drafts
        self.damage_met: set[str] = set()  # the kinds of record, so that an answer which did without them can say so

    @property
    def _mine(self) -> ColumnElement[bool]:
        return records.c.person_id == self.person_id

    async def catch_up(self) -> None:
        """Notice what other processes have written since this request began."""
        rows = await self._database.rows(_REVISION, person=self.person_id)
        if not rows:
            raise PersonGone
        self._shelf.observe(rows[0].revision)

    async def opened(self, wanted: Sequence[Record[Any]]) -> list[Opened]:
        cached = [self._shelf.get(record) for record in wanted]
        missing = [record for record, each in zip(wanted, cached, strict=True) if each is None]
        loaded = await self._load(missing) if missing else {}
        found = [each or loaded[record] for record, each in zip(wanted, cached, strict=True)]
        for place, each in enumerate(found):
            if isinstance(each.content, Damaged):
                record = wanted[place]
                self.damage_met.add(record.kind)
                if record.expendable:
                    found[place] = Opened(record.shape(), each.revision, each.size)
        return found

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

    async def _load(self, wanted: Sequence[Record[Any]]) -> dict[Record[Any], Opened]:
        revision = self._shelf.revision
        slots = {self.key.slot(record.name): record for record in wanted}
        rows = {row.slot: row for row in await self._database.rows(_RECORDS, person=self.person_id, slots=list(slots))}
        loaded = {record: self._open(record, rows.get(slot)) for slot, record in slots.items()}
        self._shelf.keep(revision, loaded)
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
            slots = [self.key.slot(record.name) for record in draft.changes]
            await connection.execute(delete(records).where(self._mine, records.c.slot.in_(slots)))
            if rows:
                await connection.execute(insert(records).values(revision=revision), list(rows.values()))
                await self._check_room(connection)
        written = {
            record: Opened(content, revision, len(rows[record]["sealed"])) if record in rows else Opened(content, 0, 0)
            for record, content in draft.changes.items()
        }
        self._shelf.committed(revision, written)

    async def _sealed(self, draft: Draft) -> dict[Record[Any], dict[str, Any]]:
        """A row for each changed record, except those that are empty again."""
        rows = {}
        for record, content in draft.changes.items():
            if content != record.shape():
                rows[record] = sealed_row(self.key, record, content)
                await asyncio.sleep(0)  # an import seals years at once; let other people's calls through
        return rows

    async def _next_revision(self, connection: AsyncConnection, draft: Draft) -> int:
        """Lock the person's row, and make sure that nothing the draft read has changed."""
        bump = update(people).where(people.c.id == self.person_id).values(revision=people.c.revision + 1)
        revision: int | None = await connection.scalar(bump.returning(people.c.revision))
        if revision is None:
            raise PersonGone
        read = {self.key.slot(record.name): each.revision for record, each in draft.seen.items()}
        query = select(records.c.slot, records.c.revision).where(self._mine, records.c.slot.in_(read))
        stored = {row.slot: row.revision for row in await connection.execute(query)}
        if any(stored.get(slot, 0) != was for slot, was in read.items()):
            self._shelf.observe(revision - 1)
            raise Conflict("Other changes kept arriving at the same moment, so this one was not made. Try it again.")
        return revision

    async def _check_room(self, connection: AsyncConnection) -> None:
        stored = await connection.scalar(select(func.sum(func.length(records.c.sealed))).where(self._mine))
        if (stored or 0) > MAX_STORED_BYTES:
            raise BadInput(
                f"This would take the account past its {MAX_STORED_BYTES >> 20} MiB, so nothing was saved. "
                "Remove an import or a connection's history on the account page first."
            )
