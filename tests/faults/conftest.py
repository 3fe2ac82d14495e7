import traceback

import pytest

from tests.faults.athlete import athlete_in
from tests.faults.saved import Saved


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
async def saved(tmp_path_factory):
    async with athlete_in(tmp_path_factory.mktemp("data")) as athlete:
        yield await Saved.of(athlete)


@pytest.fixture
async def athlete(saved, caplog):
    """As they were saved. Whatever the test then does to them, nothing in Spotter may crash."""
    await saved.restore()
    yield saved.athlete
    await saved.athlete.world.settle()
    crashes = [each.exc_info[1] for each in caplog.get_records("call") if each.exc_info and each.name.startswith("app")]
    assert not crashes, "\n".join({"".join(traceback.format_exception(each, limit=-4)) for each in crashes})
