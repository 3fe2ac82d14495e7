"""Decoded records and what was derived from them, kept while their owner's revision says that they are current."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakValueDictionary

from cachetools import TTLCache

from app.vault.records import Record

# Measured as stored; decoded, a record takes two to five times as much.
MAX_BYTES = 24 << 20
MAX_BYTES_A_PERSON = 8 << 20
IDLE_SECONDS = 600
_OVERHEAD_BYTES = 100
_DERIVED_SHARE = 16  # a derived value mostly points into its inputs, so it counts this much less than they do

type Revisions = dict[str, int]  # by a record's name. 0 if it is not stored, and below 0 while it is only drafted


@dataclass(frozen=True, slots=True)
class Opened:
    content: Any  # or the `Damaged` error that reading it gives
    revision: int
    size: int
    newer: bytes | None = None  # its JSON, if that has fields which this release does not know
    damaged: bool = False


@dataclass(frozen=True, slots=True)
class Derived:
    content: Any
    given: object  # what it was made from, besides records
    inputs: Revisions
    damaged: tuple[Record[Any], ...] = ()  # among the inputs
    sealed_size: int = 0  # if it is also stored. It then holds on to none of its inputs


class PersonCache:
    """One person's part of the cache."""

    def __init__(self, person_id: str, recent: "TTLCache[str, PersonCache]") -> None:
        self.person_id = person_id
        self.revision = -1
        self.revisions: Revisions = {}  # also of records that were never opened, or have been pushed out
        self.new_damage = False
        self._recent = recent
        self._records: dict[str, Opened] = {}  # in the order of their arrival
        self._derived: dict[Hashable, Derived] = {}
        self._derived_sizes: dict[Hashable, int] = {}
        self._bytes = 0
        self.record, self.derived = self._records.get, self._derived.get

    @property
    def size(self) -> int:
        return self._bytes + _OVERHEAD_BYTES * (1 + len(self._derived) + len(self.revisions))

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
            self._drop_record(name)
            self._records[name], self.revisions[name] = each, each.revision
            self._bytes += each.size
        self._count()

    def keep_derived(self, key: Hashable, derived: Derived) -> None:
        self._drop_derived([key])
        opened = sum(self._records[name].size for name in derived.inputs.keys() & self._records.keys())
        self._derived[key], self._derived_sizes[key] = derived, derived.sealed_size or opened // _DERIVED_SHARE
        self._bytes += self._derived_sizes[key]
        self._count()

    def committed(self, revision: int, written: Mapping[str, Opened], drafted: Revisions) -> None:
        """Our own commit leaves the other records current, if it directly followed what we had seen.

        What was derived from the draft stays too, now that the draft is true.
        """
        if self.revision == revision - 1:
            self.revision = revision
        self.observe(revision)
        for key in self._derived_from(written.keys()):
            inputs = self._derived[key].inputs
            changed = inputs.keys() & written.keys()
            if all(inputs[name] == drafted.get(name) for name in changed):
                saved = {name: written[name].revision for name in changed}
                self._derived[key] = replace(self._derived[key], inputs=inputs | saved)
            else:
                self._drop_derived([key])
        self.keep(revision, written)

    def clear(self) -> None:
        for each in (self.revisions, self._records, self._derived, self._derived_sizes):
            each.clear()
        self._bytes = 0

    def _count(self) -> None:
        if self.size > MAX_BYTES_A_PERSON:
            self._make_room()
        self._recent[self.person_id] = self

    def _make_room(self) -> None:
        """The oldest records go first, with all that may hold on to them. Summaries are small, and go last."""
        self._drop_derived([key for key, each in self._derived.items() if not each.sealed_size])
        while self._records and self.size > MAX_BYTES_A_PERSON // 2:
            self._drop_record(next(iter(self._records)))
        if self.size > MAX_BYTES_A_PERSON:
            self.clear()

    def _derived_from(self, names: Collection[str]) -> list[Hashable]:
        return [key for key, each in self._derived.items() if not each.inputs.keys().isdisjoint(names)]

    def _drop_record(self, name: str) -> None:
        if old := self._records.pop(name, None):
            self._bytes -= old.size

    def _drop_derived(self, keys: Collection[Hashable]) -> None:
        for key in keys:
            self._derived.pop(key, None)
            self._bytes -= self._derived_sizes.pop(key, 0)


class RecordCache:
    def __init__(self) -> None:
        self._recent: TTLCache[str, PersonCache] = TTLCache(MAX_BYTES, IDLE_SECONDS, getsizeof=lambda cache: cache.size)
        # A cache that is pushed out while a request holds it must still be the one that the next request gets.
        self._alive: WeakValueDictionary[str, PersonCache] = WeakValueDictionary()

    def of(self, person_id: str, revision: int) -> PersonCache:
        cache = self._alive.get(person_id) or self._alive.setdefault(person_id, PersonCache(person_id, self._recent))
        cache.observe(revision)
        return cache

    def forget(self, person_id: str) -> None:
        self._recent.pop(person_id, None)
        if cache := self._alive.get(person_id):
            cache.clear()
