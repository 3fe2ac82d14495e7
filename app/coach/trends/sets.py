"""Every set of one lift, a page at a time."""

from pydantic import TypeAdapter

from app.coach.history import duplicates_note
from app.coach.strength.lifts import find_lift, not_logged
from app.coach.trends.history import lifts_for, workouts_in
from app.coach.trends.lifting import when_logged
from app.coach.trends.query import MetricQuery
from app.coach.wording import shown_lift
from app.coach.workouts.cursors import Position, read_cursor, write_cursor
from app.coach.workouts.logged_lifts import LoggedLifts
from app.engine.arguments import DateRange, Name
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.records.exercises import catalogue_of
from app.records.history import EARLIEST, LATEST
from app.training.exercises import Catalogue
from app.training.merging import order
from app.training.strength.history import LiftHistory
from app.training.trends.periods import Days
from app.training.units import Units
from app.training.values import Json
from app.training.workouts import Lift, Workout

_PAGE = 40
_MORE = "The totals cover all pages. Pass next_cursor as cursor for more."


class _Filter(DateRange):
    exercise: Name


_CURSOR = TypeAdapter(tuple[_Filter, Position])


async def every_set(person: Person, query: MetricQuery) -> Json:
    wanted, last_shown = read_cursor(_CURSOR, query.cursor) if query.cursor else (_filter_of(query), None)
    days = Days(start=wanted.start_date or EARLIEST, end=wanted.end_date or LATEST)
    workouts, catalogue = await workouts_in(person, [days]), await catalogue_of(person.store)
    lifts, units = await lifts_for(person, wanted.exercise, workouts), (await person.profile()).display_units
    lift = find_lift(wanted.exercise, lifts, catalogue)
    found = [each for each in reversed(workouts) if lift and _entries(each, lift, catalogue)]
    if not (lift and found):
        why: Json = (
            {"exercise": lift.name, "note": when_logged(lift)}
            if lift
            else not_logged(wanted.exercise, lifts, catalogue)
        )
        return why | {"totals": {"workouts": 0, "working_sets": 0}, "workouts": []}
    ahead = [each for each in found if last_shown is None or order(each) < last_shown]
    rows = rows_that_fit(_row(each, lift, catalogue, units) for each in ahead[:_PAGE])
    cut = len(rows) < len(ahead)
    working_sets = sum(len(each.all_sets) for each in lift.logged if each.day in days)
    remarks = (_MORE if cut else None, duplicates_note(found))
    return {
        "exercise": lift.name,
        "totals": {"workouts": len(found), "working_sets": working_sets},
        "workouts": rows,
        "next_cursor": write_cursor(_CURSOR, wanted, ahead[len(rows) - 1]) if cut else None,
        "note": " ".join(filter(None, remarks)) or None,
    }


def _filter_of(query: MetricQuery) -> _Filter:
    return _Filter.model_validate(query.model_dump(mode="json", include=set(_Filter.model_fields)))


def _entries(workout: Workout, lift: LiftHistory, catalogue: Catalogue) -> list[Lift]:
    return [each for each in workout.lifts if each.sets and catalogue.place(each).id == lift.id]


def _row(workout: Workout, lift: LiftHistory, catalogue: Catalogue, units: Units) -> Json:
    logged = LoggedLifts(workout, catalogue, {lift.id: lift})
    shown = (shown_lift(each, units, logged.doubtful(each)) for each in _entries(workout, lift, catalogue))
    sets = [done for each in shown for done in each["sets"]]
    return {"id": workout.id, "date": workout.day, "sets": sets, "maybe_same_as": workout.maybe_same_as or None}
