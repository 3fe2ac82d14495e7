"""Connections, transactions and migrations."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection, Executable, Row, event
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from app.errors import Unavailable

log = logging.getLogger(__name__)

_PRAGMAS = ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class Database:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = folder / "spotter.db"
        if not path.exists():
            path.touch(mode=0o600)  # SQLite gives its journal files the same mode
        self._engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(path)), isolation_level="AUTOCOMMIT", hide_parameters=True
        )
        event.listen(self._engine.sync_engine, "connect", _set_pragmas)
        # SQLite takes one writer at a time; waiting here is fairer than its own polling.
        self._writing = asyncio.Lock()

    async def close(self) -> None:
        await self._engine.dispose()

    async def migrate(self) -> None:
        async with self.transaction() as connection:
            await connection.run_sync(_upgrade)

    async def rows(self, query: Executable) -> Sequence[Row[Any]]:
        async with self._connection() as connection:
            return (await connection.execute(query)).all()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Commits at the end of the block, and rolls back if it raises. Never hold one across a provider call."""
        async with self._writing, self._connection() as connection:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            try:
                yield connection
                await connection.commit()
            except BaseException:
                await connection.rollback()
                raise

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self._engine.connect() as connection:
                yield connection
        except OperationalError as error:
            log.error("The database failed: %s", error.orig)
            raise Unavailable(
                "Spotter's database failed, and nothing was changed. Its disk may be full: tell the host."
            ) from None


def _set_pragmas(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "app.vault:migrations")
    command.upgrade(config, "head")
