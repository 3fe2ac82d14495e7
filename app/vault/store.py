"""One person's sealed records. Code that holds a store cannot name anyone else."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, delete, func, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.errors import BadInput, Conflict, Damaged, NewerFormat, SpotterError
from app.pacing import give_way
from app.vault.cache import Opened, PersonCache, Revisions
from app.vault.database import Database
from app.vault.queue import Queues, reapply
from app.vault.reading import Draft, Reader
from app.vault.records import Record
from app.vault.revisions import IN_SLOTS, are_unchanged, stored_revisions
from app.vault.sealing import BrokenSeal, DataKey
from app.vault.summaries import Summaries
from app.vault.tables import people, records

MAX_STORED_BYTES = 128 << 20

# Built once: building a statement costs more than running it.
_REVISION = select(people.c.revision).where(people.c.id == bindparam("person"))
_RECORDS = select(records).where(IN_SLOTS)
_DELETE = delete(records).where(IN_SLOTS)
_SAVE = text(  # SQLAlchemy spells this differently for each database, though they do not
    "INSERT INTO records (person_id, slot, revision, version, sealed) "
    "VALUES (:person_id, :slot, :revision, :version, :sealed) ON CONFLICT (person_id, slot) "
    "DO UPDATE SET revision = excluded.revision, version = excluded.version, sealed = excluded.sealed"
)
_STORED_BYTES = select(func.sum(func.length(records.c.sealed))).where(records.c.person_id == bindparam("person"))
_NEXT_REVISION = (
    update(people)
    .where(people.c.id == bindparam("person"))
    .values(revision=people.c.revision + 1)
    .returning(people.c.revision)
)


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
        super().__init__(cache, Summaries(key, database))
        self.key = key
        self._database = database
        self.drafts = drafts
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
                    found[place] = replace(each, content=record.shape())
        return found

    async def are_current(self, revisions: Revisions) -> bool:
        known = self._cache.revisions
        if revisions.items() <= known.items():
            return True
        if any(revisions[name] != known[name] for name in revisions.keys() & known.keys()):
            return False
        asked_at = self._cache.revision
        stored = await stored_revisions(self._database, self.key, revisions.keys() - known.keys())
        if asked_at != self._cache.revision:
            return False
        known |= stored
        return stored.items() <= revisions.items()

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
                await self.commit(draft)
            return result

        async with self.drafts.turn(self.person_id):
            return await reapply(attempt)

    async def _as_stored(self, wanted: Sequence[Record[Any]]) -> list[Opened]:
        cached = [self._cache.record(record.name) for record in wanted]
        missing = [record for record, each in zip(wanted, cached, strict=True) if each is None]
        loaded = await self._load(missing) if missing else {}
        return [each or loaded[record] for record, each in zip(wanted, cached, strict=True)]

    async def _load(self, wanted: Sequence[Record[Any]]) -> dict[Record[Any], Opened]:
        revision = self._cache.revision
        slots = {self.key.slot(record.name): record for record in wanted}
        rows = {row.slot: row for row in await self._database.rows(_RECORDS, person=self.person_id, slots=list(slots))}
        loaded: dict[Record[Any], Opened] = {}
        for slot, record in slots.items():
            if loaded:
                await give_way()
            loaded[record] = self._open(record, rows.get(slot))
        self._cache.keep(revision, {record.name: each for record, each in loaded.items()})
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
        return Opened(content, row.revision, len(row.sealed), newer, damaged=isinstance(content, Damaged))

    def _unsealed(self, row: Row[Any]) -> tuple[str, int, bytes] | None:
        try:
            name, _, body = self.key.open(row.sealed, row.slot, row.version).partition(b"\n")
        except BrokenSeal:
            return None
        return name.decode(), row.version, body

    async def commit(self, draft: Draft) -> None:
        rows, written = [], {}
        before = await self._as_stored(list(draft.changes))
        for (record, content), old in zip(draft.changes.items(), before, strict=True):
            if isinstance(old.content, NewerFormat) and not (record.expendable or record in draft.dropped):
                raise NewerFormat(*old.content.args)
            newer = None if record in draft.dropped else old.newer
            if newer or content != record.shape():
                body = record.encode(content, newer)
                rows.append(sealed_row(self.key, record, body))
                written[record.name] = Opened(content, 0, len(rows[-1]["sealed"]), newer and body)
                await give_way()  # an import seals years at once
        if (growth := sum(len(row["sealed"]) for row in rows) - sum(each.stored_size for each in before)) > 0:
            await self._check_room(growth)
        async with self._database.transaction() as connection:
            revision = await self._next_revision(connection, draft)
            if gone := [self.key.slot(record.name) for record in draft.changes if record.name not in written]:
                await connection.execute(_DELETE, {"person": self.person_id, "slots": gone})
            if rows:
                await connection.execute(_SAVE, [row | {"revision": revision} for row in rows])
            if draft.drops_summaries:
                await self._summaries.drop_all(connection)
        emptied = {record.name: Opened(content, 0, 0) for record, content in draft.changes.items()}
        saved = {name: replace(each, revision=revision) for name, each in written.items()}
        self._cache.committed(revision, emptied | saved, draft.drafted)
        if draft.drops_summaries:
            self._cache.clear()

    async def _next_revision(self, connection: AsyncConnection, draft: Draft) -> int:
        """Lock the person's row, and make sure that nothing the draft read has changed."""
        revision: int | None = await connection.scalar(_NEXT_REVISION, {"person": self.person_id})
        if revision is None:
            raise PersonGone
        if revision - 1 != draft.began_at and not await are_unchanged(connection, self.key, draft.inputs):
            self._cache.observe(revision - 1)
            raise Conflict("Other changes kept arriving at the same moment, so this one was not made. Try it again.")
        return revision

    async def _check_room(self, growth: int) -> None:
        """It costs less outside the transaction. Two replicas at once can thus pass the limit, by one change."""
        [(stored,)] = await self._database.rows(_STORED_BYTES, person=self.person_id)
        if (stored or 0) + growth > MAX_STORED_BYTES:
            raise BadInput(
                f"This would take the account past its {MAX_STORED_BYTES >> 20} MiB, so nothing was saved. "
                "Remove an import or a connection's history on the account page first."
            )
