"""Work that outlives the request that began it."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from app.errors import SpotterError

log = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 25


class Background:
    def __init__(self) -> None:
        self._must_finish: dict[asyncio.Task[Any], bool] = {}

    def start[R](self, work: Coroutine[Any, Any, R], *, must_finish: bool = False) -> asyncio.Task[R]:
        task = asyncio.create_task(work)
        self._must_finish[task] = must_finish
        task.add_done_callback(self._done)
        return task

    async def shielded[R](self, work: Coroutine[Any, Any, R]) -> R:
        """Wait for work that goes on to its end even if the caller is cancelled or the server is stopping."""
        task = self.start(work, must_finish=True)
        await asyncio.wait([task])
        return task.result()

    async def close(self) -> None:
        for task, must_finish in self._must_finish.items():
            if not must_finish:
                task.cancel()
        deadline = asyncio.get_running_loop().time() + SHUTDOWN_SECONDS
        while self._must_finish and (left := deadline - asyncio.get_running_loop().time()) > 0:
            await asyncio.wait(list(self._must_finish), timeout=left)

    def _done(self, task: asyncio.Task[Any]) -> None:
        del self._must_finish[task]
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, SpotterError):
            log.error("background work crashed", exc_info=error)
