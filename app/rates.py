"""Rate limits, for links and for the pairing pages. Replicas share them through Redis while it answers."""

import asyncio
import logging
import math
import time
from collections import deque

from cachetools import TTLCache
from limits import RateLimitItem, parse
from limits.aio.storage import RedisStorage
from limits.aio.strategies import MovingWindowRateLimiter
from redis import RedisError
from redis.asyncio import ConnectionPool

log = logging.getLogger(__name__)

REDIS_PATIENCE_S = 0.5
REDIS_REST_S = 10  # after a failure, so that not every request waits for it
_MOST_COUNTED = 100_000


class Counters:
    """Where replicas count requests together."""

    def __init__(self, redis_url: str | None) -> None:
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
        """The seconds to wait; 0 also when there is no Redis, or it does not answer."""
        if self._shared is None or time.monotonic() < self._rest_until:
            return 0
        try:
            async with asyncio.timeout(REDIS_PATIENCE_S):
                if await self._shared.hit(rate, *who):
                    return 0
                return _whole((await self._shared.get_window_stats(rate, *who)).reset_time - time.time())
        except (OSError, RedisError) as error:
            self._rest_until = time.monotonic() + REDIS_REST_S
            log.warning("redis failed, limiting locally", extra={"fields": {"cause": type(error).__name__}})
            return 0


class RateLimit:
    def __init__(self, rate: str, name: str, counters: Counters) -> None:
        self._counters = counters
        self._name = name
        self._rate = parse(rate)
        # Not the memory storage of `limits`, whose sweep hands every key to a thread after nearly every request.
        self._recent: TTLCache[str, deque[float]] = TTLCache(_MOST_COUNTED, self._rate.get_expiry())

    async def wait_for(self, who: str) -> int:
        """Count one request. 0 if it may go ahead, else the seconds to wait. `who` must never be a credential."""
        return self._count_here(who) or await self._counters.count(self._rate, self._name, who)

    def _count_here(self, who: str) -> int:
        """Also with Redis, so that the limit still holds on each replica when that fails."""
        now, times = time.monotonic(), self._recent.get(who) or deque()
        while times and now - times[0] >= self._recent.ttl:
            times.popleft()
        if len(times) >= self._rate.amount:
            return _whole(times[0] + self._recent.ttl - now)
        times.append(now)
        self._recent[who] = times
        return 0


def _whole(seconds: float) -> int:
    return max(1, math.ceil(seconds))
