"""A person's history as CSV, oldest first. docs/using.md describes the columns.

Afterwards `person.notices` says if a source is behind.
"""

import csv
import io
from collections.abc import Callable, Iterable, Iterator

from app.coach.history import add_notices, each_month
from app.engine.person import Person
from app.engine.sync import refresh
from app.records import history
from app.training.attribution import attribution_of
from app.training.formulas import guarded
from app.training.units import METRES_PER, Units, minutes, rounded
from app.training.workouts import Workout

type _Row = tuple[object, ...]

_WORKOUT_COLUMNS = ("date", "start_time", "workout_id", "workout", "sources")
_METRES_PER_FOOT = METRES_PER["yd"] / 3


async def sets(person: Person) -> bytes:
    units = (await person.profile()).display_units
    which = ("exercise", "set", "warmup", "kind")
    effort = ("weight", "unit", "reps", "seconds", "distance_m", "rpe")
    return await _table(person, (*which, *effort, "superset", "note", "multiplier"), lambda each: _sets(each, units))


async def workouts(person: Person) -> bytes:
    units = (await person.profile()).display_units
    columns = (
        *("sport", "duration_min", f"distance_{units.distance}", f"elevation_gain_{_height_unit(units)[0]}"),
        *("avg_hr_bpm", "max_hr_bpm", "avg_power_w", "calories_kcal", "rpe"),
        *("exercises", "working_sets", f"tonnage_{units.weight}", "shoes", "notes", "maybe_same_as", "attribution"),
    )
    return await _table(person, columns, lambda each: [_summary(each, units)])


async def _table(person: Person, columns: _Row, rows_of: Callable[[Workout], Iterable[_Row]]) -> bytes:
    await refresh(person, "workouts")
    pieces = [_csv([(*_WORKOUT_COLUMNS, *columns)]).encode("utf-8-sig")]  # without the mark, Excel misreads accents
    async for first, last in each_month(person.store):
        found = [(each, list(rows_of(each))) for each in await history.between(person.store, first, last)]
        await add_notices(person, first, last)
        # Within a minute by content, since another account gives the same workouts other ids.
        found.sort(key=lambda pair: (pair[0].day, _start_time(pair[0]) or "", pair[0].name or "", str(pair[1])))
        pieces.append(_csv((*_workout_cells(each), *row) for each, rows in found for row in rows).encode())
    return b"".join(pieces)


def _csv(rows: Iterable[_Row]) -> str:
    out = io.StringIO()
    safe = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(out, quoting=csv.QUOTE_STRINGS).writerows(safe)
    return out.getvalue()


def _workout_cells(workout: Workout) -> _Row:
    return workout.day, _start_time(workout), workout.id, workout.name, " ".join(workout.sources)


def _start_time(workout: Workout) -> str | None:
    return None if workout.clock is None else f"{workout.clock:%H:%M}"


def _sets(workout: Workout, units: Units) -> Iterator[_Row]:
    for lift in workout.lifts:
        for number, each in enumerate(lift.sets, 1):
            which = (lift.name, number, "yes" if each.warmup else "no", each.kind)
            effort = (units.show_weight(each.weight_kg), units.weight, each.reps, each.seconds, each.distance_m)
            yield *which, *effort, each.rpe, lift.superset, lift.note, rounded(each.volume_factor, 6)


def _summary(workout: Workout, units: Units) -> _Row:
    climb = workout.elevation_gain_m and workout.elevation_gain_m / _height_unit(units)[1]
    return (
        workout.sport,
        minutes(workout.duration_s),
        units.show_distance(workout.distance_m),
        *(rounded(each, 0) for each in (climb, workout.avg_hr, workout.max_hr, workout.avg_power, workout.calories)),
        rounded(workout.rpe),
        ", ".join(dict.fromkeys(lift.name for lift in workout.lifts)) or None,
        sum(1 for _ in workout.working_sets()) or None,
        units.show_weight(workout.tonnage_kg),
        workout.shoes,
        workout.notes,
        " ".join(workout.maybe_same_as) or None,
        attribution_of(workout.parts),
    )


def _height_unit(units: Units) -> tuple[str, float]:
    """Its name, and its metres."""
    return ("ft", _METRES_PER_FOOT) if units.distance in ("mi", "yd") else ("m", 1.0)
