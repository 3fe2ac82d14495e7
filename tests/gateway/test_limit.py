"""What counts against a link's rate."""

import json

import pytest

from tests.gateway.test_endpoint import ACCEPT, handshake, raw_call
from tests.harness import ERAS, answer_of, running

CALLS = 3
LOG = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "tools/call",
    "params": {"name": "log_workout", "arguments": {"sport": "yoga"}},
}
PING = {"jsonrpc": "2.0", "id": 2, "method": "ping"}


@pytest.fixture
async def spotter(tmp_path, clock):
    async with running(clock, data_dir=tmp_path, mcp_rate=f"{CALLS + 1}/hour") as spotter:  # joining takes one
        yield spotter


async def calls_left(chat):
    return [(await raw_call(chat, "get_athlete", "{}")).status_code for _ in range(CALLS + 1)].count(200)


@pytest.mark.parametrize("era", ERAS)
async def test_a_client_that_starts_afresh_for_each_call_gets_all_its_calls(chat, era):
    for _ in range(CALLS):
        async with chat.client(era) as client:
            for listing in (client.list_tools, client.list_prompts, client.list_resources):
                await listing()
            await client.list_resource_templates()
            assert answer_of(await client.call_tool("get_athlete", {}))["today"] == "2026-03-18"
    assert (await calls_left(chat), (await handshake(chat)).status_code) == (0, 200)


async def test_handshakes_have_a_limit_of_their_own(chat):
    responses = [await handshake(chat) for _ in range(10 * (CALLS + 1) + 1)]
    assert [each.status_code for each in responses[-2:]] == [200, 429]
    assert "Too many handshakes, lists and pings" in responses[-1].json()["error"]["message"]
    assert await calls_left(chat) == CALLS


@pytest.mark.parametrize(
    "body",
    [
        json.dumps(LOG),
        '{"method": "ping", ' + json.dumps(LOG)[1:],
        json.dumps(PING | {"method": "prompts/get", "params": {"name": "weekly_planning"}}),
        json.dumps(PING | {"method": "resources/read", "params": {"uri": "coach://context/now"}}),
        json.dumps(PING | {"method": ["ping"]}),
        json.dumps([PING, LOG]),
        "[" * 10_000,
        "",
    ],
    ids=["tool", "two methods", "prompt", "resource", "no method", "batch", "no JSON", "empty"],
)
@pytest.mark.parametrize("version", ["2025-03-26", "2026-07-28"])
async def test_all_else_is_a_call_whatever_its_headers_say(chat, body, version):
    headers = ACCEPT | {"Mcp-Method": "ping", "MCP-Protocol-Version": version}
    await chat.spotter.http.post(chat.url, content=body, headers=headers)
    assert await calls_left(chat) == CALLS - 1


async def test_the_doctor_is_a_call_whatever_its_body_says(chat):
    await chat.spotter.http.post(f"{chat.url}/doctor", json=PING)
    assert await calls_left(chat) == CALLS - 1


async def test_a_batch_does_no_work(chat):
    assert (await chat.spotter.http.post(chat.url, json=[LOG] * 5, headers=ACCEPT)).status_code == 400
    assert (await chat.call("list_workouts"))["workouts"] == []
