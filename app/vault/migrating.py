"""Bringing a database to the schema that this release expects."""

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from app.errors import NewerFormat
from app.vault.database import Database
from app.vault.replicas import lock_key

SCRIPTS = "app.vault:migrations"


async def migrate(database: Database, to: str = "head") -> None:
    """All of it or none of it. Of replicas that start together, one migrates while the others wait."""
    async with database.transaction() as connection:
        if database.is_shared:
            await connection.execute(select(func.pg_advisory_xact_lock(lock_key("migrations"))))
        await connection.run_sync(schema_version)
        await connection.run_sync(lambda inner: command.upgrade(_config(inner), to))


def schema_version(connection: Connection) -> str | None:
    """None for a database without tables. One from a newer release is refused."""
    version = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(_config(connection)).walk_revisions()}
    if version and version not in known:
        raise NewerFormat("A newer release of Spotter wrote this database, so it was left untouched. Upgrade Spotter.")
    return version


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS)
    return config
