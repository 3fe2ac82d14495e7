"""`activities.csv` of Strava's account export. It is in the account's language, so it is read by position."""

import csv
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from io import StringIO
from itertools import product

from app.engine.access import ActivityFile, ImportedActivity
from app.errors import BadInput
from app.providers.fields import decimal, positive, text
from app.providers.files.activities.formats import Unreadable
from app.providers.files.activities.sessions import EARLIEST, RecordedSession, activity_of, described
from app.providers.files.dates import DateParser
from app.providers.files.export import decode
from app.providers.files.header import normalize
from app.training.activity_types import sport_of_type
from app.training.choices import by_word
from app.training.sports import Sport
from app.training.workouts import Measures

LIST_NAME = "activities.csv"
FOLDER = "activities/"

_START, _NAME, _SPORT, _FILE, _ELAPSED, _MOVING, _METRES, _GAIN, _MAX_HR, _AVG_HR = 1, 2, 3, 12, 15, 16, 17, 20, 30, 31
_SURE_COLUMNS = 21
_AS_SENT = "Upload the export as Strava sent it."
_HEART_RATE = ("heartrate", "herzfrequenz")  # where the later columns are known to agree

# Beyond our everyday words, as `normalize` spells them. Only English, German and French were seen in real exports.
_SPORT_NAMES: dict[Sport, str] = {
    "running": "lauf laufen courseapied carrera corrida corsa hardloopsessie",
    "trail_running": "traillauf",
    "cycling": "ebikeride gravelride handcycle radfahrt virtuelleradfahrt velo sortieavelo velovirtuel bicicleta "
    "ciclismo pedalada fietsrit",
    "mountain_biking": "mountainbikeride emountainbikeride mountainbikefahrt vtt",
    "swimming": "schwimmen natation natacion natacao nuotata zwemmen",
    "walking": "spaziergang marche caminata caminhada camminata wandeling",
    "hiking": "snowshoe wanderung wandern randonnee senderismo",
    "strength": "gewichtstraining krafttraining musculation entrainementauxpoids",
    "rowing": "virtualrow rudern aviron",
    "skiing": "alpineski backcountryski nordicski snowboard",
    "hiit": "highintensityintervaltraining",
}
_SPORTS = by_word(_SPORT_NAMES)

type _Row = Sequence[str]


class StravaList:
    """It has the names and sports that the person gave, and the workouts that were typed in without a file."""

    def __init__(self, data: bytes) -> None:
        """Raises Unreadable for a layout that cannot be trusted."""
        header, *self._rows = _table(data)
        self._has_heart_rate = any(word in normalize(_cell(header, _AVG_HR)) for word in _HEART_RATE)
        self._by_file = {_file_of(row): row for row in self._rows}
        self._with_file: set[str] = set()

    def describe(self, path: str, activity: ImportedActivity) -> ImportedActivity:
        """`path` is from the export's own folder, in lower case."""
        row = self._by_file.get(file := path.removesuffix(".gz"))
        if row is None:
            return activity
        self._with_file.add(file)
        return described(activity, text(row[_NAME]), _sport(row))

    def without_files(self) -> Iterator[ActivityFile]:
        """Also the rows whose file is missing or could not be read."""
        dates = DateParser(row[_START] for row in self._rows)
        for row in self._rows:
            if _file_of(row) not in self._with_file:
                yield self._typed_in(row, dates)

    def _typed_in(self, row: _Row, dates: DateParser) -> ActivityFile:
        start = _in_utc(dates.parse_or_none(row[_START]))
        misspelt = any(row[at].strip() and decimal(row[at]) is None for at in (_ELAPSED, _MOVING, _METRES, _GAIN))
        if start is None or start < EARLIEST or misspelt:
            reason = f"It is a row of Strava's list without a file, and its date or a number cannot be read. {_AS_SENT}"
            return ActivityFile(outcome="unreadable", reason=reason)
        measures = Measures(
            name=text(row[_NAME]),
            duration_s=_figure(row, _MOVING) or _figure(row, _ELAPSED),
            distance_m=_figure(row, _METRES),
            elevation_gain_m=_figure(row, _GAIN),
            max_hr=_figure(row, _MAX_HR) if self._has_heart_rate else None,
            avg_hr=_figure(row, _AVG_HR) if self._has_heart_rate else None,
        )
        session = RecordedSession(start=start, sport=_sport(row) or "other", measures=measures)
        return ActivityFile(outcome="read", activities=(activity_of("Strava", session),))


def _table(data: bytes) -> list[_Row]:
    """The header and the rows, by whichever separator and way of escaping quotes puts every file in its column."""
    try:
        whole = decode(data)
    except BadInput:
        whole = ""
    for delimiter, escape in product(",;\t", (None, "\\")):
        try:
            rows = list(_rows(whole, delimiter, escape))
        except csv.Error:
            continue
        if len(rows) > 1 and all(_fits(row, header=rows[0]) for row in rows[1:]):
            return rows
    raise Unreadable(
        "Strava's activities.csv is damaged or in an unknown layout, so the files were read without its names, "
        f"and workouts that have no file are missing. {_AS_SENT}"
    )


def _rows(whole: str, delimiter: str, escape: str | None) -> Iterator[_Row]:
    """From the header on. A title above it has too few cells."""
    begun = False
    for cells in csv.reader(StringIO(whole), delimiter=delimiter, escapechar=escape, strict=True):
        filled = sum(bool(cell.strip()) for cell in cells)
        begun = begun or filled >= _SURE_COLUMNS
        if begun and filled:
            # A spreadsheet that separates by semicolons writes decimal commas.
            yield [_with_point(cell) if delimiter != "," and at >= _ELAPSED else cell for at, cell in enumerate(cells)]


def _with_point(cell: str) -> str:
    return cell.replace(",", ".")


def _fits(row: _Row, header: _Row) -> bool:
    return _SURE_COLUMNS <= len(row) <= len(header) and (not _file_of(row) or _file_of(row).startswith(FOLDER))


def _file_of(row: _Row) -> str:
    """Without `.gz`, since the person may have unpacked it."""
    return row[_FILE].strip().lower().removesuffix(".gz")


def _in_utc(start: datetime | None) -> datetime | None:
    if start is None:
        return None
    return start.astimezone(UTC) if start.tzinfo else start.replace(tzinfo=UTC)


def _sport(row: _Row) -> Sport | None:
    return sport_of_type(row[_SPORT]) or _SPORTS.get(normalize(row[_SPORT]))


def _cell(row: _Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _figure(row: _Row, column: int) -> float | None:
    return positive(decimal(_cell(row, column)))
