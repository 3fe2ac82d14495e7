"""Personal records: the standing ones, and those that one workout set."""

from app.coach.arguments import DateRange, Name
from app.coach.endurance import endurance_views
from app.coach.exercises.personal import catalogue_of
from app.coach.person import Person
from app.coach.results import fitting
from app.coach.strength import lifts
from app.coach.workouts import history
from app.training.strength.history import LiftHistory, lift_histories
from app.training.strength.records import LiftRecord, broken_in, records, rep_maxes
from app.training.units import Units
from app.training.values import Json
from app.training.workouts import Workout
from app.vault.reading import Reader

_LIFTS_SHOWN = 40


class RecordsQuery(DateRange):
    exercise: Name | None = None


async def get_personal_records(person: Person, query: RecordsQuery) -> Json:
    units = (await person.profile()).display_units
    distances = {} if query.exercise else await endurance_views.distance_records(person, query)
    return {"units": units, **await _lift_records(person, query, units), **distances}


async def set_in(reader: Reader, workout: Workout, units: Units) -> list[Json] | None:
    """The records that this workout broke on its day."""
    if not workout.lifts:
        return None
    so_far = await history.stored(reader, history.EARLIEST, workout.day)
    catalogue = await catalogue_of(reader)
    done = lift_histories(so_far, catalogue)
    return [
        {"exercise": lift.name, "record": new.kind, **_shown(new, units), "date": None, "previous": _shown(old, units)}
        for lift in (done[id] for id in lift_histories([workout], catalogue))
        if _has_records(lift)
        for new, old in broken_in(lift, workout.id)
    ] or None


async def _lift_records(person: Person, query: RecordsQuery, units: Units) -> Json:
    everything = await lifts.lifts_of(person, query.end_date)
    if query.exercise:
        catalogue = await catalogue_of(person.store)
        whole = lifts.logged_as(query.exercise, everything, catalogue)
        if not (lift := whole and lifts.since(whole, query.start_date)):
            return {"lifts": [], **lifts.not_logged(query.exercise, everything, catalogue)}
        best_sets = [lifts.set_shown(each, day, units) for each, day in rep_maxes(lift)]
        return {"lifts": [_row(lift, units) | {"rep_maxes": best_sets or None}]}
    found = [lift for each in everything.values() if (lift := lifts.since(each, query.start_date))]
    found = sorted(filter(_has_records, found), key=lambda each: -len(each.performances))
    rows = fitting((_row(each, units) for each in found[:_LIFTS_SHOWN]), room=30_000)
    others = [each.name for each in found[len(rows) :]]
    note = "The most trained lifts are shown. Ask for one of other_lifts by exercise." if others else None
    return {
        "lifts": rows,
        "other_lifts": others or None,
        "note": note if found else await lifts.why_none(person, query, "No lift is recorded for these dates."),
    }


def _has_records(lift: LiftHistory) -> bool:
    """A long stretch is no achievement."""
    return lift.exercise is None or lift.exercise.kind not in ("mobility", "cardio")


def _row(lift: LiftHistory, units: Units) -> Json:
    standing = {each.kind: _shown(each, units) for each in records(lift)}
    return lifts.named(lift) | {"workouts": len(lift.performances)} | standing


def _shown(record: LiftRecord, units: Units) -> Json:
    estimate = units.show_weight(record.score[0]) if record.kind == "estimated_1rm" else None
    return {"one_rep_max": estimate, **lifts.set_shown(record.set, record.day, units)}
