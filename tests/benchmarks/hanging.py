"""Garmin hangs for a hundred people, while someone else syncs with each of the other providers."""

import asyncio
import time
from contextlib import asynccontextmanager
from statistics import mean

from tests.benchmarks.apps import PROVIDERS, Apps
from tests.benchmarks.company import PEOPLE
from tests.benchmarks.report import report
from tests.benchmarks.rig import ROUND_TRIP_S, SNAPSHOT
from tests.standins.opengym.profile import document

_OTHERS = [each for each in PROVIDERS if each != "garmin"]
_ROUNDS, _ARRIVING_S = 3, 3


async def hanging(rig):
    async with rig.offline() as spotter:
        runners = [await _connected(rig, spotter, f"runner{number}", "garmin") for number in range(PEOPLE)]
        others = {source: await _connected(rig, spotter, source, source) for source in _OTHERS}
    await rig.server.start()
    for link in others.values():
        await rig.call(link, "sync_sources")
    rig.provider_delay_s = ROUND_TRIP_S
    failures = []
    calm = await _syncs_s(rig, others, failures)
    async with _stuck(rig, runners):
        beside = await _syncs_s(rig, others, failures)
    for source in _OTHERS:
        detail = f"{beside[source] * 1000:.0f} / {calm[source] * 1000:.0f} ms"
        report(f"a sync with {source} while Garmin hangs for 100 people", beside[source] / calm[source], 2, detail)
    report("  their syncs that failed", len(failures), 0)


async def _connected(rig, spotter, name, source):
    chat, apps = await spotter.join(), Apps(rig, name)
    rig.opengym.seed(document(), apps.email)
    await apps.connect(chat, [source])
    return rig.link(chat.key)


@asynccontextmanager
async def _stuck(rig, runners):
    """Each asks for a snapshot. It yields once the server has taken their calls, and ends the server afterwards."""
    hold = rig.server.garmin.hold("")
    calls = asyncio.gather(*(rig.ask(link, SNAPSHOT) for link in runners), return_exceptions=True)
    try:
        await hold.reached()
        await asyncio.sleep(_ARRIVING_S)
        assert not calls.done(), "the hang was over before anyone else began"
        yield
    finally:
        await rig.server.kill()
        hold.release()
        await calls


async def _syncs_s(rig, links, failures):
    """By source, the mean of a few syncs, far enough apart for its own limit on requests.

    A median would hide one that waited until the hanging requests were given up.
    """

    async def timed(link):
        took = []
        for _ in range(_ROUNDS):
            await asyncio.sleep(2)
            began = time.perf_counter()
            try:
                await rig.ask(link, "sync_sources")
            except AssertionError as failure:
                failures.append(failure)
            took.append(time.perf_counter() - began)
        return mean(took)

    return dict(zip(links, await asyncio.gather(*map(timed, links.values())), strict=True))
