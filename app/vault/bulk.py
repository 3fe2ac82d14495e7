"""One commit of more records than would fit in memory if all were decoded."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

from app.vault.cache import Opened
from app.vault.queue import reapply
from app.vault.reading import Draft
from app.vault.records import Encoded, Record
from app.vault.store import Store

_RELEASED = object()


class BulkDraft(Draft):
    def release(self, record: Record[Any]) -> None:
        """Keep only its JSON if it has changed, and only its revision if not. It can still be read, but slowly."""
        if record in self.changes and not isinstance(self.changes[record], Encoded):
            self.changes[record] = Encoded(record.encode(self.changes[record]))
        if record in self.seen:
            self.seen[record] = replace(self.seen[record], content=_RELEASED)

    async def opened(self, wanted: Sequence[Record[Any]]) -> list[Opened]:
        return [await self._opened_alone(record) for record in wanted]

    async def commit_to(self, store: Store) -> None:
        await store.commit(self)
        self._cache.clear()  # before anything else can run, since the commit has put `Encoded` contents there

    async def _opened_alone(self, record: Record[Any]) -> Opened:
        await asyncio.sleep(0)  # let other people's calls through
        [held] = await super().opened([record])
        if isinstance(held.content, Encoded):
            return replace(held, content=record.validate(held.content.body, record.version))
        return (await self._base.opened([record]))[0] if held.content is _RELEASED else held


async def change_in_bulk[R](store: Store, apply: Callable[[BulkDraft], Awaitable[R]]) -> R:
    """As `Store.change`."""

    async def attempt() -> R:
        draft = BulkDraft(store)
        result = await apply(draft)
        if draft.changes:
            await draft.commit_to(store)
        return result

    async with store.drafts.turn(store.person_id):
        return await reapply(attempt)
