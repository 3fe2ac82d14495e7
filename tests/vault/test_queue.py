import asyncio

import pytest

from app.errors import Unavailable
from app.vault import queue
from app.vault.queue import Queues


async def test_one_persons_writes_run_one_at_a_time_in_order():
    queues, steps = Queues(), []

    async def write(n):
        async with queues.turn("ana"):
            steps.append(n)
            await asyncio.sleep(0)
            steps.append(n)

    await asyncio.gather(*map(write, range(3)))
    assert steps == [0, 0, 1, 1, 2, 2]


async def test_a_full_queue_refuses_its_owner_and_holds_up_nobody_else(monkeypatch):
    monkeypatch.setattr(queue, "MAX_WAITING", 1)
    queues = Queues()
    async with queues.turn("ana"), queues.turn("ben"):
        with pytest.raises(Unavailable, match="not made"):
            async with queues.turn("ana"):
                pass
