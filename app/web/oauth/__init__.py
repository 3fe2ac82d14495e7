"""OAuth: everyone pastes the same address, and signs in on our own page. No address that a client names is fetched."""

from urllib.parse import urlsplit

from starlette.routing import Route

from app.engine.person import Services
from app.errors import BadInput
from app.web.oauth import consent, discovery, endpoints
from app.web.oauth.clients import is_protected

PAGES = [consent.PAGE]


def routes(services: Services) -> list[Route]:
    """What clients call by themselves."""
    if not is_protected(urlsplit(services.public_url)):
        raise BadInput(
            "SPOTTER_OAUTH=on needs an https address, or tokens would travel in the clear, and this server's is "
            f"{services.public_url}. Set SPOTTER_PUBLIC_URL to an https address, or SPOTTER_OAUTH=off."
        )
    return [*discovery.routes(services), *endpoints.routes(services)]
