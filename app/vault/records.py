"""What a sealed record is: a name, a shape, and the upgrades from its earlier formats."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from app.errors import Damaged, NewerFormat
from app.vault.unknown_fields import carry_over


@dataclass(frozen=True)
class Encoded:
    """A record's content as its JSON, which takes a fifth of the memory."""

    body: bytes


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

    def encode(self, content: T | Encoded, newer: bytes | None = None) -> bytes:
        """Its JSON. `newer` is the JSON that it replaces, if that has fields which this release does not know."""
        if isinstance(content, Encoded):
            return self.encode(self.validate(content.body, self.version), newer) if newer else content.body
        adapter = _adapter(self.shape)
        if newer is None:
            return adapter.dump_json(content, exclude_defaults=True)
        understood, new = (adapter.dump_python(each, mode="json") for each in (adapter.validate_json(newer), content))
        return json.dumps(carry_over(json.loads(newer), understood, new)).encode()

    def decode(self, body: bytes, version: int) -> tuple[T, bytes | None]:
        """The content, and the JSON as well if it has fields that this release does not know."""
        if version <= self.version:
            body = self._upgraded(body, version)
            with suppress(ValidationError):
                return self.validate(body, self.version), None
            try:
                return _adapter(self.shape).validate_json(body), body
            except ValidationError as error:
                if not error.errors()[0]["loc"]:  # not this kind of record at all, as opposed to an unknown sport in it
                    raise self.damaged() from None
        raise NewerFormat(f"A newer release of Spotter wrote this record ({self.kind}). Ask the host to upgrade.")

    def validate(self, body: bytes, version: int) -> T:
        """The content, if this release knows all of it. Otherwise it raises `ValidationError`."""
        content: T = _adapter(self.shape).validate_json(self._upgraded(body, version), extra="forbid")
        return content

    def damaged(self) -> Damaged:
        return Damaged(f"A stored record ({self.kind}) is damaged and does not open. The host can restore a backup.")

    def _upgraded(self, body: bytes, version: int) -> bytes:
        for upgrade in self.upgrades[version - 1 :]:
            body = json.dumps(upgrade(json.loads(body))).encode()
        return body


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
