"""From an uploaded file to recordings: all of them, or none."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime

import chardet

from app.engine.access import Export
from app.errors import BadInput
from app.providers.files import fitbod, hevy, spotter, strong
from app.providers.files.builders import WorkoutBuilder, recording_of
from app.providers.files.dates import DateParser
from app.providers.files.header import App, find_header
from app.providers.files.refusals import EXPORT_AGAIN, FROM_A_WATCH, MAX_ROW_LENGTH, SPLIT_IT, row_too_long
from app.providers.files.table import CsvRow, CsvTable
from app.training.units import WeightUnit
from app.training.workouts import OWN_APP, Recording

MAX_BYTES = 20 * 2**20
MAX_LINES = 1_000_000
MAX_SETS = 500_000
MAX_WORKOUTS = 50_000

_LONG_LINE = re.compile(rf".{{{MAX_ROW_LENGTH + 1}}}")
_LATER_LONG_LINE = re.compile(rf"\n{_LONG_LINE.pattern}")  # `^` would hold the interpreter's lock three times as long
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODE_PAGES = ("cp1252", "mac_roman", "cp1251", "cp932", "cp949", "gb18030")  # of Excel's plain "CSV"
_WORKBOOK_PARTS = (b"xl/workbook", b"opendocument.spreadsheet", b"Index/Document.iwa")
_SAVE_AS_CSV = "Upload the .csv file that the app exported, or save the sheet as CSV (UTF-8)."

_TABLES: dict[App, type[CsvTable]] = {"Fitbod": fitbod.FitbodTable, "Spotter": spotter.SpotterTable}
# Each adds a row to its workout, and says how many sets or rests the row stood for.
_READERS: dict[App, Callable[[CsvRow, WorkoutBuilder], int]] = {
    "Fitbod": fitbod.read_row,
    "Strong": strong.read_row,
    "Hevy": hevy.read_row,
}


def read_export(data: bytes, unit: WeightUnit | None) -> Export:
    """Read a whole export. `unit` counts only where the file states none; with `lb`, such distances are miles.

    Raises UnitNeeded if it would count and is None, and BadInput for whatever is ambiguous or impossible.
    """
    _refuse_other_formats(data)
    text = decode(data)
    header = find_header(text)
    table = _TABLES.get(header.app, CsvTable)(text, header, unit)
    export = _own_export(table) if header.app == OWN_APP else _app_export(table)
    if not export.recordings:
        raise BadInput(f"This {header.app} export has a header and no workouts. Log one in the app, and export again.")
    return replace(export, units=tuple(sorted(table.units_read)), unit_chosen=table.unit_chosen)


def is_workbook(data: bytes) -> bool:
    zipped = data.startswith(b"PK\x03\x04")
    return data.startswith(b"\xd0\xcf\x11\xe0") or (zipped and any(part in data for part in _WORKBOOK_PARTS))


def _refuse_other_formats(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BadInput(f"The file is larger than {MAX_BYTES >> 20} MiB. {SPLIT_IT}")
    if is_workbook(data):
        raise BadInput(f"This is a spreadsheet workbook (.xlsx, .xls, .ods or .numbers), not CSV. {_SAVE_AS_CSV}")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b")):
        raise BadInput("This is a zip or gzip archive. Unpack it, and upload the .csv file inside.")
    if data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff")):
        raise BadInput(f"This is a PDF or a picture, not CSV. {_SAVE_AS_CSV} {FROM_A_WATCH}")


def decode(data: bytes) -> str:
    """The text of a file, with `\\n` for every kind of line end."""
    # All of it, since its only accent may be in the last row.
    encoding = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_UNICODE + _CODE_PAGES)["encoding"]
    if encoding is None:
        raise BadInput(f"The file is not text. {_SAVE_AS_CSV} {FROM_A_WATCH}")
    try:
        text = data.decode(encoding).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        raise BadInput(f"The file is cut short, or in an encoding that cannot be read. {_SAVE_AS_CSV}") from None
    if not text.strip():
        raise BadInput(f"The file is empty. {EXPORT_AGAIN}")
    if text.count("\n") > MAX_LINES:
        raise BadInput(f"The file has more than {MAX_LINES:,} lines. Delete its blank rows. Otherwise: {SPLIT_IT}")
    if long := _LONG_LINE.match(text) or _LATER_LONG_LINE.search(text):
        raise row_too_long(text.count("\n", 0, long.end()) + 1)
    return text


def _app_export(table: CsvTable) -> Export:
    dates = DateParser(_date_cells(table))
    workouts = _group_by_start(table, dates)
    return Export(
        app=table.header.app,
        recordings=tuple(_recordings(table.header.app, workouts, dates)),
        places=tuple(workouts[start].first_row.place("start") for start in sorted(workouts)),
    )


def _own_export(table: CsvTable) -> Export:
    cells = set()
    for sets, row in enumerate(table, 1):
        cells.add(spotter.workout_cells(row))
        _check_size(workouts=len(cells), sets=sets)
    workouts = list(spotter.read_workouts(table, DateParser(day for day, *_ in cells)))
    return Export(
        app=OWN_APP,
        recordings=tuple(each.recording for each in workouts),
        places=tuple(each.place for each in workouts),
        ids={each.recording.key: each.id for each in workouts if each.id},
    )


def _date_cells(table: CsvTable) -> set[str]:
    cells: set[str] = set()
    for row in table:
        cells.update((row.cell("start"), row.cell("end")))
        _check_size(workouts=len(cells) // 2)
    return cells


def _group_by_start(table: CsvTable, dates: DateParser) -> dict[datetime, WorkoutBuilder]:
    """Rows by their start. Equal rows are equal sets, so none is ever dropped as a repeat."""
    read_row = _READERS[table.header.app]
    starts: dict[str, datetime] = {}
    workouts: dict[datetime, WorkoutBuilder] = {}
    sets = 0
    for row in table:
        cell = row.cell("start")
        if cell not in starts:
            starts[cell] = _start(table.header.app, row, dates)
        if (workout := workouts.get(starts[cell])) is None:
            workout = workouts[starts[cell]] = WorkoutBuilder(row)
        workout.add_details(row)
        sets += read_row(row, workout)
        _check_size(workouts=len(workouts), sets=sets)
    return workouts


def _check_size(workouts: int, sets: int = 0) -> None:
    if sets > MAX_SETS or workouts > MAX_WORKOUTS:
        raise BadInput(f"The file has more than {MAX_SETS:,} sets or {MAX_WORKOUTS:,} workouts. {SPLIT_IT}")


def _start(app: App, row: CsvRow, dates: DateParser) -> datetime:
    """An instant for Fitbod, and a wall-clock time for the others."""
    start = dates.parse(row, "start")
    if app != "Fitbod":
        return start.replace(tzinfo=None)
    if start.tzinfo is None:
        raise row.refusal("start", "the time has lost its +0000, so it could be UTC or local time", EXPORT_AGAIN)
    return start.astimezone(UTC)


def _recordings(app: App, workouts: dict[datetime, WorkoutBuilder], dates: DateParser) -> Iterator[Recording]:
    seen: Counter[str] = Counter()
    for start in sorted(workouts):
        # Spreadsheets drop seconds, so a key has none. Later workouts of the same minute are numbered.
        minute = f"{app.lower()}:{start:%Y-%m-%dT%H:%M}"
        seen[minute] += 1
        key = minute if seen[minute] == 1 else f"{minute}#{seen[minute]}"
        workout = workouts[start]
        yield _recording(app, key, start, workout, workout.duration_s or _until_end(workout.first_row, start, dates))


def _until_end(row: CsvRow, start: datetime, dates: DateParser) -> float | None:
    if not row.cell("end"):
        return None
    seconds = (dates.parse(row, "end").replace(tzinfo=None) - start).total_seconds()
    # When the clocks go back, a real workout can end up to an hour "before" it began.
    if seconds < -3600:
        raise row.refusal("end", "the workout ends before it starts")
    return seconds if seconds > 0 else None


def _recording(app: App, key: str, start: datetime, workout: WorkoutBuilder, duration_s: float | None) -> Recording:
    return replace(
        recording_of(app, key, workout.build_lifts(), duration_s),
        instant=start if start.tzinfo else None,
        day=None if start.tzinfo else start.date(),
        clock=None if start.tzinfo else start.time(),
        name=workout.name,
        notes=workout.notes,
    )
