"""Reading the history: a list with totals, and one workout in full."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, TypeAdapter

from app.coach.endurance import endurance_views
from app.coach.endurance.distance_records import run_remarks
from app.coach.history import workouts_of
from app.coach.sources import how_to_add_workouts
from app.coach.workouts import workout_views as views
from app.coach.workouts.cursors import Position, read_cursor, write_cursor
from app.coach.workouts.logged_lifts import lifts_in
from app.engine.arguments import Arguments, DateRange, Day, Id, SourceName, SportName
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.engine.sync import refresh
from app.errors import BadInput, Damaged, ReconnectNeeded
from app.records import history, recordings
from app.records.exercises import catalogue_of
from app.training.exercises import Catalogue
from app.training.merging import order
from app.training.multisport import as_counted, split_legs
from app.training.sources import Source
from app.training.sports import family
from app.training.units import Units
from app.training.values import Json
from app.training.workouts import Workout


class _Filter(DateRange):
    sport: SportName | None = None
    source: SourceName | None = None

    def share_of(self, workout: Workout) -> list[Workout]:
        """What the totals count of it: all of it, or its legs of the sport."""
        if self.source not in (None, *workout.sources):
            return []
        if self.sport is None or self.sport == workout.sport == "multisport":
            return [as_counted(workout)]
        return [each for each in split_legs([workout]) if self.sport in (each.sport, family(each.sport))]


class WorkoutsQuery(_Filter):
    limit: Annotated[int, Field(ge=1, le=1000)] = 25
    cursor: Annotated[str, Field(max_length=400)] | None = None


class WorkoutQuery(Arguments):
    id: Id | None = None
    date: Day | None = None
    ftp_test_min: Annotated[float, Field(ge=3, le=120)] | None = None
    cursor: Annotated[str, Field(pattern=r"^[0-9]{1,6}$")] | None = None


_CURSOR = TypeAdapter(tuple[_Filter, Position])


async def list_workouts(person: Person, query: WorkoutsQuery) -> Json:
    wanted, last_shown = read_cursor(_CURSOR, query.cursor) if query.cursor else (query, None)
    found = [each for each in await workouts_of(person, wanted.start_date, wanted.end_date) if wanted.share_of(each)]
    shares = [share for each in found for share in wanted.share_of(each)]
    units, catalogue = (await person.profile()).display_units, await _catalogue_if_whole(person)
    ahead = [each for each in reversed(found) if last_shown is None or order(each) < last_shown]
    rows = rows_that_fit(views.listed(each, units, catalogue) for each in ahead[: query.limit])
    cut = len(rows) < len(ahead)
    return {
        "units": units,
        "totals": views.totals(shares, units, catalogue),
        "by_sport": _by_sport(split_legs(found if wanted.sport in (None, "multisport") else shares), units, catalogue),
        "workouts": rows,
        "next_cursor": write_cursor(_CURSOR, wanted, ahead[len(rows) - 1]) if cut else None,
        "note": _remarks(found, len(rows), cut) if found else await _why_empty(person, wanted.source),
    }


async def get_workout(person: Person, query: WorkoutQuery) -> Json:
    if query.id:
        await refresh(person, "workouts")
        found = [await history.find(person.store, query.id)]
    elif query.date:
        found = await workouts_of(person, query.date, query.date)
    else:
        raise BadInput("Give the workout's id, or a date.")
    profile = await person.profile()
    units = profile.display_units
    if len(found) != 1:
        note = "Several workouts on this date: ask again with an id." if found else await _why_empty(person, None)
        return {"units": units, "workouts": rows_that_fit(views.row(each, units) for each in found), "note": note}
    lifts = await lifts_in(person.store, found[0])
    shown = views.detail(lifts, units, profile.calendar)
    shown |= await endurance_views.endurance_detail(person, found[0], query.ftp_test_min)
    races, slips = await run_remarks(person.store, found[0], units)
    shown["records"] = [*lifts.records(units), *races] or None
    shown["findings"] = [*lifts.findings(units), *slips] or None
    shown["note"] = f"A suspect figure counts as unknown. {views.SUSPECT_FIX}" if found[0].suspect else None
    return {"units": units} | shown | _exercises_from(shown["exercises"] or [], int(query.cursor or 0))


async def _catalogue_if_whole(person: Person) -> Catalogue | None:
    """Only `tonnage_standard` rests on it, so damage to it holds up no list."""
    try:
        return await catalogue_of(person.store)
    except Damaged:
        return None


def _exercises_from(exercises: list[Json], first: int) -> Json:
    page = rows_that_fit(exercises[first:])
    end = first + len(page)
    return {"exercises": page or None, "next_cursor": str(end) if end < len(exercises) else None}


def _by_sport(found: Sequence[Workout], units: Units, catalogue: Catalogue | None) -> Json | None:
    sports = sorted({each.sport for each in found})
    if len(sports) < 2:
        return None
    return {sport: views.totals([each for each in found if each.sport == sport], units, catalogue) for sport in sports}


def _remarks(found: Sequence[Workout], shown: int, cut: bool) -> str | None:
    remarks = []
    if cut:
        remarks.append(f"Showing {shown} of {len(found)}; the totals cover all. Pass next_cursor as cursor for more.")
    if untimed := sum(each.duration_s is None for each in found):
        remarks.append(f"The duration of {untimed} is unknown, and not in the totals.")
    if any(each.suspect for each in found):
        remarks.append(f"A suspect figure cannot be true, and counts as unknown. {views.SUSPECT_FIX}")
    if any(each.maybe_same_as for each in found):
        remarks.append("Workouts with maybe_same_as may count twice: ask, then join or split them with log_workout.")
    return " ".join(remarks) or None


async def _why_empty(person: Person, source: Source | None) -> str:
    """An empty answer from a source that cannot be read would pass for "did not train", so that is an error."""
    behind = [each for name, each in person.notices.items() if source in (None, name)]
    if dead := [each.message for each in behind if each.state == "needs_reconnect"]:
        raise ReconnectNeeded("No stored workout matches. " + " ".join(dead))
    if behind:
        return "No stored workout matches, but a source is behind (see notices), so there may be some."
    if not await recordings.months(person.store):
        return f"No workouts yet. Log one, or the person can {await how_to_add_workouts(person)}"
    return "No workout matches. get_connections shows the dates that each source covers."
