"""Taking a file's workouts into the history, and out again."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta

from app.engine.access import Export
from app.engine.person import Person
from app.errors import BadInput
from app.records import activity_imports, history, imports, recordings
from app.records.activity_imports import ACTIVITY_IMPORTS
from app.records.history import CORRECTIONS
from app.records.imports import IMPORTS, Import, Replaced
from app.training.ids import new_id
from app.training.reexports import with_known_keys
from app.training.units import WeightUnit
from app.training.workouts import Recording
from app.vault.reading import Draft

MAX_UPLOAD_BYTES = 20 << 20  # of CSV
_MAX_AHEAD = timedelta(days=2)  # more than any two zones differ


async def import_file(person: Person, data: bytes, unit: WeightUnit | None) -> Import:
    """All of a CSV file or none of it."""
    export = await read_csv(person, data, unit)
    return await person.store.change(lambda draft: add_export(draft, export, person.now()))


async def read_csv(person: Person, data: bytes, unit: WeightUnit | None) -> Export:
    export = await asyncio.to_thread(person.services.read_file, data, unit)
    now = (await person.profile()).calendar.local(person.now())
    for each, place in zip(export.recordings, export.places, strict=True):
        if is_in_the_future(each, now):
            raise BadInput(
                f"{place}: the workout starts more than two days in the future. "
                "Correct its date in the app and export again, or correct it in the file."
            )
    return export


async def add_export(draft: Draft, export: Export, now: datetime) -> Import:
    """A workout that was imported before is replaced by this file's version."""
    days = [each.rough_day for each in export.recordings]
    versions = await imports.versions_around(draft, days)
    arriving = await asyncio.to_thread(with_known_keys, export.recordings, versions)
    known, stored = await recordings.known(draft, "import"), await recordings.as_stored(draft, "import", arriving)
    changes = [(stored[each.key], each) for each in arriving if stored.get(each.key, each) != each]
    made = Import(
        id=new_id("import"),
        app=export.app,
        imported_at=now,
        workouts=len(days),
        first_day=min(days),
        last_day=max(days),
        added=sum(each.key not in known for each in arriving),
        changed=len(changes),
    )
    if made.added or made.changed:
        joined = await _keep_joined(draft, [old for old, new in changes if _start(old) != _start(new)])
        replaced = [Replaced(recording=old, joined=tuple(joined.get(old.id, ()))) for old, _ in changes]
        await imports.add(draft, made, (each.key for each in arriving), replaced)
    await recordings.store(draft, "import", arriving)
    return made


async def listed(person: Person) -> list[Import]:
    """Of CSV and activity files alike, newest first."""
    both = (*await person.store.read(IMPORTS), *await person.store.read(ACTIVITY_IMPORTS))
    return sorted(both, key=lambda each: each.imported_at)[::-1]


async def remove_import(person: Person, id: str) -> None:
    async def apply(draft: Draft) -> None:
        if made := next((each for each in await draft.read(ACTIVITY_IMPORTS) if each.id == id), None):
            await activity_imports.remove(draft, made)
        elif undone := {pair for each in await imports.remove(draft, id) for pair in each.joined}:
            corrections = await draft.read(CORRECTIONS)
            joined = tuple(pair for pair in corrections.joined if pair not in undone)
            draft.put(CORRECTIONS, replace(corrections, joined=joined))

    await person.store.change(apply)


def is_in_the_future(recording: Recording, now: datetime) -> bool:
    """`now` is on the person's clock, like the starts that have no zone."""
    start = _start(recording)
    return start.replace(tzinfo=start.tzinfo or now.tzinfo) - now > _MAX_AHEAD


def _start(recording: Recording) -> datetime:
    return recording.instant or datetime.combine(recording.rough_day, recording.clock or time.min)


async def _keep_joined(draft: Draft, moving: Sequence[Recording]) -> dict[str, list[tuple[str, str]]]:
    """Recordings are matched by time, so a start that moves must not part one from the watch's. The joins, by id."""
    if not moving:
        return {}
    ids, days = {each.id for each in moving}, [each.rough_day for each in moving]
    corrections = await draft.read(CORRECTIONS)
    already = set(corrections.joined)
    joined: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for workout in await history.between(draft, min(days) - timedelta(days=1), max(days) + timedelta(days=1)):
        parts = {part.id for part in workout.parts}
        for id in sorted(parts & ids):
            joined[id] += [(id, other) for other in sorted(parts - {id}) if (id, other) not in already]
    pairs = (pair for each in joined.values() for pair in each)
    draft.put(CORRECTIONS, replace(corrections, joined=(*corrections.joined, *pairs)))
    return joined
