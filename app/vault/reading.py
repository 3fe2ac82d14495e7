"""Reading records, and drafting changes to them."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from app.errors import Damaged
from app.vault.cache import Opened, PersonCache
from app.vault.records import Record

_UNSAVED = -1  # the revision of a draft's own change


@dataclass(frozen=True)
class _Derived:
    content: Any
    inputs: list[Record[Any]]
    revisions: list[int]


class Reader(ABC):
    """The reading half of a store or a draft."""

    def __init__(self, cache: PersonCache) -> None:
        self.person_id = cache.person_id
        self._cache = cache

    @abstractmethod
    async def opened(self, wanted: Sequence[Record[Any]]) -> list[Opened]: ...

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

    async def derived[T, *A](self, derive: Callable[["Reader", *A], Awaitable[T]], *arguments: *A) -> T:
        """`derive(reader, *arguments)`, worked out again only when a record that it read has changed.

        It must depend on nothing else, the clock included. The result is shared, so never mutate it.
        """
        key: Hashable = (derive, arguments)
        if kept := self._cache.get(key):
            known: _Derived = kept.content
            if [each.revision for each in await self.opened(known.inputs)] == known.revisions:
                return cast(T, known.content)
        watched = Draft(self)
        content = await derive(watched, *arguments)
        revisions = [each.revision for each in watched.seen.values()]
        if _UNSAVED not in revisions:
            size = sum(each.size for each in watched.seen.values())
            kept = Opened(_Derived(content, list(watched.seen), revisions), 0, size)
            self._cache.keep(self._cache.revision, {key: kept})
        return content


class Draft(Reader):
    """Changes that are saved together or not at all. Reads see the draft's own changes, and are remembered."""

    def __init__(self, base: Reader) -> None:
        super().__init__(base._cache)
        self._base = base
        self.seen: dict[Record[Any], Opened] = {}
        self.changes: dict[Record[Any], Any] = {}
        self.dropped: set[Record[Any]] = set()  # as opposed to emptied of all that this release knows

    async def opened(self, wanted: Sequence[Record[Any]]) -> list[Opened]:
        if unseen := [record for record in wanted if record not in self.seen and record not in self.changes]:
            self.seen.update(zip(unseen, await self._base.opened(unseen), strict=True))
        return [Opened(self.changes[each], _UNSAVED, 0) if each in self.changes else self.seen[each] for each in wanted]

    async def paths(self, kind: Record[Any], index: Record[Any]) -> list[tuple[str, ...]]:
        return await self._base.paths(kind, index)

    def put[T](self, record: Record[T], content: T) -> None:
        if record in self.seen and self.seen[record].content == content:
            self.changes.pop(record, None)
        else:
            self.changes[record] = content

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
