"""The files that were imported, and taking one out again."""

from app.coach.workouts import imports
from app.training.values import Json
from app.web.account.page import Action, Section
from app.web.visits import Visit


async def _load(visit: Visit) -> Json:
    return {"imports": await visit.person.store.read(imports.IMPORTS)}


async def _remove(visit: Visit) -> None:
    await imports.remove_import(visit.person, visit.form["id"])


SECTION = Section("files", "Files", _load, [Action("remove", _remove, "That import is removed.")])
