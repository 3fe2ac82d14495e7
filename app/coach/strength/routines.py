"""Saved routines, and reading them."""

from app.coach.strength import app_routines
from app.coach.strength.prescriptions import shown
from app.engine.arguments import Arguments, Name
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.engine.sync import refresh
from app.errors import BadInput
from app.records.exercises import catalogue_of
from app.records.gyms import gym_of, gyms_of
from app.records.profile import PROFILE
from app.records.routines import routines_of, rules_of
from app.training.gyms import Gym
from app.training.routines import Routine
from app.training.sources import Source, title
from app.training.values import Json
from app.vault.reading import Reader

_NONE_YET = "No routine is saved yet. build_routine makes one."
_NAMED_IN_ERRORS = 10


class RoutineQuery(Arguments):
    id: Name


async def find_routine(reader: Reader, id: str, among: Source | None = None) -> Routine:
    """By its id, or by a name that only one has. `among` is the app where it has to live."""
    routines = await routines_of(reader)
    by_id = [each for each in routines if each.id == id]
    found = by_id or [each for each in routines if each.name.casefold() == id.casefold()]
    if among and found and not (found := [each for each in found if each.source == among]):
        raise BadInput(f'That routine is not in {title(among)}. Save a copy there first: build_routine, to="{among}".')
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"{each.name} ({each.id})" for each in (found or routines)[:_NAMED_IN_ERRORS])
    problem = "Several routines have this name." if found else "No routine has this id; it may have been deleted."
    raise BadInput(f"{problem} Give an id from list_routines: {choices}." if choices else f"{problem} {_NONE_YET}")


async def gym_for(reader: Reader, routine: Routine) -> Gym:
    return (await gyms_of(reader)).find(routine.gym_id or "") or await gym_of(reader)


async def list_routines(person: Person, _: Arguments) -> Json:
    await refresh(person, "routines")
    routines = await routines_of(person.store)
    rows = [_row(each) | {"exercises": [lift.name for lift in each.exercises]} for each in routines]
    if len(rows_that_fit(rows)) < len(rows):
        rows = [_row(each) for each in routines]
    return {"routines": rows, "note": None if rows else _NONE_YET}


async def get_routine(person: Person, query: RoutineQuery) -> Json:
    await refresh(person, "routines")
    routine = await find_routine(person.store, query.id)
    return {"id": routine.id, **await shown_routine(person.store, routine)}


async def shown_routine(reader: Reader, routine: Routine) -> Json:
    units = (await reader.read(PROFILE)).display_units
    catalogue, gym = await catalogue_of(reader), await gym_for(reader, routine)
    written = {
        "units": units,
        "name": routine.name,
        "source": routine.source,
        "gym": gym.name if gym.id else None,
        "notes": routine.notes,
        "exercises": [shown(each, catalogue, gym, units) for each in routine.exercises],
    }
    rules = await rules_of(reader, routine)
    return app_routines.with_rules(written, rules, units) if rules else written


def _row(routine: Routine) -> Json:
    return {
        "id": routine.id,
        "name": routine.name,
        "source": routine.source,
        "supersets": len({each.superset for each in routine.exercises if each.superset}) or None,
        "working_sets": sum(each.set_count for each in routine.exercises),
    }
