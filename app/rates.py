"""Rate limits, for links and for the pairing pages. Replicas share them through Redis while it answers."""

import asyncio
import logging
import math
import time
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

import redis
import redis.asyncio
from limits import RateLimitItem, WindowStats, parse
from limits.aio.storage import MemoryStorage, RedisStorage
from limits.aio.strategies import FixedWindowRateLimiter, MovingWindowRateLimiter, RateLimiter
from redis.asyncio.retry import Retry as AsyncRetry
from redis.backoff import NoBackoff
from redis.retry import Retry
from slowapi import Limiter
from slowapi.errors import RateLimitExceeded
from starlette.requests import Request

log = logging.getLogger(__name__)

REDIS_PATIENCE_S = 0.5
REDIS_BLOCKING_S = 0.25  # slowapi waits for Redis on the event loop, and everyone waits with it
REDIS_REST_S = 10  # after a failure, so that not every request waits for it


class Counters:
    """Where replicas count requests together."""

    def __init__(self, redis_url: str | None) -> None:
        self.redis_url = redis_url
        self.blocking_pool = self._pool = self._shared = None
        self._rest_until = 0.0
        if redis_url:
            once_more = NoBackoff(), 1, (redis.ConnectionError,)  # a connection may have died while it was idle
            self.blocking_pool = redis.ConnectionPool.from_url(
                redis_url,
                socket_timeout=REDIS_BLOCKING_S,
                socket_connect_timeout=REDIS_BLOCKING_S,
                retry=Retry(*once_more),
            )
            self._pool = redis.asyncio.ConnectionPool.from_url(redis_url, retry=AsyncRetry(*once_more))
            storage = RedisStorage(f"async+{redis_url}", implementation="redispy", connection_pool=self._pool)  # type: ignore[arg-type]
            self._shared = MovingWindowRateLimiter(storage)

    async def aclose(self) -> None:
        if self._pool and self.blocking_pool:
            self.blocking_pool.disconnect()
            await self._pool.disconnect()

    async def count(self, rate: RateLimitItem, *who: str) -> int:
        """The seconds to wait; 0 also when there is no Redis, or it does not answer."""
        if self._shared is None or time.monotonic() < self._rest_until:
            return 0
        try:
            async with asyncio.timeout(REDIS_PATIENCE_S):
                return await _hit(self._shared, rate, *who)
        except (OSError, redis.RedisError) as error:
            self._rest_until = time.monotonic() + REDIS_REST_S
            log.warning("redis failed, limiting locally", extra={"fields": {"cause": type(error).__name__}})
            return 0


class RateLimit:
    """For the MCP endpoint, which slowapi cannot wrap."""

    def __init__(self, rate: str, name: str, counters: Counters, *, times: int = 1) -> None:
        self._counters = counters
        self._name = name
        self._rate = parse(rate)
        self._rate.amount *= times
        # Fixed, because a moving window in memory hands every key to a thread after nearly every request.
        self._local = FixedWindowRateLimiter(MemoryStorage())

    async def retry_after(self, who: str) -> int:
        """Count one request. 0 if it may go ahead, else the seconds to wait. `who` must never be a credential."""
        # Locally also with Redis, so that the limit still holds on each replica when that fails.
        return await _hit(self._local, self._rate, who) or await self._counters.count(self._rate, self._name, who)


class PairingLimit:
    """One limit for all the pages that pair or sign in, by the client's network."""

    def __init__(self, rate: str, counters: Counters) -> None:
        self._rate = parse(rate)
        self._limiter = _Limiter(
            _network,
            strategy="moving-window",
            storage_uri=counters.redis_url,
            storage_options={"connection_pool": counters.blocking_pool},  # type: ignore[dict-item]
            in_memory_fallback_enabled=True,
        )

        @self._limiter.shared_limit(str(self._rate), scope="pairing")
        def count_attempt(request: Request) -> None:
            """Not on the routes themselves: only some posts count, and a refused one gets its form back."""

        self._count_attempt = count_attempt

    def retry_after(self, request: Request) -> int:
        """Count one attempt. 0 if it may go ahead, else the seconds to wait."""
        try:
            self._count_attempt(request)
        except RateLimitExceeded:
            rate, key = request.state.view_rate_limit
            try:
                return _seconds_left(self._limiter.limiter.get_window_stats(rate, *key))
            except redis.RedisError:
                return self._rate.get_expiry()
        return 0


class _Limiter(Limiter):
    def get_app_config(self, key: str, default_value: Any = None) -> Any:
        """Ignore RATELIMIT_* in the environment and `.env`: meant for another program, they could lift the limit."""
        return default_value


def _network(request: Request) -> str:
    """One IPv6 customer has a whole /64. Never empty, which slowapi would not count."""
    host = request.client.host if request.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host or "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return host


async def _hit(limiter: RateLimiter, rate: RateLimitItem, *who: str) -> int:
    return 0 if await limiter.hit(rate, *who) else _seconds_left(await limiter.get_window_stats(rate, *who))


def _seconds_left(window: WindowStats) -> int:
    return max(1, math.ceil(window.reset_time - time.time()))
