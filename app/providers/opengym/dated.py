"""A routine that is made for one date. A date that the person has set themselves is never taken."""

from collections.abc import Collection, Mapping
from datetime import date

from app.errors import BadInput
from app.providers.fields import dig, identifier, objects
from app.providers.opengym.document import day_of, id_of, ids_in, mapping, routine_id
from app.providers.opengym.editing import Editing
from app.providers.opengym.routines import add_routine, remove_routines
from app.providers.opengym.schedule import REST, set_date
from app.training.routines import Routine
from app.training.values import Json

TAKEN = (
    "The person has set this date in openGym themselves, so it is left alone. If they agree, clear it with "
    "set_gym_schedule and publish again."
)


def routine_keys(state: Json) -> set[str]:
    return {id_of(each) for each in objects(state.get("routines"))}


def dates_from(state: Json, today: date) -> dict[date, str]:
    """The key of each date's routine, or REST."""
    known = {REST, *routine_keys(state)}
    dates = ((day_of(day), identifier(key)) for day, key in mapping(state.get("dayPlan")).items())
    return {day: key for day, key in dates if day and day >= today and key and key in known}


def put_on(editing: Editing, routine: Routine, day: date, replacing: Collection[str]) -> None:
    """Progression is off, or the app would put figures of its own in the place of the plan's."""
    if dates_from(editing.state, day).get(day) not in (None, *replacing):
        raise BadInput(TAKEN)
    add_routine(editing, routine)
    made = editing.routine(routine.id)
    made["prog"] = "off"
    for slot in objects(made.get("ex")):
        slot.pop("prog", None)
    set_date(editing, day, routine.id)


def take_off(editing: Editing, days: Collection[date], back_to: Mapping[date, str]) -> bool:
    """Clear these dates of the context's routine, and delete it. False if it is kept because it is still in use."""
    key, state, today = editing.context.key, editing.state, editing.context.today
    for day, held in dates_from(state, today).items():
        if held == key and day in days:
            set_date(editing, day, routine_id(back_to[day]) if back_to.get(day) in editing.routines else None)
    if unused := key not in _in_use(editing):
        remove_routines(editing, [routine_id(key)])
    return unused


def clear_away(editing: Editing, names: Mapping[str, str]) -> None:
    """Delete these routines, by key, except one that the person has renamed or still uses. History stays."""
    named = {id_of(each): each.get("name") for each in objects(editing.state.get("routines"))}
    if spent := {key for key, name in names.items() if named.get(key) == name} - _in_use(editing):
        remove_routines(editing, [routine_id(key) for key in spent])


def _in_use(editing: Editing) -> set[str]:
    state = editing.state
    lists = (*mapping(state.get("week")).values(), dig(state, "queue", "ids"), dig(state, "rotation", "sequence"))
    return {*dates_from(state, editing.context.today).values(), *(key for each in lists for key in ids_in(each))}
