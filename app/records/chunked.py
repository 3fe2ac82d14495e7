"""Years of one kind of data, kept as a record for each month or year, so that a question about a week opens little."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from app.errors import Damaged, NewerFormat
from app.training.sources import Source, known_only
from app.vault.reading import Draft, Reader
from app.vault.records import Record

type Place = tuple[str, ...]  # a chunk's period, after its source if it has one: ("garmin", "2026-03")


@dataclass(frozen=True)
class ChunkIndex[I]:
    """The record that says which chunks exist. Each kind of data has stored its own shape of it."""

    record: Record[I]
    places: Callable[[I], Iterable[Place]]
    updated: Callable[[I, Place, Any], I]  # given a chunk's new content, which is empty if it has gone


def periods_by_source[P: (str, int)](
    record: Record[dict[Source, tuple[P, ...]]], period: Callable[[str], P]
) -> ChunkIndex[Any]:
    """The usual index: each source's months or years."""

    def updated(index: dict[Source, tuple[P, ...]], place: Place, chunk: object) -> dict[Source, tuple[P, ...]]:
        source, changed = place[0], {period(place[1])}
        held = set(index.get(source, ())) - changed | (changed if chunk else set())
        return {name: each for name, each in (index | {source: tuple(sorted(held))}).items() if each}

    return ChunkIndex(
        record, lambda index: [(name, str(each)) for name in known_only(index) for each in index[name]], updated
    )


@dataclass(frozen=True, eq=False)
class Chunked[T]:
    record: Record[T]
    index: ChunkIndex[Any] | None = None  # None where a reader always knows which periods it wants
    skip_damaged: bool = False  # else one damaged chunk fails the whole read

    async def read_index(self, reader: Reader) -> Any:
        """A damaged one is made again from the chunks, and stored at the next `put`."""
        assert self.index
        [index] = await reader.read_each([self.index.record])
        if isinstance(index, NewerFormat):
            raise NewerFormat(*index.args)
        return await reader.derived(self._rebuild_index) if isinstance(index, Damaged) else index

    async def places(self, reader: Reader, source: Source | None = None) -> list[Place]:
        assert self.index
        return [place for place in self.index.places(await self.read_index(reader)) if source in (None, place[0])]

    async def read(self, reader: Reader, places: Iterable[Place]) -> list[T]:
        """In the order of `places`. A chunk that is skipped reads as empty."""
        chunks = await reader.read_each([self.record.at(*each) for each in places])
        for each in chunks:
            if isinstance(each, NewerFormat if self.skip_damaged else Damaged):
                raise type(each)(*each.args)
        return [self.record.shape() if isinstance(each, Damaged) else each for each in chunks]

    async def damaged(self, reader: Reader, places: list[Place]) -> list[Place]:
        chunks = await reader.read_each([self.record.at(*each) for each in places])
        return [place for place, chunk in zip(places, chunks, strict=True) if type(chunk) is Damaged]

    async def put(self, draft: Draft, chunks: Mapping[Place, T]) -> None:
        if self.index:
            index = await self.read_index(draft)
            for place, chunk in chunks.items():
                index = self.index.updated(index, place, chunk)
            draft.put(self.index.record, index)
        for place, chunk in chunks.items():
            if chunk:
                draft.put(self.record.at(*place), chunk)
            else:
                draft.drop(self.record.at(*place))

    async def forget(self, draft: Draft, source: Source) -> None:
        await self.put(draft, dict.fromkeys(await self.places(draft, source), self.record.shape()))

    async def drop_damaged(self, draft: Draft, source: Source) -> list[Place]:
        """For a source that can send them again. It also stores an index that had to be rebuilt."""
        lost = await self.damaged(draft, await self.places(draft, source))
        await self.put(draft, dict.fromkeys(lost, self.record.shape()))
        return lost

    async def _rebuild_index(self, reader: Reader) -> Any:
        assert self.index
        await reader.opened([self.index.record])  # so that `derived` notices when it changes
        index = self.index.record.shape()
        for place in await reader.paths(self.record, self.index.record):
            index = self.index.updated(index, place, await reader.read(self.record.at(*place)))
        return index
