"""Reading the history: a list with totals, and one workout in full."""

import base64
from collections.abc import Sequence
from datetime import date, time
from typing import Annotated

from pydantic import Field, TypeAdapter

from app.coach.arguments import Arguments, DateRange, Day, Id, SportName
from app.coach.endurance import endurance_views
from app.coach.person import Person
from app.coach.results import fitting
from app.coach.sources.sync import refresh
from app.coach.strength import personal_records
from app.coach.workouts import history, recordings
from app.coach.workouts import workout_views as views
from app.errors import BadInput, ReconnectNeeded
from app.training.merging import order
from app.training.sports import family
from app.training.units import Units
from app.training.values import Json
from app.training.workouts import Source, Workout


class _Filter(DateRange):
    sport: SportName | None = None
    source: Source | None = None

    def admits(self, workout: Workout) -> bool:
        return self.sport in (None, workout.sport, family(workout.sport)) and self.source in (None, *workout.sources)


class WorkoutsQuery(_Filter):
    limit: Annotated[int, Field(ge=1, le=1000)] = 25
    cursor: Annotated[str, Field(max_length=400)] | None = None


class WorkoutQuery(Arguments):
    id: Id | None = None
    date: Day | None = None
    ftp_test_min: Annotated[float, Field(ge=3, le=120)] | None = None
    cursor: Annotated[str, Field(pattern=r"^[0-9]{1,6}$")] | None = None


# A cursor carries its filter, so that it means the same whatever is sent with it.
_CURSOR = TypeAdapter(tuple[_Filter, tuple[date, time, str]])


async def list_workouts(person: Person, query: WorkoutsQuery) -> Json:
    wanted, last_shown = _read_cursor(query.cursor) if query.cursor else (query, None)
    found = [each for each in await history.workouts(person, wanted.start_date, wanted.end_date) if wanted.admits(each)]
    units = (await person.profile()).display_units
    ahead = [each for each in reversed(found) if last_shown is None or order(each) < last_shown]
    rows = fitting(views.row(each, units) for each in ahead[: query.limit])
    cut = len(rows) < len(ahead)
    return {
        "units": units,
        "totals": views.totals(found, units),
        "by_sport": _by_sport(found, units),
        "workouts": rows,
        "next_cursor": _cursor(wanted, ahead[len(rows) - 1]) if cut else None,
        "note": _remarks(found, len(rows), cut) if found else await _why_empty(person, wanted.source),
    }


async def get_workout(person: Person, query: WorkoutQuery) -> Json:
    if query.id:
        await refresh(person, "workouts")
        found = [await history.find(person.store, query.id)]
    elif query.date:
        found = await history.workouts(person, query.date, query.date)
    else:
        raise BadInput("Give the workout's id, or a date.")
    profile = await person.profile()
    units = profile.display_units
    if len(found) != 1:
        note = "Several workouts on this date: ask again with an id." if found else await _why_empty(person, None)
        return {"units": units, "workouts": fitting(views.row(each, units) for each in found), "note": note}
    shown = views.detail(found[0], units, profile.calendar)
    shown |= await endurance_views.of_workout(person, found[0], query.ftp_test_min)
    shown["records"] = await personal_records.set_in(person.store, found[0], units)
    return {"units": units} | shown | _exercises_from(shown["exercises"] or [], int(query.cursor or 0))


def _exercises_from(exercises: list[Json], first: int) -> Json:
    page = fitting(exercises[first:])
    end = first + len(page)
    return {"exercises": page or None, "next_cursor": str(end) if end < len(exercises) else None}


def _by_sport(found: Sequence[Workout], units: Units) -> Json | None:
    sports = sorted({each.sport for each in found})
    if len(sports) < 2:
        return None
    return {sport: views.totals([each for each in found if each.sport == sport], units) for sport in sports}


def _remarks(found: Sequence[Workout], shown: int, cut: bool) -> str | None:
    remarks = []
    if cut:
        remarks.append(f"Showing {shown} of {len(found)}; the totals cover all. Pass next_cursor as cursor for more.")
    if untimed := sum(each.duration_s is None for each in found):
        remarks.append(f"The duration of {untimed} is unknown, and not in the totals.")
    if any(each.maybe_same_as for each in found):
        remarks.append("Workouts with maybe_same_as may count twice: ask, then join or split them with log_workout.")
    return " ".join(remarks) or None


async def _why_empty(person: Person, source: Source | None) -> str:
    """An empty answer from a source that cannot be read would pass for "did not train", so that is an error."""
    behind = [each for name, each in person.notices.items() if source in (None, name)]
    if dead := [each["message"] for each in behind if each["state"] == "needs_reconnect"]:
        raise ReconnectNeeded("No stored workout matches. " + " ".join(dead))
    if behind:
        return "No stored workout matches, but a source is behind (see notices), so there may be some."
    if not await person.store.read(recordings.MONTHS):
        return (
            f"No workouts yet. Log one, or the person can connect an app or import a file at {person.page('/account')}"
        )
    return "No workout matches. get_connections shows the dates that each source covers."


def _cursor(wanted: _Filter, last_shown: Workout) -> str:
    return base64.urlsafe_b64encode(_CURSOR.dump_json((wanted, order(last_shown)), exclude_none=True)).decode()


def _read_cursor(cursor: str) -> tuple[_Filter, tuple[date, time, str]]:
    try:
        wanted, (day, clock, id) = _CURSOR.validate_json(base64.urlsafe_b64decode(cursor))
    except ValueError:
        raise BadInput("This cursor is not one of ours. Pass next_cursor exactly as given, or leave it out.") from None
    return wanted, (day, clock.replace(tzinfo=None), id)
