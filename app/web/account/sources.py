"""The apps that are connected and the files that were imported, and removing either."""

from itertools import batched

from app.coach.workouts import imports
from app.engine import connections, signing_in
from app.errors import BadInput
from app.training.sources import Source
from app.training.values import Json
from app.web.account.page import Action, Section
from app.web.connecting import card_of
from app.web.visits import Visit

_IMPORTS_A_PAGE = 10


async def _apps(visit: Visit) -> Json:
    return {"cards": [await card_of(visit.person, source) for source in await _sources(visit)]}


async def _sources(visit: Visit) -> list[Source]:
    """Also any that the host has since switched off: its tokens and history are still the person's to remove."""
    held = await visit.person.store.read(connections.CONNECTIONS)
    return [*visit.services.connectors, *(each for each in visit.services.switched_off if each in held)]


async def _disconnect(visit: Visit) -> None:
    source = next((each for each in await _sources(visit) if each == visit.form["source"]), None)
    if source is None or visit.form["history"] not in ("keep", "drop"):
        raise BadInput("Choose an app, and whether to keep its history.")
    await signing_in.cancel(visit.person, source)
    await connections.disconnect(visit.person, source, keep_history=visit.form["history"] == "keep")


APPS = Section("apps", "Apps", _apps, [Action("disconnect", _disconnect, "Spotter has forgotten that sign-in.")])


async def _files(visit: Visit) -> Json:
    listed = await imports.listed(visit.person)
    pages = {str(number): each for number, each in enumerate(batched(listed, _IMPORTS_A_PAGE), 1)}
    asked = visit.request.query_params.get("files", "")
    page = asked if asked in pages else "1"
    return {"imports": pages.get(page, ()), "page": int(page), "pages": len(pages)}


async def _remove_file(visit: Visit) -> None:
    await imports.remove_import(visit.person, visit.form["id"])


FILES = Section("files", "Files", _files, [Action("remove", _remove_file, "That import is removed.")])
