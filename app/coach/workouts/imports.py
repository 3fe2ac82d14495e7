"""Taking a file's workouts into the history, and out again."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta

from app.coach.workouts import own_sets
from app.engine.access import Export
from app.engine.person import Person
from app.errors import BadInput
from app.records import activity_imports, history, imports, recordings
from app.records.activity_imports import ACTIVITY_IMPORTS
from app.records.imports import IMPORTS, HeaviestSet, Import, Replaced
from app.records.months import CORRECTIONS
from app.records.profile import PROFILE
from app.training.calendar import Calendar
from app.training.exercise_names import is_assisted
from app.training.ids import new_id
from app.training.matching import Placed
from app.training.reexports import weights_differ, with_known_keys
from app.training.units import WeightUnit
from app.training.workouts import OWN_APP, Lift, Recording
from app.vault.reading import Draft

MAX_UPLOAD_BYTES = 20 << 20  # of CSV
_EXERCISES_NAMED = 5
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
    versions = await imports.versions_around(draft, [each.rough_day for each in export.recordings])
    if export.app == OWN_APP:
        arriving = await own_sets.to_store(draft, export, versions)
    else:
        arriving = await asyncio.to_thread(with_known_keys, export.recordings, versions)
    known, stored = await recordings.known(draft, "import"), await recordings.as_stored(draft, "import", arriving)
    changes = [(stored[each.key], each) for each in arriving if stored.get(each.key, each) != each]
    described = await asyncio.to_thread(_described, export, changes, (await draft.read(PROFILE)).calendar, now)
    made = replace(described, added=sum(each.key not in known for each in arriving))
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
        draft.drops_summaries = True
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


def _described(
    export: Export, changes: Sequence[tuple[Recording, Recording]], calendar: Calendar, now: datetime
) -> Import:
    days = [Placed.of(each, calendar).day for each in export.recordings]
    lifts = [lift for each in export.recordings for lift in each.lifts]
    names = Counter(lift.name for lift in lifts for _ in lift.sets)
    return Import(
        id=new_id("import"),
        app=export.app,
        imported_at=now,
        workouts=len(days),
        first_day=min(days),
        last_day=max(days),
        added=0,
        changed=len(changes),
        units=export.units,
        unit_chosen=export.unit_chosen,
        weights_changed=sum(weights_differ(old.lifts, new.lifts) for old, new in changes),
        heaviest=_heaviest(lifts),
        exercises=tuple(name for name, _ in names.most_common(_EXERCISES_NAMED)),
    )


def _heaviest(lifts: Sequence[Lift]) -> HeaviestSet | None:
    """The help on an assisted lift is no weight lifted, and neither is a missed lift's."""
    assisted = set(filter(is_assisted, {lift.name for lift in lifts}))
    sets = (
        HeaviestSet(exercise=lift.name, weight_kg=each.weight_kg, reps=each.reps)
        for lift in lifts
        for each in lift.sets
        if each.weight_kg and each.reps != 0 and lift.name not in assisted
    )
    return max(sets, key=lambda each: (each.weight_kg, each.reps or 0), default=None)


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
