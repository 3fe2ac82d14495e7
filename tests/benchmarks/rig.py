"""The real server beside slowed stand-ins, and a client that adds little of its own."""

import asyncio
import json
import signal
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from functools import partial
from http.cookiejar import CookieJar, DefaultCookiePolicy
from pathlib import Path

import httpx2
import psutil

from app.gateway.tools import TOOLS
from app.main import system_clock
from tests.end_to_end.server import Server
from tests.harness import running
from tests.loopback import serving
from tests.servers import free_port, started
from tests.standins.opengym import OpenGymServer

MODERN = "2026-07-28"
SNAPSHOT = "get_coaching_snapshot"
ROUND_TRIP_S = 0.1
_META = {"io.modelcontextprotocol/protocolVersion": MODERN, "io.modelcontextprotocol/clientCapabilities": {}}
_SETTINGS = {"mcp_rate": "1000000/minute", "pairing_rate": "1000000/minute"}


class Rig:
    def __init__(self, folder, http):
        self.server = Server(folder, _SETTINGS, (sys.executable, "-m", "tests.benchmarks.steered"))
        self.opengym = OpenGymServer(system_clock)
        self.standins = {
            "fitbod": self.server.fitbod.app,
            "garmin": self.server.garmin.app,
            "opengym": self.opengym,
            "intervals": self.server.intervals.app,
        }
        self.http = http
        self.provider_delay_s = 0
        self.provider_calls = []  # the provider that each request went to

    @property
    def process(self):
        return psutil.Process(self.server.pid)

    def link(self, key):
        return f"{self.server.address}/mcp/{key}"

    def slowed(self, provider):
        async def answer(scope, receive, send):
            if scope["type"] == "http":
                self.provider_calls.append(provider)
                await asyncio.sleep(self.provider_delay_s)
            await self.standins[provider](scope, receive, send)

        return answer

    def make_stale(self):
        """Move the server's clock on, so that everyone's next read asks their providers."""
        self.process.send_signal(signal.SIGUSR1)

    def make_cold(self):
        """Everyone's next call finds nothing of theirs in memory, but all that is stored."""
        self.process.send_signal(signal.SIGHUP)

    def stop_clock(self):
        self.process.send_signal(signal.SIGUSR2)

    def offline(self):
        """The same database in this process, to put people into it."""
        urls = {name: url for name, url in self.server.settings.items() if name.endswith("_url")}
        return running(system_clock, data_dir=self.server.data, **urls)

    async def ask(self, url, tool, arguments=None, era=MODERN):
        """The text of the answer. It raises unless the call succeeded."""
        params = {"name": tool, "arguments": arguments or {}} | ({"_meta": _META} if era == MODERN else {})
        headers = {
            "Accept": "application/json",
            "MCP-Protocol-Version": era,
            "Mcp-Method": "tools/call",
            "Mcp-Name": tool,
        }
        response = await self.http.post(
            url, json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}, headers=headers
        )
        result = json.loads(response.raise_for_status().content)["result"]
        assert not result.get("isError"), f"{tool}: {response.text}"
        return result["content"][0]["text"]

    async def call(self, *call):
        """Seconds that `ask` took."""
        began = time.perf_counter()
        await self.ask(*call)
        return time.perf_counter() - began

    def calling(self, *call):
        """A call as `costs_ms` takes it."""
        return self.process, partial(self.ask, *call)

    @contextmanager
    def bare(self):
        """Yields a function of the era, which gives the bare SDK's call as `costs_ms` takes it."""
        port = free_port()
        with started([sys.executable, Path(__file__).with_name("bare.py"), port, len(TOOLS)], port) as bare:
            url = f"http://127.0.0.1:{port}/mcp"
            yield lambda era=MODERN: (psutil.Process(bare.pid), partial(self.ask, url, "tool_0", None, era))


@asynccontextmanager
async def rigged(folder):
    limits = httpx2.Limits(max_connections=200, max_keepalive_connections=100, keepalive_expiry=2)
    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))  # everyone shares this client
    async with AsyncExitStack() as stack:
        http = httpx2.AsyncClient(trust_env=False, timeout=300, limits=limits, cookies=no_cookies)
        rig = Rig(folder, await stack.enter_async_context(http))
        urls = {name: await stack.enter_async_context(serving(rig.slowed(name))) for name in rig.standins}
        urls |= {"fitbod": urls["fitbod"] + "/{service}", "garmin": rig.server.garmin.url(urls["garmin"])}
        rig.server.settings |= {f"{name}_url": url for name, url in urls.items()}
        stack.push_async_callback(rig.server.stop)
        yield rig
