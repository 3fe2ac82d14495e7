"""What the chat has changed, and how many of its changes wait for approval."""

from urllib.parse import urlencode

from starlette.responses import Response

from app.coach.account import changes, joining
from app.coach.undo import log
from app.errors import SpotterError
from app.records.proposals import pending
from app.training.values import Json
from app.vault.store import PersonGone
from app.web.account.page import Action, Section
from app.web.pages import Page
from app.web.visits import Visit

_PATH = "/account/changes"
_SHOWN = 5


async def _changes(visit: Visit) -> Json:
    profile = await joining.readable_profile(visit.person)
    latest = await log.entries(visit.person, profile.unit_system, _SHOWN + 1)
    return {"entries": latest[:_SHOWN], "more": len(latest) > _SHOWN}


async def _clear(visit: Visit) -> None:
    await changes.clear(visit.person)


async def _all(visit: Visit) -> Response:
    return visit.page("changes.html", **await _whole_log(visit))


async def _undo(visit: Visit) -> Response:
    try:
        await visit.person.queued(lambda: log.undo(visit.person, visit.form["id"]))
    except PersonGone:
        raise
    except SpotterError as error:
        return visit.refused("changes.html", error, **await _whole_log(visit))
    return visit.redirect(f"{_PATH}?{urlencode({'undone': visit.form['id']})}")


async def _whole_log(visit: Visit) -> Json:
    profile, asked = await joining.readable_profile(visit.person), visit.request.query_params.get("undone")
    entries = await log.entries(visit.person, profile.unit_system)
    undone = next((each for each in entries if each.change.id == asked and each.change.undone), None)
    return {"entries": entries, "undone": undone, "profile": profile}


CHANGES = Section("changes", "Changes", _changes, [Action("clear", _clear, "The log is cleared.")])
PAGES = [Page(_PATH, _all, _undo)]


async def _approvals(visit: Visit) -> Json:
    return {"waiting": len(await pending(visit.person.store, visit.person.now()))}


APPROVALS = Section("approvals", "Approvals", _approvals)
