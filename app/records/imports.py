"""The imported CSV files: which workouts each has, and the versions that it replaced, so that it can be removed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta

from app.errors import BadInput, Damaged
from app.records import recordings
from app.training.calendar import month_of
from app.training.reexports import Versions, stored_twice
from app.training.units import Units, WeightUnit
from app.training.values import value
from app.training.workouts import Recording, recording_id
from app.vault.reading import Draft, Reader
from app.vault.records import Record

MAX_IMPORTS = 200
_MARGIN = timedelta(days=2)  # around a workout, for wherever other zones have put it


@value
class HeaviestSet:
    exercise: str
    weight_kg: float
    reps: int | None = None


@value
class Import:
    id: str
    app: str
    imported_at: datetime
    workouts: int
    first_day: date
    last_day: date
    added: int  # the workouts that no earlier file had
    changed: int = 0  # those that it has in another version
    replaced_months: tuple[str, ...] = ()
    version_months: tuple[str, ...] = ()  # of activity files: those that hold its versions
    # Of a CSV file, for the person to check it by.
    units: tuple[WeightUnit, ...] = ()  # that its weights were read in
    unit_chosen: bool = False  # by the person, because the file does not say
    weights_changed: int = 0  # the changed workouts in which a set has another weight
    heaviest: HeaviestSet | None = None
    exercises: tuple[str, ...] = ()  # those with the most sets

    @property
    def unchanged(self) -> int:
        return self.workouts - self.added - self.changed

    def say_weight(self, kg: float) -> str:
        """As the file has it."""
        return " or ".join(Units(weight=unit).say_weight(kg) for unit in self.units)


@value
class Replaced:
    """A workout as it was before a file changed it."""

    recording: Recording
    joined: tuple[tuple[str, str], ...] = ()  # the joins that kept it with other recordings when its start moved


IMPORTS = Record("imports", tuple[Import, ...])  # oldest first
IMPORTED_KEYS = Record("import_workouts", tuple[str, ...])  # of every workout in one file
REPLACED = Record("import_replaced", tuple[Replaced, ...])  # for each file and month


async def add(draft: Draft, file: Import, keys: Iterable[str], replaced: Collection[Replaced]) -> None:
    earlier = await draft.read(IMPORTS)
    if len(earlier) >= MAX_IMPORTS:
        raise BadInput(
            f"An account can keep {MAX_IMPORTS} imports of CSV files. Remove an old one on the account page."
        )
    draft.put(IMPORTS, (*earlier, _put_replaced(draft, file, replaced)))
    draft.put(IMPORTED_KEYS.at(file.id), tuple(keys))


async def remove(draft: Draft, id: str) -> list[Replaced]:
    """Leave each of a file's workouts as the latest other file has it. Returns the versions that came back."""
    listed = await draft.read(IMPORTS)
    at = next((place for place, each in enumerate(listed) if each.id == id), None)
    if at is None:
        raise BadInput("That import has already been removed.")
    keys, replaced = set(await draft.read(IMPORTED_KEYS.at(id))), await _replaced(draft, listed[at])
    added = set(keys)
    for each in listed[:at]:
        added.difference_update(await draft.read(IMPORTED_KEYS.at(each.id)))
    later = []
    for each in listed[at + 1 :]:
        shared = keys.intersection(await draft.read(IMPORTED_KEYS.at(each.id)))
        later.append(await _hand_on(draft, each, [replaced[key] for key in shared & replaced.keys()], shared & added))
        keys -= shared
    restored = [each for key, each in replaced.items() if key in keys and key not in added]
    await recordings.store(draft, "import", [each.recording for each in restored], deleted=keys & added)
    _put_replaced(draft, listed[at], ())
    draft.drop(IMPORTED_KEYS.at(id))
    draft.put(IMPORTS, (*listed[:at], *later))
    return restored


async def versions_around(reader: Reader, days: Collection[date]) -> Versions:
    """The workouts of CSV files from the first of these days to the last. Damaged months are left out."""
    start, end = min(days) - _MARGIN, max(days) + _MARGIN
    stored = await recordings.between(reader, start, end)
    found = {each.key: [each] for each in stored if each.source == "import" and not each.is_device_file}
    wanted = [
        REPLACED.at(file.id, month)
        for file in reversed(await reader.read(IMPORTS))
        for month in file.replaced_months
        if month_of(start) <= month <= month_of(end)
    ]
    for chunk in await reader.read_each(wanted):
        for each in () if isinstance(chunk, Damaged) else chunk:
            if each.recording.key in found:
                found[each.recording.key].append(each.recording)
    return found


async def doubles(reader: Reader) -> list[list[str]]:
    """The ids of each workout that is stored more than once, as 0.1.0 did for an export from another zone."""
    listed = await reader.read(IMPORTS)
    latest = {each.app: each for each in listed}
    if len(latest) == len(listed):
        return []
    # Usually an app's latest file has all its workouts, and then no more is opened.
    of_these_apps = tuple(f"{app.lower()}:" for app in latest)
    missing = {
        key: day for key, day in (await recordings.known(reader, "import")).items() if key.startswith(of_these_apps)
    }
    for each in latest.values():
        for key in await reader.read(IMPORTED_KEYS.at(each.id)):
            missing.pop(key, None)
    if not missing:
        return []
    files = [frozenset(await reader.read(IMPORTED_KEYS.at(each.id))) for each in listed]
    groups = stored_twice(files, await versions_around(reader, missing.values()))
    return [[recording_id("import", key) for key in group] for group in groups]


async def _hand_on(draft: Draft, file: Import, replaced: Collection[Replaced], added: Collection[str]) -> Import:
    """Make a later file the one that replaced and added what a removed one had."""
    if not replaced and not added:
        return file
    own = dict(await _replaced(draft, file))
    for each in replaced:
        key = each.recording.key
        own[key] = replace(each, joined=each.joined + own[key].joined) if key in own else each
    return _put_replaced(draft, file, [each for key, each in sorted(own.items()) if key not in added])


async def _replaced(reader: Reader, file: Import) -> Mapping[str, Replaced]:
    chunks = [await reader.read(REPLACED.at(file.id, month)) for month in file.replaced_months]
    return {each.recording.key: each for chunk in chunks for each in chunk}


def _put_replaced(draft: Draft, file: Import, replaced: Iterable[Replaced]) -> Import:
    months: defaultdict[str, list[Replaced]] = defaultdict(list)
    for each in replaced:
        months[month_of(each.recording.rough_day)].append(each)
    for month in set(file.replaced_months).difference(months):
        draft.drop(REPLACED.at(file.id, month))
    for month, chunk in months.items():
        draft.put(REPLACED.at(file.id, month), tuple(chunk))
    return replace(file, replaced_months=tuple(sorted(months)))
