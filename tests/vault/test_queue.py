import asyncio
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import event, text

from app.errors import Unavailable
from app.vault import queue


@pytest.fixture
async def replicas(open_vault, new_postgres):
    place = new_postgres()
    return await asyncio.gather(open_vault(place), open_vault(place))  # which also migrates from both at once


async def write(vault, steps, name):
    async with vault.queues.turn("ana"):
        steps.append(name)
        await asyncio.sleep(0.002)
        steps.append(name)


async def test_one_persons_writes_run_one_at_a_time_in_order(vault):
    steps = []
    await asyncio.gather(*(write(vault, steps, n) for n in range(3)))
    assert steps == [0, 0, 1, 1, 2, 2]


async def test_a_full_queue_refuses_its_owner_and_holds_up_nobody_else(vault, monkeypatch):
    monkeypatch.setattr(queue, "MAX_WAITING", 1)
    async with vault.queues.turn("ana"), vault.queues.turn("ben"):
        with pytest.raises(Unavailable, match="not made"):
            await write(vault, [], "late")


async def test_writes_on_two_replicas_never_overlap(replicas):
    steps = []
    await asyncio.gather(*(write(replicas[n % 2], steps, n) for n in range(12)))
    assert steps[::2] == steps[1::2]
    assert sorted(steps[::2]) == list(range(12))


async def test_a_cancelled_wait_leaves_no_lock_behind(replicas):
    async with replicas[0].queues.turn("ana"):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(write(replicas[1], [], "cancelled"), 0.05)
    assert await replicas[0].database.rows(text("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'")) == []


async def test_a_replica_that_lost_its_connection_blocks_nobody_and_recovers(replicas):
    steps = []
    async with replicas[0].queues.turn("ana"):
        await replicas[1].database.rows(
            text("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'")
        )
        await write(replicas[1], steps, "other")
    await write(replicas[0], steps, "same")
    assert steps == ["other", "other", "same", "same"]


async def test_many_who_wait_for_another_replica_share_one_query(replicas):
    names, polls, everyone_waits = [f"sync {n}" for n in range(20)], [], asyncio.Event()

    @event.listens_for(replicas[1].database.engine.sync_engine, "before_cursor_execute")
    def note(_connection, _cursor, _statement, parameters, *_):
        polls.append(len(parameters[0]))
        if polls[-3:] == [len(names)] * 3:
            everyone_waits.set()

    async def take(name):
        async with replicas[1].queues.turn(name):
            return name

    async with AsyncExitStack() as held, asyncio.timeout(30):
        for name in names:
            await held.enter_async_context(replicas[0].queues.turn(name))
        waiting = asyncio.gather(*map(take, names))
        await everyone_waits.wait()
        assert (await take("free"), waiting.done()) == ("free", False)
    assert await waiting == names
