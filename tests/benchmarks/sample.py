"""The demo's sample athlete: the cost of a call, of stale providers, of a restart, and of a thousand people."""

import asyncio
import time
from datetime import UTC, datetime, timedelta
from statistics import median

from app.coach.guide.topics import topics
from app.coach.sample import athlete
from app.main import system_clock
from tests.benchmarks.apps import Apps
from tests.benchmarks.members import copies
from tests.benchmarks.meters import costs_ms, peak_mib
from tests.benchmarks.report import report
from tests.benchmarks.rig import MODERN, ROUND_TRIP_S, SNAPSHOT
from tests.standins.fitbod import did, lift, workout
from tests.standins.garmin import run
from tests.standins.opengym.profile import document

TRENDS = [
    *({"metric": each} for each in ("hard_sets", "distance", "pace_at_hr", "sleep_hours", "bodyweight")),
    {"metric": "one_rep_max", "exercise": "squat"},
]


async def sample_athlete(spotter, years):
    chat = await spotter.join()
    await athlete.fill(await chat.person(), years)
    return chat


async def _connected(rig, spotter, years):
    """The sample athlete, who also has a few weeks at each of three providers."""
    chat, apps = await sample_athlete(spotter, years), Apps(rig, years)
    for day in (system_clock() - timedelta(days=back) for back in range(1, 60, 3)):
        apps.fitbod.add(workout(day, lift("Back Squat", *[did(100, 5)] * 3), updated_at=day.isoformat()))
        apps.garmin.add(run(f"{day:%Y-%m-%d} 04:00"))
    rig.opengym.seed(document(), apps.email)
    await apps.connect(chat, ("fitbod", "garmin", "opengym"))
    return chat


async def _served(rig, *years):
    """Links of connected athletes whose first imports are over."""
    async with rig.offline() as spotter:
        links = [rig.link((await _connected(rig, spotter, each)).key) for each in years]
    await rig.server.start()
    for link in links:
        await rig.call(link, "sync_sources")
        await rig.call(link, SNAPSHOT)
    return links


async def calls(rig):
    one, ten = await _served(rig, 1, 10)
    with rig.bare() as bare:
        for era in (MODERN, "2025-11-25"):
            for link in (one, ten):
                await rig.call(link, "sync_sources")
            before = len(rig.provider_calls)
            ours = [(one, "get_athlete"), (one, SNAPSHOT), (ten, SNAPSHOT)]
            work = [bare(era), *(rig.calling(*each, None, era) for each in ours)]
            base, profile, year, decade = await costs_ms(work)
            report(f"{era}: get_athlete over the bare SDK's CPU", profile / base, 3, f"{profile:.2f} / {base:.2f} ms")
            report(f"{era}: fresh snapshot over the bare SDK's CPU", year / base, 10, f"{year:.2f} ms")
            report(f"{era}: warm snapshot, ten years over one", decade / year, 1.5, f"{decade:.2f} ms")
            report(f"{era}: provider calls meanwhile", len(rig.provider_calls) - before, 0)
    after_write = []
    for number in range(9):
        await rig.call(one, "log_workout", {"sport": "yoga", "name": f"Class {number}"})
        after_write.append(await rig.call(one, SNAPSHOT))
    report("first snapshot after a new workout, ms", median(after_write) * 1000)


async def stale(rig):
    [link] = await _served(rig, 1)
    rig.provider_delay_s, took = ROUND_TRIP_S, []
    for _ in range(8):
        await asyncio.sleep(2)  # Fitbod's own pace allows a burst again
        rig.make_stale()
        before = len(rig.provider_calls)
        took.append(await rig.call(link, SNAPSHOT))
        assert len(set(rig.provider_calls[before:])) == 3, "not every provider was asked"
    detail = f"{median(took) * 1000:.0f} ms, {len(rig.provider_calls) - before} requests"
    report("snapshot with three stale providers, in round trips", median(took) / ROUND_TRIP_S, 3.5, detail)


async def restart(rig):
    links, took = await _served(rig, 1, 10), ([], [])
    for _ in range(3):
        for link, each in zip(links, took, strict=True):
            await rig.server.restart()
            each.append(await rig.call(link, SNAPSHOT))
    year, decade = map(median, took)
    report(
        "first snapshot after a restart, ten years over one",
        decade / year,
        3,
        f"{decade * 1000:.0f} / {year * 1000:.0f} ms",
    )


async def trends(rig):
    links = await _served(rig, 1, 10)
    for asked in TRENDS:
        work = [rig.calling(link, "get_trend", asked) for link in links]
        year, decade = await costs_ms(work, calls=30, rounds=3)
        report(f"12 weeks of {asked['metric']}, ten years over one", decade / year, 2, f"{decade:.1f} / {year:.1f} ms")
    took = ([], [])
    for _ in range(3):
        for link, each in zip(links, took, strict=True):
            await rig.server.restart()
            each.append(sum([await rig.call(link, "get_trend", asked) for asked in TRENDS]))
    year, decade = map(median, took)
    report("  all of them after a restart", decade / year, 2, f"{decade * 1000:.0f} / {year * 1000:.0f} ms")


async def program(rig):
    """Both have been on the guide's push/pull/legs for most of a year, which the sample's workouts fit."""
    links, took = await _served(rig, 1, 10), ([], [])
    start = f"{datetime.now(UTC) - timedelta(days=360):%Y-%m-%d}"
    for link in links:
        await rig.call(
            link, "save_program", topics()["lifting_programs"].content["programs"][-1] | {"start_date": start}
        )
    work = [rig.calling(link, "preview_session", {"program_day": "next"}) for link in links]
    year, decade = await costs_ms(work, calls=50, rounds=3)
    report("today's program day, ten years over one", decade / year, 2, f"{decade:.1f} / {year:.1f} ms")
    for _ in range(3):
        for link, each in zip(links, took, strict=True):
            await rig.server.restart()
            each.append(await rig.call(link, "preview_session", {"program_day": "next"}))
    year, decade = map(median, took)
    report("  after a restart", decade / year, 2, f"{decade * 1000:.0f} / {year * 1000:.0f} ms")


async def crowd(rig):
    async with rig.offline() as spotter:
        keys = [each["link"] for each in await copies(await sample_athlete(spotter, 1), 1000)]
    await rig.server.start()
    at_once = asyncio.Semaphore(100)

    async def visit(key):
        async with at_once:
            return await rig.call(rig.link(key), SNAPSHOT)

    began = time.perf_counter()
    async with peak_mib(rig.process) as peak:
        outcomes = await asyncio.gather(*map(visit, keys), return_exceptions=True)
    report(
        "1,000 people, each a snapshot: peak MiB",
        peak[-1],
        300,
        f"from {peak[0]:.0f}, in {time.perf_counter() - began:.0f} s",
    )
    report("  failed calls at 100 at once", sum(isinstance(each, Exception) for each in outcomes), 0)
