"""Answer only under our own names, so that another site cannot reach this one by pointing its DNS here."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send


class KnownHosts:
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
