"""OAuth clients. Registering stores nothing: an id spells out its client, so it is checked again at every use."""

import hmac
import re
from base64 import b64decode
from contextlib import suppress
from typing import Literal
from urllib.parse import SplitResult, urlsplit

from pydantic import TypeAdapter

from app.settings import is_loopback
from app.training.values import value
from app.vault.sealing import base64url, digest
from app.web.oauth.parameters import OAuthError

AuthMethod = Literal["none", "client_secret_post", "client_secret_basic"]

GRANT_TYPES = ("authorization_code", "refresh_token")
MAX_ID_LENGTH = 1000
MAX_REDIRECT_URIS = 5

_CLAUDE_CALLBACK = "https://claude.ai/api/mcp/auth_callback"
_CHATGPT_CALLBACK = re.compile(r"https://chatgpt\.com/(connector_platform_oauth_redirect|connector/oauth/[\w-]+)")
_CHATGPT_ID = "https://chatgpt.com/oauth/client.json"
# Visible ASCII without # or \: less than browsers take, so that the host which we show is the one that they go to.
_REDIRECT_URI = re.compile(r"(https?://(?:[a-zA-Z0-9._-]+|\[[0-9a-fA-F:]+\]))(?::[0-9]+)?([/?][!\"$-\[\]-~]*)?")
# The name, the redirect URIs and the secret's digest.
_ID = TypeAdapter(tuple[str, tuple[str, ...], str])


@value
class OAuthClient:
    id: str
    name: str  # its own claim
    redirect_uris: tuple[str, ...]
    secret_digest: str = ""  # a public client has none

    def redirects_to(self, uri: str) -> bool:
        if self.id == _CHATGPT_ID:
            return chat_at(uri) == "ChatGPT"
        return _is_redirect_uri(uri) and _comparable(uri) in map(_comparable, self.redirect_uris)

    def is_proved_by(self, secret: str) -> bool:
        return not self.secret_digest or hmac.compare_digest(digest(secret).encode(), self.secret_digest.encode())


# The addresses of these clients' metadata documents, in case one of them does not register.
_KNOWN = {
    id: OAuthClient(id=id, name=name, redirect_uris=uris)
    for id, name, uris in [
        ("https://claude.ai/oauth/mcp-oauth-client-metadata", "Claude", (_CLAUDE_CALLBACK,)),
        (
            "https://claude.ai/oauth/claude-code-client-metadata",
            "Claude Code",
            ("http://localhost/callback", "http://127.0.0.1/callback"),
        ),
        (_CHATGPT_ID, "ChatGPT", ()),
    ]
}


def new_client(name: str, redirect_uris: tuple[str, ...], secret_digest: str) -> OAuthClient:
    if not (0 < len(redirect_uris) <= MAX_REDIRECT_URIS and all(map(_is_redirect_uri, redirect_uris))):
        raise invalid_redirect_uris()
    id = base64url(_ID.dump_json((name, redirect_uris, secret_digest)))
    if len(id) > MAX_ID_LENGTH:
        message = f"The client_id would be over {MAX_ID_LENGTH} characters. Shorten client_name or redirect_uris."
        raise OAuthError("invalid_client_metadata", message)
    return OAuthClient(id=id, name=name, redirect_uris=redirect_uris, secret_digest=secret_digest)


def client_of(id: str) -> OAuthClient | None:
    """None unless registering could have given this very id."""
    with suppress(ValueError, OAuthError):
        client = _KNOWN.get(id) or new_client(*_ID.validate_json(b64decode(id[:MAX_ID_LENGTH] + "==", b"-_")))
        return client if client.id == id else None
    return None


def invalid_redirect_uris() -> OAuthError:
    return OAuthError(
        "invalid_redirect_uri",
        f"Give 1 to {MAX_REDIRECT_URIS} redirect_uris: https or loopback http, without a fragment or a user name.",
    )


def chat_at(redirect_uri: str) -> str | None:
    """The chat that this address is known to belong to."""
    if redirect_uri == _CLAUDE_CALLBACK:
        return "Claude"
    return "ChatGPT" if redirect_uri.isascii() and _CHATGPT_CALLBACK.fullmatch(redirect_uri) else None


def is_protected(address: SplitResult) -> bool:
    """Whether what is sent there is safe from the network."""
    return address.scheme == "https" or is_loopback(address.hostname or "")


def _is_redirect_uri(uri: str) -> bool:
    try:
        return bool(_REDIRECT_URI.fullmatch(uri)) and is_protected(parts := urlsplit(uri)) and parts.port != 0
    except ValueError:
        return False


def _comparable(uri: str) -> str:
    """A program on the person's computer listens on whichever port is free."""
    return _REDIRECT_URI.sub(r"\1\2", uri) if is_loopback(urlsplit(uri).hostname or "") else uri
