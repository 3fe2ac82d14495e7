"""The account page."""

from starlette.responses import Response

from app.coach import joining
from app.web.connecting import progress_of
from app.web.pages import Page, leads_to
from app.web.visits import Visit


async def account(visit: Visit) -> Response:
    states = [await progress_of(visit.person, source) for source in visit.services.sources]
    return visit.page("account.html", states=states, name=await joining.name_of(visit.person))


PAGES = [Page("/account", account, leads_to("/account"))]
