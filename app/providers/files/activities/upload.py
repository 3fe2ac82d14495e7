"""Everything in one upload, a file at a time. A bad file costs only itself."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from io import SEEK_END
from itertools import chain
from typing import IO

from app.engine.access import ActivityFile
from app.errors import BadInput
from app.providers.files.activities.archives import ArchiveMember, members
from app.providers.files.activities.fit import read_fit
from app.providers.files.activities.formats import HEAD_BYTES, NoWorkout, Unreadable, format_of
from app.providers.files.activities.garmin_export import MOTORISED, GarminList
from app.providers.files.activities.gpx import read_gpx
from app.providers.files.activities.strava_export import FOLDER, LIST_NAME, StravaList
from app.providers.files.activities.tcx import read_tcx
from app.providers.files.activities.xml_files import nodes
from app.providers.files.export import MAX_WORKOUTS, is_workbook

_XML_READERS = {"trainingcenterdatabase": read_tcx, "gpx": read_gpx}
_OTHER_FILE = "It is not a FIT, TCX or GPX file."
_PACKED_CSV = "A CSV file is not read from an archive. Unpack it, and upload the .csv file itself."
_GZIPPED_OTHER = f"{_OTHER_FILE} Unpack it if it holds a CSV file or a tar archive, and upload what is inside."
_WORKBOOK_ENDS = 1 << 16  # its parts are named in its first entries and in its directory


def is_activity_upload(file: IO[bytes]) -> bool:
    """Whether it is for `read_upload`, and not a CSV file or a spreadsheet. The file is left at its start."""
    size = file.seek(0, SEEK_END)
    file.seek(max(size - _WORKBOOK_ENDS, 0))
    tail = file.read()
    file.seek(0)
    head = file.read(HEAD_BYTES)
    file.seek(0)
    return format_of(head) is not None and not is_workbook(head + tail)


def check_upload(file: IO[bytes]) -> int:
    """The number of files. Raises BadInput if the upload is past a limit, without decoding any."""
    count = 0
    for member in members(file):
        count += 1
        if member.format:
            with suppress(Unreadable):
                member.read()  # only so is the size of a gzipped file known
    return count


def read_upload(file: IO[bytes]) -> Iterator[ActivityFile]:
    """A value for each file, and then for each workout that an export lists without a file."""
    lists = _Lists(file)
    workouts = 0
    for read in chain((lists.read(each) for each in members(file) if each.path not in lists.paths), lists.rest()):
        workouts += len(read.activities)
        if workouts > MAX_WORKOUTS:
            raise BadInput(f"The upload holds more than {MAX_WORKOUTS:,} workouts. Upload it in parts.")
        yield read


class _Lists:
    """What the account exports in an upload say of their files. It is read first, wherever in the archive it is."""

    def __init__(self, file: IO[bytes]) -> None:
        self.paths: set[str] = set()
        self._garmin = GarminList()
        self._strava: dict[str, StravaList | None] = {}  # by the export's folder
        self._unreadable: dict[str, ActivityFile] = {}  # by path
        folders = set()
        for member in members(file):
            if f"/{FOLDER}" in member.path.lower():
                folders.add(member.path.lower().rpartition(FOLDER)[0])
            try:
                self._read_list(member)
            except Unreadable as cause:
                self._unreadable[member.path] = ActivityFile(outcome="unreadable", reason=str(cause))
        for path in list(self._unreadable):
            # Another app's file of that name, such as Garmin Connect's, has no folder of activities beside it.
            if (folder := _folder_listed_by(path)) is not None and folder not in folders:
                self.paths.remove(path)
                del self._unreadable[path]
                self._strava.pop(folder, None)

    def read(self, member: ArchiveMember) -> ActivityFile:
        path = member.path.lower()
        folder = next((each for each in self._strava if path.startswith(each)), None)
        if folder is not None and not path.startswith(folder + FOLDER):
            return ActivityFile(outcome="no_workout", reason="It is another part of Strava's export, such as a route.")
        read = _read_file(member)
        activities = list(filter(None, map(self._garmin.describe, read.activities)))
        if read.activities and not activities:
            return MOTORISED
        if folder is not None and (listed := self._strava[folder]):
            activities = [listed.describe(path.removeprefix(folder), each) for each in activities]
        return replace(read, activities=tuple(activities))

    def rest(self) -> Iterator[ActivityFile]:
        yield from self._unreadable.values()
        yield from self._garmin.without_files()
        for listed in filter(None, self._strava.values()):
            yield from listed.without_files()

    def _read_list(self, member: ArchiveMember) -> None:
        if member.format == "garmin_summaries":
            self.paths.add(member.path)
            self._garmin.read(member.read())
        elif member.format is None and (folder := _folder_listed_by(member.path)) is not None:
            self.paths.add(member.path)
            self._strava[folder] = None
            self._strava[folder] = StravaList(member.read())


def _folder_listed_by(path: str) -> str | None:
    """In lower case, if the file is named as Strava's list is."""
    return path.lower().removesuffix(LIST_NAME) if path.lower().endswith(f"/{LIST_NAME}") else None


def _read_file(member: ArchiveMember) -> ActivityFile:
    try:
        if member.format is None:
            raise NoWorkout(_what_else(member.path))
        data = member.read()
        return read_fit(data) if member.format == "fit" else _read_xml(data)
    except NoWorkout as what:
        return ActivityFile(outcome="no_workout", reason=str(what))
    except Unreadable as cause:
        return ActivityFile(outcome="unreadable", reason=str(cause))


def _what_else(path: str) -> str:
    if not path:  # the upload itself
        return _GZIPPED_OTHER
    return _PACKED_CSV if ".csv" in path.lower() else _OTHER_FILE


def _read_xml(data: bytes) -> ActivityFile:
    rest = nodes(data)
    first = next(rest)
    if first.path[0] not in _XML_READERS:
        raise NoWorkout(_OTHER_FILE)
    return ActivityFile(outcome="read", activities=tuple(_XML_READERS[first.path[0]](chain([first], rest))))
