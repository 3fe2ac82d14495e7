"""Saved routines, and reading them."""

from app.coach.arguments import Arguments, Name
from app.coach.exercises.personal import catalogue_of
from app.coach.person import PROFILE, Person
from app.coach.results import fitting
from app.coach.sources.connections import TITLES
from app.coach.sources.sync import refresh
from app.coach.strength import app_routines
from app.coach.strength.gyms import gym_of, gyms_of
from app.coach.strength.prescriptions import shown
from app.errors import BadInput
from app.training.gyms import Gym
from app.training.routines import Routine
from app.training.values import Json
from app.training.workouts import Source
from app.vault.reading import Reader
from app.vault.records import Record

ROUTINES = Record("routines", tuple[Routine, ...])
_NONE_YET = "No routine is saved yet. build_routine makes one."
_NAMED_IN_ERRORS = 10


class RoutineQuery(Arguments):
    id: Name


async def routines_of(reader: Reader) -> tuple[Routine, ...]:
    """Every routine, wherever it lives. All reading goes through here."""
    return (*await app_routines.routines(reader), *await reader.read(ROUTINES))


async def find_routine(reader: Reader, id: str, among: Source | None = None) -> Routine:
    """By its id, or by a name that only one has. `among` is the app where it has to live."""
    routines = await routines_of(reader)
    found = [each for each in routines if each.id == id] or [
        each for each in routines if each.name.casefold() == id.casefold()
    ]
    if among and found and not (found := [each for each in found if each.source == among]):
        raise BadInput(f'That routine is not in {TITLES[among]}. Save a copy there first: build_routine, to="{among}".')
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"{each.name} ({each.id})" for each in (found or routines)[:_NAMED_IN_ERRORS])
    problem = "Several routines have this name." if found else "No routine has this id; it may have been deleted."
    raise BadInput(f"{problem} Give an id from list_routines: {choices}." if choices else f"{problem} {_NONE_YET}")


async def gym_for(reader: Reader, routine: Routine) -> Gym:
    return (await gyms_of(reader)).find(routine.gym_id or "") or await gym_of(reader)


async def list_routines(person: Person) -> Json:
    await refresh(person, "routines")
    routines = await routines_of(person.store)
    rows = [_row(each) | {"exercises": [lift.name for lift in each.exercises]} for each in routines]
    if len(fitting(rows)) < len(rows):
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
    rules = await app_routines.rules_of(reader, routine)
    return app_routines.with_rules(written, rules, units) if rules else written


def _row(routine: Routine) -> Json:
    return {
        "id": routine.id,
        "name": routine.name,
        "source": routine.source,
        "supersets": len({each.superset for each in routine.exercises if each.superset}) or None,
        "working_sets": sum(each.set_count for each in routine.exercises),
    }
