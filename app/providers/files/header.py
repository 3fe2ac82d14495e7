"""Which app wrote a file, and which column holds what."""

import csv
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Literal

import ftfy

from app.errors import BadInput
from app.providers.files.other_files import refuse_lists, unknown_file
from app.providers.files.refusals import EXPORT_AGAIN
from app.training.units import DistanceUnit, WeightUnit
from app.training.values import value

type App = Literal["Fitbod", "Strong", "Hevy", "Spotter"]
type Field = Literal[
    "start", "end", "title", "duration", "duration_s", "workout_note", "exercise", "note", "superset", "order", "type",
    "warmup", "sets", "weight", "weight_unit", "reps", "distance", "distance_unit", "seconds", "rpe", "multiplier",
    "clock", "id",
]  # fmt: skip

WEIGHT_UNITS: dict[str, WeightUnit] = {"kg": "kg", "kgs": "kg", "lb": "lb", "lbs": "lb"}
DISTANCE_UNITS: dict[str, DistanceUnit] = {"km": "km", "mi": "mi", "miles": "mi", "m": "m", "meters": "m"}

# Each field's names, the English one first. A weight's or a distance's name may end in its unit.
_NAMES: dict[App, dict[Field, tuple[str, ...]]] = {
    "Fitbod": {
        "start": ("Date",),
        "exercise": ("Exercise",),
        "sets": ("Sets",),
        "reps": ("Reps",),
        "weight": ("Weight",),
        "seconds": ("Duration(s)",),
        "distance": ("Distance",),
        "warmup": ("isWarmup",),
        "note": ("Note",),
        "multiplier": ("multiplier",),
    },
    "Hevy": {
        "title": ("title",),
        "start": ("start_time",),
        "end": ("end_time",),
        "workout_note": ("description",),
        "exercise": ("exercise_title",),
        "superset": ("superset_id",),
        "note": ("exercise_notes",),
        "order": ("set_index",),
        "type": ("set_type",),
        "weight": ("weight",),
        "reps": ("reps",),
        "distance": ("distance",),
        "seconds": ("duration_seconds",),
        "rpe": ("rpe",),
    },
    "Strong": {
        "start": ("Date", "Datum"),
        "title": ("Workout Name", "Nom de l'entraînement"),
        "duration": ("Duration", "Workout Duration", "Dauer", "Durée"),
        "exercise": ("Exercise Name", "Name der Übung", "Nom de l'exercice"),
        "order": ("Set Order", "Reihenfolge festlegen", "Ordre de la série"),
        "weight": ("Weight", "Gewicht", "Poids", ""),  # in 2017, the unit alone
        "reps": ("Reps", "Wiederh.", "Réps"),
        "distance": ("Distance", "Entfernung", ""),
        "seconds": ("Seconds", "Sekunden", "Secondes"),
        "note": ("Notes", "Notizen"),
        "workout_note": ("Workout Notes", "Workout-Notizen", "Notes d'entraînement"),
        "rpe": ("RPE",),
        "duration_s": ("Duration (sec)",),
        "weight_unit": ("Weight Unit",),
        "distance_unit": ("Distance Unit",),
    },
    "Spotter": {
        "start": ("date",),
        "clock": ("start_time",),
        "id": ("workout_id",),
        "title": ("workout",),
        "exercise": ("exercise",),
        "order": ("set",),
        "warmup": ("warmup",),
        "type": ("kind",),
        "weight": ("weight",),
        "weight_unit": ("unit",),
        "reps": ("reps",),
        "seconds": ("seconds",),
        "distance": ("distance",),
        "rpe": ("rpe",),
        "superset": ("superset",),
        "note": ("note",),
        "multiplier": ("multiplier",),
    },
}
# Strong translates this layout's names and keeps their order.
_STRONG_TRANSLATED = list(_NAMES["Strong"])[:12]

