"""How many uploads one server holds and works on at once, across all people."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial

from app.errors import Unavailable

SMALL_UPLOAD_BYTES = 4 << 20
MAX_HELD, MAX_HELD_BYTES = 16, 1 << 30  # arriving, waiting or at work; one person may take half of either
MAX_AT_WORK = 2  # besides the one large upload
WAIT_SECONDS = 120


@dataclass(eq=False)
class _Held:
    person_id: str
    size: int = 0  # what has arrived. What is only announced takes no room, or silent uploads could take it all


class _Busy(Unavailable):
    def __init__(self) -> None:
        super().__init__("The server is busy with other uploads. Send yours again in a few minutes.")


class UploadLimits:
    def __init__(self) -> None:
        self.at_work = asyncio.Semaphore(MAX_AT_WORK)
        self.in_background: set[str] = set()  # the ids of their progress
        self._held: list[_Held] = []
        self._freed = asyncio.Event()
        self._large_at_work = False

    async def take_room(self, person_id: str, until: ExitStack) -> Callable[[int], None]:
        """Until there is room, the upload waits unread. Returns what counts its bytes as they arrive."""
        wanted = _Held(person_id)
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                while not _has_room([*self._held, wanted], person_id):
                    self._freed.clear()
                    await self._freed.wait()
        except TimeoutError:
            raise _Busy from None
        self._held.append(wanted)
        until.callback(self._give_back, wanted)
        return partial(self._count, wanted)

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

    def _count(self, held: _Held, size: int) -> None:
        """One that outgrows the room is refused, since half-arrived uploads would wait for each other in vain."""
        held.size += size
        if not _has_room(self._held, held.person_id):
            raise _Busy


def _has_room(everyones: list[_Held], person_id: str) -> bool:
    own = [each for each in everyones if each.person_id == person_id]
    return _fit(everyones, share=1) and _fit(own, share=0.5)


def _fit(uploads: list[_Held], share: float) -> bool:
    return len(uploads) <= MAX_HELD * share and sum(each.size for each in uploads) <= MAX_HELD_BYTES * share
