"""All that Spotter holds of a person, to take away. docs/using.md describes both formats."""

import asyncio
import csv
import io
import json
import re
from collections.abc import Iterator, Sequence

from app.coach.account.grants import grants_of
from app.coach.history import workouts_of
from app.engine.connections import SECRETS
from app.engine.person import Person
from app.engine.results import compact
from app.training.units import Units
from app.training.workouts import Workout
from app.vault.credentials import LINK_KINDS

FORMAT = 1
_COLUMNS = (
    *("date", "start_time", "workout_id", "workout", "sources", "exercise", "set", "warmup", "kind"),
    *("weight", "unit", "reps", "seconds", "distance_m", "rpe", "superset", "note"),
)
_FORMULA_START = re.compile(r"""((?:^|[;\t\r\n])[ "]*)([=+\-@\uff1d\uff0b\uff0d\uff20])""")


async def everything(person: Person) -> Iterator[bytes]:
    """One JSON document, in pieces. Records are taken as stored, so that no new kind can be forgotten."""
    held = await person.services.vault.credentials_of(person.store, (*LINK_KINDS, "browser"))
    access = [{"kind": it.kind, "name": it.name, "created_at": it.created_at, "used_at": it.used_at} for it in held]
    grants = [
        {"name": it.name, "scope": it.scope, "created_at": it.created_at, "used_at": it.used_at}
        for it in await grants_of(person)
    ]
    head = compact(
        {"format": FORMAT, "exported_at": person.now(), "links_and_browsers": access, "grants": grants or None}
    )
    return _document(head, await person.store.everything())


def _document(head: str, records: Iterator[tuple[str, int, bytes] | None]) -> Iterator[bytes]:
    yield head.removesuffix("}").encode() + b',"records":['
    damaged, separator = 0, b"\n"
    for record in records:
        if record is None:
            damaged += 1
        elif record[0].partition("/")[0] != SECRETS.name:
            name, version, content = record
            yield separator + b'{"name":%b,"version":%d,"content":%b}' % (json.dumps(name).encode(), version, content)
            separator = b",\n"
    yield b'\n],"damaged_records":%d}\n' % damaged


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
