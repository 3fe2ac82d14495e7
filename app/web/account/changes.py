"""What the chat changed: the latest on the account page, and the rest on a page of their own."""

from starlette.responses import Response

from app.coach.account import changes
from app.training.values import Json
from app.web.account.page import Action, Section
from app.web.pages import Page
from app.web.visits import Visit

_SHOWN = 5


async def _load(visit: Visit) -> Json:
    latest = await changes.latest(visit.person, _SHOWN + 1)
    return {"changes": latest[:_SHOWN], "more": len(latest) > _SHOWN}


async def _clear(visit: Visit) -> None:
    await changes.clear(visit.person)


async def _all(visit: Visit) -> Response:
    return visit.page("changes.html", changes=await changes.latest(visit.person), profile=await visit.person.profile())


SECTION = Section("changes", "Changes", _load, [Action("clear", _clear, "The log is cleared.")])
PAGES = [Page("/account/changes", _all)]
