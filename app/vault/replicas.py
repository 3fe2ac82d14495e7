"""Locks that hold across replicas: PostgreSQL advisory locks, which a dead process gives up by itself."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from sqlalchemy import BigInteger, ColumnElement, func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.errors import Unavailable
from app.vault.database import Database, translate_errors

_POLL_S = 0.02


def lock_key(name: str) -> ColumnElement[int]:
    return literal(int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True), BigInteger)


class ReplicaLocks:
    """One connection holds all of this process's locks, so that slow providers cannot use up the pool.

    The caller's own queue sees to it that one task at a time asks for a name.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._connection: AsyncConnection | None = None
        self._talking = asyncio.Lock()

    async def aclose(self) -> None:
        async with self._talking:
            await self._disconnect()

    @asynccontextmanager
    async def hold(self, name: str) -> AsyncIterator[None]:
        # Whoever is next holds the turnstile, so that a busy replica cannot keep taking the lock back.
        lock, turnstile = lock_key(name), lock_key(f"{name}/next")
        try:
            try:
                await self._take(turnstile)
                await self._take(lock)
            finally:
                await self._release(turnstile)
            yield
        finally:
            await self._release(lock)

    async def _take(self, key: ColumnElement[int]) -> None:
        while True:
            if await asyncio.shield(self._ask(func.pg_try_advisory_lock(key))):
                return
            await asyncio.sleep(_POLL_S)

    async def _release(self, key: ColumnElement[int]) -> None:
        with suppress(Unavailable):  # a lost connection has released it
            await asyncio.shield(self._ask(func.pg_advisory_unlock(key)))

    async def _ask(self, question: ColumnElement[bool]) -> bool:
        """Callers shield this: a cancelled statement would close the connection, and drop everyone's locks."""
        async with self._talking:
            try:
                with translate_errors():
                    self._connection = self._connection or await self._database.engine.connect()
                    return bool(await self._connection.scalar(select(question)))
            except Unavailable:
                await self._disconnect()
                raise

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.invalidate()
            await connection.close()
