import pytest

from tests.coach.planning.builders import be_a_runner
from tests.loopback import serving
from tests.standins.opengym import OpenGymServer
from tests.standins.opengym.profile import document
from tests.world import whole_world


@pytest.fixture
def gym(clock):
    server = OpenGymServer(clock)
    server.seed(document())
    return server


@pytest.fixture
async def world(tmp_path, clock, monkeypatch, gym):
    async with serving(gym) as url, whole_world(clock, monkeypatch, data_dir=tmp_path, opengym_url=url) as world:
        yield world


@pytest.fixture
def member(world):
    return world.garmin.add_account()


@pytest.fixture
def library(member):
    return member.library


@pytest.fixture
async def chat(world, member):
    """A runner with Garmin."""
    chat = await world.join(garmin=member)
    await be_a_runner(chat)
    return chat


@pytest.fixture
async def lifter(chat, gym):
    """The same, with openGym too."""
    await chat.connect_opengym(gym.code())
    return chat
