"""The host's commands, against a real server that is running."""

import asyncio
import json

import pytest

from tests.end_to_end.server import Server, call, real_server
from tests.servers import listens, wait_until


@pytest.fixture
async def server(tmp_path):
    async with real_server(tmp_path, mcp_rate="10000/minute", log_format="json") as server:
        yield server


async def test_a_backup_under_load_moves_the_old_links_to_postgres(server, tmp_path, new_postgres):
    async with server.visitor() as friend:
        await friend.pair(await server.command("invite", "a friend"))
    before = await call(friend.link, "log_workout", sport="yoga", name="Before")
    backup, during = asyncio.create_task(server.command("backup", "backup.db")), 0
    while not backup.done():
        during += 1
        await call(friend.link, "log_workout", sport="yoga", name=f"During {during}")
        await asyncio.wait([backup], timeout=0.02)
    assert "People in it: 1" in await backup

    moved = Server(tmp_path, server.settings | {"database_url": new_postgres()})
    await moved.command("restore", "backup.db")
    try:
        await moved.start()
        link = friend.link.replace(server.address, moved.address)
        listed = await call(link, "list_workouts", limit=1000)
        kept = listed["totals"]["workouts"] - 1
        assert {each["name"] for each in listed["workouts"]} == {"Before", *(f"During {n + 1}" for n in range(kept))}
        assert (await call(link, "get_workout", id=before["id"]))["name"] == "Before"
        assert "a friend" in await moved.command("people")
        await moved.command("people", "--remove", "a friend", "--yes")
        async with moved.visitor() as visitor:
            assert (await visitor.http.post(link, json={})).status_code == 404
    finally:
        await moved.stop()


async def test_the_log_names_a_failing_provider_and_a_shutdown_finishes_the_write(server):
    member = server.garmin.add_account()
    async with server.visitor() as friend:
        await friend.pair()
        await friend.fill("/connect/garmin", email=member.email, password=member.password)
    with pytest.raises(AssertionError, match="Another Spotter is serving"):
        await server.command("serve", "--port", "0")
    server.garmin.fail("/hrv-service", 403)
    await call(friend.link, "sync_sources")
    events = [json.loads(line) for line in server.log.read_text().splitlines() if line.startswith("{")]
    assert ("garmin", "HTTP 403") in [(each.get("provider"), each.get("cause")) for each in events]

    hold = server.garmin.hold("/weight-service/user-weight")
    write = asyncio.create_task(call(friend.link, "log_bodyweight", weight=70, to="garmin", dry_run=False))
    await hold.reached()
    stopping = asyncio.create_task(server.stop())
    await asyncio.to_thread(wait_until, lambda: not listens(server.port), "the shutdown")
    hold.release()
    await asyncio.gather(stopping, write, return_exceptions=True)
    await server.start()
    assert (await call(friend.link, "log_bodyweight", weight=70, to="garmin", dry_run=False))["status"] == "repeated"


async def test_garmin_login_prints_tokens_that_the_page_takes(server):
    member = server.garmin.add_account(code="161803")
    tokens = await server.command("garmin-login", typed=f"{member.email}\n{member.password}\n{member.code}\n")
    async with server.visitor() as friend:
        await friend.pair()
        page = await friend.fill("/connect/garmin", tokens=tokens)
    assert page["h1"] == "Connected to Garmin"
