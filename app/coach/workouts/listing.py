"""Reading the history: a list with totals, and one workout in full."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from app.coach.endurance import endurance_views
from app.coach.endurance.distance_records import run_remarks
from app.coach.history import add_notices, summary_of
from app.coach.sources import how_to_add_workouts
from app.coach.workouts import workout_views as views
from app.coach.workouts.cursors import Position, read_cursor, write_cursor
from app.coach.workouts.logged_lifts import lifts_in
from app.coach.workouts.matches import Filter, Matches, catalogue_if_whole, matches, newest_first
from app.engine.arguments import Arguments, Day, Id
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.engine.sync import refresh
from app.errors import BadInput, ReconnectNeeded
from app.records import history, recordings
from app.training.sources import Source
from app.training.values import Json


class WorkoutsQuery(Filter):
    limit: Annotated[int, Field(ge=1, le=1000)] = 25
    cursor: Annotated[str, Field(max_length=400)] | None = None


class WorkoutQuery(Arguments):
    id: Id | None = None
    date: Day | None = None
    ftp_test_min: Annotated[float, Field(ge=3, le=120)] | None = None
    cursor: Annotated[str, Field(pattern=r"^[0-9]{1,6}$")] | None = None


_CURSOR = TypeAdapter(tuple[Filter, Position])


async def list_workouts(person: Person, query: WorkoutsQuery) -> Json:
    wanted, last_shown = read_cursor(_CURSOR, query.cursor) if query.cursor else (query, None)
    found = await summary_of(person, matches(wanted.sport, wanted.source), wanted.start_date, wanted.end_date)
    units, catalogue = (await person.profile()).display_units, await catalogue_if_whole(person.store)
    ahead = await newest_first(person.store, wanted, found, last_shown, query.limit + 1)
    await add_notices(person, wanted.start_date or history.EARLIEST, wanted.end_date or history.LATEST)
    rows = rows_that_fit(views.listed(each, units, catalogue) for each in ahead[: query.limit])
    cut = len(rows) < len(ahead)
    by_sport = {sport: views.totals(each, units) for sport, each in found.by_sport.items()}
    return {
        "units": units,
        "totals": views.totals(found.totals, units),
        "by_sport": by_sport if len(by_sport) > 1 else None,
        "workouts": rows,
        "next_cursor": write_cursor(_CURSOR, wanted, ahead[len(rows) - 1]) if cut else None,
        "note": _remarks(found, len(rows), cut) if found.months else await _why_empty(person, wanted.source),
    }


async def get_workout(person: Person, query: WorkoutQuery) -> Json:
    if query.id:
        await refresh(person, "workouts")
        found = [await history.find(person.store, query.id)]
    elif query.date:
        await refresh(person, "workouts")
        found = await history.between(person.store, query.date, query.date)
        await add_notices(person, query.date, query.date)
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


def _exercises_from(exercises: list[Json], first: int) -> Json:
    page = rows_that_fit(exercises[first:])
    end = first + len(page)
    return {"exercises": page or None, "next_cursor": str(end) if end < len(exercises) else None}


def _remarks(found: Matches, shown: int, cut: bool) -> str | None:
    remarks = []
    if cut:
        count = found.totals.workouts
        remarks.append(f"Showing {shown} of {count}; the totals cover all. Pass next_cursor as cursor for more.")
    if found.untimed:
        remarks.append(f"The duration of {found.untimed} is unknown, and not in the totals.")
    if found.any_suspect:
        remarks.append(f"A suspect figure cannot be true, and counts as unknown. {views.SUSPECT_FIX}")
    if found.any_maybe_same:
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
