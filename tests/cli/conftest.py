import asyncio

import pytest
from typer.testing import CliRunner

from app import logs
from app.cli import cli
from tests.loopback import serving


@pytest.fixture
async def command(world, monkeypatch, tmp_path):
    """Runs a command by its name, against the gateway on a real socket."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logs, "configure", lambda form: None)

    async def without_lifespan(scope, receive, send):
        if scope["type"] == "http":
            await world.spotter.app(scope, receive, send)

    async with serving(without_lifespan) as address:

        async def invoke(name, key=None, link=None):
            env = {"SPOTTER_LINK": f"{address}/mcp/{key}" if key else link}
            return await asyncio.to_thread(CliRunner().invoke, cli, [name], env=env, catch_exceptions=False)

        yield invoke
