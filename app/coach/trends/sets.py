"""Every set of one lift, a page at a time."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from pydantic import TypeAdapter

from app.coach.history import maybe_twice_note, summary_of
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
from app.records.lifts import lifts_for_days
from app.records.months import MARGIN, Month
from app.records.summaries import Summary
from app.training.duplicates import without_duplicates
from app.training.exercises import Catalogue
from app.training.merging import order
from app.training.strength.history import LiftHistory, Performance, lift_logs
from app.training.trends.periods import Days
from app.training.units import Units
from app.training.values import Json, value
from app.training.workouts import Lift, Workout
from app.vault.reading import Reader

_PAGE = 40
_MORE = "The totals cover all pages. Pass next_cursor as cursor for more."


class _Filter(DateRange):
    exercise: Name


_CURSOR = TypeAdapter(tuple[_Filter, Position])


@value
class _Totals:
    """Of one lift."""

    days: tuple[date, ...] = ()  # one for each workout that lists it, oldest first
    maybe_twice: tuple[date, ...] = ()  # of those that may be recorded twice
    working_sets: int = 0


async def every_set(person: Person, query: MetricQuery) -> Json:
    wanted, last_shown = read_cursor(_CURSOR, query.cursor) if query.cursor else (_filter_of(query), None)
    if wanted.start_date or wanted.end_date:
        workouts, lifts, totals = await _within_dates(person, wanted)
    else:
        workouts, lifts, totals = await _of_all_time(person, wanted.exercise, last_shown)
    catalogue, units = await catalogue_of(person.store), (await person.profile()).display_units
    lift = find_lift(wanted.exercise, lifts, catalogue)
    if not (lift and totals.days):
        why: Json = (
            {"exercise": lift.name, "note": when_logged(lift)}
            if lift
            else not_logged(wanted.exercise, lifts, catalogue)
        )
        return why | {"totals": {"workouts": 0, "working_sets": 0}, "workouts": []}
    found = (each for each in reversed(workouts) if _entries(each, lift, catalogue))
    ahead = [each for each in found if last_shown is None or order(each) < last_shown]
    rows = rows_that_fit(_row(each, lift, catalogue, units) for each in ahead[:_PAGE])
    cut = len(rows) < len(ahead)
    remarks = (_MORE if cut else None, maybe_twice_note(totals.maybe_twice))
    return {
        "exercise": lift.name,
        "totals": {"workouts": len(totals.days), "working_sets": totals.working_sets},
        "workouts": rows,
        "next_cursor": write_cursor(_CURSOR, wanted, ahead[len(rows) - 1]) if cut else None,
        "note": " ".join(filter(None, remarks)) or None,
    }


type _Found = tuple[list[Workout], Mapping[str, LiftHistory], _Totals]


async def _within_dates(person: Person, wanted: _Filter) -> _Found:
    days = Days(start=wanted.start_date or EARLIEST, end=wanted.end_date or LATEST)
    workouts, catalogue = await workouts_in(person, [days]), await catalogue_of(person.store)
    lifts = await lifts_for(person, wanted.exercise, workouts)
    if (lift := find_lift(wanted.exercise, lifts, catalogue)) is None:
        return workouts, lifts, _Totals()
    found = [each for each in workouts if _entries(each, lift, catalogue)]
    return workouts, lifts, _totals(found, (each for each in lift.logged if each.day in days))


async def _of_all_time(person: Person, exercise: str, last_shown: Position | None) -> _Found:
    """Only the workouts of one page are read, and one more to tell whether another page follows."""
    every, catalogue = await summary_of(person, _TOTALS), await catalogue_of(person.store)
    lifts = await lifts_for(person, exercise, [])
    if (lift := find_lift(exercise, lifts, catalogue)) is None:
        return [], lifts, _Totals()
    totals, last = every.get(lift.id, _Totals()), last_shown[0] if last_shown else LATEST
    page = Days(start=min([each for each in totals.days if each < last][-_PAGE - 1 :], default=last), end=last)
    around = await workouts_in(person, [Days(start=page.start - MARGIN, end=page.end + MARGIN)])
    return [each for each in around if each.day in page], await lifts_for_days(person.store, page, lift.id), totals


def _totals(workouts: Sequence[Workout], performances: Iterable[Performance]) -> _Totals:
    return _Totals(
        days=tuple(each.day for each in workouts),
        maybe_twice=tuple(each.day for each in workouts if each.maybe_same_as),
        working_sets=sum(len(each.all_sets) for each in performances),
    )


async def _totals_of_month(reader: Reader, month: Month) -> dict[str, _Totals]:
    catalogue = await catalogue_of(reader)
    workouts = month.own(without_duplicates(month.with_margin, catalogue))
    listing: dict[str, list[Workout]] = defaultdict(list)
    for workout in workouts:
        for id in dict.fromkeys(catalogue.place(each).id for each in workout.lifts if each.sets):
            listing[id].append(workout)
    logs = lift_logs(workouts, catalogue)
    return {id: _totals(each, logs[id].logged if id in logs else ()) for id, each in listing.items()}


def _added_up(parts: Sequence[dict[str, _Totals]]) -> dict[str, _Totals]:
    found: dict[str, _Totals] = defaultdict(_Totals)
    for id, more in (each for part in parts for each in part.items()):
        found[id] = _Totals(
            days=found[id].days + more.days,
            maybe_twice=found[id].maybe_twice + more.maybe_twice,
            working_sets=found[id].working_sets + more.working_sets,
        )
    return dict(found)


_TOTALS = Summary("set_totals", dict[str, _Totals], _totals_of_month, _added_up)


def _filter_of(query: MetricQuery) -> _Filter:
    return _Filter.model_validate(query.model_dump(mode="json", include=set(_Filter.model_fields)))


def _entries(workout: Workout, lift: LiftHistory, catalogue: Catalogue) -> list[Lift]:
    return [each for each in workout.lifts if each.sets and catalogue.place(each).id == lift.id]


def _row(workout: Workout, lift: LiftHistory, catalogue: Catalogue, units: Units) -> Json:
    logged = LoggedLifts(workout, catalogue, {lift.id: lift})
    shown = (shown_lift(each, units, logged.doubtful(each)) for each in _entries(workout, lift, catalogue))
    sets = [done for each in shown for done in each["sets"]]
    return {"id": workout.id, "date": workout.day, "sets": sets, "maybe_same_as": workout.maybe_same_as or None}
