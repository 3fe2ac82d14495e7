"""Tools for gyms, routines and generated workouts."""

from app.coach.arguments import Arguments
from app.coach.person import Person
from app.coach.strength import generating, gym_editing, previews, routine_editing, routines
from app.coach.strength.gym_entry import GymEntry
from app.gateway.tool import reads, writes
from app.training.values import Json


@writes(destructive=True, idempotent=True, open_world=True)
async def save_gym(person: Person, entry: GymEntry) -> Json:
    """Add a gym, or change one by name or id. equipment, add and remove take everyday names, or full_gym, garage_gym,
    hotel_gym, bodyweight. Each other list replaces the old one. count is of single plates. to fitbod: only add."""
    return await gym_editing.save_gym(person, entry)


@reads
async def generate_workout(person: Person, request: generating.WorkoutRequest) -> Json:
    """A whole lifting session for this person's gym, history and fatigue, with reasons; or, with replace, stand-ins
    for one exercise. Saves nothing: pass its exercises on to build_routine or the plan. Without focus it picks what
    is fresh. avoid takes exercises."""
    return await generating.generate_workout(person, request)


@writes(destructive=True, idempotent=False, open_world=True)
async def build_routine(person: Person, entry: routine_editing.RoutineEntry) -> Json:
    """Save a routine, checked against the gym, or edit one by id. exercises is the whole list, but an exercise keeps
    the fields you leave out. weight is per dumbbell. Neighbours with one superset label alternate."""
    return await routine_editing.build_routine(person, entry)


@reads
async def list_routines(person: Person, _: Arguments) -> Json:
    """Saved lifting routines."""
    return await routines.list_routines(person)


@reads
async def get_routine(person: Person, query: routines.RoutineQuery) -> Json:
    """One routine as it is written."""
    return await routines.get_routine(person, query)


@reads
async def preview_session(person: Person, query: previews.PreviewQuery) -> Json:
    """What a routine prescribes next, and why: weights after progression, warm-ups, plates. Without id, the one
    scheduled for date (default today)."""
    return await previews.preview_session(person, query)
