"""The gateway in this process, with the providers' stand-ins beside it on loopback."""

from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from app import main
from tests.harness import Chat, running
from tests.loopback import serving
from tests.standins.fitbod import UNPACED, FitbodStandIn
from tests.standins.garmin import GarminStandIn
from tests.standins.intervals import IntervalsStandIn


class World:
    def __init__(self, clock, settings):
        self.clock, self.settings = clock, settings
        self.fitbod, self.garmin, self.intervals = FitbodStandIn(clock), GarminStandIn(clock), IntervalsStandIn()
        self.spotter = None
        self._gateway = AsyncExitStack()

    async def join(self, *, fitbod=None, garmin=None, intervals=None, **profile):
        """A new person, connected to the stand-in accounts given."""
        chat = await self.spotter.join(**profile)
        if fitbod:
            await chat.connect_fitbod(fitbod.email, fitbod.password)
        if garmin:
            await chat.connect_garmin(garmin.email, garmin.password)
        if intervals:
            await chat.connect_intervals(intervals.key)
        return chat

    async def restart(self, chat=None):
        """Start the gateway afresh on the same database, and return the same person's way in to it."""
        await self._gateway.aclose()
        self.spotter = await self._gateway.enter_async_context(running(self.clock, **self.settings))
        return chat and Chat(self.spotter, chat.key)

    async def settle(self):
        """Wait until no sync is running."""
        while runs := list(self.spotter.services.running_syncs.values()):
            await runs[0].over.wait()


@asynccontextmanager
async def whole_world(clock, monkeypatch, through=lambda source, app: app, **settings):
    """`through` may put something in front of each stand-in."""
    monkeypatch.setattr(main, "Fitbod", partial(main.Fitbod, pace=UNPACED))
    monkeypatch.setattr(main, "Garmin", partial(main.Garmin, retry_seconds=0))
    monkeypatch.setattr(main, "Intervals", partial(main.Intervals, per_second=1e6))
    world = World(clock, settings)
    async with (
        serving(through("fitbod", world.fitbod.app)) as fitbod,
        serving(through("garmin", world.garmin.app)) as garmin,
        serving(through("intervals", world.intervals.app)) as intervals,
        world._gateway,
    ):
        settings.update(fitbod_url=fitbod + "/{service}", garmin_url=world.garmin.url(garmin), intervals_url=intervals)
        await world.restart()
        yield world
        world.garmin.recover()
