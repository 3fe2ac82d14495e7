"""Each connection's state, and ending one."""

from app.coach.sources import connections, signing_in, status
from app.coach.workouts import recordings
from app.errors import BadInput
from app.training.values import Json
from app.training.workouts import Source
from app.web.account.page import Action, Section
from app.web.connecting import progress_of
from app.web.visits import Visit


async def _load(visit: Visit) -> Json:
    return {"states": [await _state(visit, source) for source in await _sources(visit)]}


async def _state(visit: Visit, source: Source) -> Json:
    if source in visit.services.sources:
        return await progress_of(visit.person, source)
    coverage = await recordings.coverage(visit.person.store, source)
    return await status.state_of(visit.person, source) | coverage | {"off": True}


async def _sources(visit: Visit) -> list[Source]:
    """Also any that the host has since switched off: its tokens and history are still the person's to remove."""
    return list(dict.fromkeys([*visit.services.sources, *await visit.person.store.read(connections.CONNECTIONS)]))


async def _disconnect(visit: Visit) -> None:
    source = next((each for each in await _sources(visit) if each == visit.form["source"]), None)
    if source is None or visit.form["history"] not in ("keep", "drop"):
        raise BadInput("Choose an app, and whether to keep its history.")
    await signing_in.cancel(visit.person, source)
    await connections.disconnect(visit.person, source, keep_history=visit.form["history"] == "keep")


SECTION = Section("apps", "Apps", _load, [Action("disconnect", _disconnect, "Spotter has forgotten that sign-in.")])
