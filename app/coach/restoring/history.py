"""Restoring what was done and measured: workouts, their corrections, imported files and weigh-ins."""

from dataclasses import replace
from operator import attrgetter
from typing import Any

from app.coach.restoring.merging import Merge, by, by_source
from app.engine.feeds import progress_of
from app.pacing import give_way
from app.records import imports, recordings, weigh_ins
from app.records.activity_imports import ACTIVITY_IMPORTS
from app.records.imports import IMPORTS, MAX_IMPORTS, Import
from app.training.body import WeighIn
from app.training.merging import Amendment, Corrections
from app.training.sources import Source
from app.training.workouts import Recording, recording_id
from app.vault.records import Record

_KEY = attrgetter("key")
_CORRECTIONS = "Corrections to workouts"


async def add_recordings(merge: Merge, record: Record[tuple[Recording, ...]]) -> None:
    what, held, added_to = "Recordings of workouts", await _sources_by_id(merge), set[Source]()
    async for (source, _), chunk in merge.chunks(what, record):
        # An undo keeps an app's workout as Spotter's own, under the same id.
        theirs = [each for each in chunk if held.get(each.id, source) == source]
        ours = await recordings.as_stored(merge.draft, source, theirs)
        if missing := list(merge.missing(what, ours, by(_KEY, theirs)).values()):
            await recordings.store(merge.draft, source, missing)
            merge.count(what, len(missing))
            added_to.add(source)
    for feed in merge.person.services.feeds:
        if feed.source in added_to and "workouts" in feed.topics:
            merge.draft.drop(progress_of(feed))  # so that the next sync finds any that the app has deleted since


async def add_corrections(merge: Merge, record: Record[Corrections]) -> None:
    """Before the recordings. None hides, parts or changes what the account has, but one may fill a gap in it."""
    ours, theirs = await merge.both(record)
    held = (await _sources_by_id(merge)).keys()
    hidden = theirs.hidden - ours.hidden
    said = {frozenset(pair) for pair in (*ours.joined, *ours.apart)}
    pairs = [[pair for pair in each if frozenset(pair) not in said] for each in (theirs.joined, theirs.apart)]
    joined, apart = (tuple(pair for pair in each if not held >= set(pair)) for each in pairs)
    amended = await _amendments(merge, merge.missing(_CORRECTIONS, ours.amended, theirs.amended))
    merge.count(_CORRECTIONS, len(hidden - held) + len(joined) + len(apart) + len(amended))
    merge.leave_out(_CORRECTIONS, len(hidden & held) + sum(map(len, pairs)) - len(joined) - len(apart), "differs")
    if not merge.is_new:
        merge.leave_out("Confirmed sets", len(theirs.confirmed.keys() - ours.confirmed.keys()), "loosens")
    both = replace(
        ours,
        hidden=ours.hidden | hidden.difference(held),
        joined=(*ours.joined, *joined),
        apart=(*ours.apart, *apart),
        amended=ours.amended | amended,
        confirmed=theirs.confirmed if merge.is_new else ours.confirmed,
        kept_joined=(*ours.kept_joined, *sorted(set(theirs.kept_joined) & set(joined))),
        zone_changes=theirs.zone_changes if merge.is_new else ours.zone_changes,
    )
    merge.draft.put(record, both)


async def add_imports(merge: Merge, record: Record[tuple[Import, ...]]) -> None:
    """They count as older than the account's own, whose versions of a workout stay."""
    ours, theirs = await merge.both(record)
    most = MAX_IMPORTS if record == IMPORTS else None
    added = merge.add_items("Imported files", ours, [each for each in theirs if not _is_among(each, ours)], most)
    merge.draft.put(record, (*(_with_its_months(merge, each) for each in added[len(ours) :]), *ours))


async def add_parts_of_imports(merge: Merge, record: Record[Any]) -> None:
    """After the list of CSV files, for those that it has gained."""
    ours = {each.id for each in await merge.person.store.read(IMPORTS)}
    added = {each.id for each in await merge.draft.read(IMPORTS)} - ours
    async for path, part in merge.chunks(None, record):
        if path[0] in added:
            merge.draft.put(record.at(*path), part)


async def add_file_versions(merge: Merge, record: Record[dict[str, tuple[Any, ...]]]) -> None:
    """After the list of uploads. A workout that the account has from files stays as those have it."""
    before = {each.id for each in await merge.person.store.read(ACTIVITY_IMPORTS)}
    added = {each.id for each in await merge.draft.read(ACTIVITY_IMPORTS)} - before
    async for path, theirs in merge.chunks(None, record):
        ours = dict(await merge.draft.read(record.at(*path)))
        for key in ours.keys() & theirs.keys():  # so that it stays until both uploads are removed
            owners = sorted(added.intersection(id for each in theirs[key] for id in each.imports))
            ours[key] = tuple(replace(each, imports=(*each.imports, *owners)) for each in ours[key])
        merge.draft.put(record.at(*path), merge.add(None, ours, theirs))


async def add_weigh_ins(merge: Merge, record: Record[tuple[WeighIn, ...]]) -> None:
    offered: dict[Source, list[WeighIn]] = {}
    async for (source, _), chunk in merge.chunks("Weigh-ins", record):
        offered.setdefault(source, []).extend(chunk)
    for source, theirs in offered.items():
        ours = await weigh_ins.stored(merge.draft, source)
        await give_way()
        if added := merge.add_items("Weigh-ins", ours, theirs, key=_KEY)[len(ours) :]:
            await weigh_ins.store(merge.draft, source, added)


async def add_hidden_weigh_ins(merge: Merge, record: Record[frozenset[str]]) -> None:
    """Before the weigh-ins, so that none of the account's is hidden."""
    ours, theirs = await merge.both(record)
    if theirs - ours:
        held = {each.id for each in await weigh_ins.stored(merge.draft)}
        merge.leave_out("Deletions of weigh-ins", len((theirs - ours) & held), "differs")
        merge.draft.put(record, ours | (theirs - held))


async def add_goal_weights(merge: Merge, record: Record[dict[Source, float]]) -> None:
    """Only one of them counts, so none comes if the account has any."""
    ours, theirs = await merge.both(record)
    if not ours:
        await by_source("Goal weights")(merge, record)
    else:
        merge.leave_out("Goal weights", len(theirs.items() - ours.items()), "differs")


async def _sources_by_id(merge: Merge) -> dict[str, Source]:
    found: dict[str, Source] = {}
    for source in await recordings.months(merge.draft):
        found |= {recording_id(source, key): source for key in await recordings.known(merge.draft, source)}
        await give_way()
    return found


async def _amendments(merge: Merge, offered: dict[str, Amendment]) -> dict[str, Amendment]:
    """Of a recording that the account has, only what that leaves unknown."""
    taken = {}
    for id, amendment in offered.items():
        stored = await recordings.find(merge.person.store, id)
        gaps = {name: each for name, each in amendment.stated().items() if getattr(stored, name, None) in (None, ())}
        merge.leave_out(_CORRECTIONS, gaps != amendment.stated(), "differs")
        if gaps:
            taken[id] = Amendment(**gaps)
        await give_way()
    return taken


def _is_among(file: Import, files: tuple[Import, ...]) -> bool:
    return any(each.id == file.id for each in files)


def _with_its_months(merge: Merge, file: Import) -> Import:
    """Its index of replaced workouts, made again from those that the export has."""
    paths = merge.file.bodies.get(imports.REPLACED.name, ())
    return replace(file, replaced_months=tuple(sorted(month for id, month in paths if id == file.id)))
