from contextlib import asynccontextmanager

from tests.loopback import serving
from tests.standins.opengym import OpenGymServer
from tests.world import whole_world


@asynccontextmanager
async def with_every_provider(clock, monkeypatch, **settings):
    """The world, and openGym in it too."""
    opengym = OpenGymServer(clock)
    async with serving(opengym) as url, whole_world(clock, monkeypatch, opengym_url=url, **settings) as world:
        world.opengym = opengym
        yield world
