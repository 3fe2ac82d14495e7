import pytest

from tests.harness import running
from tests.oauth.client import OAuthClient
from tests.web.client import visiting


@pytest.fixture
async def spotter(tmp_path, clock):
    async with running(clock, data_dir=tmp_path, oauth="on") as spotter:
        yield spotter


@pytest.fixture
async def ana(spotter):
    async with visiting(spotter) as visitor:
        yield await visitor.pair()


@pytest.fixture
async def stranger(spotter):
    async with visiting(spotter) as visitor:
        yield visitor


@pytest.fixture
async def client(spotter):
    return await OAuthClient(spotter.http).register()


@pytest.fixture
async def tokens(client, ana):
    return await client.connect(ana)
