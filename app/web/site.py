"""Every page, by its address. Any other gets a plain 404, which chat clients rely on when they look for OAuth."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp

from app.coach.person import Services
from app.errors import Unavailable
from app.rates import Counters, RateLimit
from app.settings import Settings
from app.web import account, approvals, connecting, importing, pairing
from app.web.charts import page as charts
from app.web.pages import Page, leads_to
from app.web.providers import PROVIDER_PAGES, fitbod
from app.web.rendering import render, static_routes
from app.web.visits import Site

PAGES = [
    *pairing.PAGES,
    Page("/connect/apps", connecting.apps, leads_to("/connect/apps")),
    *(page for provider in PROVIDER_PAGES for page in provider.pages),
    *fitbod.PAGES,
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

    site = Site(services, settings.signup == "open", RateLimit(settings.pairing_rate, "pairing", counters))
    return [Route("/healthz", health), *static_routes(), *(page.route(site) for page in PAGES)]


def link_page(services: Services) -> ASGIApp:
    """What a link shows when it is opened in a browser. It is the same for everyone, and signs nobody in."""
    return render("link_opened.html", account=f"{services.public_url}/account")
