"""The Personal API key: Garmin's official, read-only way in, which serves some of the same paths on another host."""

import re

from app.engine.access import Secrets
from app.errors import BadInput, Blocked, ReconnectNeeded, SignInRefused
from app.providers.fields import claims
from app.providers.garmin.api.hosts import DOMAINS, Hosts
from app.providers.garmin.api.library import UPLOAD_EXPORT
from app.providers.http import Http

KEY_PAGE = "https://connect.garmin.com/app/settings/personalApiToken"
_EXCHANGE = "/personalapitoken-service/personal-api/personal-api-key/token"


class NeedsSignIn(BadInput):
    def __init__(self, what: str) -> None:
        super().__init__(f"A Personal API key does not cover {what}. For that, reconnect with the full Garmin sign-in.")


def is_key(secrets: Secrets) -> bool:
    return "api_key" in secrets


def read_key(pasted: str) -> Secrets:
    key = "".join(pasted.split())
    if not re.fullmatch(r"[!-~]{1,1000}", key):
        raise SignInRefused(f"That is not a Personal API key. Make one at {KEY_PAGE} and paste all of it.")
    return {"api_key": key, "domain": DOMAINS[0]}  # the China host is reported not to work


async def exchange(http: Http, hosts: Hosts, secrets: Secrets) -> Secrets:
    """Trade the key for a day's access token. The key itself does not change."""
    url = hosts.url("personal.connectapi", secrets["domain"]) + _EXCHANGE
    headers = {"Authorization": f"ApiKey {secrets['api_key']}", "Accept": "*/*"}
    reply = await http.send("Garmin", "POST", url, headers=headers)
    # A web page with a 403 comes from the edge, and says nothing about the key.
    if reply.status in (400, 401) or (reply.status == 403 and not reply.is_html):
        raise ReconnectNeeded
    if reply.status == 403:
        raise Blocked(f"Garmin refused this server (HTTP 403), whatever the key. {UPLOAD_EXPORT}")
    token = reply.body.decode(errors="replace").strip()
    if not reply.ok or not claims(token):
        raise reply.unexpected()
    return {**secrets, "di_token": token}
