"""`/mcp/<key>` and `/mcp`: find the person by their link or token, apply its limit, and hand the request on."""

from collections.abc import Awaitable, Callable

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.coach.account.grants import MCP_PATH, RESOURCE_METADATA_PATH
from app.coach.connections.doctor import checkup
from app.engine.person import Person, Services
from app.errors import Unavailable
from app.gateway.server import Caller, build_server
from app.rates import RateLimit
from app.vault import tokens
from app.vault.credentials import Unlocked

MAX_BODY_BYTES = 1 << 20
_CHAT_ORIGINS = ["https://claude.ai", "https://chatgpt.com"]
_LOCAL_ORIGINS = ["http://127.0.0.1:*", "http://localhost:*", "http://[::1]:*"]

type LinkPage = Callable[[Unlocked | None], Awaitable[ASGIApp]]


class McpEndpoint:
    """Raw ASGI. A link never gets 401, which would send its chat client looking for OAuth."""

    def __init__(self, services: Services, limit: RateLimit, link_page: LinkPage) -> None:
        self.paths = ["/mcp/{key}", "/mcp/{key}/", "/mcp/{key}/doctor"]
        if services.oauth:
            self.paths += [MCP_PATH, f"{MCP_PATH}/"]
        self._services = services
        self._limit = limit
        self._link_page = link_page
        origins = [services.public_url, *_CHAT_ORIGINS, *_LOCAL_ORIGINS]
        self.sessions = StreamableHTTPSessionManager(
            build_server(),
            stateless=True,
            json_response=True,
            max_request_body_size=MAX_BODY_BYTES,
            # The Host header is checked for the whole site, before any route.
            security_settings=TransportSecuritySettings(validate_host=False, allowed_origins=origins),
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            answer = await (self._admit_link if "key" in scope["path_params"] else self._admit_token)(scope)
        except Unavailable as error:
            answer = _refusal(503, str(error))
        await answer(scope, receive, send)

    async def _admit_link(self, scope: Scope) -> ASGIApp:
        link = await self._services.vault.unlock(scope["path_params"]["key"], ("link", "read_link"))
        if scope["method"] == "GET" and "text/html" in Headers(scope=scope).get("accept", ""):
            return await self._link_page(link)
        if link is None:
            account = f"{self._services.public_url}/account"
            message = f"This link is unknown, or has been replaced. Its owner can make a new one at {account}"
            return _refusal(404, message)
        caller = Caller(Person(link.store, self._services), link.kind == "link", "link", link.digest)
        return await self._admit(scope, caller)

    async def _admit_token(self, scope: Scope) -> ASGIApp:
        scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
        access = await tokens.unlock(self._services.vault, token) if token else None
        if access is None:
            return self._challenge(token_sent=bool(token))
        caller = Caller(Person(access.store, self._services), access.scope == "read write", "sign-in", access.grant_id)
        return await self._admit(scope, caller)

    def _challenge(self, *, token_sent: bool) -> ASGIApp:
        metadata = self._services.public_url + RESOURCE_METADATA_PATH
        challenge = f'Bearer resource_metadata="{metadata}", scope="read write"'
        message = "Add this address to a chat as a connector, and sign in when it asks."
        if token_sent:
            challenge += ', error="invalid_token"'
            message = "This token is unknown, expired or revoked. Refresh it, or sign in again."
        return _refusal(401, message, {"WWW-Authenticate": challenge})

    async def _admit(self, scope: Scope, caller: Caller) -> ASGIApp:
        if scope["method"] != "POST":
            return _refusal(405, "This MCP endpoint is stateless and takes POST only.", {"Allow": "POST"})
        if wait := await self._limit.retry_after(caller.credential_id):
            message = f"Too many calls on this {caller.way_in}. Try again in {wait} seconds."
            return _refusal(429, message, {"Retry-After": str(wait)})
        if scope["path"].endswith("/doctor"):
            return JSONResponse(await checkup(caller.person))
        scope.setdefault("state", {})["caller"] = caller
        return self._serve

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The SDK refuses a body that is too large, but does not say what the limit is."""
        too_large = False

        async def unless_too_large(message: Message) -> None:
            nonlocal too_large
            if not (too_large := too_large or message.get("status") == 413):
                await send(message)

        await self.sessions.handle_request(scope, receive, unless_too_large)
        if too_large:
            message = f"The request is larger than {MAX_BODY_BYTES >> 20} MiB, so nothing was done. Send less at once."
            await _refusal(413, message)(scope, receive, send)


def _refusal(status: int, message: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"jsonrpc": "2.0", "id": None, "error": {"code": -32000, "message": message}}, status, headers)
