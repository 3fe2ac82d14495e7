"""One person's sealed records. Code that holds a store cannot name anyone else."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.errors import BadInput, Conflict, Damaged, NewerFormat, SpotterError
from app.vault.cache import Opened, PersonCache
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


def sealed_row(key: DataKey, record: Record[Any], body: bytes) -> dict[str, Any]:
    """The name is sealed in before the JSON, so that an export can tell what each record is."""
    slot = key.slot(record.name)
    sealed = key.seal(record.name.encode() + b"\n" + body, slot, record.version)
    return {"person_id": key.person_id, "slot": slot, "version": record.version, "sealed": sealed}


class Store(Reader):
    def __init__(self, key: DataKey, database: Database, cache: PersonCache, drafts: Queues) -> None:
        super().__init__(cache)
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
        self._cache.observe(rows[0].revision)

    async def opened(self, wanted: Sequence[Record[Any]]) -> list[Opened]:
        found = await self._as_stored(wanted)
        for place, each in enumerate(found):
            if isinstance(each.content, Damaged):
                record = wanted[place]
                if not isinstance(each.content, NewerFormat):
                    self.damage_met.add(record.kind)
                if record.expendable:
                    found[place] = Opened(record.shape(), each.revision, each.size)
        return found

    async def everything(self) -> Iterator[tuple[str, int, bytes] | None]:
        """The name, format and JSON of every record as of one moment, and None for each that does not open."""
        return map(self._unsealed, await self._database.rows(select(records).where(self._mine)))

    async def paths(self, kind: Record[Any], index: Record[Any]) -> list[tuple[str, ...]]:
        rows = await self._database.rows(select(records).where(self._mine, records.c.slot != self.key.slot(index.name)))
        if None in (opened := list(map(self._unsealed, rows))):
            raise index.damaged()  # the one that does not open may be of this kind, and must not be forgotten
        names = (each[0].split("/") for each in opened if each)
        return sorted(tuple(path) for first, *path in names if first == kind.name)

    def take_new_damage(self) -> bool:
        """Whether any call has loaded a damaged record of this person's since this was last asked."""
        found, self._cache.new_damage = self._cache.new_damage, False
        return found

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

    async def _as_stored(self, wanted: Sequence[Record[Any]]) -> list[Opened]:
        cached = [self._cache.get(record) for record in wanted]
        missing = [record for record, each in zip(wanted, cached, strict=True) if each is None]
        loaded = await self._load(missing) if missing else {}
        return [each or loaded[record] for record, each in zip(wanted, cached, strict=True)]

    async def _load(self, wanted: Sequence[Record[Any]]) -> dict[Record[Any], Opened]:
        revision = self._cache.revision
        slots = {self.key.slot(record.name): record for record in wanted}
        rows = {row.slot: row for row in await self._database.rows(_RECORDS, person=self.person_id, slots=list(slots))}
        loaded = {record: self._open(record, rows.get(slot)) for slot, record in slots.items()}
        self._cache.keep(revision, loaded)
        return loaded

    def _open(self, record: Record[Any], row: Row[Any] | None) -> Opened:
        if row is None:
            return Opened(record.shape(), 0, 0)
        try:
            unsealed = self._unsealed(row)
            content, newer = record.decode(unsealed[2], row.version) if unsealed else (record.damaged(), None)
        except Damaged as error:
            content, newer = error, None
        self._cache.new_damage |= type(content) is Damaged
        return Opened(content, row.revision, len(row.sealed), newer)

    def _unsealed(self, row: Row[Any]) -> tuple[str, int, bytes] | None:
        try:
            name, _, body = self.key.open(row.sealed, row.slot, row.version).partition(b"\n")
        except BrokenSeal:
            return None
        return name.decode(), row.version, body

    async def _commit(self, draft: Draft) -> None:
        rows, written = [], {}
        before = await self._as_stored(list(draft.changes))
        for (record, content), old in zip(draft.changes.items(), before, strict=True):
            if isinstance(old.content, NewerFormat) and not (record.expendable or record in draft.dropped):
                raise NewerFormat(*old.content.args)
            newer = None if record in draft.dropped else old.newer
            if newer or content != record.shape():
                body = record.encode(content, newer)
                rows.append(sealed_row(self.key, record, body))
                written[record] = Opened(content, 0, len(rows[-1]["sealed"]), newer and body)
                await asyncio.sleep(0)  # an import seals years at once; let other people's calls through
        async with self._database.transaction() as connection:
            revision = await self._next_revision(connection, draft)
            slots = [self.key.slot(record.name) for record in draft.changes]
            await connection.execute(delete(records).where(self._mine, records.c.slot.in_(slots)))
            if rows:
                await connection.execute(insert(records).values(revision=revision), rows)
                await self._check_room(connection)
        emptied = {record: Opened(content, 0, 0) for record, content in draft.changes.items()}
        self._cache.committed(
            revision, emptied | {key: replace(each, revision=revision) for key, each in written.items()}
        )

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
            self._cache.observe(revision - 1)
            raise Conflict("Other changes kept arriving at the same moment, so this one was not made. Try it again.")
        return revision

    async def _check_room(self, connection: AsyncConnection) -> None:
        stored = await connection.scalar(select(func.sum(func.length(records.c.sealed))).where(self._mine))
        if (stored or 0) > MAX_STORED_BYTES:
            raise BadInput(
                f"This would take the account past its {MAX_STORED_BYTES >> 20} MiB, so nothing was saved. "
                "Remove an import or a connection's history on the account page first."
            )
