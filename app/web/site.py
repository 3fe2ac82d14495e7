"""Every page, by its address."""

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp

from app.coach.person import Services
from app.errors import Unavailable
from app.settings import Settings


def routes(services: Services, settings: Settings) -> list[BaseRoute]:
    async def health(_: Request) -> Response:
        try:
            await services.vault.count_people()
        except Unavailable:
            return JSONResponse({"status": "database unavailable"}, 503)
        return JSONResponse({"status": "ok"})

    return [Route("/healthz", health)]


def link_page(services: Services) -> ASGIApp:
    """What a link shows when it is opened in a browser."""
    return PlainTextResponse("This is your private Spotter link. Paste it into Claude or ChatGPT as a connector.")
