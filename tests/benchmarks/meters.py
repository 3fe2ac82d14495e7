"""Another process's CPU time and memory."""

import asyncio
import sys
import time
from contextlib import asynccontextmanager, suppress
from statistics import median

import psutil

_GLANCE_S = 0.004
_IDLE_MS = 0.05


def cpu_ms(process):
    """Of all its threads. psutil counts in steps of 10 ms, so on Linux this reads the process's own clock."""
    if sys.platform == "linux":
        return time.clock_gettime(~process.pid << 3 | 2) * 1000  # what clock_getcpuclockid(3) gives
    return sum(process.cpu_times()[:2]) * 1000


async def at_rest(process, glance_s=_GLANCE_S):
    """Its CPU time, once it neither works nor waits for a core."""
    async with asyncio.timeout(120):
        while True:
            before = cpu_ms(process)
            await asyncio.sleep(glance_s)
            if process.status() == psutil.STATUS_SLEEPING and cpu_ms(process) - before < _IDLE_MS + glance_s * 10:
                return cpu_ms(process)


async def cost_ms(process, work):
    """The CPU time that `work` causes, with whatever goes on after the answer."""
    before = await at_rest(process)
    await work()
    return await at_rest(process) - before


async def costs_ms(works, calls=400, rounds=5):
    """For each (process, work): its CPU time a call, as the median of interleaved rounds after one that warms up."""
    batches = [(process, repeated(work, calls)) for process, work in works]
    spent = [[await cost_ms(*batch) / calls for batch in batches] for _ in range(rounds + 1)]
    return [median(each) for each in zip(*spent[1:], strict=True)]


def repeated(work, times):
    async def repeat():
        for _ in range(times):
            await work()

    return repeat


@asynccontextmanager
async def peak_mib(process):
    """Yields a list whose last item ends up as the highest resident size of the process and its workers."""
    peak = [_resident_mib(process)]

    async def watch():
        while True:
            peak.append(max(peak[-1], _resident_mib(process)))
            await asyncio.sleep(0.05)

    watching = asyncio.create_task(watch())
    try:
        yield peak
    finally:
        watching.cancel()


def _resident_mib(process):
    total = process.memory_info().rss
    for each in process.children():
        with suppress(psutil.NoSuchProcess):
            if each.cmdline() != process.cmdline():  # until then, a child shows its parent's memory
                total += each.memory_info().rss
    return total / 2**20
