"""A person's history as CSV. docs/using.md describes the columns."""

import asyncio
import csv
import io
import re
from collections.abc import Iterator, Sequence

from app.coach.history import workouts_of
from app.engine.person import Person
from app.training.units import Units
from app.training.workouts import Workout

_COLUMNS = (
    *("date", "start_time", "workout_id", "workout", "sources", "exercise", "set", "warmup", "kind"),
    *("weight", "unit", "reps", "seconds", "distance_m", "rpe", "superset", "note"),
)
_FORMULA_START = re.compile(r"""((?:^|[;\t\r\n])[ "]*)([=+\-@\uff1d\uff0b\uff0d\uff20])""")


async def sets(person: Person) -> bytes:
    """Every set of the merged history as CSV, oldest first. `person.notices` says if a source is behind."""
    workouts = await workouts_of(person)
    return await asyncio.to_thread(_table, workouts, (await person.profile()).display_units)


def _table(workouts: Sequence[Workout], units: Units) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_STRINGS)
    writer.writerow(_COLUMNS)
    writer.writerows(map(_inert, row) for workout in workouts for row in _rows(workout, units))
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def _rows(workout: Workout, units: Units) -> Iterator[tuple[object, ...]]:
    start = None if workout.clock is None else f"{workout.clock:%H:%M}"
    whose = (workout.day, start, workout.id, workout.name, " ".join(workout.sources))
    for lift in workout.lifts:
        for number, each in enumerate(lift.sets, 1):
            which = (lift.name, number, "yes" if each.warmup else "no", each.kind)
            effort = (units.show_weight(each.weight_kg), units.weight, each.reps, each.seconds, each.distance_m)
            yield *whose, *which, *effort, each.rpe, lift.superset, lift.note


def _inert(cell: object) -> object:
    """Text that a spreadsheet will not run, even one that splits the row at semicolons, tabs or line breaks."""
    return _FORMULA_START.sub(r"\1'\2", cell) if isinstance(cell, str) else cell
