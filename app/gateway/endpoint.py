"""`/mcp/<key>` and `/mcp`: find the person by their link or token, apply its limit, and hand the request on."""

from collections.abc import Awaitable, Callable

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from app.coach.account.grants import MCP_PATH, RESOURCE_METADATA_PATH
from app.coach.connections.doctor import checkup
from app.engine.person import Person, Services
from app.errors import Unavailable
from app.gateway.bodies import MAX_BODY_BYTES, is_handshake, read_body, replaying
from app.gateway.server import Caller, build_server
from app.rates import Counters, RateLimit
from app.vault import tokens
from app.vault.credentials import Unlocked

HANDSHAKES_A_CALL = 10  # some clients repeat their handshake and every list before each call
_CHAT_ORIGINS = ["https://claude.ai", "https://chatgpt.com"]
_LOCAL_ORIGINS = ["http://127.0.0.1:*", "http://localhost:*", "http://[::1]:*"]

type LinkPage = Callable[[Unlocked | None], Awaitable[ASGIApp]]


class McpEndpoint:
    """Raw ASGI. A link never gets 401, which would send its chat client looking for OAuth."""

    def __init__(self, services: Services, rate: str, counters: Counters, link_page: LinkPage) -> None:
        self.paths = ["/mcp/{key}", "/mcp/{key}/", "/mcp/{key}/doctor"]
        if services.oauth:
            self.paths += [MCP_PATH, f"{MCP_PATH}/"]
        self._services = services
        self._calls = RateLimit(rate, "link", counters)
        self._handshakes = RateLimit(rate, "handshake", counters, times=HANDSHAKES_A_CALL)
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
        request = Request(scope, receive)
        try:
            answer = await (self._admit_link if "key" in request.path_params else self._admit_token)(request)
        except ClientDisconnect:
            return
        except Unavailable as error:
            answer = _refusal(503, str(error))
        await answer(scope, receive, send)

    async def _admit_link(self, request: Request) -> ASGIApp:
        link = await self._services.vault.unlock(request.path_params["key"], ("link", "read_link"))
        if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
            return await self._link_page(link)
        if link is None:
            account = f"{self._services.public_url}/account"
            message = f"This link is unknown, or has been replaced. Its owner can make a new one at {account}"
            return _refusal(404, message)
        caller = Caller(Person(link.store, self._services), link.kind == "link", "link", link.digest)
        return await self._admit(request, caller)

    async def _admit_token(self, request: Request) -> ASGIApp:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
        grant = await tokens.unlock(self._services.vault, token) if token else None
        if grant is None:
            return self._challenge(token_sent=bool(token))
        caller = Caller(Person(grant.store, self._services), grant.scope == "read write", "sign-in", grant.grant_id)
        return await self._admit(request, caller)

    def _challenge(self, *, token_sent: bool) -> ASGIApp:
        metadata = self._services.public_url + RESOURCE_METADATA_PATH
        challenge = f'Bearer resource_metadata="{metadata}", scope="read write"'
        message = "Add this address to a chat as a connector, and sign in when it asks."
        if token_sent:
            challenge += ', error="invalid_token"'
            message = "This token is unknown, expired or revoked. Refresh it, or sign in again."
        return _refusal(401, message, {"WWW-Authenticate": challenge})

    async def _admit(self, request: Request, caller: Caller) -> ASGIApp:
        if request.method != "POST":
            return _refusal(405, "This MCP endpoint is stateless and takes POST only.", {"Allow": "POST"})
        body, for_doctor = await read_body(request), request.scope["path"].endswith("/doctor")
        handshake = body is not None and not for_doctor and is_handshake(body)
        if wait := await (self._handshakes if handshake else self._calls).retry_after(caller.credential_id):
            what = "handshakes, lists and pings" if handshake else "calls"
            message = f"Too many {what} on this {caller.way_in}. Try again in {wait} seconds."
            return _refusal(429, message, {"Retry-After": str(wait)})
        if body is None:
            message = f"The request is larger than {MAX_BODY_BYTES >> 20} MiB, so nothing was done. Send less at once."
            return _refusal(413, message)
        if for_doctor:
            return JSONResponse(await checkup(caller.person))
        request.state.caller = caller
        return lambda scope, receive, send: self.sessions.handle_request(scope, replaying(body, receive), send)


def _refusal(status: int, message: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"jsonrpc": "2.0", "id": None, "error": {"code": -32000, "message": message}}, status, headers)
