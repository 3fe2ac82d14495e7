import pytest

from app.vault.database import Database
from app.vault.vault import Vault


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "data")
    await database.migrate()
    yield database
    await database.close()


@pytest.fixture
def vault(database, clock):
    return Vault(database, clock)
