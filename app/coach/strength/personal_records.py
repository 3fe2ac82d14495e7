"""Personal records: the standing ones, and those that one workout set."""

from collections.abc import Iterable

from app.coach.endurance.distance_records import distance_records
from app.coach.strength import lifts
from app.coach.strength.missing_sets import why_no_lifts
from app.coach.strength.situation import body_weight_kg
from app.engine.arguments import DateRange, Name
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.pacing import paced
from app.records.exercises import catalogue_of
from app.training.strength.history import LiftHistory
from app.training.strength.records import LiftRecord, records, records_broken_in, rep_maxes
from app.training.units import Units
from app.training.values import Json

_LIFTS_SHOWN = 40


class RecordsQuery(DateRange):
    exercise: Name | None = None


async def get_personal_records(person: Person, query: RecordsQuery) -> Json:
    units = (await person.profile()).display_units
    distances = {} if query.exercise else await distance_records(person, query)
    return {"units": units, **await _lift_records(person, query, units), **distances}


def records_set_in(workout_id: str, done: Iterable[LiftHistory], body_kg: float | None, units: Units) -> list[Json]:
    """The records that this workout broke on its day."""
    return [
        {"exercise": lift.name, "record": new.kind, **_shown(new, units), "date": None, "previous": _shown(old, units)}
        for lift in filter(_has_records, done)
        for new, old in records_broken_in(lift, workout_id, body_kg)
    ]


async def _lift_records(person: Person, query: RecordsQuery, units: Units) -> Json:
    everything, body_kg = await lifts.lifts_of(person, query, query.exercise), await body_weight_kg(person.store)
    if query.exercise:
        catalogue = await catalogue_of(person.store)
        whole = lifts.find_lift(query.exercise, everything, catalogue)
        if not (lift := whole and lifts.since(whole, query.start_date)):
            return {"lifts": [], **lifts.not_logged(query.exercise, everything, catalogue)}
        best_sets = [lifts.set_shown(each, day, units) for each, day in rep_maxes(lift)]
        return {"lifts": [_row(lift, body_kg, units) | {"rep_maxes": best_sets or None}]}
    found = [lift for each in everything.values() if (lift := lifts.since(each, query.start_date))]
    found = sorted(filter(_has_records, found), key=lambda each: -each.workout_count)
    rows = rows_that_fit([_row(each, body_kg, units) async for each in paced(found[:_LIFTS_SHOWN])], room=30_000)
    others = [each.name for each in found[len(rows) :]]
    note = "The most trained lifts are shown. Ask for one of other_lifts by exercise." if others else None
    return {
        "lifts": rows,
        "other_lifts": others or None,
        "note": note if found else await why_no_lifts(person, query, "No lift is recorded for these dates."),
    }


def _has_records(lift: LiftHistory) -> bool:
    """Holding a stretch for longer is no record."""
    return lift.exercise is None or lift.exercise.kind not in ("mobility", "cardio")


def _row(lift: LiftHistory, body_kg: float | None, units: Units) -> Json:
    standing = {each.kind: _shown(each, units) for each in records(lift, body_kg)}
    return lifts.named(lift) | {"workouts": lift.workout_count} | standing


def _shown(record: LiftRecord, units: Units) -> Json:
    estimate = units.show_weight(record.score[0]) if record.kind == "estimated_1rm" else None
    return {
        "one_rep_max": estimate,
        "one_rep_max_total": units.show_weight(record.total_kg),
        **lifts.set_shown(record.set, record.day, units),
        "unconfirmed": record.unconfirmed or None,
    }
