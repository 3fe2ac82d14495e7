"""What the chat has changed, and how many of its changes wait for approval."""

from starlette.responses import Response

from app.coach.account import changes
from app.records.proposals import pending
from app.training.values import Json
from app.web.account.page import Action, Section
from app.web.pages import Page
from app.web.visits import Visit

_SHOWN = 5


async def _changes(visit: Visit) -> Json:
    latest = await changes.latest(visit.person, _SHOWN + 1)
    return {"changes": latest[:_SHOWN], "more": len(latest) > _SHOWN}


async def _clear(visit: Visit) -> None:
    await changes.clear(visit.person)


async def _all(visit: Visit) -> Response:
    return visit.page("changes.html", changes=await changes.latest(visit.person), profile=await visit.person.profile())


CHANGES = Section("changes", "Changes", _changes, [Action("clear", _clear, "The log is cleared.")])
PAGES = [Page("/account/changes", _all)]


async def _approvals(visit: Visit) -> Json:
    return {"waiting": len(await pending(visit.person.store, visit.person.now()))}


APPROVALS = Section("approvals", "Approvals", _approvals)