# The first of each is the column that only this app has.
_REQUIRED: dict[App, tuple[Field, ...]] = {
    "Fitbod": ("warmup", "start", "exercise", "weight", "reps"),
    "Hevy": ("exercise", "start", "type", "weight", "reps"),
    "Strong": ("order", "start", "exercise", "weight", "reps"),
    "Spotter": ("id", "start", "clock", "exercise", "warmup", "weight", "reps"),
}
_ENOUGH_COLUMNS: dict[App, tuple[int, int]] = {"Spotter": (7, 12)}  # anyone's sheet may have a few of its plain names
_TITLE_LINES = 50
_MAX_HEADER_LENGTH = 5000


@value
class Header:
    app: App
    line: int
    delimiter: str
    names: Sequence[str]
    columns: Mapping[Field, int]
    weight_unit: WeightUnit | None
    distance_unit: DistanceUnit | None

    @property
    def min_cells(self) -> int:
        """Spreadsheets may leave out a row's last empty cells, but these are needed."""
        return 1 + max(self.columns[field] for field in _REQUIRED[self.app])


def normalize(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


def _spellings(app: App) -> dict[str, tuple[Field, str]]:
    """Every normalized column name of an app, with its field and the unit that it states."""
    units = {"weight": WEIGHT_UNITS.keys(), "distance": DISTANCE_UNITS.keys()}
    return {
        normalize(name) + unit: (field, unit)
        for field, names in _NAMES[app].items()
        for name in names
        for unit in ("", *units.get(field, ()))
        if name or unit
    }


_SPELLINGS = {app: _spellings(app) for app in _NAMES}


def find_header(text: str) -> Header:
    """The first line that is an app's header. Titles, blank lines and Excel's `sep=` may stand above it."""
    for number, line in enumerate(text.split("\n", _TITLE_LINES)[:_TITLE_LINES], start=1):
        fixed = ftfy.fix_encoding(line[:_MAX_HEADER_LENGTH])
        for delimiter in ",;\t|":
            cells = next(csv.reader([fixed], delimiter=delimiter, skipinitialspace=True))
            refuse_lists(map(normalize, cells))
            if header := _recognise([cell.strip() for cell in cells], number, delimiter):
                return header
    raise unknown_file(text)


def _recognise(names: list[str], line: int, delimiter: str) -> Header | None:
    for app, spellings in _SPELLINGS.items():
        known = {index: spellings[key] for index, name in enumerate(names) if (key := normalize(name)) in spellings}
        if app == "Strong" and _is_translated(names, known):
            known = {index: (field, "") for index, field in enumerate(_STRONG_TRANSLATED)} | known
        fields = [field for field, _ in known.values()]
        # A header with the app's own column, or with so many of its others that this one must have been deleted.
        with_own, without = _ENOUGH_COLUMNS.get(app, (3, 8))
        if len(fields) >= (with_own if _REQUIRED[app][0] in fields else without):
            _check(app, fields, line)
            units = dict(known.values())
            return Header(
                app=app,
                line=line,
                delimiter=delimiter,
                names=names,
                columns={field: index for index, (field, _) in known.items()},
                weight_unit=WEIGHT_UNITS.get(units["weight"]),
                distance_unit=DISTANCE_UNITS.get(units.get("distance", "")),
            )
    return None


def _is_translated(names: list[str], known: Mapping[int, tuple[Field, str]]) -> bool:
    """Twelve names that end in RPE, of which fewer than half are known, and those in their usual places."""
    return (
        len(names) == len(_STRONG_TRANSLATED)
        and len(names) - 1 in known
        and len(known) < len(names) / 2
        and all(_STRONG_TRANSLATED[index] == field for index, (field, _) in known.items())
    )


def _check(app: App, fields: list[Field], line: int) -> None:
    for field, (name, *_) in _NAMES[app].items():
        if field in _REQUIRED[app] and field not in fields:
            raise BadInput(f"Line {line}: this {app} export has no column {name}. {EXPORT_AGAIN}")
        if fields.count(field) > 1:
            raise BadInput(f"Line {line}: there is more than one column for {name}. Delete all but the app's own.")
