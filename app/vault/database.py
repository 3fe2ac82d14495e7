"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import asyncpg
from sqlalchemy import URL, CursorResult, Engine, Executable, Row, create_engine, event, text
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from app.errors import BadInput, Unavailable

log = logging.getLogger(__name__)

_PRAGMAS = ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
# So that the locks of a replica that vanished or froze are freed in under a minute.
_POSTGRES_SESSION = {
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "idle_in_transaction_session_timeout": "50000",
}
# Reads need no transaction; `Database.transaction` begins its own.
_ENGINE: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "hide_parameters": True}


class Database:
    def __init__(self, engine: AsyncEngine, inline: Engine | None = None) -> None:
        self.engine = engine
        self._inline = inline
        self.is_shared = engine.dialect.name == "postgresql"  # by several processes
        # SQLite takes one writer at a time; waiting here is fairer than its own polling.
        self._writing: AbstractAsyncContextManager[None] = nullcontext() if self.is_shared else asyncio.Lock()

    @classmethod
    def sqlite(cls, path: Path) -> "Database":
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # SQLite gives its journal files the same mode
        except OSError as error:
            raise BadInput(
                f"Cannot use {path.parent}: {error.strerror}. Choose a folder that you can write to."
            ) from None
        url = URL.create("sqlite+aiosqlite", database=str(path))
        engine = create_async_engine(url, skip_autocommit_rollback=True, **_ENGINE)
        # A read of SQLite never waits for a writer, and takes a tenth of the time of handing it to a thread.
        inline = create_engine(URL.create("sqlite", database=str(path)), pool_reset_on_return=None, **_ENGINE)
        for each in (engine.sync_engine, inline):
            event.listen(each, "connect", _set_pragmas)
        return cls(engine, inline)

    @classmethod
    def sqlite_read_only(cls, path: Path) -> "Database":
        if not path.is_file():
            raise BadInput(f"There is no database at {path}. Check SPOTTER_DATA_DIR.")
        url = URL.create("sqlite+aiosqlite", database=path.resolve().as_uri(), query={"mode": "ro", "uri": "true"})
        return cls(create_async_engine(url, **_ENGINE))

    @classmethod
    def postgres(cls, url: str) -> "Database":
        async def connect() -> Any:
            # asyncpg reads the address itself, so that libpq's options, such as sslmode, work.
            return await asyncpg.connect(url, timeout=10, server_settings=_POSTGRES_SESSION)

        return cls(create_async_engine("postgresql+asyncpg://", async_creator=connect, pool_size=10, **_ENGINE))

    async def aclose(self) -> None:
        if self._inline:
            self._inline.dispose()
        await self.engine.dispose()

    async def rows(self, query: Executable, **parameters: object) -> Sequence[Row[Any]]:
        if self._inline:
            await asyncio.sleep(0)  # like any other query, it lets other calls through
            with translate_errors(), self._inline.connect() as inline:
                return inline.execute(query, parameters).all()
        async with self._connection() as connection:
            return (await execute_reconnecting(connection, query, parameters)).all()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Commits at the end of the block, and rolls back if it raises. Never hold one across a provider call."""
        async with self._writing, self._begun("BEGIN" if self.is_shared else "BEGIN IMMEDIATE") as connection:
            yield connection

    async def empty_log(self) -> None:
        """SQLite's write-ahead log keeps deleted rows until it is emptied, which a running backup prevents."""
        if not self.is_shared:
            async with self._writing, self._connection() as connection:
                await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def snapshot(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """Reads that all see one moment, without holding up any writer."""
        return self._begun("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if self.is_shared else "BEGIN")

    @asynccontextmanager
    async def _begun(self, begin: str) -> AsyncIterator[AsyncConnection]:
        async with self._connection() as connection:
            try:
                await execute_reconnecting(connection, text(begin), {})
                yield connection
                await connection.exec_driver_sql("COMMIT")
            except BaseException:
                # Closing rolls back from any state, even where a failed statement has already ended the transaction.
                await asyncio.shield(connection.invalidate())
                raise

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[AsyncConnection]:
        with translate_errors():
            async with self.engine.connect() as connection:
                yield connection


async def execute_reconnecting(
    connection: AsyncConnection, statement: Executable, parameters: Mapping[str, object]
) -> CursorResult[Any]:
    """For a statement that is safe to repeat, on a connection that may have died while it was idle.

    Unlike a ping beforehand, this costs a live connection nothing. One dead connection retires all that are as old.
    """
    try:
        return await connection.execute(statement, parameters)
    except DBAPIError as error:
        if not error.connection_invalidated:
            raise
    await connection.rollback()
    await connection.get_raw_connection()  # `execute` would also reconnect, but disguise a failure as a bad statement
    return await connection.execute(statement, parameters)


@contextmanager
def translate_errors() -> Iterator[None]:
    """Turn the database's own trouble, as opposed to a wrong statement of ours, into words for the caller."""
    try:
        yield
    except (IntegrityError, ProgrammingError):
        raise
    except (DBAPIError, PoolTimeout, OSError, asyncpg.PostgresError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        log.error("database failed", extra={"fields": {"cause": str(cause).partition("\n")[0]}})
        raise Unavailable(
            "Spotter's database failed, and nothing was changed. It may be down, or its disk full: tell the host."
        ) from None


def _set_pragmas(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
