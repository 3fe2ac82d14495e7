import json
from datetime import UTC, datetime, timedelta

import pytest

from app.engine.access import Since
from app.providers.fitbod.api import Fitbod
from app.providers.fitbod.api.hosts import DEFAULT_USER_AGENT
from app.providers.http import Http
from tests.loopback import serving
from tests.standins.fitbod import UNPACED, FitbodStandIn
from tests.tokens import access_to


class MovableClock:
    def __init__(self):
        self.now = datetime(2026, 3, 10, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


class Copy:
    """What the coach keeps of one account: the recordings, and the cursor of the last batch."""

    def __init__(self, fitbod, access):
        self.fitbod, self.access = fitbod, access
        self.cursor, self.recordings = {}, {}

    async def sync(self, *, full=False, stop_after=None):
        known = {key: each.rough_day for key, each in self.recordings.items()}
        stream = self.fitbod.workouts(self.access, Since(cursor=self.cursor, known=known, full=full))
        batches = []
        async for batch in stream:
            batches.append(batch)
            self.cursor = json.loads(json.dumps(batch.cursor))
            self.recordings |= {each.key: each for each in batch.recordings}
            for key in batch.deleted:
                del self.recordings[key]
            if len(batches) == stop_after:
                await stream.aclose()
        return batches


@pytest.fixture
def clock():
    return MovableClock()


@pytest.fixture
def standin(clock):
    return FitbodStandIn(clock)


@pytest.fixture
async def make_fitbod(standin, clock):
    http = Http()
    async with serving(standin.app) as address:
        url = address + "/{service}"
        yield lambda pace=UNPACED, clock=clock: Fitbod(http, clock, url=url, user_agent=DEFAULT_USER_AGENT, pace=pace)
        await http.aclose()


@pytest.fixture
def fitbod(make_fitbod):
    return make_fitbod()


@pytest.fixture
def ana(standin):
    return standin.add_account(timezone="Europe/Lisbon")


@pytest.fixture
def connect(fitbod, standin):
    async def connected(account):
        access = access_to(await fitbod.sign_in(account.email, account.password))
        standin.requests.clear()
        return Copy(fitbod, access)

    return connected


@pytest.fixture
async def copy(connect, ana):
    return await connect(ana)
