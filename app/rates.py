"""Rate limits, for links and for the pairing pages."""

import math
import time

from limits import parse
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import MovingWindowRateLimiter


class RateLimit:
    def __init__(self, rate: str) -> None:
        self._rate = parse(rate)
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    async def wait_for(self, who: str) -> int:
        """Count one request. 0 if it may go ahead, else the seconds to wait. `who` must never be a credential."""
        if await self._limiter.hit(self._rate, who):
            return 0
        window = await self._limiter.get_window_stats(self._rate, who)
        return max(1, math.ceil(window.reset_time - time.time()))
