import signal
from contextlib import aclosing
from types import SimpleNamespace

import pytest

from app import rates
from app.rates import Counters, RateLimit
from tests.servers import valkey


@pytest.fixture
async def replicas(monkeypatch):
    monkeypatch.setattr(rates, "REDIS_PATIENCE_S", 30)
    with valkey() as (process, url):
        async with aclosing(Counters(url)) as one, aclosing(Counters(url)) as other:
            yield process, [RateLimit("4/minute", "link", counters) for counters in (one, other)]


async def test_replicas_share_a_limit(replicas):
    _, limits = replicas
    assert [bool(await limits[n % 2].wait_for("ana")) for n in range(6)] == [False] * 4 + [True] * 2
    assert await limits[0].wait_for("ben") == 0


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
async def test_a_dead_or_frozen_redis_leaves_the_local_limit(replicas, monkeypatch, fault):
    process, [limit, _] = replicas
    await limit.wait_for("ana")
    monkeypatch.setattr(rates, "REDIS_PATIENCE_S", 0.05)
    process.send_signal(fault)
    assert [bool(await limit.wait_for("ana")) for _ in range(4)] == [False] * 3 + [True]


async def test_the_window_moves_and_refused_requests_do_not_prolong_it(monkeypatch):
    limit, waits = RateLimit("2/minute", "link", Counters(None)), []
    for second in (0, 30, 40, 59, 60, 61):
        monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda second=second: second))
        waits.append(await limit.wait_for("ana"))
    assert waits == [0, 0, 20, 1, 0, 29]
