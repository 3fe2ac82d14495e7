"""The uploads of activity files, and each version of a workout that they brought, so that any can be removed again.

They are listed apart from CSV files and have no limit, since some people upload every run. All work goes a month at a
time, which lets other people's calls through.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from app.pacing import give_way
from app.records import recordings
from app.records.imports import Import
from app.training.calendar import month_of
from app.training.file_versions import FileVersion, combine
from app.training.ids import new_id
from app.training.values import value
from app.training.workouts import Recording
from app.vault.reading import Draft, Reader
from app.vault.records import Record


@value
class _Held:
    """A version is stored once, however many imports had it."""

    version: FileVersion
    imports: tuple[str, ...]


@value
class Added:
    """What an upload did to the history."""

    new: frozenset[str]  # keys
    made: Import


type _Month = dict[str, tuple[_Held, ...]]  # by key, oldest first

ACTIVITY_IMPORTS = Record("activity_imports", tuple[Import, ...])  # oldest first
FILE_VERSIONS = Record("activity_versions", dict[str, tuple[_Held, ...]])  # for each month


async def add(draft: Draft, arriving: Sequence[FileVersion], now: datetime) -> Added:
    """It is listed only if it adds or changes a workout."""
    id, new, changed = new_id("import"), set[str](), 0
    months: dict[str, _Month] = {}
    for month, versions in _by_month(arriving).items():
        old = await draft.read(FILE_VERSIONS.at(month))
        months[month] = held = _with_versions(old, versions, id)
        after = {key: _combined(held[key]) for key in {each.recording.key for each in versions}}
        new |= after.keys() - old.keys()
        changed += sum(key in old and _combined(old[key]) != each for key, each in after.items())
        await recordings.store(draft, "import", [each.recording for each in after.values()])
        await give_way()
    made = replace(_described(id, arriving, now), added=len(new), changed=changed, version_months=tuple(sorted(months)))
    if new or changed:
        draft.put(ACTIVITY_IMPORTS, (*await draft.read(ACTIVITY_IMPORTS), made))
        for month, held in months.items():
            draft.put(FILE_VERSIONS.at(month), held)
    return Added(new=frozenset(new), made=made)


async def remove(draft: Draft, made: Import) -> None:
    """Leave each of its workouts as the other imports have it."""
    for month in made.version_months:
        old = await draft.read(FILE_VERSIONS.at(month))
        left = {key: _without(held, made.id) for key, held in old.items()}
        kept = {key: held for key, held in left.items() if held}
        restored = [_combined(held).recording for key, held in kept.items() if len(held) < len(old[key])]
        await recordings.store(draft, "import", restored, deleted=old.keys() - kept.keys())
        if kept:
            draft.put(FILE_VERSIONS.at(month), kept)
        else:
            draft.drop(FILE_VERSIONS.at(month))
        await give_way()
    draft.put(ACTIVITY_IMPORTS, tuple(each for each in await draft.read(ACTIVITY_IMPORTS) if each.id != made.id))


async def find(reader: Reader, recording: Recording) -> FileVersion | None:
    held = (await reader.read(FILE_VERSIONS.at(_month(recording)))).get(recording.key)
    return _combined(held) if held else None


def _month(recording: Recording) -> str:
    """By the instant, since only some versions of a workout know its local day."""
    return month_of(recording.instant.date() if recording.instant else recording.rough_day)


def _by_month(versions: Iterable[FileVersion]) -> Mapping[str, list[FileVersion]]:
    months = defaultdict(list)
    for each in versions:
        months[_month(each.recording)].append(each)
    return months


def _with_versions(old: _Month, versions: Iterable[FileVersion], id: str) -> _Month:
    month = dict(old)
    for version in versions:
        key = version.recording.key
        # A repeat keeps its place, so that an old file does not undo a newer one.
        owners = {each.version: each.imports for each in month.get(key, ())}
        owners[version] = tuple(dict.fromkeys((*owners.get(version, ()), id)))
        month[key] = tuple(_Held(version=each, imports=imports) for each, imports in owners.items())
    return month


def _without(held: Iterable[_Held], id: str) -> tuple[_Held, ...]:
    rest = (replace(each, imports=tuple(other for other in each.imports if other != id)) for each in held)
    return tuple(each for each in rest if each.imports)


def _combined(held: Iterable[_Held]) -> FileVersion:
    return combine([each.version for each in held])


def _described(id: str, versions: Sequence[FileVersion], now: datetime) -> Import:
    days = [each.recording.rough_day for each in versions]
    return Import(
        id=id,
        app=", ".join(sorted({each.recording.app or "" for each in versions})),
        imported_at=now,
        workouts=len({each.recording.key for each in versions}),
        first_day=min(days),
        last_day=max(days),
        added=0,
    )
