"""Spotter's own sets.csv. Its workouts go by their ids, since one may have no start time, and two the same."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, time
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from app.providers import fields
from app.providers.files.builders import LiftBuilder, recording_of
from app.providers.files.dates import DateParser
from app.providers.files.header import Field
from app.providers.files.set_types import SET_TYPES, WARMUP
from app.providers.files.table import CsvRow, CsvTable
from app.training.formulas import unguarded
from app.training.workouts import OWN_APP, Lift, Recording, Set

_KINDS = SET_TYPES | {"": Set(), "amrap": Set(kind="amrap"), "restpause": Set(kind="rest_pause")}
_ID = re.compile(r"workout_[0-9a-f]{12}")
_MAX_MULTIPLIER = 1000  # where two sides did different reps, it is both over one
_REPEATS = 5  # of one exercise, that a set is tried against


class SpotterTable(CsvTable):
    def align_cells(self, cells: list[str]) -> list[str]:
        return [unguarded(cell) for cell in cells]


class ExportedWorkout(NamedTuple):
    recording: Recording
    id: str | None  # in the account that it came from
    place: str


@dataclass(slots=True)
class _Rows:
    """One workout's. An exercise was done again where its set numbers start again."""

    first: CsvRow
    name: str | None = None
    lifts: list[LiftBuilder] = field(default_factory=list)
    by_exercise: dict[tuple[str, str | None], list[tuple[LiftBuilder, set[int | None]]]] = field(default_factory=dict)

    def add(self, row: CsvRow) -> None:
        self.name = self.name or _name(row, "title")
        number = row.set_number()
        lift = self._lift(_name(row, "exercise") or row.exercise(), _superset(row), number)
        lift.add(_set(row), number)
        if note := row.note("note"):
            lift.notes[note] = None

    def build_lifts(self) -> Iterator[Lift]:
        for lift in self.lifts:
            whole = lift.build()
            for name, sets in groupby(lift.named_sets(), itemgetter(0)):
                yield replace(whole, name=name, sets=tuple(done for _, done in sets))

    def _lift(self, name: str, superset: str | None, number: int | None) -> LiftBuilder:
        repeats = self.by_exercise.setdefault((name, superset), [])
        for lift, numbers in reversed(repeats[-_REPEATS:]):
            if number is None or number not in numbers:
                numbers.add(number)
                return lift
        self.lifts.append(LiftBuilder(name, superset))
        repeats.append((self.lifts[-1], {number}))
        return self.lifts[-1]


def workout_cells(row: CsvRow) -> tuple[str, str, str]:
    """What the rows of one workout share. Rows that the person has added may have a name and no id."""
    return row.cell("start"), row.cell("clock"), (row.cell("id") or row.cell("title")).casefold()


def read_workouts(table: CsvTable, dates: DateParser) -> Iterator[ExportedWorkout]:
    """Oldest first. Where rows were copied to another day with their id, the earliest keep it."""
    seen: Counter[str] = Counter()
    for (day, clock, label), rows in sorted(_grouped(table, dates).items(), key=lambda each: str(each[0][0])):
        is_id = _ID.fullmatch(label) and not seen[label]
        name = label if is_id else f"{day}T{clock or ''}"
        seen[name] += 1
        key = f"{OWN_APP.lower()}:{name}" + (f"#{seen[name]}" if seen[name] > 1 else "")
        recording = recording_of(OWN_APP, key, tuple(rows.build_lifts()), duration_s=None)
        recording = replace(recording, day=day, clock=clock, name=rows.name)
        yield ExportedWorkout(recording, label if is_id else None, rows.first.place("start"))


def _grouped(table: CsvTable, dates: DateParser) -> dict[tuple[date, time | None, str], _Rows]:
    identities: dict[tuple[str, str, str], tuple[date, time | None, str]] = {}
    workouts: dict[tuple[date, time | None, str], _Rows] = {}
    for row in table:
        if (cells := workout_cells(row)) not in identities:
            identities[cells] = (*dates.parse_apart(row, "start", "clock"), cells[-1])
            workouts.setdefault(identities[cells], _Rows(row))
        workouts[identities[cells]].add(row)
    return workouts


def _set(row: CsvRow) -> Set:
    marked = row.choice("type", _KINDS, "empty, drop, failure, amrap or rest_pause")
    return Set(
        weight_kg=_or_zero(row.weight_kg(), row.cell("weight")),
        reps=_or_zero(row.reps(), row.cell("reps")),
        seconds=_or_zero(row.seconds(), row.cell("seconds")),
        distance_m=_or_zero(row.distance_m(), row.cell("distance")),
        warmup=row.choice("warmup", WARMUP, "yes or no") or marked.warmup,
        kind=marked.kind,
        rpe=row.rpe(),
        volume_factor=row.number("multiplier", _MAX_MULTIPLIER),
    )


def _or_zero[T: float](figure: T | None, cell: str) -> T | int | None:
    """Spotter leaves an unknown empty, so its 0 is real, such as the reps of a missed lift."""
    return 0 if figure is None and cell else figure


def _superset(row: CsvRow) -> str | None:
    """A spreadsheet may have made `1.0` of the label `1`."""
    label = _name(row, "superset")
    return label and re.sub(r"\A(\d+)[.,]0+\Z", r"\1", label)


def _name(row: CsvRow, field: Field) -> str | None:
    """With its spaces and punctuation as they are, unlike in the apps' files."""
    return fields.text(row.note(field))
