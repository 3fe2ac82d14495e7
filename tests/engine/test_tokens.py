"""A Garmin refresh token works once, whatever the database does. tests/drills/test_restarts.py has the real faults."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from app.engine import connections, tokens
from app.errors import Unavailable
from tests.harness import Chat, running


class Disk:
    """While it is `full`, one gateway's writes fail and its reads go on."""

    def __init__(self, spotter):
        self.full, database = False, spotter.services.vault.database
        self._transaction, database.transaction = database.transaction, self._unless_full

    @asynccontextmanager
    async def _unless_full(self):
        if self.full:
            raise Unavailable("The disk is full.")
        async with self._transaction() as connection:
            yield connection


@pytest.fixture
async def runner(world, monkeypatch):
    """Their access token has run out."""
    monkeypatch.setattr(tokens, "SAVE_AGAIN_S", 0.01)
    chat = await world.join(garmin=world.garmin.add_account())
    world.clock.advance(days=2)
    return chat


@pytest.fixture
def disk(world):
    disk = Disk(world.spotter)
    yield disk
    disk.full = False


async def renew_as_the_disk_fills(world, chat, disk):
    hold = world.garmin.hold("/oauth/token")
    reading = asyncio.create_task(chat.call("list_workouts"))
    await hold.reached()
    disk.full = True
    hold.release()
    await reading
    await world.settle()
    assert (world.garmin.refreshes, len(world.spotter.services.unsaved_tokens)) == (1, 1)


async def until_saved(world):
    async with asyncio.timeout(30):
        while world.spotter.services.unsaved_tokens:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def state_of(chat):
    return (await (await chat.person()).store.read(connections.CONNECTIONS))["garmin"].state


async def test_no_token_is_spent_while_nothing_can_be_saved(world, runner, disk):
    disk.full = True
    [notice] = (await runner.call("list_workouts"))["notices"]
    assert (world.garmin.refreshes, notice["message"]) == (0, "The disk is full.")
    disk.full = False
    assert ((await runner.call("sync_sources"))["status"], world.garmin.refreshes) == ("saved", 1)


async def test_an_unsaved_pair_is_used_and_is_not_spent_in_turn(world, runner, disk):
    await renew_as_the_disk_fills(world, runner, disk)
    world.garmin.requests.clear()
    await runner.call("list_workouts")
    assert {each.status for each in world.garmin.requests} == {200}
    world.clock.advance(days=2)
    await runner.call("list_workouts")
    assert world.garmin.refreshes == 1
    disk.full = False
    assert ((await runner.call("sync_sources"))["status"], world.garmin.refreshes) == ("saved", 2)


async def test_a_server_that_stops_saves_the_pair_first(world, runner, disk):
    await renew_as_the_disk_fills(world, runner, disk)
    asyncio.get_running_loop().call_later(0.1, setattr, disk, "full", False)
    runner = await world.restart(runner)
    assert ((await runner.call("sync_sources"))["status"], world.garmin.refreshes) == ("saved", 1)


async def test_a_replica_that_tried_the_spent_token_meanwhile_does_not_end_the_connection(world, runner, disk):
    await renew_as_the_disk_fills(world, runner, disk)
    async with running(world.clock, **world.settings) as other:
        there = Chat(other, runner.key)
        await there.result("sync_sources")
        assert await state_of(there) == "needs_reconnect"
        disk.full = False
        await until_saved(world)
        assert "notices" not in await there.call("list_workouts")


async def test_a_refusal_that_arrives_after_the_pair_is_saved_ends_nothing(world, runner, disk):
    await renew_as_the_disk_fills(world, runner, disk)
    async with running(world.clock, **world.settings) as other:
        there, hold = Chat(other, runner.key), world.garmin.hold("/oauth/token")
        reading = asyncio.create_task(there.call("list_workouts"))
        await hold.reached()
        disk.full = False
        await until_saved(world)
        hold.release()
        await reading
        assert (await there.call("sync_sources"))["status"] == "saved"


async def test_an_unsaved_pair_does_not_undo_a_disconnect(world, runner, disk):
    await renew_as_the_disk_fills(world, runner, disk)
    async with running(world.clock, **world.settings) as other:
        await connections.disconnect(await Chat(other, runner.key).person(), "garmin", keep_history=True)
    disk.full = False
    await until_saved(world)
    secrets = await (await runner.person()).store.read(connections.SECRETS.at("garmin"))
    assert (await state_of(runner), secrets) == ("disconnected", {})
