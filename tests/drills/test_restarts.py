"""The real server while PostgreSQL or Valkey restarts, or its disk fills, at the worst moment."""

import asyncio
import resource
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from tests.drills.process import limit, newcomer
from tests.end_to_end.server import call, real_server
from tests.harness import ToolFailed
from tests.servers import postgres, valkey


@pytest.fixture
def database():
    with postgres() as server:
        yield server


async def runner_at(server):
    """The link of someone whose Garmin token must be renewed at their next sync."""
    member = server.garmin.add_account()
    async with server.visitor() as browser:
        await (await browser.pair()).fill("/connect/garmin", email=member.email, password=member.password)
    await call(browser.link, "sync_sources")
    server.garmin.expire_access_tokens()
    return browser.link


async def try_to_sync(link):
    with suppress(ToolFailed):
        await call(link, "sync_sources")


async def renew_during(server, link, fault):
    hold = server.garmin.hold("/oauth/token")
    syncing = asyncio.create_task(try_to_sync(link))
    await hold.reached()
    await asyncio.to_thread(fault)
    hold.release()
    await syncing
    assert server.garmin.refreshes == 1


async def assert_connected_after_a_restart(server, link):
    await server.restart()
    assert ((await call(link, "sync_sources"))["status"], server.garmin.refreshes) == ("saved", 1)


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_no_call_fails_after_postgresql_restarts_while_idle(tmp_path, database, mode):
    async with real_server(tmp_path, database_url=database.new_database()) as server:
        link = (await newcomer(server)).link
        for tool, arguments in [("list_workouts", {}), ("log_bodyweight", {"weight": 80})]:
            await asyncio.gather(*(call(link, "log_workout", sport="yoga", name=f"{tool} {n}") for n in range(5)))
            database.stop(mode)
            database.start()
            await asyncio.gather(*(call(link, tool, **arguments) for _ in range(5)))
        assert len((await call(link, "list_workouts"))["workouts"]) == 10
    assert "database failed" not in server.log.read_text()


async def test_the_limits_stay_shared_after_valkey_restarts_while_idle(tmp_path):
    with valkey() as (first, url):
        async with real_server(tmp_path, redis_url=url) as server:
            await call((await newcomer(server)).link, "get_athlete")
            first.kill()
            first.wait()
            with valkey(urlsplit(url).port):
                await call((await newcomer(server)).link, "get_athlete")
    assert [each for each in ("redis failed", "storage unreachable") if each in server.log.read_text()] == []


async def test_a_token_renewed_while_postgresql_is_down_is_saved(tmp_path, database):
    async with real_server(tmp_path, database_url=database.new_database()) as server:
        link = await runner_at(server)
        await renew_during(server, link, database.stop)
        database.start()
        assert (await call(link, "sync_sources"))["status"] == "saved"
        await assert_connected_after_a_restart(server, link)


async def test_a_server_that_stops_waits_for_postgresql_to_take_a_renewed_token(tmp_path, database):
    async with real_server(tmp_path, database_url=database.new_database()) as server:
        link = await runner_at(server)
        await renew_during(server, link, database.stop)
        stopping = asyncio.create_task(server.stop())
        await asyncio.sleep(2)
        database.start()
        await stopping
        await assert_connected_after_a_restart(server, link)


@pytest.mark.parametrize("full", ["before", "during"])
async def test_a_full_disk_costs_no_token(tmp_path, full):
    async with real_server(tmp_path) as server:
        link = await runner_at(server)

        def fill():
            limit(server, resource.RLIMIT_FSIZE, 1)

        if full == "before":
            fill()
            await try_to_sync(link)
            assert server.garmin.refreshes == 0
        else:
            await renew_during(server, link, fill)
        limit(server, resource.RLIMIT_FSIZE, resource.RLIM_INFINITY)
        await assert_connected_after_a_restart(server, link)
