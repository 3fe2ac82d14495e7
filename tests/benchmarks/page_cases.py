"""The visits to every page. One that is not named here is opened plainly, as one about a period."""

from urllib.parse import parse_qsl, urlsplit

import httpx2

from app.web import oauth, site
from app.web.visits import NEW_KEYS_PATH
from tests.benchmarks.apps import PROVIDERS
from tests.benchmarks.cases import Case, write
from tests.benchmarks.files import fitbod_export
from tests.benchmarks.tool_cases import a_change, a_proposal
from tests.oauth.client import OAuthClient
from tests.web.client import Page

# Forms that are not sent. The first change only credentials or only redirect, and the last are in `waits`.
_NOT_SENT = {
    "/connect", "/signin", "/signout", "/recover", "/oauth/authorize", "/connect/apps", "/account",
    "/account/links/add", "/account/links/replace", "/account/links/revoke", "/account/grants/revoke",
    "/account/keys/signout", "/account/keys/renew", NEW_KEYS_PATH, *(f"/connect/{each}" for each in PROVIDERS),
    "/account/apps/disconnect", "/account/data/delete",
}  # fmt: skip


async def _a_consent_request(member, _):
    async with httpx2.AsyncClient(base_url=member.rig.server.address, trust_env=False) as http:
        return dict(parse_qsl(urlsplit((await OAuthClient(http).register()).address()).query))


def _a_small_file(member, number):
    return {"file": fitbod_export(20, f"{member.day(-30 - number % 300)} 12:00")}


async def _an_imported_file(member, number):
    async def imported():
        return {each["id"] for each in Page(await member.get("/account")).hidden("/account/files/remove")}

    before = await imported()
    await member.post("/import", **_a_small_file(member, number))
    [id] = await imported() - before
    return {"id": id}


async def _something_in_the_log(member, number):
    await member.call("update_athlete", notes=f"Note {number}")
    return {}


_VISITS = [
    Case("GET /account/charts", "12 weeks"),
    Case("GET /account/charts", "1 year", {"period": "1y"}),
    Case("GET /account/charts", "ten years", {"period": "10y"}, "all time"),
    Case("GET /oauth/authorize", arguments=_a_consent_request),
    *(Case(f"GET /account/{file}", span="every row") for file in ("export.json", "sets.csv", "workouts.csv")),
    write("POST /import", "one workout", _a_small_file),
    write("POST /account/files/remove", "one workout", _an_imported_file),
    write("POST /approvals", "", a_proposal),
    write("POST /account/settings/save", "", lambda _, n: {"name": f"Ana {n}", "timezone": "UTC", "units": "metric"}),
    write("POST /account/changes", "undoing a workout", a_change),
    write("POST /account/changes/clear", "", _something_in_the_log),
    Case("POST /connect/fitbod/writes", arguments=lambda _, n: {"writes": ("off", "on")[n % 2]}),
]


def page_cases(connectors):
    named, routes = {each.route for each in _VISITS}, [f"GET {page.path}" for page in _pages(connectors)]
    return [*(Case(route) for route in routes if route not in named), *_VISITS]


def forms(connectors):
    """The routes of those that must have a case."""
    return [f"POST {page.path}" for page in _pages(connectors) if page.post and page.path not in _NOT_SENT]


def _pages(connectors):
    return [*site.pages(connectors), *oauth.PAGES]
