"""Reaching the running server as one person. The link comes from the environment, since arguments show in `ps`."""

import json
import re

import httpx

from app.errors import BadInput, Unavailable
from app.providers.fields import dig, text
from app.settings import Settings
from app.training.values import Json

WAIT_SECONDS = 90
_HEADERS = {"Accept": "application/json, text/event-stream"}  # MCP asks for both; Spotter answers in JSON
_LINK = re.compile(r"https?://[^/@?#\s]+/mcp/[A-Za-z0-9_-]+")


def call_tool(settings: Settings, name: str, **arguments: object) -> Json:
    """One MCP call. The server is stateless, so it needs no handshake."""
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
    match ask(settings, "", request):
        case {"result": {"content": [{"text": str(said)}], "isError": True}} | {"error": {"message": str(said)}}:
            raise Unavailable(said)
        case {"result": {"content": [{"text": str(said)}]}}:
            return dict(json.loads(said))
    raise BadInput("The address in SPOTTER_LINK did not answer as Spotter does. Check it.")


def ask(settings: Settings, path: str, body: Json | None = None) -> Json:
    """Post to an address under the link. httpx's errors quote the link, so none of their text is passed on."""
    link = (settings.link or "").strip().rstrip("/")
    if not _LINK.fullmatch(link):
        raise BadInput("Set SPOTTER_LINK to a whole personal link, such as https://coach.example.org/mcp/<key>")
    try:
        response = httpx.post(link + path, json=body, headers=_HEADERS, timeout=WAIT_SECONDS, trust_env=False)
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
