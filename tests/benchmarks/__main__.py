"""`./run bench [calls|stale|restart|trends|program|crowd|imports|archives|exports]`.

docs/architecture.md has the method.
"""

import asyncio
import gc
import signal
import sys
import tempfile
import time
from collections import deque
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median, quantiles

import fitdecode
import psutil
from fitdecode import CrcCheck, ErrorHandling

from app.coach.account import spreadsheets
from app.coach.guide.topics import topics
from app.gateway.tools import TOOLS
from tests.activity_files import START, file_id, fit_file, fit_points, garmin_export, garmin_summary, lap, session
from tests.benchmarks.rig import MODERN, copies, rigged
from tests.harness import Chat
from tests.servers import free_port, started

SNAPSHOT = "get_coaching_snapshot"
TRENDS = [
    *({"metric": each} for each in ("hard_sets", "distance", "pace_at_hr", "sleep_hours", "bodyweight")),
    {"metric": "one_rep_max", "exercise": "squat"},
]
ROUND_TRIP_S = 0.1
missed = []


def report(what, figure, limit=None, detail=""):
    verdict = "" if limit is None else f"target {limit}: {'met' if figure <= limit else 'MISSED'}"
    missed.extend([what] * verdict.endswith("MISSED"))
    sys.stdout.write(f"{what:<58}{figure:>8.2f}  {verdict:<20}{detail}\n")
    sys.stdout.flush()


async def serve_athletes(rig, *years):
    """Links of connected athletes whose first imports are over."""
    async with rig.offline() as spotter:
        links = [rig.link((await rig.athlete(spotter, each, connected=True)).key) for each in years]
    await rig.server.start()
    for link in links:
        await rig.call(link, "sync_sources")
        await rig.call(link, SNAPSHOT)
    return links


async def calls(rig):
    one, ten = await serve_athletes(rig, 1, 10)
    port = free_port()
    with started([sys.executable, Path(__file__).with_name("bare.py"), port, len(TOOLS)], port) as bare:
        for era in (MODERN, "2025-11-25"):
            for link in (one, ten):
                await rig.call(link, "sync_sources")
            before = len(rig.provider_calls)
            ours = [(one, "get_athlete"), (one, SNAPSHOT), (ten, SNAPSHOT)]
            work = [(psutil.Process(bare.pid), f"http://127.0.0.1:{port}/mcp", "tool_0", era)]
            base, profile, year, decade = await rig.cpu_ms(work + [(rig.process, *each, era) for each in ours])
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
    [link] = await serve_athletes(rig, 1)
    rig.provider_delay_s, took = ROUND_TRIP_S, []
    for _ in range(8):
        await asyncio.sleep(2)  # Fitbod's own pace allows a burst again
        rig.process.send_signal(signal.SIGUSR1)
        before = len(rig.provider_calls)
        took.append(await rig.call(link, SNAPSHOT))
        assert len(set(rig.provider_calls[before:])) == 3, "not every provider was asked"
    detail = f"{median(took) * 1000:.0f} ms, {len(rig.provider_calls) - before} requests"
    report("snapshot with three stale providers, in round trips", median(took) / ROUND_TRIP_S, 3.5, detail)


async def restart(rig):
    links, took = await serve_athletes(rig, 1, 10), ([], [])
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
    links = await serve_athletes(rig, 1, 10)
    for asked in TRENDS:
        work = [(rig.process, link, "get_trend", MODERN, asked) for link in links]
        year, decade = await rig.cpu_ms(work, calls=30, rounds=3)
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
    links, took = await serve_athletes(rig, 1, 10), ([], [])
    start = f"{datetime.now(UTC) - timedelta(days=360):%Y-%m-%d}"
    for link in links:
        await rig.call(
            link, "save_program", topics()["lifting_programs"].content["programs"][-1] | {"start_date": start}
        )
    work = [(rig.process, link, "preview_session", MODERN, {"program_day": "next"}) for link in links]
    year, decade = await rig.cpu_ms(work, calls=50, rounds=3)
    report("today's program day, ten years over one", decade / year, 2, f"{decade:.1f} / {year:.1f} ms")
    for _ in range(3):
        for link, each in zip(links, took, strict=True):
            await rig.server.restart()
            each.append(await rig.call(link, "preview_session", {"program_day": "next"}))
    year, decade = map(median, took)
    report("  after a restart", decade / year, 2, f"{decade * 1000:.0f} / {year * 1000:.0f} ms")


async def crowd(rig):
    async with rig.offline() as spotter:
        keys = await copies(await rig.athlete(spotter, 1), 1000)
    await rig.server.start()
    at_once = asyncio.Semaphore(100)

    async def visit(key):
        async with at_once:
            return await rig.call(rig.link(key), SNAPSHOT)

    began = time.perf_counter()
    async with rig.peak_mib() as peak:
        outcomes = await asyncio.gather(*map(visit, keys), return_exceptions=True)
    report(
        "1,000 people, each a snapshot: peak MiB",
        peak[-1],
        300,
        f"from {peak[0]:.0f}, in {time.perf_counter() - began:.0f} s",
    )
    report("  failed calls at 100 at once", sum(isinstance(each, Exception) for each in outcomes), 0)


