"""An upload's import as work that may outlive its request, and how far it has come."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from app.engine.person import Person
from app.engine.worker import OnProgress
from app.errors import SpotterError
from app.records import uploads
from app.records.uploads import UPLOADS, UploadOutcome, UploadProgress
from app.training.ids import new_id
from app.vault.store import PersonGone

REPORT_EVERY_S = 2
_SILENT_FOR = timedelta(minutes=1)  # after which another replica's import is taken to have died with it
_AGAIN = "Upload the same files again: nothing is added twice."
_STOPPED = f"The server stopped or restarted before this import had finished. {_AGAIN}"
_CRASHED = f"Spotter hit a fault of its own, which the host can find in the log. {_AGAIN}"


class Job:
    def __init__(self, person: Person, work: Callable[[OnProgress], Coroutine[None, None, UploadOutcome]]) -> None:
        self.id = new_id("upload")
        self._person = person
        self._files_read = self._files = 0
        self._checked = asyncio.get_running_loop().create_future()
        self.task = person.services.background.start(work(self._report))

    async def wait(self, seconds: float, *, only_until_checked: bool) -> UploadOutcome | None:
        """Its outcome, if it ends that soon. Otherwise it goes on in the background, and `progress_of` follows it."""
        awaited = [self.task, self._checked] if only_until_checked else [self.task]
        await asyncio.wait(awaited, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        if self.task.done():
            return self.task.result()
        services = self._person.services
        services.uploads.in_background.add(self.id)
        following = services.background.start(self._follow())
        following.add_done_callback(lambda _: services.uploads.in_background.remove(self.id))
        await self._save()
        return None

    def _report(self, files_read: int, files: int) -> None:
        self._files_read, self._files = files_read, files
        if not self._checked.done():
            self._checked.set_result(None)

    async def _follow(self) -> None:
        while True:
            ended, _ = await asyncio.wait([self.task], timeout=REPORT_EVERY_S)
            await self._save()
            if ended:
                return

    async def _save(self) -> None:
        with suppress(SpotterError):  # the import can do without its progress
            try:
                await self._person.store.change(lambda draft: uploads.save(draft, self._progress()))
            except PersonGone:
                self.task.cancel()

    def _progress(self) -> UploadProgress:
        progress = UploadProgress(
            id=self.id, seen_at=self._person.now(), files=self._files, files_read=self._files_read
        )
        if not self.task.done():
            return progress
        if self.task.cancelled():
            return replace(progress, problem=_STOPPED)
        if error := self.task.exception():
            return replace(progress, problem=str(error) if isinstance(error, SpotterError) else _CRASHED)
        return replace(progress, outcome=self.task.result())


async def progress_of(person: Person, id: str | None = None) -> UploadProgress | None:
    """Of one upload in the background, or of the latest."""
    here = set(person.services.uploads.in_background)  # first, since one that then ends has saved its outcome
    progress = next((each for each in reversed(await person.store.read(UPLOADS)) if id in (None, each.id)), None)
    if progress is None or progress.is_over or progress.id in here:
        return progress
    elsewhere = person.services.vault.database.is_shared and person.now() - progress.seen_at < _SILENT_FOR
    return progress if elsewhere else replace(progress, problem=_STOPPED)
