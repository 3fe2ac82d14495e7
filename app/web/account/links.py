"""Links: making, replacing and revoking them."""

from starlette.responses import Response

from app.coach.account import links
from app.training.values import Json
from app.web.account.page import Action, Section
from app.web.visits import Visit


async def _load(visit: Visit) -> Json:
    return {"links": await links.links_of(visit.person)}


async def _add(visit: Visit) -> Response:
    new = visit.form.read(links.NewLink)
    return visit.page("new_link.html", link=await links.add_link(visit.person, new), replaced=False)


async def _replace(visit: Visit) -> Response:
    return visit.page("new_link.html", link=await links.replace_link(visit.person, visit.form["id"]), replaced=True)


async def _revoke(visit: Visit) -> None:
    await links.revoke_link(visit.person, visit.form["id"])


SECTION = Section(
    "links",
    "Links",
    _load,
    [
        Action("add", _add, queued=False),
        Action("replace", _replace, queued=False),
        Action("revoke", _revoke, "That link no longer works.", queued=False),
    ],
)
