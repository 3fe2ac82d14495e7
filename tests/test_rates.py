import asyncio
import signal
from contextlib import aclosing
from types import SimpleNamespace

import pytest
from limits.strategies import MovingWindowRateLimiter
from redis import RedisError
from starlette.requests import Request

from app import rates
from app.rates import Counters, PairingLimit, RateLimit
from tests.end_to_end.server import real_server
from tests.loopback import relayed
from tests.servers import free_port, valkey


def post(host="192.0.2.1"):
    return Request({"type": "http", "method": "POST", "path": "/signin", "client": host and (host, 50000)})


@pytest.fixture
async def replicas(monkeypatch):
    monkeypatch.setattr(rates, "REDIS_PATIENCE_S", 30)
    monkeypatch.setattr(rates, "REDIS_BLOCKING_S", 30)
    with valkey() as (process, url):
        async with aclosing(Counters(url)) as one, aclosing(Counters(url)) as other:
            yield process, [one, other]


@pytest.fixture
def set_time(monkeypatch):
    def set_time(second):
        for module in ("app.rates", "limits.storage.memory", "limits.aio.storage.memory"):
            monkeypatch.setattr(f"{module}.time", SimpleNamespace(time=lambda: second))

    return set_time


async def test_replicas_share_a_limit(replicas):
    limits = [RateLimit("4/minute", "link", counters) for counters in replicas[1]]
    assert [bool(await limits[n % 2].retry_after("ana")) for n in range(6)] == [False] * 4 + [True] * 2
    assert await limits[0].retry_after("ben") == 0


async def test_replicas_share_the_pairing_limit(replicas):
    limits = [PairingLimit("4/minute", counters) for counters in replicas[1]]
    assert [bool(limits[n % 2].retry_after(post())) for n in range(6)] == [False] * 4 + [True] * 2
    assert limits[0].retry_after(post("192.0.2.2")) == 0


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
async def test_a_dead_or_frozen_redis_leaves_the_local_limit(replicas, monkeypatch, fault):
    process, [counters, _] = replicas
    limit = RateLimit("4/minute", "link", counters)
    await limit.retry_after("ana")
    monkeypatch.setattr(rates, "REDIS_PATIENCE_S", 0.05)
    process.send_signal(fault)
    assert [bool(await limit.retry_after("ana")) for _ in range(4)] == [False] * 3 + [True]


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
async def test_a_dead_or_frozen_redis_leaves_a_local_pairing_limit(fault):
    with valkey() as (process, url):
        async with aclosing(Counters(url)) as counters:
            limit = PairingLimit("4/minute", counters)
            assert limit.retry_after(post("192.0.2.2")) == 0
            process.send_signal(fault)
            assert [bool(limit.retry_after(post())) for _ in range(5)] == [False] * 4 + [True]


async def test_the_limits_stay_shared_after_their_connections_are_lost(replicas):
    direct = replicas[1][0]
    async with relayed(direct.redis_url) as (url, forget), aclosing(Counters(url)) as counters:
        link, pairing = RateLimit("2/minute", "link", counters), PairingLimit("2/minute", counters)
        for _ in range(2):
            assert (await link.retry_after("ana"), await asyncio.to_thread(pairing.retry_after, post())) == (0, 0)
            forget()
    assert await RateLimit("2/minute", "link", direct).retry_after("ana")
    assert PairingLimit("2/minute", direct).retry_after(post())


def test_a_refusal_stands_when_redis_fails_before_it_says_for_how_long(monkeypatch):
    def fail(*_):
        raise RedisError

    monkeypatch.setattr(MovingWindowRateLimiter, "get_window_stats", fail)
    limit = PairingLimit("1/minute", Counters(None))
    assert [limit.retry_after(post()) for _ in range(2)] == [0, 60]


def test_the_pairing_window_moves_and_refused_requests_do_not_prolong_it(set_time):
    limit, waits = PairingLimit("2/minute", Counters(None)), []
    for second in (0, 30, 40, 59, 60.001, 61):
        set_time(second)
        waits.append(limit.retry_after(post()))
    assert waits == [0, 0, 20, 1, 0, 29]


async def test_a_links_window_starts_with_its_first_request_and_refused_ones_do_not_prolong_it(set_time):
    limit, waits = RateLimit("2/minute", "link", Counters(None)), []
    for second in (10, 40, 50, 69, 70, 71, 72):
        set_time(second)
        waits.append(await limit.retry_after("ana"))
    assert waits == [0, 0, 20, 1, 0, 0, 58]


@pytest.mark.parametrize(("first", "second"), [("192.0.2.1", "::ffff:192.0.2.1"), (None, None)])
def test_a_mapped_or_missing_address_is_counted_too(first, second):
    limit = PairingLimit("1/minute", Counters(None))
    assert [bool(limit.retry_after(post(host))) for host in (first, second)] == [False, True]


async def test_two_apps_in_one_process_count_apart():
    for _ in range(2):
        assert PairingLimit("1/minute", Counters(None)).retry_after(post()) == 0
        assert await RateLimit("1/minute", "link", Counters(None)).retry_after("ana") == 0


def test_slowapis_own_settings_change_nothing(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("RATELIMIT_STORAGE_URL=nowhere://\nRATELIMIT_HEADERS_ENABLED=true\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RATELIMIT_ENABLED", "false")
    limit = PairingLimit("1/minute", Counters(None))
    assert [bool(limit.retry_after(post())) for _ in range(2)] == [False, True]


async def test_the_log_says_that_redis_is_down_and_names_no_client_or_password(tmp_path):
    settings = {"redis_url": f"redis://:hunter2@127.0.0.1:{free_port()}", "trusted_proxies": "127.0.0.1"}
    async with real_server(tmp_path, pairing_rate="1/hour", **settings) as server, server.visitor() as guesser:
        guesser.http.headers["X-Forwarded-For"] = "192.0.2.77"
        assert [(await guesser.fill("/signin", account_key="x")).status for _ in range(2)] == [403, 429]
    log = server.log.read_text()
    assert "storage unreachable" in log
    assert [each for each in ("192.0.2.77", "hunter2") if each in log] == []
