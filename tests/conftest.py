import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.harness import Clock, running
from tests.servers import postgres
from tests.world import whole_world

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As the server does: what has been imported stays, so the collector need not keep walking it."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_make_parametrize_id(val, argname):
    """An archive's bytes hold the time, and workers that name a test differently refuse to run."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def no_host_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("SPOTTER_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def spotter(tmp_path, clock):
    """The gateway without any provider."""
    async with running(clock, data_dir=tmp_path) as spotter:
        yield spotter


@pytest.fixture
async def chat(spotter):
    return await spotter.join()


@pytest.fixture
async def world(tmp_path, clock, monkeypatch):
    async with whole_world(clock, monkeypatch, data_dir=tmp_path) as world:
        yield world


@pytest.fixture(scope="session")
def new_postgres():
    with postgres() as server:
        yield server.new_database


def pytest_xdist_auto_num_workers():
    """One more than there are cores, as many tests wait for a server or the disk."""
    return min((os.cpu_count() or 1) + 1, 8)