def export_of(rows):
    """A Fitbod export of 20 sets a workout and up to two workouts a day."""
    lifts = ("Back Squat", "Barbell Bench Press", "Dumbbell Row", "Deadlift", "Lat Pulldown")
    lines = ["Date,Exercise,Reps,Weight(kg),Duration(s),Distance(m),Incline,Resistance,isWarmup,Note,multiplier"]
    for row in range(rows):
        start = datetime(2026, 1, 1, 18) - timedelta(hours=12 * (row // 20))
        lines.append(
            f"{start} +0000,{lifts[row % 20 // 4]}, {5 + row % 7},{20 + row % 61 * 2.5},0.0,0.0,0.0,0.0,false,, 1.0"
        )
    return "\n".join(lines).encode()


async def timed_import(rig, bystander, what, file):
    """On a fresh server. Returns the seconds, the MiB that it added at most, and the last page."""
    await rig.server.restart()
    idle, beside = median([await rig.call(bystander, "get_athlete") for _ in range(300)]), []
    async with rig.server.visitor() as friend, rig.peak_mib() as peak:
        friend.http.timeout = 300
        await friend.pair()

        async def to_the_end():
            await friend.upload(file)
            return await friend.follow_import(every_s=0.25)

        began, upload = time.perf_counter(), asyncio.create_task(to_the_end())
        while not upload.done():
            beside.append(await rig.call(bystander, "get_athlete"))
            await asyncio.sleep(0.01)
        took, page = time.perf_counter() - began, await upload
    assert (page.status, page.alert) == (200, None), page.alert
    report(f"{what} ({len(file) / 2**20:.1f} MiB), s", took, detail=f"{peak[0]:.0f} + {peak[-1] - peak[0]:.0f} MiB")
    slow = quantiles(beside, n=100, method="inclusive")[-1]
    detail = f"{slow * 1000:.0f} / {idle * 1000:.1f} ms; slowest {max(beside) * 1000:.0f} ms"
    report("  another person's p99 over their idle median", slow / idle, 50, detail)
    return took, peak[-1] - peak[0], page


async def a_bystander(rig):
    async with rig.offline() as spotter:
        return rig.link((await rig.athlete(spotter, 1)).key)


async def imports(rig):
    bystander, costs = await a_bystander(rig), []
    for rows in (25_000, 250_000):
        costs.append((await timed_import(rig, bystander, f"import of {rows:,} rows", export_of(rows)))[:2])
    for what, small, large in zip(("time", "memory"), *costs, strict=True):
        report(f"ten times the rows over one: {what}", large / small, 12)  # linear, give or take the noise


def runs(count):
    """The starts and files of runs of an hour and ten laps, one a day. All share one track, which is slow to write."""
    track = fit_file(*fit_points(START, 3600, 10_000, count=1800))[12:-2]
    for start in (START - timedelta(days=back) for back in range(count)):
        laps = (lap(start + timedelta(minutes=6 * at), 360, 1000, avg_heart_rate=140 + at) for at in range(10))
        own = fit_file(file_id(), *laps, session(start, duration_s=3600, distance_m=10_000))
        body = own[12:-2] + track
        yield start, own[:4] + len(body).to_bytes(4, "little") + b".FIT" + body + bytes(2)  # the CRC is not checked


def decoding_s(files):
    """The CPU time that fitdecode alone takes, with the checks off that Spotter has off."""
    began = time.process_time()
    for each in files:
        with fitdecode.FitReader(each, check_crc=CrcCheck.DISABLED, error_handling=ErrorHandling.IGNORE) as frames:
            deque(frames, maxlen=0)
    return time.process_time() - began


async def archives(rig):
    bystander, costs = await a_bystander(rig), []
    for count in (300, 3000):
        starts, files = zip(*runs(count), strict=True)
        export = garmin_export(files, [garmin_summary(each, duration_s=3600) for each in starts], monitoring=6700)
        took, memory, page = await timed_import(rig, bystander, f"Garmin export of {count:,} activities", export)
        assert f"{count:,} new workouts" in page.text
        costs.append((took, memory))
        spent = rig.process.cpu_times()
        report("  the worker's CPU, s", spent.children_user + spent.children_system)
        if count == 300:
            alone = decoding_s(files)
            report("  the whole import over fitdecode's own time", took / alone, 1.5, f"{alone:.1f} s")
    for what, limit, small, large in zip(("time", "added memory"), (12, 2), *costs, strict=True):
        report(f"ten times the activities over one: {what}", large / small, limit)


async def exports(rig):
    """In this process, where each turn of the event loop can be timed. Nothing is cached at the start."""
    async with rig.offline() as spotter:
        key = (await rig.athlete(spotter, 10)).key
    for table in (spreadsheets.sets, spreadsheets.workouts):
        async with rig.offline() as spotter:
            gc.collect()
            gc.freeze()  # as the server does once it has started
            making, turns = asyncio.create_task(table(await Chat(spotter, key).person())), []
            while not making.done():
                began, spent = time.perf_counter(), time.thread_time()
                await asyncio.sleep(0)
                turns.append((time.perf_counter() - began, time.thread_time() - spent))
        wall, cpu = zip(*turns, strict=True)
        detail = f"{max(cpu) * 1000:.0f} ms of CPU; {len(making.result().splitlines()):,} rows in {sum(wall):.1f} s"
        report(f"{table.__name__}.csv of ten years: longest stall, ms", max(wall) * 1000, 50, detail)


async def main(names):
    for part in (calls, stale, restart, trends, program, crowd, imports, archives, exports):
        if part.__name__ in names or not names:
            with tempfile.TemporaryDirectory() as folder:
                async with rigged(Path(folder)) as rig:
                    await part(rig)


asyncio.run(main(sys.argv[1:]))
sys.exit(bool(missed))
