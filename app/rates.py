"""Rate limits, for links and for the pairing pages. Replicas share them through Redis while it answers."""

import asyncio
import logging
import math
import time

from limits import RateLimitItem, parse
from limits.aio.storage import MemoryStorage, RedisStorage
from limits.aio.strategies import MovingWindowRateLimiter
from redis import RedisError
from redis.asyncio import ConnectionPool

log = logging.getLogger(__name__)

REDIS_PATIENCE_S = 0.5
REDIS_REST_S = 10  # after a failure, so that not every request waits for it


class Counters:
    """Where requests are counted."""

    def __init__(self, redis_url: str | None) -> None:
        self._local = MovingWindowRateLimiter(MemoryStorage())
        self._pool = self._shared = None
        self._rest_until = 0.0
        if redis_url:
            self._pool = ConnectionPool.from_url(redis_url)
            storage = RedisStorage(f"async+{redis_url}", implementation="redispy", connection_pool=self._pool)  # type: ignore[arg-type]
            self._shared = MovingWindowRateLimiter(storage)

    async def aclose(self) -> None:
        if self._pool:
            await self._pool.disconnect()

    async def count(self, rate: RateLimitItem, *who: str) -> int:
        """Every request is counted here too, so that the limit still holds on each replica when Redis fails."""
        wait = await _wait(self._local, rate, who)
        if wait or self._shared is None or time.monotonic() < self._rest_until:
            return wait
        try:
            async with asyncio.timeout(REDIS_PATIENCE_S):
                return await _wait(self._shared, rate, who)
        except (OSError, RedisError) as error:
            self._rest_until = time.monotonic() + REDIS_REST_S
            log.warning("redis failed, limiting locally", extra={"fields": {"cause": type(error).__name__}})
            return 0


class RateLimit:
    def __init__(self, rate: str, name: str, counters: Counters) -> None:
        self._counters = counters
        self._name = name
        self._rate = parse(rate)

    async def wait_for(self, who: str) -> int:
        """Count one request. 0 if it may go ahead, else the seconds to wait. `who` must never be a credential."""
        return await self._counters.count(self._rate, self._name, who)


async def _wait(limiter: MovingWindowRateLimiter, rate: RateLimitItem, who: tuple[str, ...]) -> int:
    if await limiter.hit(rate, *who):
        return 0
    window = await limiter.get_window_stats(rate, *who)
    return max(1, math.ceil(window.reset_time - time.time()))
