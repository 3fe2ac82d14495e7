"""MCP's own conformance suite and inspector, against the real server. npx fetches them once."""

import asyncio
import fcntl
import json
import os
import subprocess
from pathlib import Path

import pytest

from app.gateway.tools import TOOLS
from tests import needs
from tests.drills.process import newcomer
from tests.end_to_end.server import real_server

CONFORMANCE = "@modelcontextprotocol/conformance@0.2.0-alpha.12"
INSPECTOR = "@modelcontextprotocol/inspector@2.12.0"
# The suite's other scenarios need its own fixture tools, or features that Spotter does not offer.
_BOTH = ("tools-list", "resources-list", "prompts-list", "dns-rebinding-protection")
SCENARIOS = {
    "2025-11-25": ("server-initialize", "ping", *_BOTH),
    "2026-07-28": (*_BOTH, "caching", "http-header-validation", "sep-2164-resource-not-found", "server-stateless"),
}
NEED_A_FIXTURE_TOOL = ("sep-2575-server-rejects-undeclared-capability", "sep-2575-missing-capability-http-400")


@pytest.fixture(scope="module")
def npx():
    version = subprocess.run([needs.program("node"), "--version"], capture_output=True, text=True, check=True).stdout
    if int(version.removeprefix("v").partition(".")[0]) < 24:
        pytest.skip(f"Node 24 is needed, and the PATH has {version.strip()}")
    return needs.program("npx")


@pytest.fixture(scope="module")
async def link(npx, tmp_path_factory):
    """Of a throwaway person, because one scenario really calls a tool."""
    async with real_server(tmp_path_factory.mktemp("server"), mcp_rate="100000/minute") as server:
        yield (await newcomer(server)).link


@pytest.fixture
def alone():
    """One worker at a time, since two first runs of npx install over each other."""
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@pytest.fixture
def run(alone, npx, tmp_path):
    async def run(package, *command):
        done = await asyncio.to_thread(
            subprocess.run,
            [npx, "--yes", "--package", package, *command],
            cwd=tmp_path,
            env=os.environ | {"MCP_STORAGE_DIR": str(tmp_path), "NO_COLOR": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=240,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize(("era", "scenario"), [(era, each) for era, names in SCENARIOS.items() for each in names])
async def test_conformance(run, link, tmp_path, era, scenario, record_property):
    expected = {"server": [f"server-stateless:{each}" for each in NEED_A_FIXTURE_TOOL]}
    (tmp_path / "expected.yml").write_text(json.dumps(expected))
    options = ("--url", link, "--spec-version", era, "--scenario", scenario, "--expected-failures", "expected.yml")
    printed = await run(CONFORMANCE, "conformance", "server", *options)
    [tally] = [line for line in printed.splitlines() if line.startswith("Passed:")]
    record_property("checks", tally)
    assert not tally.startswith("Passed: 0/")


@pytest.mark.parametrize("era", ["legacy", "modern"])
async def test_the_inspector_lists_every_tool_strictly_and_calls_one(run, link, era):
    options = ("--transport", "http", "--stored-auth-only", "--format", "json", "--protocol-era", era)
    inspect = (INSPECTOR, "mcp-inspector", "--cli", link, *options, "--method")
    listed = json.loads(await run(*inspect, "tools/list", "--strict"))["result"]
    called = json.loads(await run(*inspect, "tools/call", "--tool-name", "get_athlete"))["result"]
    assert [each["name"] for each in listed["tools"]] == list(TOOLS)
    assert '"name":"Ana"' in called["content"][0]["text"]
