import pytest

from tests.web.client import visiting
from tests.web.providers import with_every_provider


@pytest.fixture
async def world(tmp_path, clock, monkeypatch):
    async with with_every_provider(clock, monkeypatch, data_dir=tmp_path) as world:
        yield world


@pytest.fixture
async def stranger(spotter):
    async with visiting(spotter) as visitor:
        yield visitor


@pytest.fixture
async def ana(spotter):
    """Paired and signed in, at a gateway without providers."""
    async with visiting(spotter) as visitor:
        yield await visitor.pair()


@pytest.fixture
async def athlete(world):
    """Paired and signed in, with the providers' stand-ins at hand."""
    async with visiting(world.spotter) as visitor:
        yield await visitor.pair()
