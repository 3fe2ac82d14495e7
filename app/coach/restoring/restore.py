"""Adding an export to an account, in one commit."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import IO

from app.coach.injuries.conflicts import find_conflicts
from app.coach.publishing import withdrawals
from app.coach.restoring.connections import other_accounts
from app.coach.restoring.export_file import ExportFile, read_export
from app.coach.restoring.kinds import Kind, kinds_of
from app.coach.restoring.merging import Merge
from app.engine.connections import CONNECTIONS
from app.engine.person import Person
from app.records.injury_gate import gate_of
from app.records.memory import ID_SEED
from app.records.profile import PROFILE
from app.records.recordings import HISTORY
from app.records.uploads import Restored
from app.training.profile import Profile
from app.vault.bulk import BulkDraft, change_in_bulk
from app.vault.reading import Draft
from app.vault.store import Store


async def restore(person: Person, upload: IO[bytes]) -> Restored:
    """Only the commit waits in the write queue."""
    kinds = kinds_of(person.services)
    file = await asyncio.to_thread(read_export, upload, kinds)

    async def write() -> Restored:
        restored = await change_in_bulk(person.store, lambda draft: _add(person, draft, file, kinds))
        await withdrawals.after_write(person, {})
        return restored

    return await person.queued(write)


async def _add(person: Person, draft: BulkDraft, file: ExportFile, kinds: Mapping[str, Kind]) -> Restored:
    is_new = await _is_new(person.store, draft, kinds)
    merge = Merge(
        person=person,
        draft=draft,
        file=file,
        is_new=is_new,
        restricted=not is_new and await _is_restricted(person, draft),
        other_accounts=other_accounts(await draft.read(CONNECTIONS), file.read(CONNECTIONS)),
    )
    if is_new and file.id_seed:
        draft.put(ID_SEED, file.id_seed)
    for kind in kinds.values():
        if kind.step and kind.record.name in file.bodies:
            await kind.step(merge, kind.record)
    return await _outcome(merge)


async def _is_new(store: Store, draft: Draft, kinds: Mapping[str, Kind]) -> bool:
    """Whether it holds nothing that an export would bring back, apart from what pairing asks for."""
    if replace(await draft.read(PROFILE), name=None, timezone=None, units=None) != Profile():
        return False
    if await draft.read(CONNECTIONS) or await HISTORY.places(draft):  # before everything is opened
        return False
    own = {name for name, kind in kinds.items() if kind.step} - {PROFILE.name}
    return all(each and each[0].partition("/")[0] not in own for each in await store.everything())


async def _is_restricted(person: Person, draft: Draft) -> bool:
    gate = await gate_of(draft, person.now())
    return bool(gate.can_refuse or gate.unclear or gate.returns or gate.pregnant)


async def _outcome(merge: Merge) -> Restored:
    offered, held = merge.person.services.connectors, await merge.draft.read(CONNECTIONS)
    in_use = [source for source, each in merge.file.read(CONNECTIONS).items() if each.state != "disconnected"]
    waiting = [each for each in in_use if each in held and merge.takes(each) and held[each].state != "connected"]
    found = await find_conflicts(merge.draft, await gate_of(merge.draft, merge.person.now()))
    return Restored(
        into_new_account=merge.is_new,
        added=dict(merge.added),
        left_out={reason: dict(counts) for reason, counts in merge.left_out.items()},
        damaged_records=merge.file.damaged_records,
        reconnect=tuple(each for each in waiting if each in offered),
        switched_off=tuple(each for each in waiting if each not in offered),
        other_accounts=tuple(sorted(merge.other_accounts)),
        blocked=tuple((each["date"], each["blocked"]) for each in found.get("conflicts") or ()),
        routines_in_conflict=tuple(each["name"] for each in found.get("routines_in_conflict") or ()),
    )
