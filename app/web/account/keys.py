"""The browsers that are signed in, and a new account key."""

from starlette.responses import Response

from app.coach.account import joining
from app.training.values import Json
from app.web.account.page import Action, Section
from app.web.visits import Visit


async def _load(visit: Visit) -> Json:
    assert visit.browser
    browsers = await visit.services.vault.credentials_of(visit.person.store, ["browser"])
    return {"browsers": browsers, "this": visit.browser.digest}


async def _sign_out(visit: Visit) -> None:
    await visit.services.vault.revoke(visit.person.store, visit.form["id"])


async def _renew(visit: Visit) -> Response:
    assert visit.browser
    name = (await joining.readable_profile(visit.person)).name
    account_key = await joining.renew_account_key(visit.person, visit.form["account_key"], visit.browser.digest)
    return visit.page("new_key.html", account_key=account_key, name=name)


SECTION = Section(
    "keys",
    "Sign-in",
    _load,
    [Action("signout", _sign_out, "That browser is signed out.", queued=False), Action("renew", _renew, queued=False)],
)
