"""What every kind of record is restored with: the draft, and a count of what was added and left out."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any

from app.coach.restoring.export_file import ExportFile
from app.engine.person import Person
from app.pacing import give_way
from app.records.chunked import Chunked, Place
from app.records.uploads import Reason
from app.training.sources import SOURCES, Source
from app.vault.bulk import BulkDraft
from app.vault.records import Record

type RestoreStep = Callable[["Merge", Any], Awaitable[None]]  # it is given the record of its kind


@dataclass
class Merge:
    """One export being added to one account. `what` is a plural for the result page, or None for bookkeeping."""

    person: Person
    draft: BulkDraft
    file: ExportFile
    is_new: bool  # the account holds only what pairing gave it
    restricted: bool  # an injury, a return or a pregnancy limited its training before
    other_accounts: frozenset[Source]  # the apps at which the file and the account have different ones
    added: Counter[str] = field(default_factory=Counter)
    left_out: dict[Reason, Counter[str]] = field(default_factory=dict)

    def takes(self, source: Source) -> bool:
        return source in SOURCES and source not in self.other_accounts

    def count(self, what: str | None, added: int) -> None:
        if what and added:
            self.added[what] += added

    def leave_out(self, what: str | None, count: int, reason: Reason) -> None:
        if what and count:
            self.left_out.setdefault(reason, Counter())[what] += count

    def missing[K, V](self, what: str | None, ours: Mapping[K, V], theirs: Mapping[K, V]) -> dict[K, V]:
        """Those of the file's that the account lacks. It counts only those that the account has otherwise."""
        self.leave_out(what, sum(key in ours and ours[key] != each for key, each in theirs.items()), "differs")
        return {key: each for key, each in theirs.items() if key not in ours}

    def add[K, V](
        self, what: str | None, ours: Mapping[K, V], theirs: Mapping[K, V], most: int | None = None
    ) -> dict[K, V]:
        """The account's, then what is missing from them, up to `most` in all."""
        missing = list(self.missing(what, ours, theirs).items())
        room = len(missing) if most is None else max(most - len(ours), 0)
        self.count(what, len(missing[:room]))
        self.leave_out(what, len(missing[room:]), "no_room")
        return {**ours, **dict(missing[:room])}

    def add_items[V](
        self,
        what: str | None,
        ours: Iterable[V],
        theirs: Iterable[V],
        most: int | None = None,
        key: Callable[[V], Hashable] = attrgetter("id"),
    ) -> tuple[V, ...]:
        return tuple(self.add(what, by(key, ours), by(key, theirs), most).values())

    def with_free_names[V](self, what: str, ours: Iterable[V], theirs: Iterable[V]) -> list[V]:
        """Tools find things by name, so one whose name another has in the account is taken for the same."""
        named: Callable[[Any], tuple[str, str]] = lambda each: (each.name.casefold(), each.id)  # noqa: E731
        ids, offered = dict(map(named, ours)), list(theirs)
        free = [each for each in offered if named(each)[0] not in ids or named(each)[1] in ids.values()]
        self.leave_out(what, len(offered) - len(free), "differs")
        return free

    def fill[V](self, what: str | None, ours: V, theirs: V, blank: V) -> V:
        """The account's value, with the file's fields where its own are as in `blank`."""
        added = self.add(what, stated(ours, blank), stated(theirs, blank))
        return replace(ours, **added)  # type: ignore[type-var]

    async def both[T](self, record: Record[T]) -> tuple[T, T]:
        """The account's and the file's."""
        return await self.draft.read(record), self.file.read(record)

    async def chunks[T](self, what: str | None, kind: Record[T]) -> AsyncIterator[tuple[Place, T]]:
        """The file's records of one kind. Between them, memory is freed and other people's calls get through."""
        for path, chunk in self.file.each(kind):
            if path[0] in self.other_accounts:
                self.leave_out(what, len(chunk), "other_account")  # type: ignore[arg-type]
            else:
                yield path, chunk
                self.draft.release(kind.at(*path))
            await give_way()


def by[K, V](key: Callable[[V], K], items: Iterable[V]) -> dict[K, V]:
    return {key(each): each for each in items}


def stated(content: Any, blank: Any) -> dict[str, Any]:
    """A value's fields, apart from those that are as in `blank`."""
    held = {each.name: getattr(content, each.name) for each in fields(content)}
    return {name: each for name, each in held.items() if each != getattr(blank, name)}


def by_key(what: str | None = None, most: int | None = None) -> RestoreStep:
    """For a dict: the entries that are missing."""

    async def step(merge: Merge, record: Record[dict[Any, Any]]) -> None:
        merge.draft.put(record, merge.add(what, *await merge.both(record), most))

    return step


def by_source(what: str | None = None) -> RestoreStep:
    """For a dict by source, each entry of which an app sends whole."""

    async def step(merge: Merge, record: Record[dict[Source, Any]]) -> None:
        ours, theirs = await merge.both(record)
        taken = {source: each for source, each in theirs.items() if merge.takes(source)}
        merge.draft.put(record, merge.add(what, ours, taken))

    return step


def by_entry(chunked: Chunked[Any], what: str) -> RestoreStep:
    """For months that are dicts: the entries that are missing."""

    async def step(merge: Merge, record: Record[dict[Any, Any]]) -> None:
        async for place, theirs in merge.chunks(what, record):
            [ours] = await chunked.read(merge.draft, [place])
            if (both := merge.add(what, ours, theirs)) != ours:
                await chunked.put(merge.draft, {place: both})

    return step


def whole(what: str | None = None) -> RestoreStep:
    """For a value whose parts go together: only if the account has none."""

    async def step(merge: Merge, record: Record[Any]) -> None:
        ours, theirs = ({record: each} if each != record.shape() else {} for each in await merge.both(record))
        merge.draft.put(record, merge.add(what, ours, theirs).get(record, record.shape()))

    return step


def only_if_new(what: str) -> RestoreStep:
    """For a collection of what the person has approved, which would loosen the rules of an account in use."""

    async def step(merge: Merge, record: Record[Any]) -> None:
        ours, theirs = await merge.both(record)
        if merge.is_new:
            merge.draft.put(record, theirs)
            merge.count(what, len(theirs))
        else:
            merge.leave_out(what, len(set(theirs) - set(ours)), "loosens")

    return step
