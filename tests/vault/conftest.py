from contextlib import AsyncExitStack, aclosing

import pytest

from app.vault.database import Database
from app.vault.migrating import migrate
from app.vault.vault import Vault


@pytest.fixture
async def open_vault(tmp_path, clock):
    """Opens a PostgreSQL address, or a SQLite file by its name, as a new process would."""
    async with AsyncExitStack() as closing:

        async def opened(place):
            database = Database.postgres(place) if "://" in place else Database.sqlite(tmp_path / place)
            vault = await closing.enter_async_context(aclosing(Vault(database, clock)))
            await migrate(database)
            return vault

        yield opened


@pytest.fixture(params=["sqlite", "postgresql"])
def place(request):
    return "spotter.db" if request.param == "sqlite" else request.getfixturevalue("new_postgres")()


@pytest.fixture
async def vault(open_vault, place):
    return await open_vault(place)
