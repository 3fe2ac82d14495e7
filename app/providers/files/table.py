"""A file's rows, and the text and numbers in their cells."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice

import ftfy

from app.errors import BadInput
from app.providers import fields
from app.providers.files.header import DISTANCE_UNITS, WEIGHT_UNITS, Field, Header, normalize
from app.providers.files.refusals import EXPORT_AGAIN, MAX_ROW_LENGTH, UnitNeeded, row_too_long
from app.training.exercise_names import can_be_assisted
from app.training.units import KG_PER, METRES_PER, WeightUnit

_CORRECT_IT = "Correct it in the app and export again, or correct that cell."
_MAX_KG = 5000
_MAX_METRES = 10_000_000
_MAX_REPS = 100_000
_MAX_SET_NUMBER = 10_000
_MAX_SECONDS = 1e9  # a timer left running is kept as it is
_MEASURED: tuple[Field, ...] = ("weight", "reps", "distance", "seconds", "rpe", "multiplier")
_PLAIN = re.compile(r"\d{1,9}(\.\d\d?)?")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,3})?")
_DECIMAL_OR_THOUSANDS = re.compile(r"\+?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[1-9]\d{0,2}([., '’])\d{3}(?!\1)([.,]\d+)?")
_CONTROLS = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff]")
# A spreadsheet's autocorrection must not make a second exercise of "Farmer's Walk".
_PLAIN_PUNCTUATION = str.maketrans("\u2018’“”–—", "''\"\"--")


class CsvTable:
    """The rows under a header, parsed afresh on each pass so that they are never all in memory."""

    def __init__(self, text: str, header: Header, unit: WeightUnit | None) -> None:
        self.header = header
        self.weight_unit = header.weight_unit or unit
        self.width = 1 + max(index for index, name in enumerate(header.names) if name)
        # Excel opens unmarked UTF-8 as Windows-1252, and then saves `Ü` as `Ãœ`. Fixed a cell at a time: on a whole
        # file, ftfy holds the interpreter's lock for many seconds.
        self.fix_encoding = lru_cache(4096)(ftfy.fix_encoding)
        self._text = text
        # What the rows that were read so far have shown.
        self.units_read: set[WeightUnit] = set()
        self.unit_chosen = False

    def __iter__(self) -> Iterator["CsvRow"]:
        fewest, named, most = self.header.min_cells, self.width, len(self.header.names)
        unfinished_line = 0 if self._text.endswith("\n") else self._text.count("\n") + 1
        for first, last, cells in self._records():
            if not any(map(str.strip, cells)):
                continue
            cells = self.align_cells(cells)
            if last == unfinished_line and len(cells) < named:
                raise BadInput(f"The file is cut short: it ends in the middle of a row. {EXPORT_AGAIN}")
            if len(cells) < fewest or any(map(str.strip, cells[most:])):
                raise BadInput(
                    f"Line {first}: the header has {named} columns and this row has {len(cells)}. "
                    f"Delete the line if it is not a set. Otherwise: {EXPORT_AGAIN}"
                )
            yield CsvRow(self, first, cells[:named])

    def repair_lines(self, lines: Iterator[str]) -> Iterable[str]:
        """Turn an app's lines into proper CSV, keeping their number."""
        return lines

    def align_cells(self, cells: list[str]) -> list[str]:
        """Put a row's cells under their columns."""
        return cells

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The marks that some number in the file can only be using for decimals."""
        cells = (row.cell(field) for row in self for field in _MEASURED)
        plain = (cell for cell in cells if _NUMBER.fullmatch(cell[:40]) and not _DECIMAL_OR_THOUSANDS.fullmatch(cell))
        return {mark for cell in plain for mark in ".," if mark in cell}

    def _records(self) -> Iterator[tuple[int, int, list[str]]]:
        """Each record, after the numbers of its first and last lines."""
        above = last = self.header.line
        lines = islice((line[0] for line in re.finditer(r".*\n|.+", self._text)), above, None)
        length = 0

        def measured() -> Iterator[str]:
            """Quoted cells let one row run on over any number of lines."""
            nonlocal length
            for line in self.repair_lines(lines):
                if (length := length + len(line)) > MAX_ROW_LENGTH:
                    raise row_too_long(last + 1)
                yield line

        reader = csv.reader(measured(), delimiter=self.header.delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                first, last, length = last + 1, above + reader.line_num, 0
                yield first, last, cells
        except csv.Error as error:
            if "end of data" in str(error):
                cause = "a quoted cell never ends, so the file is cut short or has a stray quote mark"
            else:
                cause = "a quote mark is out of place, or a cell is far too long"
            raise BadInput(f"Line {last + 1}: {cause}. {EXPORT_AGAIN}") from None


class CsvRow:
    """One row. An absent column reads as an empty cell, and a measurement of 0 as not recorded."""

    __slots__ = ("_cells", "_table", "line")

    def __init__(self, table: CsvTable, line: int, cells: list[str]) -> None:
        self._table = table
        self._cells = cells
        self.line = line

    def has(self, field: Field) -> bool:
        return field in self._table.header.columns

    def cell(self, field: Field) -> str:
        index = self._table.header.columns.get(field)
        cell = "" if index is None or index >= len(self._cells) else self._cells[index]
        return (cell if cell.isascii() else self._table.fix_encoding(cell)).strip()

    def place(self, field: Field) -> str:
        header = self._table.header
        return f"Line {self.line}, column {header.names[header.columns[field]][:40]}"

    def refusal(self, field: Field, cause: str, fix: str = _CORRECT_IT) -> BadInput:
        return BadInput(f"{self.place(field)}: {cause}. {fix}")

    def name(self, field: Field) -> str | None:
        return fields.text(" ".join((self.note(field) or "").split()))

    def note(self, field: Field) -> str | None:
        cell = self.cell(field)[: fields.NOTE_LENGTH]
        return fields.text(unicodedata.normalize("NFC", _CONTROLS.sub("", cell)), fields.NOTE_LENGTH) if cell else None

    def exercise(self) -> str:
        if (name := self.name("exercise")) is None:
            raise self.refusal(
                "exercise", "the exercise has no name", "Name it, or delete the line if it is not a set."
            )
        return name.translate(_PLAIN_PUNCTUATION)

    def choice[T](self, field: Field, meanings: Mapping[str, T], expected: str) -> T:
        cell = self.cell(field)
        word = cell if cell in meanings else normalize(cell)
        if word not in meanings:
            raise self.refusal(field, f"it should be {expected}")
        return meanings[word]

    def number(self, field: Field, maximum: float) -> float | None:
        cell = self.cell(field)
        if not cell:
            return None
        found = float(cell if _PLAIN.fullmatch(cell) else self._with_decimal_point(field, cell))
        if found < 0 and not (field == "weight" and can_be_assisted(self.exercise())):
            raise self.refusal(field, "the number is negative")
        if abs(found) > maximum:
            raise self.refusal(field, "the number is too large to be real")
        return found

    def integer(self, field: Field, maximum: int) -> int | None:
        found = self.number(field, maximum)
        if found is not None and not found.is_integer():
            raise self.refusal(field, "it should be a whole number")
        return None if found is None else int(found)

    def set_number(self) -> int | None:
        return self.integer("order", _MAX_SET_NUMBER)

    def reps(self) -> int | None:
        return self.integer("reps", _MAX_REPS) or None

    def seconds(self, field: Field = "seconds") -> float | None:
        return self.number(field, _MAX_SECONDS) or None

    def rpe(self) -> float | None:
        return self.number("rpe", 10) or None

    def weight_kg(self) -> float | None:
        """Negative where it is the help on a pull-up, a chin-up or a dip."""
        if self.has("weight_unit") and not self.number("weight", _MAX_KG / KG_PER["lb"]):
            return None  # a set without a weight has no unit either
        unit = self._weight_unit()
        if not (weight := self.number("weight", _MAX_KG / KG_PER[unit])):
            return None
        self._table.units_read.add(unit)
        self._table.unit_chosen |= not (self._table.header.weight_unit or self.cell("weight_unit"))
        return weight * KG_PER[unit]

    def distance_m(self) -> float | None:
        if not (distance := self.number("distance", _MAX_METRES)):
            return None
        unit = self._table.header.distance_unit
        if self.cell("distance_unit"):
            unit = self.choice("distance_unit", DISTANCE_UNITS, "km, mi. or m")
        metres = distance * METRES_PER[unit or ("mi" if self._weight_unit() == "lb" else "km")]
        if metres > _MAX_METRES:
            raise self.refusal("distance", "the number is too large to be real")
        return metres

    def _weight_unit(self) -> WeightUnit:
        if self.cell("weight_unit"):
            return self.choice("weight_unit", WEIGHT_UNITS, "kg or lbs")
        if self._table.weight_unit is not None:
            return self._table.weight_unit
        raise UnitNeeded(f"Line {self.line} does not state its unit.") if self.has("weight_unit") else UnitNeeded()

    def _with_decimal_point(self, field: Field, cell: str) -> str:
        cell = unicodedata.normalize("NFKC", cell[:100]).replace("\N{MINUS SIGN}", "-")
        if doubtful := _DECIMAL_OR_THOUSANDS.fullmatch(cell):
            return cell.replace(",", ".") if self._is_decimal(field, doubtful[1]) else cell.replace(doubtful[1], "")
        if len(cell) <= 40 and _NUMBER.fullmatch(cell):
            return cell.replace(",", ".")
        if len(cell) <= 40 and (grouped := _GROUPED.fullmatch(cell)):
            return cell.replace(grouped[1], "").replace(",", ".")
        raise self.refusal(field, "it is not a number", f"Correct that cell. Otherwise: {EXPORT_AGAIN}")

    def _is_decimal(self, field: Field, mark: str) -> bool:
        """Whether the mark in `1,234` or `1.234` is a decimal one, going by the file's other numbers."""
        marks = self._table.decimal_marks
        if marks == {mark} or (mark == "." and mark in marks):
            return True
        if marks == {"."}:
            return False
        # With nothing to go by, a point is the app's own, except in counts, seconds and metres, which reach thousands.
        small = field in ("weight", "multiplier") or (field == "distance" and self._table.header.distance_unit != "m")
        # Spotter writes metres and seconds unrounded, and where commas part the cells a point is not for thousands.
        own = self._table.header.app == "Spotter" and self._table.header.delimiter == "," and field != "reps"
        if mark == "." and (small or own) and not marks:
            return True
        raise self.refusal(field, f'the "{mark}" could mark decimals or thousands', EXPORT_AGAIN)
