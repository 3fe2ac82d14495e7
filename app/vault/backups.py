"""A backup is a SQLite file of every lasting table, whichever database it came from. Its records stay sealed."""

import os
import shutil
import sqlite3
import time
from contextlib import aclosing, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, MetaData, Table, delete, func, insert, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.errors import BadInput
from app.vault.database import Database
from app.vault.migrating import migrate, schema_version
from app.vault.tables import form_receipts, metadata, people, summaries, unsaved_keys

_ROWS_AT_A_TIME = 200
# Receipts and unsaved keys must not outlive their minutes, and summaries are made again.
_LEFT_OUT = ("alembic_version", form_receipts.name, unsaved_keys.name, summaries.name)


async def back_up(database: Database, path: Path) -> int:
    """Copy one moment of a database that may be in use, in the schema that it has. Returns the people.

    The file appears whole or not at all.
    """
    _require_free(path)
    with TemporaryDirectory(dir=path.parent) as scratch:
        partial = Path(scratch, "backup.db")
        async with database.snapshot() as source:
            if (version := await source.run_sync(schema_version)) is None:
                raise BadInput("That database has no tables of Spotter's. Check the settings that name it.")
            async with aclosing(Database.sqlite(partial)) as copy:
                await migrate(copy, to=version)
                async with copy.transaction() as target:
                    count = await _copy(source, target, await target.run_sync(_tables_of))
        _put_in_place(partial, path)
    return count


async def restore(database: Database, path: Path, *, replace: bool) -> int:
    """Make the database what the backup holds, in one transaction. Returns the people."""
    _require_backup(path)
    with TemporaryDirectory() as scratch:
        # An older release's backup is migrated, so work on a copy.
        async with aclosing(Database.sqlite(shutil.copyfile(path, Path(scratch, "backup.db")))) as backup:
            await migrate(backup)
            async with backup.snapshot() as source, database.transaction() as target:
                return await _overwrite(source, target, replace)


async def _overwrite(source: AsyncConnection, target: AsyncConnection, replace: bool) -> int:
    revisions = (await target.scalars(select(people.c.revision).with_for_update())).all()
    if revisions and not replace:
        raise BadInput(
            f"The database holds {len(revisions)} people, so nothing was restored. To erase them, add --replace."
        )
    for table in reversed(metadata.sorted_tables):
        await target.execute(delete(table))
    count = await _copy(source, target, metadata)
    # A running server trusts its cache until a person's revision rises. It may also remember someone who has been
    # removed, whose last revision is lost; the time in microseconds is above any count of commits.
    newest = max([time.time_ns() // 1000, *revisions, *await target.scalars(select(people.c.revision))])
    await target.execute(update(people).values(revision=newest + 1))
    return count


def _tables_of(connection: Connection) -> MetaData:
    tables = MetaData()
    tables.reflect(connection, only=lambda name, _: name not in _LEFT_OUT)
    return tables


async def _copy(source: AsyncConnection, target: AsyncConnection, tables: MetaData) -> int:
    for table in tables.sorted_tables:
        await _copy_table(source, target, table)
    return await target.scalar(select(func.count()).select_from(people)) or 0


async def _copy_table(source: AsyncConnection, target: AsyncConnection, table: Table) -> None:
    key = list(table.primary_key)
    first = query = select(table).order_by(*key).limit(_ROWS_AT_A_TIME)
    while rows := (await source.execute(query)).mappings().all():
        await target.execute(insert(table), [dict(row) for row in rows])
        query = first.where(tuple_(*key) > tuple_(*(rows[-1][column.name] for column in key)))


def _put_in_place(partial: Path, path: Path) -> None:
    with closing(sqlite3.connect(partial)) as finished:
        finished.execute("PRAGMA journal_mode=DELETE")  # one file, which opens from a read-only disk too
    partial.rename(path)


def _require_free(path: Path) -> None:
    if path.exists():
        raise BadInput(f"{path} exists already, and a backup never overwrites. Give a new file name.")
    if not path.parent.is_dir():
        raise BadInput(f"There is no folder {path.parent}. Create it first.")


def _require_backup(path: Path) -> None:
    if path.is_file() and not os.access(path, os.R_OK):
        raise BadInput(f"This user may not read {path}. Nothing was restored. docs/hosting.md says how to copy it in.")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as backup:
            backup.execute("SELECT version_num FROM alembic_version")
            whole = backup.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except sqlite3.Error:
        whole = False
    if not whole:
        raise BadInput(f"{path} is missing, damaged or not made by `spotter backup`. Nothing was restored.")
