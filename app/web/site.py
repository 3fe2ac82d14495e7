"""Every page, by its address. Any other gets a plain 404, which chat clients rely on when they look for OAuth."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from app.coach.account import joining
from app.engine.connector import Connector
from app.engine.person import Person, Services
from app.errors import Unavailable
from app.rates import Counters, PairingLimit
from app.settings import Settings
from app.vault.credentials import Unlocked
from app.web import account, approvals, charts, connecting, importing, new_keys, oauth, pairing
from app.web.pages import Page
from app.web.rendering import render, static_routes
from app.web.visits import Site


def pages(connectors: Iterable[Connector]) -> list[Page]:
    return [
        *pairing.PAGES,
        new_keys.PAGE,
        Page("/connect/apps", connecting.apps, new_keys.saved("/connect/apps")),
        *(page for each in connectors for page in connecting.AppPage(each).pages),
        *importing.PAGES,
        *approvals.PAGES,
        *account.PAGES,
        *charts.PAGES,
    ]


def routes(services: Services, settings: Settings, counters: Counters) -> list[BaseRoute]:
    async def health(_: Request) -> Response:
        try:
            await services.vault.count_people()
        except Unavailable:
            return JSONResponse({"status": "database unavailable"}, 503)
        return JSONResponse({"status": "ok"})

    served = [*pages(services.all_connectors.values()), *(oauth.PAGES if services.oauth else [])]
    limit = PairingLimit(settings.pairing_rate, counters)
    site = Site(services, settings.signup == "open", limit, frozenset(page.path for page in served))
    for_clients = oauth.routes(services) if services.oauth else []
    return [Route("/healthz", health), *static_routes(), *(page.route(site) for page in served), *for_clients]


async def link_page(services: Services, link: Unlocked | None) -> ASGIApp:
    """What a link shows when it is opened in a browser. It signs nobody in."""
    account = f"{services.public_url}/account"
    if link is None:
        return render("link_unknown.html", 404, account=account)
    # Someone who has lost their account key has only this left to find their label by.
    label = await joining.label_of(Person(link.store, services)) if link.kind == "link" else None
    return render("link_opened.html", account=account, label=label)


class KnownHosts:
    """Answers only under our own names, so that another site cannot reach this one by pointing its DNS here."""

    def __init__(self, app: ASGIApp, public_url: str) -> None:
        self._app = app
        self._names = {urlsplit(public_url).hostname, "localhost", "127.0.0.1", "::1"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A proxy's health check comes under the container's address.
        if scope["type"] != "http" or scope["path"] == "/healthz" or self._known(Headers(scope=scope).getlist("host")):
            await self._app(scope, receive, send)
        else:
            refusal = "Spotter is not served under this name. The host sets its address in SPOTTER_PUBLIC_URL."
            await PlainTextResponse(refusal, 421)(scope, receive, send)

    def _known(self, hosts: list[str]) -> bool:
        try:
            return len(hosts) == 1 and urlsplit(f"//{hosts[0]}").hostname in self._names
        except ValueError:
            return False
