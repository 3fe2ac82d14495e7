"""Restoring which account at each app the history came from. No sign-in comes with it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from app.coach.restoring.merging import Merge, RestoreStep, by_key
from app.engine.connections import Connection
from app.engine.feeds import SyncProgress
from app.training.ids import new_id
from app.training.sources import Source, providers
from app.vault.records import Record


def other_accounts(ours: Mapping[Source, Connection], theirs: Mapping[Source, Connection]) -> frozenset[Source]:
    """Two accounts' histories must not be mixed."""
    return frozenset(each for each in ours.keys() & theirs.keys() if ours[each].account_id != theirs[each].account_id)


async def add_connections(merge: Merge, record: Record[dict[Source, Connection]]) -> None:
    """A new account goes on as the old one would after its sign-ins lapsed. Another's writes go where they went."""
    ours, theirs = await merge.both(record)
    added = {
        source: replace(
            each,
            id=new_id("connection"),
            state="needs_reconnect" if merge.is_new and each.state != "disconnected" else "disconnected",
        )
        for source, each in theirs.items()
        if source in providers() and source not in ours
    }
    merge.draft.put(record, ours | added)


async def add_last_syncs(merge: Merge, record: Record[SyncProgress]) -> None:
    """Only up to then is a workout called missed. Without its cursor, a feed starts afresh."""
    async for path, theirs in merge.chunks(None, record):
        if merge.is_new and theirs.synced_at:
            synced_at = min(theirs.synced_at, merge.person.now())
            merge.draft.put(record.at(*path), SyncProgress(synced_at=synced_at, shortfall=theirs.shortfall))


def of_app(source: Source) -> RestoreStep:
    """For a connector's own record."""

    async def step(merge: Merge, record: Record[dict[str, Any]]) -> None:
        if merge.takes(source):
            await by_key()(merge, record)

    return step
