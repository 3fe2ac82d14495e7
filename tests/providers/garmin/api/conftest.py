from datetime import UTC, datetime, timedelta

import pytest

from app.providers.garmin.api import Garmin
from app.providers.http import Http
from tests.loopback import serving
from tests.standins.garmin import GarminStandIn
from tests.tokens import access_to


class Clock:
    """Starts at the real time, which the library reads for itself."""

    def __init__(self):
        self.now = datetime.now(UTC)

    def __call__(self):
        return self.now

    def advance(self, **by):
        self.now += timedelta(**by)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def standin(clock):
    return GarminStandIn(clock)


@pytest.fixture
def ana(standin):
    return standin.add_account()


@pytest.fixture
async def address(standin):
    async with serving(standin.app) as address:
        yield address
        standin.recover()


@pytest.fixture
async def start(standin, address, clock):
    """Makes a provider, as a start of the gateway does."""
    http, started = Http(), []

    def start(**options):
        started.append(Garmin(http, clock, **{"url": standin.url(address), "retry_seconds": 0} | options))
        return started[-1]

    yield start
    for garmin in started:
        garmin.close()
    await http.aclose()


@pytest.fixture
def garmin(start):
    return start()


@pytest.fixture
def connect(garmin, standin):
    async def connect(member):
        account = await garmin.sign_in_with_tokens(standin.tokens_for(member), member.domain)
        standin.requests.clear()
        standin.refreshes = 0
        return access_to(account)

    return connect


@pytest.fixture
async def access(connect, ana):
    return await connect(ana)
