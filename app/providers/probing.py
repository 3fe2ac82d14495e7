"""Trying a provider's reads, and overhearing what they draw, so that no path is written a second time."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Protocol

from app.providers.contract import Access

type Probe = Callable[[], Awaitable[object]]


class Probed(Protocol):
    async def probes(self, access: Access) -> Mapping[str, Probe]:
        """Every read that this connection allows, by its name in plain words."""


@dataclass(repr=False)
class Exchange:
    url: str
    status: int | None = None  # None while there is no whole answer
    body: bytes = b""


@dataclass(repr=False)
class Heard:
    exchanges: list[Exchange] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


_heard: ContextVar[Heard | None] = ContextVar("heard", default=None)


@contextmanager
def overhearing() -> Iterator[Heard]:
    """The reads of this task and of those that it starts, and nobody else's."""
    token = _heard.set(heard := Heard())
    try:
        yield heard
    finally:
        _heard.reset(token)


def note_request(method: str, url: str) -> Exchange:
    """The sender fills in the answer. Only a GET is kept: the rest carries tokens."""
    exchange = Exchange(url)
    if method == "GET" and (heard := _heard.get()):
        heard.exchanges.append(exchange)
    return exchange


def note_name(name: str) -> None:
    """A person's name is about to go into a path, where it would look like any other word."""
    if heard := _heard.get():
        heard.names.add(name)
