"""Reaching the running server as one person. The link comes from the environment, since arguments show in `ps`."""

import re

import httpx

from app.errors import BadInput, Unavailable
from app.providers.fields import dig, text
from app.settings import Settings
from app.training.values import Json

WAIT_SECONDS = 90
_LINK = re.compile(r"https?://[^/@?#\s]+/mcp/[A-Za-z0-9_-]+")


def ask(settings: Settings, path: str) -> Json:
    """Post to an address under the link. httpx's errors quote the link, so none of their text is passed on."""
    link = (settings.link or "").strip().rstrip("/")
    if not _LINK.fullmatch(link):
        raise BadInput("Set SPOTTER_LINK to a whole personal link, such as https://coach.example.org/mcp/<key>")
    try:
        response = httpx.post(link + path, timeout=WAIT_SECONDS, trust_env=False)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Unavailable(
            f"The server in SPOTTER_LINK did not answer ({type(error).__name__}). Check the address, and that it runs."
        ) from None
    try:
        answer = response.json()
    except ValueError:
        answer = None
    if response.is_success and isinstance(answer, dict):
        return answer
    stranger = f"The address in SPOTTER_LINK answered HTTP {response.status_code}, and not as Spotter does. Check it."
    raise BadInput(text(dig(answer, "error", "message"), 500) or stranger)
