"""The real server beside slowed stand-ins, people to call it as, and a client that adds little of its own."""

import asyncio
import json
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import timedelta
from statistics import median

import httpx2
import psutil
from sqlalchemy import insert, update

from app.coach.sample import athlete
from app.main import system_clock
from app.vault.tables import people, records
from tests.end_to_end.server import Server
from tests.harness import running
from tests.loopback import serving
from tests.standins.fitbod import did, lift, workout
from tests.standins.garmin import run
from tests.standins.opengym import OpenGymServer
from tests.standins.opengym.profile import document

MODERN = "2026-07-28"
_META = {"io.modelcontextprotocol/protocolVersion": MODERN, "io.modelcontextprotocol/clientCapabilities": {}}


class Rig:
    def __init__(self, folder, http):
        self.server = Server(folder, {"mcp_rate": "1000000/minute"}, (sys.executable, "-m", "tests.benchmarks.ageing"))
        self.opengym = OpenGymServer(system_clock)
        self.http = http
        self.provider_delay_s = 0
        self.provider_calls = []  # the stand-in that each request went to

    @property
    def process(self):
        return psutil.Process(self.server.pid)

    def link(self, key):
        return f"{self.server.address}/mcp/{key}"

    def slowed(self, app):
        async def answer(scope, receive, send):
            if scope["type"] == "http":
                self.provider_calls.append(id(app))
                await asyncio.sleep(self.provider_delay_s)
            await app(scope, receive, send)

        return answer

    def offline(self):
        """The same database in this process, to put people into it."""
        urls = {name: url for name, url in self.server.settings.items() if name.endswith("_url")}
        return running(system_clock, data_dir=self.server.data, **urls)

    async def athlete(self, spotter, years, connected=False):
        """The sample athlete. A connected one also has a few weeks at each of the three providers."""
        chat = await spotter.join()
        await athlete.fill(await chat.person(), years)
        if connected:
            email, days = f"{years}@example.org", [system_clock() - timedelta(days=back) for back in range(1, 60, 3)]
            lifter, runner = self.server.fitbod.add_account(email), self.server.garmin.add_account(email)
            for day in days:
                lifter.add(workout(day, lift("Back Squat", *[did(100, 5)] * 3), updated_at=day.isoformat()))
                runner.add(run(f"{day:%Y-%m-%d} 04:00"))
            self.opengym.seed(document(), email)
            await chat.connect_fitbod(email, lifter.password)
            await chat.connect_garmin(email, runner.password)
            await chat.connect_opengym(self.opengym.code(email))
        return chat

    async def call(self, url, tool, arguments=None, era=MODERN):
        """Seconds that one call took. It raises unless the call succeeded."""
        params = {"name": tool, "arguments": arguments or {}} | ({"_meta": _META} if era == MODERN else {})
        headers = {
            "Accept": "application/json",
            "MCP-Protocol-Version": era,
            "Mcp-Method": "tools/call",
            "Mcp-Name": tool,
        }
        began = time.perf_counter()
        response = await self.http.post(
            url, json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}, headers=headers
        )
        took = time.perf_counter() - began
        assert not json.loads(response.content)["result"].get("isError"), response.text
        return took

    async def cpu_ms(self, work, calls=400, rounds=5):
        """For each (process, url, tool, era[, arguments]): the server's CPU per call, median of interleaved rounds."""
        spent = [[] for _ in work]
        for _ in range(rounds + 1):
            for each, (process, url, tool, era, *arguments) in zip(spent, work, strict=True):
                before = sum(process.cpu_times()[:2])
                for _ in range(calls):
                    await self.call(url, tool, *arguments, era=era)
                each.append((sum(process.cpu_times()[:2]) - before) / calls * 1000)
        return [median(each[1:]) for each in spent]  # the first round warms up

    @asynccontextmanager
    async def peak_mib(self):
        """Yields a list whose last item ends up as the highest resident size of the server and its workers."""
        process = self.process
        peak = [resident_mib(process)]

        async def watch():
            while True:
                peak.append(max(peak[-1], resident_mib(process)))
                await asyncio.sleep(0.05)

        watching = asyncio.create_task(watch())
        yield peak
        watching.cancel()


def resident_mib(process):
    total = process.memory_info().rss
    for each in process.children():
        with suppress(psutil.NoSuchProcess):
            if each.cmdline() != process.cmdline():  # until then, a child shows its parent's memory
                total += each.memory_info().rss
    return total / 2**20


async def copies(chat, count):
    """So many more people, each with this one's records under a key of their own. Returns their links' keys."""
    vault, keys = chat.spotter.services.vault, []
    originals = list(await (await chat.person()).store.everything())
    for _ in range(count):
        store, issued = await vault.create_person(None, ["link"])
        rows = [
            {"slot": slot, "version": version, "sealed": store.key.seal(name.encode() + b"\n" + body, slot, version)}
            for name, version, body in originals
            for slot in [store.key.slot(name)]
        ]
        async with vault.database.transaction() as connection:
            await connection.execute(insert(records).values(person_id=store.person_id, revision=1), rows)
            await connection.execute(update(people).where(people.c.id == store.person_id).values(revision=1))
        keys.append(issued["link"])
    return keys


@asynccontextmanager
async def rigged(folder):
    limits = httpx2.Limits(max_connections=100, max_keepalive_connections=100, keepalive_expiry=2)
    async with AsyncExitStack() as stack:
        rig = Rig(
            folder, await stack.enter_async_context(httpx2.AsyncClient(trust_env=False, timeout=300, limits=limits))
        )
        standins = (rig.server.fitbod.app, rig.server.garmin.app, rig.opengym)
        fitbod, garmin, opengym = [await stack.enter_async_context(serving(rig.slowed(each))) for each in standins]
        rig.server.settings.update(
            fitbod_url=fitbod + "/{service}", garmin_url=rig.server.garmin.url(garmin), opengym_url=opengym
        )
        stack.push_async_callback(rig.server.stop)
        yield rig
