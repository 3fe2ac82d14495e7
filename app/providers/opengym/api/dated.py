"""A routine that is made for one date. A date that the person has set themselves is never taken."""

from collections.abc import Collection, Mapping
from datetime import date

from app.errors import BadInput
from app.providers.fields import as_dict, dig, objects
from app.providers.opengym.api.document import id_of, ids_in, routine_id
from app.providers.opengym.api.editing import Editing
from app.providers.opengym.api.routines import add_routine, remove_routines
from app.providers.opengym.api.schedule import day_plan, set_date
from app.training.routines import Routine

TAKEN = (
    "The person has set this date in openGym themselves, so it is left alone. If they agree, clear it with "
    "set_gym_schedule and publish again."
)


def add_for_date(editing: Editing, routine: Routine, day: date, replacing: Collection[str]) -> None:
    """Add a routine and put it on a date. Progression is off, or the app would replace the plan's figures."""
    if day_plan(editing.state, day).get(day) not in (None, *replacing):
        raise BadInput(TAKEN)
    add_routine(editing, routine)
    made = editing.routine(routine.id)
    made["prog"] = "off"
    for slot in objects(made.get("ex")):
        slot.pop("prog", None)
    set_date(editing, day, routine.id)


def remove_from_dates(editing: Editing, days: Collection[date], back_to: Mapping[date, str]) -> bool:
    """Clear these dates of the context's routine, and delete it. False if it is kept because it is still in use."""
    key, state, today = editing.context.key, editing.state, editing.context.today
    for day, held in day_plan(state, today).items():
        if held == key and day in days:
            set_date(editing, day, routine_id(back_to[day]) if back_to.get(day) in editing.routines else None)
    if unused := key not in _in_use(editing):
        remove_routines(editing, [routine_id(key)])
    return unused


def remove_unused(editing: Editing, names: Mapping[str, Collection[str]]) -> None:
    """Delete these routines, by key, except one that the person has renamed or still uses. History stays."""
    named = {id_of(each): each.get("name") for each in objects(editing.state.get("routines"))}
    if unused := {key for key, ours in names.items() if named.get(key) in ours} - _in_use(editing):
        remove_routines(editing, [routine_id(key) for key in unused])


def _in_use(editing: Editing) -> set[str]:
    state = editing.state
    lists = (*as_dict(state.get("week")).values(), dig(state, "queue", "ids"), dig(state, "rotation", "sequence"))
    return {*day_plan(state, editing.context.today).values(), *(key for each in lists for key in ids_in(each))}
