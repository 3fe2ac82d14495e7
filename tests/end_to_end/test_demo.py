import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager

import httpx2
import pytest

from tests.end_to_end.server import ROOT, call
from tests.servers import free_port
from tests.web.client import Visitor


@asynccontextmanager
async def demo(folder, stop):
    """What the command printed, by label. The host's own settings name places that must stay untouched."""
    hosts_own = {
        "SPOTTER_DATA_DIR": str(folder / "data"),
        "SPOTTER_DATABASE_URL": f"postgresql://nobody@127.0.0.1:{free_port()}/spotter",
        "SPOTTER_PUBLIC_URL": "https://coach.example.org",
    }
    environment = os.environ | hosts_own | {"TMPDIR": str(folder), "PYTHONPATH": str(ROOT)}
    command = (sys.executable, "-m", "app", "demo", "--port", "0")
    process = await asyncio.create_subprocess_exec(*command, env=environment, cwd=folder, stdout=-1)
    try:
        async with asyncio.timeout(120):
            lines = [(await process.stdout.readline()).decode().strip() for _ in range(3)]
        yield dict(line.split(": ") for line in lines[1:])
    finally:
        process.send_signal(stop)
        await process.communicate()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_the_demo_serves_its_sample_without_providers_and_leaves_nothing_behind(tmp_path, stop):
    async with demo(tmp_path, stop) as printed:
        address = printed["Link"].partition("/mcp/")[0]
        assert address.startswith("http://127.0.0.1:")
        connections = (await call(printed["Link"], "get_connections"))["connections"]
        assert [each["source"] for each in connections] == ["import", "spotter"]
        assert connections[1]["workouts"] > 270
        async with httpx2.AsyncClient(base_url=address, trust_env=False, timeout=60) as http:
            page = await Visitor(http).fill("/signin", account_key=printed["Account key"])
        assert "Sample athlete (invented data)" in page.text
        assert [each.name[:13] for each in tmp_path.iterdir()] == ["spotter-demo-"]
    assert list(tmp_path.iterdir()) == []
