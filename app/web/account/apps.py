"""Each connection's state, and ending one."""

from app.coach import connections, signing_in
from app.errors import BadInput
from app.training.values import Json
from app.web.account.page import Action, Section
from app.web.connecting import progress_of
from app.web.visits import Visit


async def _load(visit: Visit) -> Json:
    return {"states": [await progress_of(visit.person, source) for source in visit.services.sources]}


async def _disconnect(visit: Visit) -> None:
    source = next((each for each in visit.services.sources if each == visit.form["source"]), None)
    if source is None or visit.form["history"] not in ("keep", "drop"):
        raise BadInput("Choose an app, and whether to keep its history.")
    await signing_in.cancel(visit.person, source)
    await connections.disconnect(visit.person, source, keep_history=visit.form["history"] == "keep")


SECTION = Section("apps", "Apps", _load, [Action("disconnect", _disconnect, "Spotter has forgotten that sign-in.")])
