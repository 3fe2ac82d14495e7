"""Bringing a database to the schema that this release expects."""

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from app.errors import Damaged
from app.vault.database import Database
from app.vault.replicas import lock_key


async def migrate(database: Database) -> None:
    """All of it or none of it. Of replicas that start together, one migrates while the others wait."""
    async with database.transaction() as connection:
        if database.is_shared:
            await connection.execute(select(func.pg_advisory_xact_lock(lock_key("migrations"))))
        await connection.run_sync(_upgrade)


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "app.vault:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
        raise Damaged("A newer release of Spotter wrote this database, so it was left untouched. Upgrade Spotter.")
    command.upgrade(config, "head")
