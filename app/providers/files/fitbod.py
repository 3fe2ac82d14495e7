"""Fitbod's rows. The app quotes nothing, so a comma, a quote mark or a line break in a note is just there."""

import re
from collections.abc import Iterator
from functools import cached_property

from app.providers.files.builders import WorkoutBuilder
from app.providers.files.set_types import WARMUP
from app.providers.files.table import CsvRow, CsvTable
from app.training.workouts import Set

_MAX_SETS = 100
_MAX_MULTIPLIER = 10

# A row as the app wrote it, up to its note. The space before the reps does not survive a spreadsheet.
_ROW = re.compile(r"(\d{4}-[^,]{,40}),(.{,300}?),( \d{1,9}(?:,[\d.e+-]{,30}){5},(?:true|false)),")
_ROW_2017 = re.compile(r"(\w{3} \w{3} \d[^,]{,80}),(.{,300}?),(\d{1,9},\d{1,9},[\d.-]{,30},(?:true)?),")
_MULTIPLIER = re.compile(r", \d{1,2}\.\d{1,9},*\s*\Z")
_LINE_END = re.compile(r",{,30}\n?\Z")
_QUOTED = re.compile(r'"(?=.*[,"\n].)(?:[^"]|"")*+",*', re.DOTALL)


class FitbodTable(CsvTable):
    def repair_lines(self, lines: Iterator[str]) -> Iterator[str]:
        if self._own_row is None:
            yield from lines
            return
        row: list[str] = []
        for line in lines:
            # A line that does not begin a row may be the rest of the last one's note.
            if row and not _MULTIPLIER.search(row[-1]) and _ROW.match(row[0]) and not re.match(r"\d{4}-", line):
                row.append(line)
            else:
                yield from _quoted(row, self._own_row)
                row = [line]
        yield from _quoted(row, self._own_row)

    def align_cells(self, cells: list[str]) -> list[str]:
        """Join a note that a spreadsheet split at its commas, pushing the multiplier to the right."""
        if (at := self._last_note) is None or not any(cells[self.width :]):
            return cells
        tail = cells[at:]
        while not tail[-1]:
            tail.pop()
        if "multiplier" not in self.header.columns:
            return [*cells[:at], ", ".join(tail)]
        # After an empty note, or if the last cell is no multiplier, the further cells are the person's own.
        if not tail[0] or not re.fullmatch(r"\d([.,]0+)?", tail[-1].strip()):
            return cells
        return [*cells[:at], ", ".join(tail[:-1]), tail[-1]]

    @cached_property
    def _last_note(self) -> int | None:
        """The note's place, if no named column but the multiplier follows it."""
        columns, last = self.header.columns, self.width - 1
        expected = last - 1 if columns.get("multiplier") == last else last
        return expected if columns.get("note") == expected else None

    @cached_property
    def _own_row(self) -> re.Pattern[str] | None:
        """How the app's own rows begin, if the columns are still as it wrote them."""
        if self.header.delimiter != "," or self._last_note is None:
            return None
        return {(9, 11): _ROW, (6, 7): _ROW_2017}.get((self._last_note, self.width))


def _quoted(lines: list[str], own_row: re.Pattern[str]) -> list[str]:
    """A row's lines with its exercise and note in quotes, or as they are if the app did not write them."""
    text = "".join(lines)
    start = own_row.match(text)
    ending = start and (_MULTIPLIER if own_row is _ROW else _LINE_END).search(text, start.end())
    if not start or not ending:
        return lines
    day, exercise, numbers = start.groups()
    note = text[start.end() : ending.start()]
    return re.findall(r".*\n|.+", f"{day},{_quote(exercise)},{numbers},{_quote(note)}{ending[0]}")


def _quote(cell: str) -> str:
    """Quote a cell, unless a program that saved the file again has had to already."""
    return cell if _QUOTED.fullmatch(cell) else '"' + cell.replace('"', '""') + '"'


def read_row(row: CsvRow, workout: WorkoutBuilder) -> int:
    factor = row.number("multiplier", _MAX_MULTIPLIER)
    if factor is None and row.has("multiplier"):
        raise row.refusal("multiplier", "it is empty, so the row is incomplete or the file is cut short")
    done = Set(
        weight_kg=row.weight_kg(),
        reps=row.reps(),
        seconds=row.seconds(),
        distance_m=row.distance_m(),
        warmup=row.choice("warmup", WARMUP, "true or false"),
        volume_factor=factor,
    )
    times = row.integer("sets", _MAX_SETS) if row.has("sets") else 1
    if times is None:
        raise row.refusal("sets", "it is empty")
    lift = workout.lift(row)
    for _ in range(times):
        lift.add(done)
    return times
