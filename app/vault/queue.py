"""The one way to write: a person's writes wait their turn, and a write that lost a race is applied again."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext, suppress

from app.errors import Conflict, Unavailable
from app.vault.replicas import ReplicaLocks

MAX_WAITING = 200
REAPPLIES = 3


class Queues:
    """First come, first served under each name. Different names never wait for each other."""

    def __init__(self, replicas: ReplicaLocks | None = None) -> None:
        self._replicas = replicas
        self._locks: dict[str, asyncio.Lock] = {}
        self._waiting: Counter[str] = Counter()

    @asynccontextmanager
    async def turn(self, name: str) -> AsyncIterator[None]:
        if self._waiting[name] >= MAX_WAITING:
            raise Unavailable(f"{MAX_WAITING} changes are already waiting, so this one was not made. Try it shortly.")
        self._waiting[name] += 1
        try:
            async with (
                self._locks.setdefault(name, asyncio.Lock()),
                self._replicas.hold(name) if self._replicas else nullcontext(),
            ):
                yield
        finally:
            self._waiting[name] -= 1
            if not self._waiting[name]:
                del self._waiting[name], self._locks[name]


async def reapply[R](attempt: Callable[[], Awaitable[R]]) -> R:
    """Run a read, apply and write until the write is not stale. Each attempt must start from the newer document."""
    for _ in range(REAPPLIES):
        with suppress(Conflict):
            return await attempt()
    return await attempt()
