"""What it takes to undo each recent change, by the change's id."""

from datetime import datetime, timedelta

from app.records.versions import Scope, Version
from app.training.values import value
from app.vault.reading import Draft, Reader
from app.vault.records import Record

UNDOABLE_FOR = timedelta(days=30)
MAX_UNDOS = 500
MAX_BYTES = 4 << 20


@value
class Undo:
    scope: Scope
    before: Version
    after: Version  # to tell whether it has changed again
    routine_place: int | None = None  # where it stood among Spotter's own
    changed_phase: bool = False  # in the same call. A phase can restrict training, so it is never undone


@value
class _Entry:
    expires_at: datetime
    size: int


UNDO = Record("undo", tuple[Undo, ...], expendable=True)  # one, or none
UNDO_INDEX = Record("undo_index", dict[str, _Entry], expendable=True)  # oldest first


async def ids(reader: Reader, now: datetime) -> set[str]:
    return {id for id, each in (await reader.read(UNDO_INDEX)).items() if each.expires_at >= now}


async def find(reader: Reader, id: str, now: datetime) -> Undo | None:
    return next(iter(await reader.read(UNDO.at(id))), None) if id in await ids(reader, now) else None


async def add(draft: Draft, id: str, undo: Undo, now: datetime) -> None:
    """The oldest give way if there is no room."""
    entry = _Entry(expires_at=now + UNDOABLE_FOR, size=len(UNDO.encode((undo,))))
    index = {**await draft.read(UNDO_INDEX), id: entry}
    draft.put(UNDO.at(id), (undo,))
    draft.put(UNDO_INDEX, index)
    size = 0
    for count, (each, held) in enumerate(reversed(index.items()), 1):
        size += held.size
        if count > MAX_UNDOS or size > MAX_BYTES:
            await remove(draft, each)


async def remove(draft: Draft, *gone: str) -> None:
    draft.put(UNDO_INDEX, {id: each for id, each in (await draft.read(UNDO_INDEX)).items() if id not in gone})
    for id in gone:
        draft.drop(UNDO.at(id))


async def remove_expired(draft: Draft, now: datetime) -> None:
    await remove(draft, *(await draft.read(UNDO_INDEX)).keys() - await ids(draft, now))


async def forget(draft: Draft) -> None:
    await remove(draft, *await draft.read(UNDO_INDEX))
