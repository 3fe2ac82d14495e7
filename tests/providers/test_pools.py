"""A provider that hangs takes up only what is its own."""

import asyncio
from contextlib import aclosing

import pytest

from app.errors import NoReply, Unavailable
from app.providers import http
from app.providers.garmin.api import client
from tests.faults.outages import WAITS, Line
from tests.loopback import serving
from tests.standins.fitbod import FitbodStandIn
from tests.world import whole_world


async def until_struck(line, times):
    async with asyncio.timeout(30):
        while line.struck < times:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("fault", WAITS)
async def test_hundreds_of_stuck_requests_leave_another_provider_its_connections(fault):
    stuck, sound = Line(FitbodStandIn().app), FitbodStandIn().app
    stuck.fault = WAITS[fault]
    async with serving(stuck) as slow, serving(sound) as quick, aclosing(http.Http()) as shared:
        waiting = [asyncio.create_task(shared.send("Garmin", "GET", slow)) for _ in range(400)]
        await until_struck(stuck, http.MAX_CONNECTIONS)

        assert (await shared.send("Fitbod", "GET", quick)).status == 404

        assert (stuck.struck, any(each.done() for each in waiting)) == (http.MAX_CONNECTIONS, False)
        for each in waiting:
            each.cancel()
        await asyncio.wait(waiting)
        assert (await shared.send("Garmin", "GET", quick)).status == 404


async def test_a_request_that_gets_no_connection_names_its_provider_and_is_not_in_doubt(monkeypatch):
    monkeypatch.setattr(http, "MAX_CONNECTIONS", 1)
    monkeypatch.setattr(http, "WAIT_SECONDS", 0.01)
    stuck = Line(FitbodStandIn().app)
    stuck.fault = WAITS["hanging"]
    async with serving(stuck) as address, aclosing(http.Http()) as shared:
        first = asyncio.create_task(shared.send("Garmin", "GET", address))
        await until_struck(stuck, 1)
        with pytest.raises(Unavailable, match=r"Garmin is slow .* not sent") as refusal:
            await shared.send("Garmin", "POST", address)
        first.cancel()
    assert (isinstance(refusal.value, NoReply), stuck.struck) == (False, 1)


async def test_a_provider_that_answers_is_not_blamed_for_one_that_hangs(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(http, "MAX_CONNECTIONS", 2)
    async with whole_world(clock, monkeypatch, data_dir=tmp_path) as world:
        runner = await world.join(garmin=world.garmin.add_account())
        lifter = await world.join(fitbod=world.fitbod.add_account("bo@example.org", "secret"))
        hold = world.garmin.hold("-service")
        syncing = asyncio.create_task(runner.call("sync_sources"))
        await hold.reached(2)

        assert (await lifter.call("sync_sources"))["status"] == "saved"
        assert "notices" not in await lifter.call("get_coaching_snapshot")

        assert not syncing.done()
        hold.release()
        await syncing


async def test_a_renewal_that_gets_no_thread_gives_up_with_its_token_unspent(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(client, "REFRESH_THREADS", 1)
    monkeypatch.setattr(client, "WAIT_SECONDS", 0.01)
    async with whole_world(clock, monkeypatch, data_dir=tmp_path) as world:
        ana, bo = [await world.join(garmin=world.garmin.add_account(f"{each}@example.org")) for each in ("ana", "bo")]
        clock.advance(days=2)
        hold = world.garmin.hold("/oauth/token")
        syncing = asyncio.create_task(ana.call("sync_sources"))
        await hold.reached()

        [notice] = (await bo.call("list_workouts"))["notices"]
        assert (notice["source"], "Garmin is slow" in notice["message"]) == ("garmin", True)

        await bo.result("sync_sources")
        hold.release()
        await syncing
        assert ((await bo.call("sync_sources"))["status"], world.garmin.refreshes) == ("saved", 2)
