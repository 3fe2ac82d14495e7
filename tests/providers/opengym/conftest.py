import pytest

from tests.harness import running
from tests.loopback import serving
from tests.standins.opengym import OpenGymServer
from tests.standins.opengym.profile import document


@pytest.fixture
def server(clock):
    server = OpenGymServer(clock)
    server.seed(document())
    return server


@pytest.fixture
async def spotter(tmp_path, clock, server):
    async with serving(server) as url, running(clock, data_dir=tmp_path, opengym_url=url) as spotter:
        yield spotter


@pytest.fixture
async def chat(spotter, server):
    chat = await spotter.join()
    await chat.connect_opengym(server.code())
    return chat
