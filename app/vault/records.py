"""What a sealed record is: a name, a shape, and the upgrades from its earlier formats."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from app.errors import Damaged


@dataclass(frozen=True)
class Record[T]:
    """A kind of record. Until it is first written it reads as `shape()`; what is read is shared, so never mutate it."""

    name: str
    shape: type[T] = field(compare=False)
    # Each turns one format's JSON into the next. Adding an optional field needs none.
    upgrades: tuple[Callable[[Any], Any], ...] = field(default=(), compare=False)
    # Bookkeeping that Spotter can do without or make again. If it is damaged, it reads as never written.
    expendable: bool = field(default=False, compare=False)

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def at(self, *path: str) -> "Record[T]":
        """One of many records of this kind, such as a month of history."""
        return Record("/".join((self.name, *path)), self.shape, self.upgrades, self.expendable)

    @property
    def kind(self) -> str:
        return self.name.partition("/")[0].replace("_", " ")

    def encode(self, content: T) -> bytes:
        """The name, a line break, then JSON. The name is inside so that an export can tell what each record is."""
        return self.name.encode() + b"\n" + _adapter(self.shape).dump_json(content, exclude_defaults=True)

    def decode(self, plaintext: bytes, version: int) -> T:
        if version > self.version:
            raise Damaged("A newer release of Spotter wrote this record. Ask the host to upgrade.")
        body = plaintext.partition(b"\n")[2]
        for upgrade in self.upgrades[version - 1 :]:
            body = json.dumps(upgrade(json.loads(body))).encode()
        try:
            content: T = _adapter(self.shape).validate_json(body)
        except ValidationError:
            raise self.damaged() from None
        return content

    def damaged(self) -> Damaged:
        return Damaged(f"A stored record ({self.kind}) is damaged and does not open. The host can restore a backup.")


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
