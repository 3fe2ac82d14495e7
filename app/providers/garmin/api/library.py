"""The adapter around `garminconnect`, which does the signing in and the token refresh.

It relies on the library's private names and on the wording of its errors, which is why the version is pinned. Those
errors can quote tokens and tickets, so ours are raised outside the `except` block and keep no link to them.
"""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import garminconnect.client
from garminconnect.client import Client, constants, sso
from garminconnect.client.transport import _native_headers

from app.engine.access import Secrets
from app.errors import Blocked, ReconnectNeeded, SignInRefused, SpotterError, Unavailable
from app.providers.garmin.api.hosts import Hosts
from app.training.values import Json

STRATEGIES = ("mobile+cffi", "mobile+requests", "widget+cffi", "portal+cffi", "portal+requests")
# At worst these submit a password 4 times, where all five submit it 11 times. Only the last strategy's error is
# reported, and the widget's tells the most.
DEFAULT_STRATEGIES = ("mobile+cffi", "widget+cffi")
PASTE_TOKENS = "The way round is to run `spotter garmin-login` on your own computer and paste the tokens it prints."
UPLOAD_EXPORT = (
    "Workouts can still come in: order Garmin's export under Data Management in the Garmin account, which can take "
    "days, and upload its ZIP, or a workout's FIT file, at /import."
)

# Both quote replies and addresses in their logs.
logging.getLogger("garminconnect").setLevel(logging.CRITICAL)
logging.getLogger("urllib3").setLevel(logging.ERROR)

_DELAYS = [f"{flow}_DELAY_{bound}_S" for flow in ("MOBILE", "WIDGET", "LOGIN") for bound in ("MIN", "MAX")]
_CURL = vars(garminconnect.client)["cffi_requests"]
# Without TLS, curl asks to upgrade to HTTP/2, and uvicorn drops the body of such a request.
_PLAIN_CURL = SimpleNamespace(
    Session=partial(_CURL.Session, http_version="v1"), post=partial(_CURL.post, http_version="v1")
)

_REFUSALS = {
    r"Widget authentication failed: '.*(?i:locked)": "Garmin has locked this account. Unlock it at Garmin Connect.",
    r"unexpected title 'Set Password'": "Garmin wants a new password. Set one at Garmin Connect, then use it here.",
    r"account restricted": "Garmin does not let this account sign in on the web, as with children's accounts.",
    r"Invalid Username or Password|Widget authentication failed|unexpected title 'GARMIN Authentication Application'": (
        "Garmin did not accept that email and password. Check both, and whether the account is on garmin.cn."
    ),
    r"Invalid MFA client_state": "That Garmin sign-in can no longer be finished. Start again with your password.",
    # An endpoint that judged the code gives a status in capitals. The same error also reports network failures.
    r"verifyCode: [A-Z_]+['\"]|Widget MFA failed: .*(?i:mfa|authentication)": (
        "Garmin did not accept that code. Check it, or start again with your password to get a new one."
    ),
}
_LIMITED = r"TooManyRequests|(HTTP|returned) (403|427|429)\b|429 in JSON|CAPTCHA|missing CSRF token"


class RateLimited(Exception):
    """Garmin turned a sign-in away without judging the password or the code."""


class Library:
    """Every method blocks, and uses a client of its own, so that nothing passes from one person to another."""

    def __init__(self, hosts: Hosts, strategies: Sequence[str]) -> None:
        if not strategies or not set(strategies) <= set(STRATEGIES):
            raise ValueError(f"Garmin's sign-in strategies must be one or more of: {', '.join(STRATEGIES)}.")
        self._hosts = hosts
        self._skipped = set(STRATEGIES) - set(strategies)

    def sign_in(self, email: str, password: str, domain: str) -> tuple[Secrets | None, Json]:
        """The secrets, or else None and the state that `send_code` needs."""
        with self._client(domain) as client:
            status, state = _call_library(lambda: client.login(email, password, return_on_mfa=True), _sign_in_failure)
            return (None, state) if status == "needs_mfa" else (_secrets(client), {})

    def send_code(self, state: Json, code: str) -> Secrets:
        with self._client(state["domain"]) as client:
            _call_library(lambda: client.resume_login(state, code), _sign_in_failure)
            return _secrets(client)

    def refresh(self, secrets: Secrets) -> Secrets:
        with self._client(secrets["domain"]) as client:
            client.di_refresh_token, client.di_client_id = secrets["di_refresh_token"], secrets["di_client_id"]
            _call_library(client._refresh_di_token, _refresh_failure)
            return _secrets(client)

    @contextmanager
    def _client(self, domain: str) -> Iterator[Client]:
        _configure(stand_in=self._hosts.loopback)
        client, url = Client(domain=domain), self._hosts.url
        client.skip_strategies = self._skipped
        # On a 403 from the data host it would submit the password again. `read_account` proves the tokens instead.
        client.verify_login = False
        # All seven, or a fallback would go to Garmin's own host.
        client._sso = url("sso", domain)
        client._connect = url("connect", domain)
        client._connectapi = url("connectapi", domain)
        client._di_token_url = url("diauth", domain) + "/di-oauth2-service/oauth/token"
        client._ios_service_url = url("mobile.integration", domain) + "/gcm/ios"
        client._mobile_sso_service_url = url("mobile.integration", domain) + "/gcm/android"
        client._portal_service_url = url("connect", domain) + "/app"
        # A default entry in the host's netrc would replace the bearer token.
        client._api_session.trust_env = False
        with client.cs, client._api_session:
            yield client


def api_headers(access_token: str) -> dict[str, str]:
    """What Garmin's mobile app sends with a data call."""
    return _native_headers({"Authorization": f"Bearer {access_token}", "Accept": "application/json"})


def _configure(*, stand_in: bool) -> None:
    """Set the library's globals. A stand-in needs no anti-bot sleeps, and is spoken to in plain HTTP/1.1."""
    for name in _DELAYS:
        setattr(sso, name, 0 if stand_in else getattr(constants, name))
    vars(garminconnect.client)["cffi_requests"] = _PLAIN_CURL if stand_in else _CURL


def _call_library[T](call: Callable[[], T], translate: Callable[[str], Exception]) -> T:
    try:
        return call()
    except Exception as error:
        failure = translate(f"{type(error).__name__}: {error}")
    raise failure


def _sign_in_failure(message: str) -> Exception:
    for pattern, words in _REFUSALS.items():
        if re.search(pattern, message):
            return SignInRefused(words)
    if re.search(_LIMITED, message):
        return RateLimited()
    return Unavailable(f"Garmin's sign-in could not be reached, or did not finish. Try again later. {PASTE_TOKENS}")


def _refresh_failure(message: str) -> SpotterError:
    if re.search(r"DI token refresh failed: 40[01]$", message):
        return ReconnectNeeded("Garmin no longer accepts the stored sign-in, so retrying will not help.")
    if re.search(r"DI token refresh failed: 403$", message):
        return Blocked(f"Garmin refused to renew the sign-in from this server (HTTP 403). {UPLOAD_EXPORT}")
    return Unavailable("Garmin could not renew the sign-in just now. Nothing is lost; try again later.")


def _secrets(client: Client) -> Secrets:
    # When the token host fails, the library settles for a web cookie and reports success without tokens.
    if not (client.di_token and client.di_refresh_token and client.di_client_id):
        raise Unavailable("Garmin accepted the sign-in but gave no lasting tokens. Try again later.")
    return {
        "di_token": client.di_token,
        "di_refresh_token": client.di_refresh_token,
        "di_client_id": client.di_client_id,
        "domain": client.domain,
    }
