"""Long work on the event loop, in slices between which other people's calls get through."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import thread_time

_SLICE_S = 0.005  # of CPU
_PAUSE_S = 0.001
_MOST_PAUSES = 4  # in a row, so that a waiting call can finish

_paused_at = 0.0


async def give_way() -> None:
    """Call it between the steps of anything that grows with the years.

    `sleep(0)` would not do: it gives a waiting call one turn of the loop, and a call takes dozens.
    """
    global _paused_at
    if thread_time() - _paused_at > _SLICE_S:
        for _ in range(_MOST_PAUSES):
            began = thread_time()
            await asyncio.sleep(_PAUSE_S)
            _paused_at = thread_time()
            if _paused_at - began < _PAUSE_S / 4:  # nobody else had anything to do
                break


async def paced[T](steps: Iterable[T]) -> AsyncIterator[T]:
    for each in steps:
        await give_way()
        yield each
