"""How many uploads one server holds and works on at once, across all people."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from app.errors import Unavailable

SMALL_UPLOAD_BYTES = 4 << 20
MAX_HELD, MAX_HELD_BYTES = 16, 1 << 30  # arriving, waiting or at work; one person may take half of either
MAX_AT_WORK = 2  # besides the one large upload
WAIT_SECONDS = 120


class _Held(NamedTuple):
    person_id: str
    size: int


class UploadLimits:
    def __init__(self) -> None:
        self.at_work = asyncio.Semaphore(MAX_AT_WORK)
        self.in_background: set[str] = set()  # the ids of their progress
        self._held: list[_Held] = []
        self._freed = asyncio.Event()
        self._large_at_work = False

    async def take_room(self, person_id: str, size: int) -> Callable[[], None]:
        """Until there is room, the upload waits unread. Returns what gives the room back."""
        wanted = _Held(person_id, size)
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                while not self._has_room(wanted):
                    self._freed.clear()
                    await self._freed.wait()
        except TimeoutError:
            raise Unavailable("The server is busy with other uploads. Send yours again in a few minutes.") from None
        self._held.append(wanted)
        return partial(self._give_back, wanted)

    def refuse_a_second_large(self) -> None:
        if self._large_at_work:
            raise Unavailable(
                "This server imports one large upload at a time, and is busy with one. Send yours again in a few "
                f"minutes. Uploads of up to {SMALL_UPLOAD_BYTES >> 20} MiB work meanwhile."
            )

    @contextmanager
    def the_large_one(self) -> Iterator[None]:
        self.refuse_a_second_large()
        self._large_at_work = True
        try:
            yield
        finally:
            self._large_at_work = False

    def _give_back(self, held: _Held) -> None:
        self._held.remove(held)
        self._freed.set()

    def _has_room(self, wanted: _Held) -> bool:
        everyones = [*self._held, wanted]
        own = [each for each in everyones if each.person_id == wanted.person_id]
        return _fit(everyones, share=1) and _fit(own, share=0.5)


def _fit(uploads: list[_Held], share: float) -> bool:
    return len(uploads) <= MAX_HELD * share and sum(each.size for each in uploads) <= MAX_HELD_BYTES * share
