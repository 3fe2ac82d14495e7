"""Reading records, and drafting changes to them."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Hashable, Sequence
from itertools import count
from typing import Any, cast

from app.errors import Damaged
from app.vault.cache import Derived, Opened, PersonCache, Revisions
from app.vault.records import Record
from app.vault.summaries import Summaries

_MIXED = -1  # a revision that no record has
_drafted_revisions = count(-2, -1)  # each stands for one content of one record, until that is saved

type Sizer[T] = Callable[[T], int] | None  # the bytes of memory that a value takes


class Reader(ABC):
    """The reading half of a store or a draft."""

    def __init__(self, cache: PersonCache, summaries: Summaries) -> None:
        self.person_id = cache.person_id
        self._cache = cache
        self._summaries = summaries

    @abstractmethod
    async def opened(self, wanted: Sequence[Record[Any]]) -> list[Opened]: ...

    @abstractmethod
    async def are_current(self, revisions: Revisions) -> bool:
        """It opens none of them."""

    @abstractmethod
    async def paths(self, kind: Record[Any], index: Record[Any]) -> list[tuple[str, ...]]:
        """Every `path` of `kind.at`, for when its `index` is damaged. Names are sealed, so it opens every record."""

    async def read_each[T](self, wanted: Sequence[Record[T]]) -> list[T | Damaged]:
        """Several records in one query. A damaged one costs only itself."""
        return [each.content for each in await self.opened(wanted)]

    async def read[T](self, record: Record[T]) -> T:
        content: T | Damaged = (await self.opened([record]))[0].content
        if isinstance(content, Damaged):
            raise type(content)(*content.args)  # anew, since the cached one must not collect tracebacks
        return content

    async def derived[T, *A](
        self, derive: Callable[["Reader", *A], Awaitable[T]], *arguments: *A, size: Sizer[T] = None, spare: bool = False
    ) -> T:
        """`derive(reader, *arguments)`, worked out again only when a record that it read has changed.

        It must depend on nothing else, the clock included. The result is shared, so never mutate it.

        The cache takes it to be small, and keeps it longer than the records. A large one either tells its `size`, or is
        `spare` and goes as soon as they do. Only a spare one may hold on to many of them.
        """
        key = derive, arguments
        return await self.derived_from(key, lambda reader, _: derive(reader, *arguments), None, size=size, spare=spare)

    async def derived_from[G, T](
        self,
        key: Hashable,
        derive: Callable[["Reader", G], Awaitable[T]],
        given: G,
        *,
        size: Sizer[T] = None,
        spare: bool = False,
    ) -> T:
        """The same for `derive(reader, given)`, also worked out again when `given` differs.

        Handing it its part of a record keeps it from depending on the rest, such as on all months through their index.
        """
        found = self._cache.derived(key)
        if not (found and await self._holds(found, given)):
            found = await self._derive(derive, given)
            self._cache.keep_derived(key, found, size(found.content) if size else 0, spare=spare)
        return cast(T, found.content)

    async def summary[G, T](
        self, record: Record[tuple[G, T]], derive: Callable[["Reader", G], Awaitable[T]], given: G
    ) -> T:
        """As `derived_from`, and stored beside what it is given, so that its inputs need not be opened again."""
        found = self._cache.derived(record)
        if not (found and await self._holds(found, given)):
            found = await self._summaries.load(record)
            if not (found and await self._holds(found, given)):
                found = await self._derive(derive, given)
                if not found.damaged and min(found.inputs.values(), default=0) >= 0:
                    found = await self._summaries.save(record, found)
            self._cache.keep_derived(record, found, spare=True)
        return cast(T, found.content)

    async def _holds(self, derived: Derived, given: object) -> bool:
        if derived.given != given or not await self.are_current(derived.inputs):
            return False
        if derived.damaged:
            await self.opened(derived.damaged)  # so that this answer too can say that it did without them
        return True

    async def _derive[G](self, derive: Callable[["Reader", G], Awaitable[object]], given: G) -> Derived:
        watched = Draft(self)
        content = await derive(watched, given)
        damaged = tuple(record for record, each in watched.seen.items() if each.damaged)
        return Derived(content, given, watched.inputs, damaged)


class Draft(Reader):
    """Changes that are saved together or not at all. Reads see the draft's own changes, and are remembered."""

    def __init__(self, base: Reader) -> None:
        super().__init__(base._cache, base._summaries)
        self._base = base
        self.began_at = base._cache.revision
        self.seen: dict[Record[Any], Opened] = {}
        self.inputs: Revisions = {}  # those that it has seen, and those behind the derived values that it has used
        self.changes: dict[Record[Any], Any] = {}
        self.drafted: Revisions = {}  # of the changes
        self.dropped: set[Record[Any]] = set()  # as opposed to emptied of all that this release knows
        self.drops_summaries = False  # for a change that is meant to leave no trace of what it removes

    async def opened(self, wanted: Sequence[Record[Any]]) -> list[Opened]:
        if unseen := [record for record in wanted if record not in self.seen and record not in self.changes]:
            for record, each in zip(unseen, await self._base.opened(unseen), strict=True):
                self.seen[record] = each
                if self.inputs.setdefault(record.name, each.revision) != each.revision:
                    # It has used two versions. The first may return, since every empty record has revision 0.
                    self.inputs[record.name] = _MIXED
        return [
            Opened(self.changes[each], self.drafted[each.name], 0) if each.name in self.drafted else self.seen[each]
            for each in wanted
        ]

    async def are_current(self, revisions: Revisions) -> bool:
        if _MIXED in revisions.values():
            return False
        unknown = dict(revisions.items() - self.inputs.items()) if self.inputs else dict(revisions)
        for name in self.drafted.keys() & revisions.keys():
            if revisions[name] != self.drafted[name]:
                return False
            unknown.pop(name, None)
        if not (unknown.keys().isdisjoint(self.inputs) and await self._base.are_current(unknown)):
            return False
        self.inputs |= unknown
        return True

    async def paths(self, kind: Record[Any], index: Record[Any]) -> list[tuple[str, ...]]:
        return await self._base.paths(kind, index)

    def put[T](self, record: Record[T], content: T) -> None:
        if record in self.seen and self.seen[record].content == content:
            self.changes.pop(record, None)
            self.drafted.pop(record.name, None)
        else:
            self.changes[record], self.drafted[record.name] = content, next(_drafted_revisions)

    def drop(self, record: Record[Any]) -> None:
        self.put(record, record.shape())
        self.dropped.add(record)

    async def drop_if_damaged(self, record: Record[Any]) -> bool:
        """For what a sync can fill again or do without. True if it was damaged when this draft began."""
        await self.opened([record])
        was_damaged = record in self.seen and type(self.seen[record].content) is Damaged
        if was_damaged and record not in self.changes:
            self.drop(record)
        return was_damaged
