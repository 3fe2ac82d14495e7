"""An OAuth client that takes one step at a time. It reads the redirect to its callback, and never follows it."""

import hashlib
import json
from base64 import urlsafe_b64encode
from urllib.parse import parse_qsl, urlencode, urlsplit

CALLBACK = "http://127.0.0.1:9/callback"
VERIFIER = "a-verifier-" + "v" * 40
CHALLENGE = urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")


def given(fields):
    return {name: each for name, each in fields.items() if each is not None}


def returned(response):
    """What a redirect to the callback carries."""
    assert response.status_code == 303, response.text
    return dict(parse_qsl(urlsplit(response.headers["location"]).query))


def fault(response):
    return response.status_code, response.json()["error"]


async def decide(visitor, **fields):
    """Post the open consent page's form."""
    form = {"decision": "allow", "read_only": "no"} | visitor.page.hidden("/oauth/authorize")[0] | fields
    return await visitor.http.post("/oauth/authorize", data=given(form))


class OAuthClient:
    """A field that is passed as None is left out."""

    def __init__(self, http, id=None, callback=CALLBACK):
        self.http, self.id, self.callback, self.secret = http, id, callback, None

    async def register(self, **metadata):
        asked = {"client_name": "Test chat", "redirect_uris": [self.callback]} | metadata
        self.registered = (await self.http.post("/oauth/register", json=asked)).raise_for_status().json()
        self.id, self.secret = self.registered["client_id"], self.registered.get("client_secret")
        return self

    def address(self, **changes):
        asked = {"response_type": "code", "client_id": self.id, "redirect_uri": self.callback, "state": "a state"}
        pkce = {"code_challenge": CHALLENGE, "code_challenge_method": "S256"}
        return "/oauth/authorize?" + urlencode(given(asked | pkce | changes), doseq=True)

    async def code(self, visitor, read_only="no", **changes):
        await visitor.open(self.address(**changes))
        return returned(await decide(visitor, read_only=read_only))["code"]

    async def exchange(self, code, /, **changes):
        form = {"code": code, "code_verifier": VERIFIER, "redirect_uri": self.callback}
        return await self._token({"grant_type": "authorization_code"} | form | changes)

    async def connect(self, visitor, **choices):
        return (await self.exchange(await self.code(visitor, **choices))).raise_for_status().json()

    async def refresh(self, tokens, **changes):
        return await self._token({"grant_type": "refresh_token", "refresh_token": tokens["refresh_token"]} | changes)

    async def ask(self, tokens, method="ping", path="/mcp", **params):
        headers = {"Authorization": f"Bearer {tokens['access_token']}", "Accept": "application/json"}
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return await self.http.post(path, json=message, headers=headers)

    async def works(self, tokens):
        return {200: True, 401: False}[(await self.ask(tokens)).status_code]

    async def call(self, tokens, tool, /, **arguments):
        """The answer, or the text of a tool's error."""
        result = (await self.ask(tokens, "tools/call", name=tool, arguments=arguments)).json()["result"]
        text = result["content"][0]["text"]
        return text if result.get("isError") else json.loads(text)

    async def _token(self, form):
        credentials = {"client_id": self.id, "client_secret": self.secret}
        return await self.http.post("/oauth/token", data=given(credentials | form))
