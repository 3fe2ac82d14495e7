"""What a client calls by itself: registering, getting tokens and revoking them.

These read no cookie, and are off the pairing limit because hosted clients share their addresses.
"""

import asyncio
from base64 import b64decode
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from functools import partial
from urllib.parse import parse_qsl, unquote_plus

from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from app.engine.person import Services
from app.errors import Unavailable
from app.logs import report_crash
from app.training.values import Json
from app.vault import tokens
from app.vault.sealing import code_challenge, digest, new_credential
from app.vault.tokens import CodeRequest, InvalidGrant
from app.web.forms import STALLED_SECONDS
from app.web.oauth.clients import GRANT_TYPES, AuthMethod, OAuthClient, client_of, invalid_redirect_uris, new_client
from app.web.oauth.parameters import OAuthError, Parameters

REGISTER_PATH, TOKEN_PATH, REVOKE_PATH = "/oauth/register", "/oauth/token", "/oauth/revoke"
MAX_BODY_BYTES = 16 << 10

_TOKEN_PARAMETERS = (
    *("grant_type", "client_id", "client_secret", "resource", "scope"),
    *("code", "code_verifier", "redirect_uri", "refresh_token"),
)
_HEADERS = {"Cache-Control": "no-store", "Pragma": "no-cache", "X-Content-Type-Options": "nosniff"}

type _Endpoint = Callable[[Services, Request], Awaitable[Json]]


class _Registration(BaseModel):
    """Other fields are ignored. The SDK's model would rewrite the URIs, which must match as they were given."""

    redirect_uris: tuple[str, ...]
    client_name: str | None = None
    token_endpoint_auth_method: AuthMethod | None = None


def routes(services: Services) -> list[Route]:
    served = [(REGISTER_PATH, _register, 201), (TOKEN_PATH, _token, 200), (REVOKE_PATH, _revoke, 200)]
    return [Route(path, partial(_serve, services, each, status), methods=["POST"]) for path, each, status in served]


async def _serve(services: Services, endpoint: _Endpoint, status: int, request: Request) -> Response:
    try:
        return JSONResponse(await endpoint(services, request), status, _HEADERS)
    except OAuthError as refusal:
        error = refusal
    except InvalidGrant as refusal:
        error = OAuthError("invalid_grant", str(refusal))
    except Unavailable as fault:  # never invalid_grant, at which a client drops its tokens
        error = OAuthError("temporarily_unavailable", str(fault), 503)
    except Exception:
        error = OAuthError("server_error", report_crash("page", request.url.path), 500)
    return JSONResponse({"error": error.code, "error_description": str(error)}, error.status, _HEADERS | error.headers)


async def _register(_: Services, request: Request) -> Json:
    asked = _registration(await _body(request))
    method = asked.token_endpoint_auth_method or "none"
    secret = "" if method == "none" else new_credential()
    client = new_client(asked.client_name or "", asked.redirect_uris, secret and digest(secret))
    return {
        "client_id": client.id,
        **({"client_secret": secret, "client_secret_expires_at": 0} if secret else {}),
        **({"client_name": client.name} if client.name else {}),
        "redirect_uris": client.redirect_uris,
        "token_endpoint_auth_method": method,
        "grant_types": GRANT_TYPES,
        "response_types": ["code"],
    }


def _registration(body: bytes) -> _Registration:
    try:
        return _Registration.model_validate_json(body)
    except ValidationError as error:
        fault = error.errors()[0]
    if fault["loc"][:1] == ("redirect_uris",):
        raise invalid_redirect_uris()
    message = f"{fault['loc'][0]}: {fault['msg']}." if fault["loc"] else "Send the client's metadata as a JSON object."
    raise OAuthError("invalid_client_metadata", message)


async def _token(services: Services, request: Request) -> Json:
    form = Parameters(await _form(request), _TOKEN_PARAMETERS)
    if form["grant_type"] not in GRANT_TYPES:
        raise OAuthError("unsupported_grant_type", f"The grant types are {' and '.join(GRANT_TYPES)}.")
    client = _authenticated(request, form)
    form.check_resource(services)
    if form["grant_type"] == "refresh_token":  # `scope` is ignored: clients send what they first asked for
        pair = await tokens.refresh(services.vault, form["refresh_token"], client.id)
    else:
        challenge = code_challenge(form["code_verifier"])
        asked = CodeRequest(client_id=client.id, redirect_uri=form["redirect_uri"], code_challenge=challenge)
        pair = await tokens.exchange(services.vault, form["code"], asked)
    return {
        "access_token": pair.access,
        "token_type": "Bearer",
        "expires_in": int(tokens.LIFE["access"].total_seconds()),
        "refresh_token": pair.refresh,
        "scope": pair.scope,
    }


def _authenticated(request: Request, form: Parameters) -> OAuthClient:
    """The secret may come in the form or by Basic, whichever way was registered: clients mix them up."""
    scheme, _, encoded = request.headers.get("authorization", "").partition(" ")
    basic = scheme.lower() == "basic"
    id, secret = _basic_credentials(encoded) if basic else (form["client_id"], "")
    client = client_of(id) if form.get("client_id", id) == id else None
    if client is None or not client.is_proved_by(secret or form.get("client_secret", "")):
        challenge = {"WWW-Authenticate": 'Basic realm="Spotter"'} if basic else None
        raise OAuthError("invalid_client", "The client_id or its secret is wrong. Register again.", 401, challenge)
    return client


def _basic_credentials(encoded: str) -> tuple[str, str]:
    try:
        id, _, secret = b64decode(encoded).decode().partition(":")
    except ValueError:
        return "", ""
    return unquote_plus(id), unquote_plus(secret)


async def _revoke(services: Services, request: Request) -> Json:
    """Holding the token is proof enough, and the answer does not say whether it was one."""
    await tokens.revoke(services.vault, Parameters(await _form(request), ["token"])["token"])
    return {}


async def _form(request: Request) -> list[tuple[str, str]]:
    body = await _body(request)
    if not request.headers.get("content-type", "").lower().startswith("application/x-www-form-urlencoded"):
        raise OAuthError("invalid_request", "Send the fields as application/x-www-form-urlencoded.")
    return parse_qsl(body.decode(errors="replace"))


async def _body(request: Request) -> bytes:
    body = b""
    try:
        async with asyncio.timeout(STALLED_SECONDS), aclosing(request.stream()) as chunks:
            async for chunk in chunks:
                if len(body := body + chunk) > MAX_BODY_BYTES:
                    message = f"The request is larger than {MAX_BODY_BYTES >> 10} KiB. Send less."
                    raise OAuthError("invalid_request", message, 413)
    except (TimeoutError, ClientDisconnect):
        raise OAuthError("invalid_request", "The request did not arrive whole. Send it again.", 408) from None
    return body
