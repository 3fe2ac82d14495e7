"""Decoded records and what was derived from them, kept while their owner's revision says that they are current."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from cachetools import TTLCache

# Measured as stored; decoded, a record takes about five times as much.
MAX_BYTES = 16 << 20
MAX_BYTES_A_PERSON = MAX_BYTES // 2
IDLE_SECONDS = 600
_OVERHEAD_BYTES = 100


@dataclass(frozen=True, slots=True)
class Opened:
    content: Any  # or the `Damaged` error that reading it gives
    revision: int  # 0 for a record that is not stored
    size: int
    newer: bytes | None = None  # its JSON, if that has fields which this release does not know


class PersonCache:
    """One person's part of the cache."""

    def __init__(self, person_id: str, recent: "TTLCache[str, PersonCache]") -> None:
        self.person_id = person_id
        self.revision = -1
        self.size = _OVERHEAD_BYTES
        self.new_damage = False
        self._recent = recent
        self._kept: dict[Hashable, Opened] = {}
        self.get = self._kept.get

    def observe(self, revision: int) -> None:
        """Note the revision that the database has just reported. If someone else wrote, nothing here can be trusted."""
        if revision > self.revision:
            self.revision = revision
            self.clear()
        self._recent[self.person_id] = self

    def keep[K: Hashable](self, revision: int, opened: Mapping[K, Opened]) -> None:
        """Keep what was read at `revision`, unless a commit has come in between."""
        if revision != self.revision:
            return
        for key, each in opened.items():
            old = self._kept.get(key)
            self.size += each.size - (old.size if old else -_OVERHEAD_BYTES)
            self._kept[key] = each
        if self.size > MAX_BYTES_A_PERSON:
            self.clear()
        self._recent[self.person_id] = self

    def committed[K: Hashable](self, revision: int, written: Mapping[K, Opened]) -> None:
        """Our own commit leaves the other records current, if it directly followed what we had seen."""
        if self.revision == revision - 1:
            self.revision = revision
        self.observe(revision)
        self.keep(revision, written)

    def clear(self) -> None:
        self._kept.clear()
        self.size = _OVERHEAD_BYTES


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
