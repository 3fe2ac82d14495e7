"""A client's request for access: checked, put into words for the person, and answered."""

import re
from collections.abc import Iterable
from urllib.parse import urlencode, urlsplit

from app.coach.account.grants import mcp_address
from app.engine.person import Services
from app.errors import BadInput
from app.settings import is_loopback
from app.training.values import value
from app.vault.tokens import CodeRequest
from app.web.oauth.clients import OAuthClient, chat_at, client_of
from app.web.oauth.parameters import Parameters

MAX_QUERY_BYTES = 3000  # it has to fit in a cookie
_CLAIM_SHOWN = 80  # characters
_KNOWN = (
    *("response_type", "client_id", "redirect_uri", "code_challenge", "code_challenge_method"),
    *("state", "scope", "resource"),
)


@value
class AuthorizationRequest:
    client: OAuthClient
    parameters: Parameters

    @property
    def query(self) -> str:
        return urlencode(self.parameters)

    @property
    def redirect_uri(self) -> str:
        return self.parameters["redirect_uri"]

    @property
    def code_request(self) -> CodeRequest:
        challenge = self.parameters["code_challenge"]
        return CodeRequest(client_id=self.client.id, redirect_uri=self.redirect_uri, code_challenge=challenge)

    @property
    def read_only(self) -> bool:
        named = self.parameters.get("scope", "").split()
        return "read" in named and "write" not in named

    @property
    def host(self) -> str:
        return urlsplit(self.redirect_uri).hostname or ""

    @property
    def chat(self) -> str | None:
        return chat_at(self.redirect_uri)

    @property
    def is_local(self) -> bool:
        return is_loopback(self.host)

    @property
    def claim(self) -> str:
        """What the client calls itself, without characters that hide or reorder the words around it."""
        return "".join(filter(str.isprintable, " ".join(self.client.name.split())))[:_CLAIM_SHOWN]

    @property
    def grant_name(self) -> str:
        """What we know comes first, and the claim after it."""
        known = "A program on your computer" if self.is_local else self.host
        return self.chat or (f"{known} (“{self.claim}”)" if self.claim else known)

    def answer(self, services: Services, **outcome: str) -> str:
        """Where the browser goes next. The redirect URI's own query stays as it is."""
        state = {"state": self.parameters["state"]} if "state" in self.parameters else {}
        query = urlencode(outcome | state | {"iss": mcp_address(services)})
        return f"{self.redirect_uri}{'&' if '?' in self.redirect_uri else '?'}{query}"


def read_request(services: Services, pairs: Iterable[tuple[str, str]]) -> AuthorizationRequest:
    given = Parameters(pairs, _KNOWN)
    if len(urlencode(given)) > MAX_QUERY_BYTES:
        raise BadInput(f"The request is larger than {MAX_QUERY_BYTES // 1000} kB.")
    if (client := client_of(given["client_id"])) is None:
        raise BadInput("The client_id is not one that this Spotter gave out.")
    if not client.redirects_to(given["redirect_uri"]):
        raise BadInput("The redirect_uri is not one that this client registered.")
    if given["response_type"] != "code":
        raise BadInput("The response_type must be code.")
    if given.get("code_challenge_method") != "S256":
        raise BadInput("The code_challenge_method must be S256.")
    if not re.fullmatch(r"[\w-]{43}", given["code_challenge"], re.ASCII):
        raise BadInput("The code_challenge must be a SHA-256 in 43 characters of base64url.")
    if not given.get("state", "").isprintable():
        raise BadInput("The state has control characters, which a form cannot carry.")
    given.check_resource(services)
    return AuthorizationRequest(client=client, parameters=given)
