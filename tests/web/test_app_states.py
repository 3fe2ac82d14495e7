"""An app's state, on each page that shows it."""

import pytest

from tests.standins.garmin import run

LAST_SYNC = "Last sync 18 Mar 2026, 12:00"


@pytest.fixture
async def synced(world, athlete):
    runner = world.garmin.add_account()
    runner.add(run("2026-03-17 07:00"))
    await athlete.chat.connect_garmin(runner.email, runner.password)
    await athlete.chat.call("sync_sources")
    return athlete


async def shown(visitor):
    listed = (await visitor.open("/connect/apps"))["state-garmin"]
    return listed, (await visitor.open("/connect/garmin/status"))["first-import"]


async def test_an_app_is_up_to_date_only_just_after_a_sync(world, synced):
    assert "up to date" in (await shown(synced))[1]
    world.clock.advance(days=3)
    for said in await shown(synced):
        assert (LAST_SYNC in said, "not here yet" in said, "up to date" in said) == (True, True, False)


async def test_a_failed_sync_shows_with_the_last_good_one(world, synced):
    world.clock.advance(days=3)
    world.garmin.fail("activities/search")
    on_account = (await synced.open("/account"))["state-garmin"]
    listed, status = await shown(synced)
    assert all("Not syncing" in each and LAST_SYNC in each for each in (on_account, listed))
    assert ("failed" in status, LAST_SYNC in status, "up to date" in status) == (True, True, False)


@pytest.mark.parametrize("path", ["/weight-service/", "/hrv-service/"])
async def test_what_a_sync_left_out_is_still_said_days_later(world, synced, path):
    world.garmin.fail(path)
    await synced.chat.call("sync_sources", full=True)
    world.clock.advance(days=3)
    listed, status = await shown(synced)
    assert ("Partly synced" in listed, "left something out" in status) == (True, True)
    connections = (await synced.chat.call("get_connections"))["connections"]
    assert [each["source"] for each in connections if each.get("partial")] == ["garmin"]
