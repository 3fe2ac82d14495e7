"""Locks that hold across replicas: PostgreSQL advisory locks, which a dead process gives up by itself."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress

from sqlalchemy import BigInteger, ColumnElement, TextClause, literal, text
from sqlalchemy.ext.asyncio import AsyncConnection

from app.errors import Unavailable
from app.vault.database import Database, execute_reconnecting, translate_errors

_POLL_S = 0.02
_TRY = text("SELECT key FROM unnest(CAST(:keys AS bigint[])) AS key WHERE pg_try_advisory_lock(key)")
_UNLOCK = text("SELECT key FROM unnest(CAST(:keys AS bigint[])) AS key WHERE pg_advisory_unlock(key)")


def lock_key(name: str) -> ColumnElement[int]:
    return literal(_number(name), BigInteger)


def _number(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)


class ReplicaLocks:
    """One connection holds all of this process's locks, so that slow providers cannot use up the pool.

    The caller's own queue sees to it that one task at a time asks for a name.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._connection: AsyncConnection | None = None
        self._talking = asyncio.Lock()
        self._waiting: dict[int, asyncio.Future[None]] = {}
        self._polling: asyncio.Task[None] | None = None

    async def aclose(self) -> None:
        async with self._talking:
            if self._polling:
                self._polling.cancel()
            await self._disconnect()

    @asynccontextmanager
    async def hold(self, name: str) -> AsyncIterator[None]:
        # Whoever is next holds the turnstile, so that a busy replica cannot keep taking the lock back.
        lock, turnstile = _number(name), _number(f"{name}/next")
        try:
            try:
                await self._take(turnstile)
                await self._take(lock)
            finally:
                await self._release(turnstile)
            yield
        finally:
            await self._release(lock)

    async def _take(self, key: int) -> None:
        if await asyncio.shield(self._ask(_TRY, [key])):
            return
        self._waiting[key] = taken = asyncio.get_running_loop().create_future()
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        try:
            await taken
        finally:
            self._waiting.pop(key, None)

    async def _poll(self) -> None:
        """One query for all who wait: behind a provider that hangs on another replica, they can be hundreds."""
        while self._waiting:
            await asyncio.sleep(_POLL_S)
            try:
                for key in await self._ask(_TRY, self._waiting):
                    if (taken := self._waiting.pop(key, None)) and not taken.done():
                        taken.set_result(None)
            except Exception as error:
                while self._waiting:
                    if not (taken := self._waiting.popitem()[1]).done():
                        taken.set_exception(error)

    async def _release(self, key: int) -> None:
        with suppress(Unavailable):  # a lost connection has released it
            await asyncio.shield(self._ask(_UNLOCK, [key]))

    async def _ask(self, question: TextClause, keys: Collection[int]) -> list[int]:
        """The keys for which the answer is yes. Never cancel this: that would drop everyone's locks."""
        async with self._talking:
            try:
                with translate_errors():
                    # `keys` is read only now, so that no lock is taken for someone who has left meanwhile.
                    asked = {"keys": list(keys)}
                    self._connection = self._connection or await self._database.engine.connect()
                    return list((await execute_reconnecting(self._connection, question, asked)).scalars())
            except Unavailable:
                await self._disconnect()
                raise

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.invalidate()
            await connection.close()
