"""The real command in a process of its own, with the providers' stand-ins beside it on loopback."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import httpx2

from app.training import sources
from tests.harness import answer_of, mcp_client
from tests.loopback import serving
from tests.servers import free_port
from tests.standins.fitbod import FitbodStandIn
from tests.standins.garmin import GarminStandIn
from tests.standins.intervals import IntervalsStandIn
from tests.web.client import Visitor

ROOT = Path(__file__).parents[2]


class Server:
    """`log` holds all that the server has printed, over all its starts."""

    def __init__(self, folder, settings, command=(sys.executable, "-m", "app")):
        self.folder, self.data, self.log = folder, folder / "data", folder / "server.log"
        self.port = free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.settings = {"public_url": self.address, "data_dir": self.data, "signup": "open"} | settings
        self.fitbod, self.garmin, self.intervals = FitbodStandIn(), GarminStandIn(), IntervalsStandIn()
        self._command, self._process = command, None

    @property
    def pid(self):
        return self._process.pid

    async def start(self):
        with self.log.open("ab") as log:
            self._process = await self._spawn("serve", "--port", str(self.port), stdout=log, stderr=log)
        async with asyncio.timeout(90), httpx2.AsyncClient(trust_env=False, timeout=90) as http:
            while self._process.returncode is None:
                try:
                    return (await http.get(f"{self.address}/healthz")).raise_for_status()
                except httpx2.TransportError:
                    await asyncio.sleep(0.05)
        raise AssertionError(self.log.read_text())

    async def stop(self):
        if self._process and self._process.returncode is None:
            self._process.terminate()
            await self._process.wait()

    async def kill(self):
        self._process.kill()
        await self._process.wait()

    async def restart(self):
        await self.stop()
        await self.start()

    async def command(self, *arguments, typed=""):
        """What another `spotter` command prints, run with the same settings."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        process = await self._spawn(*arguments, **pipes, start_new_session=True)  # or a prompt would use the terminal
        printed, complaint = await process.communicate(typed.encode())
        assert process.returncode == 0, complaint
        return printed.decode().strip()

    @asynccontextmanager
    async def visitor(self):
        async with httpx2.AsyncClient(base_url=self.address, trust_env=False, timeout=60) as http:
            yield Visitor(http)

    def on_disk(self):
        """Every byte that the server has left behind."""
        return b"".join(path.read_bytes() for path in self.folder.rglob("*") if path.is_file())

    def _spawn(self, *arguments, **streams):
        """Providers are off unless the settings say where their stand-ins are, so nothing can leave the machine."""
        on = ",".join(name for name in sources.providers() if f"{name}_url" in self.settings)
        own = {f"SPOTTER_{name.upper()}": str(given) for name, given in ({"providers": on} | self.settings).items()}
        environment = os.environ | own | {"PYTHONPATH": str(ROOT) if "-m" in self._command else ""}
        return asyncio.create_subprocess_exec(*self._command, *arguments, env=environment, cwd=self.folder, **streams)


@asynccontextmanager
async def real_server(folder, **settings):
    server = Server(folder, settings)
    async with (
        serving(server.fitbod.app) as fitbod,
        serving(server.garmin.app) as garmin,
        serving(server.intervals.app) as intervals,
    ):
        urls = {
            "fitbod_url": fitbod + "/{service}",
            "garmin_url": server.garmin.url(garmin),
            "intervals_url": intervals,
        }
        server.settings = urls | server.settings
        try:
            await server.start()
            yield server
        finally:
            server.garmin.recover()
            await server.stop()


async def call(link, tool, /, era="auto", **arguments):
    async with httpx2.AsyncClient(trust_env=False, timeout=60) as http, mcp_client(link, http, era) as client:
        result = await client.call_tool(tool, arguments)
    return answer_of(result)
