"""A bound on what one provider can take up when it hangs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.errors import Unavailable


class Slots:
    """So many calls to a provider at once. The rest wait in order, and give up before anything is sent."""

    def __init__(self, service: str, count: int, wait_seconds: float) -> None:
        self._service = service
        self._free = asyncio.Semaphore(count)
        self._wait_seconds = wait_seconds

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._wait_seconds):
                await self._free.acquire()
        except TimeoutError:
            raise Unavailable(
                f"{self._service} is slow to answer this server, so the request was not sent. Try again later."
            ) from None
        try:
            yield
        finally:
            self._free.release()
