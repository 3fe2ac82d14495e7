"""Large files in and out: how their time and memory grow, and how long they hold up the server."""

import asyncio
import gc
import time
from collections import deque

import fitdecode
from fitdecode import CrcCheck, ErrorHandling

from app.coach.account import spreadsheets
from tests.benchmarks.bystander import standing_by
from tests.benchmarks.files import fitbod_export, garmin_archive
from tests.benchmarks.meters import peak_mib
from tests.benchmarks.report import report
from tests.benchmarks.sample import sample_athlete
from tests.harness import Chat

MOST_WAIT = 50  # times another person's idle median


async def upload(browser, file):
    """The page on which its import ends."""
    browser.http.timeout = 300
    await browser.upload(file)
    page = await browser.follow_import(every_s=0.25)
    assert (page.status, page.alert) == (200, None), page.alert
    return page


async def timed_import(rig, bystander, what, file):
    """On a fresh server. Returns the seconds, the MiB that it added at most, and the last page."""
    await rig.server.restart()
    async with rig.server.visitor() as friend:
        await friend.pair()
        async with standing_by(bystander) as waits, peak_mib(rig.process) as peak:
            began = time.perf_counter()
            page = await upload(friend, file)
            took = time.perf_counter() - began
    report(f"{what} ({len(file) / 2**20:.1f} MiB), s", took, detail=f"{peak[0]:.0f} + {peak[-1] - peak[0]:.0f} MiB")
    detail = f"{waits}; p99 {waits.p99:.0f} times"
    report("  another person's slowest call over their idle median", waits.slowest, MOST_WAIT, detail)
    return took, peak[-1] - peak[0], page


async def a_bystander(rig):
    async with rig.offline() as spotter:
        return rig.link((await sample_athlete(spotter, 1)).key)


async def imports(rig):
    bystander, costs = await a_bystander(rig), []
    for rows in (25_000, 250_000):
        costs.append((await timed_import(rig, bystander, f"import of {rows:,} rows", fitbod_export(rows)))[:2])
    for what, small, large in zip(("time", "memory"), *costs, strict=True):
        report(f"ten times the rows over one: {what}", large / small, 12)  # linear, give or take the noise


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
        export, files = garmin_archive(count)
        took, memory, page = await timed_import(rig, bystander, f"Garmin export of {count:,} activities", export)
        assert f"{count:,} new recordings" in page.text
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
        key = (await sample_athlete(spotter, 10)).key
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
