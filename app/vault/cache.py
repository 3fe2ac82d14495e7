"""Decoded records and what was derived from them, kept while their owner's revision says that they are current."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from cachetools import TTLCache

MAX_PLAINTEXT_BYTES = 16 << 20
IDLE_SECONDS = 600
_OVERHEAD_BYTES = 100


@dataclass(frozen=True, slots=True)
class Opened:
    content: Any  # or the `Damaged` error that reading it gives
    revision: int  # 0 for a record that is not stored
    size: int


@dataclass(slots=True)
class _Seen:
    revision: int
    era: object  # replaced when someone else wrote, which orphans every entry at once


class RecordCache:
    def __init__(self) -> None:
        self._people: TTLCache[str, _Seen] = TTLCache(10_000, IDLE_SECONDS)
        self._records: TTLCache[tuple[object, Hashable], Opened] = TTLCache(
            MAX_PLAINTEXT_BYTES, IDLE_SECONDS, getsizeof=lambda opened: opened.size + _OVERHEAD_BYTES
        )

    def revision(self, person_id: str) -> int | None:
        seen = self._people.get(person_id)
        return seen.revision if seen else None

    def observe(self, person_id: str, revision: int) -> None:
        """Note the revision that the database has just reported."""
        seen = self._people.get(person_id)
        self._people[person_id] = seen if seen and seen.revision >= revision else _Seen(revision, object())

    def forget(self, person_id: str) -> None:
        if seen := self._people.pop(person_id, None):
            for place in [place for place in self._records if place[0] is seen.era]:
                self._records.pop(place, None)

    def get(self, person_id: str, name: Hashable) -> Opened | None:
        seen = self._people.get(person_id)
        return self._records.get((seen.era, name)) if seen else None

    def keep[K: Hashable](self, person_id: str, revision: int | None, opened: dict[K, Opened]) -> None:
        """Keep records that were read at `revision`, unless a commit has come in between."""
        seen = self._people.get(person_id)
        if seen is None or seen.revision != revision:
            return
        for name, each in opened.items():
            self._records.pop((seen.era, name), None)
            if each.size < MAX_PLAINTEXT_BYTES // 2:
                self._records[seen.era, name] = each

    def committed[K: Hashable](self, person_id: str, revision: int, written: dict[K, Opened]) -> None:
        """Our own commit leaves the other records current, if it directly followed what we had seen."""
        seen = self._people.get(person_id)
        if seen and seen.revision == revision - 1:
            seen.revision = revision
        self.observe(person_id, revision)
        self.keep(person_id, revision, written)
