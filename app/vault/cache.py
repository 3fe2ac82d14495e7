"""Decoded records and what was derived from them, kept while their owner's revision says that they are current.

Sizes are estimates of memory, fitted to the people of the benchmark.
"""

from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakValueDictionary

from cachetools import TTLCache

from app.vault.records import Record

MAX_RECENT_BYTES = 22 << 20  # for the latest callers, who keep all that they have read
MAX_EARLIER_BYTES = 74 << 20  # for those before them, who are trimmed to a share each
MAX_BYTES_A_PERSON = 20 << 20
SHARE_BYTES = 700 << 10
IDLE_SECONDS = 600
_ENTRY_BYTES, _REVISION_BYTES, _INPUT_BYTES = 400, 100, 25
_SMALL_RECORD_BYTES = 2000  # as stored. Every call reads some of these
# Times the stored size of what it comes from: a decoded record, a spare value, and any other that states no size.
_DECODED, _SPARE, _SMALL = 1.5, 0.3, 0.02

type Revisions = dict[str, int]  # by a record's name. 0 if it is not stored, and below 0 while it is only drafted


@dataclass(frozen=True, slots=True)
class Opened:
    content: Any  # or the `Damaged` error that reading it gives
    revision: int
    stored_size: int
    newer: bytes | None = None  # its JSON, if that has fields which this release does not know
    damaged: bool = False


@dataclass(frozen=True, slots=True)
class Derived:
    content: Any
    given: object  # what it was made from, besides records
    inputs: Revisions
    damaged: tuple[Record[Any], ...] = ()  # among the inputs
    stored_size: int = 0  # if it is also stored


@dataclass(slots=True)
class _Entry:
    held: Opened | Derived
    size: int
    spare: bool


class PersonCache:
    """One person's part of the cache."""

    def __init__(self, person_id: str, on_use: Callable[["PersonCache"], None]) -> None:
        self.person_id = person_id
        self.revision = -1
        self.revisions: Revisions = {}  # also of records that were never opened, or have been pushed out
        self.new_damage = False
        self._on_use = on_use
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()  # the one that was used longest ago first
        self._stored_sizes: dict[str, int] = {}  # also of records that have been pushed out
        self._bytes = 0

    @property
    def size(self) -> int:
        return self._bytes + _REVISION_BYTES * (1 + len(self.revisions))

    def record(self, name: str) -> Opened | None:
        return found if isinstance(found := self._use(name), Opened) else None

    def derived(self, key: Hashable) -> Derived | None:
        return found if isinstance(found := self._use(key), Derived) else None

    def observe(self, revision: int) -> None:
        """Note the revision that the database has just reported. If someone else wrote, nothing here can be trusted."""
        if revision > self.revision:
            self.revision = revision
            self.clear()
        self._count()

    def keep(self, revision: int, opened: Mapping[str, Opened]) -> None:
        """Keep what was read at `revision`, unless a commit has come in between."""
        if revision != self.revision:
            return
        for name, each in opened.items():
            self.revisions[name], self._stored_sizes[name] = each.revision, each.stored_size
            self._add(name, each, each.stored_size * _DECODED, spare=each.stored_size > _SMALL_RECORD_BYTES)
        self._count()

    def keep_derived(self, key: Hashable, derived: Derived, size: int = 0, *, spare: bool = False) -> None:
        read = sum(self._stored_sizes.get(name, 0) for name in derived.inputs)
        guessed = derived.stored_size * _DECODED or read * (_SPARE if spare else _SMALL)
        self._add(key, derived, size + guessed + _INPUT_BYTES * len(derived.inputs), spare=spare)
        self._count()

    def committed(self, revision: int, written: Mapping[str, Opened], drafted: Revisions) -> None:
        """Our own commit leaves the other records current, if it directly followed what we had seen.

        What was derived from the draft stays too, now that the draft is true.
        """
        if self.revision == revision - 1:
            self.revision = revision
        self.observe(revision)
        for key, derived in self._derived_from(written.keys()).items():
            changed = derived.inputs.keys() & written.keys()
            if all(derived.inputs[name] == drafted.get(name) for name in changed):
                saved = {name: written[name].revision for name in changed}
                self._entries[key].held = replace(derived, inputs=derived.inputs | saved)
            else:
                self._drop(key)
        self.keep(revision, written)

    def trim(self, share: int) -> None:
        """What is spare goes until the rest fits the share. Other things go only if they take three times as much."""
        self._drop_until(share, [key for key, each in self._entries.items() if each.spare])
        self._drop_until(3 * share, list(self._entries))
        if self.size > 3 * share:
            self.clear()

    def clear(self) -> None:
        for each in (self.revisions, self._entries, self._stored_sizes):
            each.clear()
        self._bytes = 0

    def _count(self) -> None:
        if self.size > MAX_BYTES_A_PERSON:
            self.trim(MAX_BYTES_A_PERSON // 4)
        self._on_use(self)

    def _derived_from(self, names: Collection[str]) -> dict[Hashable, Derived]:
        every = ((key, each.held) for key, each in self._entries.items())
        return {key: it for key, it in every if isinstance(it, Derived) and not it.inputs.keys().isdisjoint(names)}

    def _use(self, key: Hashable) -> Opened | Derived | None:
        if entry := self._entries.get(key):
            self._entries.move_to_end(key)
        return entry.held if entry else None

    def _add(self, key: Hashable, held: Opened | Derived, size: float, *, spare: bool) -> None:
        self._drop(key)
        self._entries[key] = _Entry(held, int(size) + _ENTRY_BYTES, spare)
        self._bytes += self._entries[key].size

    def _drop_until(self, size: int, keys: list[Hashable]) -> None:
        for key in keys:
            if self.size > size:
                self._drop(key)

    def _drop(self, key: Hashable) -> None:
        if entry := self._entries.pop(key, None):
            self._bytes -= entry.size


class _RecentCallers(TTLCache[str, PersonCache]):
    """Whoever is pushed out of these is trimmed, and stays among the `earlier` ones."""

    def __init__(self) -> None:
        super().__init__(MAX_RECENT_BYTES, IDLE_SECONDS, getsizeof=_size)
        self.earlier: TTLCache[str, PersonCache] = TTLCache(MAX_EARLIER_BYTES, IDLE_SECONDS, getsizeof=_size)

    def add(self, cache: PersonCache) -> None:
        self.remove(cache.person_id)  # or making room for their new size could push out their old one
        self[cache.person_id] = cache
        self.earlier.expire()  # by itself, it does so only when someone joins it

    def remove(self, person_id: str) -> None:
        self.pop(person_id, None)
        self.earlier.pop(person_id, None)

    def popitem(self) -> tuple[str, PersonCache]:
        person_id, cache = super().popitem()
        cache.trim(SHARE_BYTES)
        self.earlier[person_id] = cache
        return person_id, cache


def _size(cache: PersonCache) -> int:
    return cache.size


class RecordCache:
    def __init__(self) -> None:
        self._recent = _RecentCallers()
        # A cache that is pushed out while a request holds it must still be the one that the next request gets.
        self._alive: WeakValueDictionary[str, PersonCache] = WeakValueDictionary()

    def of(self, person_id: str, revision: int) -> PersonCache:
        if (cache := self._alive.get(person_id)) is None:
            cache = self._alive[person_id] = PersonCache(person_id, self._recent.add)
        cache.observe(revision)
        return cache

    def forget(self, person_id: str) -> None:
        self._recent.remove(person_id)
        if cache := self._alive.get(person_id):
            cache.clear()
