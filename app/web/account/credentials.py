"""Links, the chats and browsers that are signed in, and the account key."""

from starlette.responses import Response

from app.coach.account import grants, joining, links
from app.engine.person import Person
from app.training.values import Json
from app.web import new_keys
from app.web.account.page import Action, Section
from app.web.new_keys import NewKeys
from app.web.visits import Visit


async def _links(visit: Visit) -> Json:
    return {"links": await links.links_of(visit.person)}


async def _link_ids(person: Person) -> set[str]:
    return {each.digest for each in await links.links_of(person)}


async def _add(visit: Visit) -> Response:
    new = visit.form.read(links.NewLink)
    return await new_keys.show(visit, NewKeys(template="new_link.html", link=await links.add_link(visit.person, new)))


async def _replace(visit: Visit) -> Response:
    link = await links.replace_link(visit.person, visit.form["id"])
    return await new_keys.show(visit, NewKeys(template="new_link.html", link=link, replaced=True))


async def _revoke(visit: Visit) -> None:
    await links.revoke_link(visit.person, visit.form["id"])


LINKS = Section(
    "links",
    "Links",
    _links,
    [
        Action("add", _add, queued=False, known_ids=_link_ids),
        Action("replace", _replace, queued=False),
        Action("revoke", _revoke, "That link no longer works.", queued=False),
    ],
)


async def _grants(visit: Visit) -> Json:
    """With OAuth off, those that are left can still be revoked: they would work again if it came back on."""
    held = await grants.grants_of(visit.person)
    return {"grants": held, "hidden": not (held or visit.services.oauth)}


async def _revoke_grant(visit: Visit) -> None:
    await grants.revoke_grant(visit.person, visit.form["id"])


GRANTS = Section(
    "grants", "Signed-in chats", _grants, [Action("revoke", _revoke_grant, "That chat is signed out.", queued=False)]
)


async def _browsers(visit: Visit) -> Json:
    assert visit.browser
    browsers = await visit.services.vault.credentials_of(visit.person.store, ["browser"])
    return {"browsers": browsers, "this": visit.browser.digest, "label": await joining.label_of(visit.person)}


async def _sign_out(visit: Visit) -> None:
    await visit.services.vault.revoke(visit.person.store, visit.form["id"])


async def _renew(visit: Visit) -> Response:
    assert visit.browser
    account_key = await joining.renew_account_key(visit.person, visit.form["account_key"], visit.browser.digest)
    return await new_keys.show(visit, NewKeys(template="new_key.html", account_key=account_key))


KEYS = Section(
    "keys",
    "Sign-in",
    _browsers,
    [Action("signout", _sign_out, "That browser is signed out.", queued=False), Action("renew", _renew, queued=False)],
)
