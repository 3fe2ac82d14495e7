import json
import logging

import pytest

from app.coach import athlete
from app.gateway import calls
from app.gateway.tools import TOOLS
from app.logs import SafeFormatter
from app.vault.sealing import digest
from tests.harness import ERAS, Chat, answer_of, running

ACCEPT = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
INITIALIZE = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "initialize",
    "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}},
}


async def handshake(chat, suffix="", **headers):
    return await chat.spotter.http.post(chat.url + suffix, json=INITIALIZE, headers=ACCEPT | headers)


async def raw_call(chat, tool, arguments):
    body = f'{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":"{tool}","arguments":{arguments}}}}}'
    return await chat.spotter.http.post(chat.url, content=body, headers=ACCEPT)


async def another_credential(chat, kind):
    person = await chat.person()
    return Chat(chat.spotter, await chat.spotter.services.vault.issue(person.store, kind))


@pytest.mark.parametrize("era", ERAS)
async def test_both_eras_list_and_call_tools(chat, era):
    async with chat.client(era) as client:
        listed = await client.list_tools()
        result = await client.call_tool("get_athlete", {})
        assert (client.protocol_version == "2026-07-28") == (era == "auto")
    assert [tool.name for tool in listed.tools] == list(TOOLS)
    assert (answer_of(result)["today"], result.structured_content) == ("2026-03-18", None)


async def test_the_public_address_alone_makes_the_host_check_pass(tmp_path, clock):
    async with running(clock, data_dir=tmp_path, public_url="https://coach.example.org") as spotter:
        chat = await spotter.join()
        assert (await handshake(chat)).status_code == 200
        assert (await handshake(chat, Host="coach.example.org:443", Origin="https://claude.ai")).status_code == 200
        assert (await handshake(chat, Host="other.example.org")).status_code == 421
        assert (await handshake(chat, Origin="https://other.example.org")).status_code == 403


async def test_a_trailing_slash_is_served_without_a_redirect(chat):
    assert (await handshake(chat, "/")).status_code == 200
    assert (await handshake(chat, "//")).status_code == 404


@pytest.mark.parametrize(
    "path",
    ["/.well-known/oauth-protected-resource/mcp/{key}", "/.well-known/oauth-authorization-server", "/register", "/mcp"],
)
async def test_discovery_gets_a_real_404(chat, path):
    for method in ("GET", "POST"):
        response = await chat.spotter.http.request(method, path.format(key=chat.key))
        assert (response.status_code, chat.key in response.text) == (404, False)


@pytest.mark.parametrize("kind", ["account", "browser"])
async def test_only_a_link_opens_the_endpoint(chat, kind):
    assert (await handshake(await another_credential(chat, kind))).status_code == 404


async def test_a_revoked_link_is_unknown_at_once(chat):
    await chat.spotter.services.vault.revoke((await chat.person()).store, digest(chat.key))
    response = await handshake(chat)
    assert (response.status_code, "www-authenticate" in response.headers) == (404, False)


async def test_a_read_only_link_is_not_shown_writes_and_cannot_call_them(chat):
    reader = await another_credential(chat, "read_link")
    async with reader.client() as client:
        assert all(tool.annotations.read_only_hint for tool in (await client.list_tools()).tools)
    for name in (name for name, tool in TOOLS.items() if not tool.read_only):
        assert "read-only" in await reader.error(name)
    assert (await reader.call("list_workouts"))["workouts"] == []


async def test_a_get_is_explained_to_a_browser_and_refused_to_a_client(chat):
    assert "Claude" in (await chat.spotter.http.get(chat.url, headers={"Accept": "text/html"})).text
    assert (await chat.spotter.http.get(chat.url, headers={"Accept": "text/event-stream"})).status_code == 405


async def test_the_rate_limit_is_per_link(tmp_path, clock):
    async with running(clock, data_dir=tmp_path, mcp_rate="10/minute") as spotter:
        busy, quiet = await spotter.join(), await spotter.join()
        responses = [await raw_call(busy, "get_athlete", "{}") for _ in range(11)]
        assert (responses[0].status_code, responses[-1].status_code) == (200, 429)
        assert 1 <= int(responses[-1].headers["retry-after"]) <= 60
        assert (await raw_call(quiet, "get_athlete", "{}")).status_code == 200


async def test_a_body_over_one_mib_is_refused(chat):
    reply = await raw_call(chat, "log_workout", json.dumps({"notes": "x" * (1 << 20)}))
    assert (reply.status_code, "larger than 1 MiB" in reply.json()["error"]["message"]) == (413, True)


async def test_unknown_arguments_are_refused_at_any_depth(chat):
    assert "duration_min" in await chat.error("log_workout", sport="yoga", duration=30)
    nested = await chat.error("log_workout", exercises=[{"exercise": "Squat", "sets": [{"rep": 5}]}])
    assert "exercises[0].sets[0].rep: unknown argument" in nested


@pytest.mark.parametrize("number", ["NaN", '"NaN"', '"inf"', "1e999", "true"])
async def test_only_finite_numbers_pass(chat, number):
    response = await raw_call(chat, "log_workout", f'{{"sport":"yoga","distance":{number}}}')
    assert response.status_code == 400 or response.json()["result"]["isError"]
    assert (await chat.call("list_workouts"))["workouts"] == []


async def test_arguments_sent_as_strings_or_nulls_are_understood(chat):
    exercise = json.dumps({"exercise": "Squat", "sets": json.dumps([{"weight": "100", "reps": "5"}])})
    saved = await chat.call("log_workout", exercises=json.dumps([exercise]), name="null", date="", rpe=None)
    assert (saved["workout"]["tonnage"], "name" in saved["workout"]) == (500, False)


async def test_a_crash_gives_a_reference_and_logs_no_data(chat, monkeypatch, caplog):
    secret = "a torn meniscus"

    async def crash(*_):
        raise KeyError(secret)

    monkeypatch.setattr(athlete, "refresh", crash)
    told = await chat.error("get_athlete")
    [record] = [each for each in caplog.records if each.levelno == logging.ERROR]
    logged = SafeFormatter().format(record)
    assert "KeyError" in logged
    assert told.split()[-1].rstrip(".") in logged
    assert secret not in told + logged


async def test_a_write_that_outlasts_the_call_is_pending_and_still_lands(chat, monkeypatch):
    person = await chat.person()
    async with chat.spotter.services.vault.queues.turn(person.store.person_id):
        with monkeypatch.context() as patch:
            patch.setattr(calls, "CALL_SECONDS", 0)
            assert (await chat.call("log_workout", sport="yoga"))["status"] == "pending"
    assert (await chat.call("log_workout", sport="yoga"))["status"] == "repeated"


def test_keys_are_redacted_from_any_log_line():
    key = "k" * 43
    record = logging.makeLogRecord({"msg": "GET /mcp/%s and /connect?invite=%s", "args": (key[:40], key)})
    assert SafeFormatter().format(record).endswith("GET /mcp/[redacted] and /connect?invite=[redacted]")
