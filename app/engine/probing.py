"""Trying a provider's reads, and capturing the replies, so that no path is written a second time."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

type Probe = Callable[[], Awaitable[object]]


@dataclass(repr=False)
class Exchange:
    url: str
    status: int | None = None  # None while there is no whole answer
    body: bytes = b""


@dataclass(repr=False)
class Traffic:
    exchanges: list[Exchange] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


_traffic: ContextVar[Traffic | None] = ContextVar("traffic", default=None)


@contextmanager
def capture_traffic() -> Iterator[Traffic]:
    """The reads of this task and of those that it starts, and nobody else's."""
    token = _traffic.set(traffic := Traffic())
    try:
        yield traffic
    finally:
        _traffic.reset(token)


def note_request(method: str, url: str) -> Exchange:
    """The sender fills in the answer. Only a GET is kept: the rest carries tokens."""
    exchange = Exchange(url)
    if method == "GET" and (traffic := _traffic.get()):
        traffic.exchanges.append(exchange)
    return exchange


def note_name(name: str) -> None:
    """A person's name is about to go into a path, where it would look like any other word."""
    if traffic := _traffic.get():
        traffic.names.add(name)
