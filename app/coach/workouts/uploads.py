"""An upload of activity files, with any CSV files among them: read whole, then stored in one commit or not at all."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import IO

from app.coach.workouts import imports
from app.engine import worker
from app.engine.access import ActivityFile, Export
from app.engine.person import Person
from app.engine.worker import ActivityReader, OnProgress
from app.errors import BadInput
from app.records import activity_imports
from app.records.uploads import CutOff, UploadOutcome
from app.training.calendar import Calendar
from app.training.file_versions import FileVersion
from app.training.values import value
from app.vault.reading import Draft

_CUT_OFF_LISTED = 20
_IN_THE_FUTURE = ActivityFile(
    outcome="unreadable", reason="It starts more than two days in the future, so the device's clock was wrong."
)


@value
class Upload:
    activity_files: Sequence[IO[bytes]]
    exports: Sequence[Export] = ()  # the CSV files, already read
    refusals: Sequence[str] = ()  # for each CSV file that could not be read


async def import_upload(
    person: Person, upload: Upload, reader: ActivityReader, seconds: float, report: OnProgress
) -> UploadOutcome:
    """A bad file costs only itself, and is refused if it came alone. Only the commit waits in the write queue."""
    files = await worker.decode(reader, upload.activity_files, seconds, report) if upload.activity_files else []
    files += [ActivityFile(outcome="unreadable", reason=each) for each in upload.refusals]
    files = await asyncio.to_thread(lambda: [_without_the_future(each, person.now()) for each in files])
    if len(files) <= 1 and not upload.exports and not any(each.activities for each in files):
        raise BadInput(_refusal(files[0]) if files else "This archive is empty. Choose one that holds workouts.")
    calendar = (await person.profile()).calendar

    async def apply(draft: Draft) -> UploadOutcome:
        outcome = await _add_activities(draft, files, person.now(), calendar)
        for export in upload.exports:
            outcome = await _add_export(draft, export, person.now(), outcome)
        return outcome

    return await person.queued(lambda: person.store.change(apply))


def _without_the_future(file: ActivityFile, now: datetime) -> ActivityFile:
    return _IN_THE_FUTURE if any(imports.is_in_the_future(each.recording, now) for each in file.activities) else file


def _refusal(file: ActivityFile) -> str:
    if file.outcome == "unreadable":
        return f"This file cannot be read, so nothing was imported. {_cause(file)}"
    return f"This file holds no workout. {_cause(file)} Choose the file of a recorded workout, or a whole export."


def _cause(file: ActivityFile) -> str:
    return file.reason or "Nothing was recorded in it."


async def _add_activities(
    draft: Draft, files: Sequence[ActivityFile], now: datetime, calendar: Calendar
) -> UploadOutcome:
    outcome = await asyncio.to_thread(_faults, files, calendar)
    if not (versions := await asyncio.to_thread(_versions, files)):
        return outcome
    stored = await activity_imports.add(draft, versions, now)
    added = _files_that_add(files, stored.new)
    known = sum(bool(each.activities) for each in files) - added
    return replace(
        outcome, new_recordings=stored.made.added, changed_recordings=stored.made.changed, added=added, known=known
    )


async def _add_export(draft: Draft, export: Export, now: datetime, so_far: UploadOutcome) -> UploadOutcome:
    made = await imports.add_export(draft, export, now)
    return replace(
        so_far,
        new_recordings=so_far.new_recordings + made.added,
        changed_recordings=so_far.changed_recordings + made.changed,
        added=so_far.added + bool(made.added),
        known=so_far.known + (not made.added),
    )


def _versions(files: Sequence[ActivityFile]) -> list[FileVersion]:
    return [
        FileVersion(recording=each.recording, detail=each.detail, cut_off=file.outcome == "cut_off")
        for file in files
        for each in file.activities
    ]


def _files_that_add(files: Sequence[ActivityFile], new: frozenset[str]) -> int:
    """A second copy in the same upload is already known."""
    unseen, count = set(new), 0
    for file in files:
        keys = {each.recording.key for each in file.activities}
        count += not keys.isdisjoint(unseen)
        unseen -= keys
    return count


def _faults(files: Sequence[ActivityFile], calendar: Calendar) -> UploadOutcome:
    empty = [each for each in files if not each.activities]
    cut_off = [each.activities[0].recording for each in files if each.activities and each.outcome == "cut_off"]
    return UploadOutcome(
        no_workout=dict(Counter(_cause(each) for each in empty if each.outcome != "unreadable").most_common()),
        unreadable=dict(Counter(_cause(each) for each in empty if each.outcome == "unreadable").most_common()),
        cut_off=len(cut_off),
        first_cut_off=tuple(
            CutOff(day=calendar.local(each.instant).date() if each.instant else each.rough_day, sport=each.sport)
            for each in islice(cut_off, _CUT_OFF_LISTED)
        ),
    )
