"""From a password or a pasted token to an account that a real read has proved."""

import asyncio
import hashlib
import re
from collections.abc import Awaitable, Callable

from app.engine.access import Access, Account, Clock, Secrets
from app.errors import ReconnectNeeded, SignInRefused, Unavailable
from app.providers.fields import claims, identifier
from app.providers.fitbod.api.client import REFRESH_TOKEN, TOKEN_SHAPE, Client
from app.providers.fitbod.api.hosts import Hosts
from app.providers.fitbod.api.listing import WORKOUTS, Listing
from app.providers.fitbod.api.profile import read_profile

_PUNCTUATION = "\"'`,;\u2018\u2019\u201c\u201d"
_HEADER_WORDS = re.compile(r"^(authorization:)?(bearer)?", re.IGNORECASE)
# Developer tools copy a cookie as `name=value`, as JSON, as a row of their table, or in a header with others.
_COOKIE = re.compile(rf"pegasus-refresh-token[\s={_PUNCTUATION}:]*([^;\t,]*)", re.IGNORECASE)


async def log_in(hosts: Hosts, email: str, password: str) -> str:
    """Trade a password for a refresh token."""
    email = email.strip()
    if not email or not password:
        raise SignInRefused("Enter both the email address and the password of your Fitbod account.")
    body = {"user": {"email": email, "password": password}}
    reply = await hosts.send(_rate_limit_key(email.lower()), "POST", "gate-keeper", "/users/login", body=body)
    # What a wrong password draws is not on record, so every usual way for an API to say so counts.
    if reply.status == 401 or (reply.status in (400, 403, 404, 422) and not reply.is_html):
        raise SignInRefused(
            "Fitbod did not accept that email address and password. Check both. If you joined with Apple, Google or "
            "Facebook you may have no password: paste a refresh token instead."
        )
    token = _clean_token(reply.headers.get("authorization", "")) if reply.ok else None
    if token is None:
        raise reply.unexpected()
    return token


async def verify_token(hosts: Hosts, clock: Clock, pasted: str) -> Account:
    token = _clean_token(pasted)
    if token is None:
        raise SignInRefused(
            "That is not a Fitbod refresh token. Paste all of the cookie pegasus-refresh-token: three runs of letters "
            "and digits, joined by dots."
        )
    tokens = _UnsavedTokens({REFRESH_TOKEN: token})
    client = Client(hosts, clock, Access(account_id=_rate_limit_key(token), tokens=tokens))
    try:
        await Listing(client, WORKOUTS).page(1, size=1)
    except ReconnectNeeded:
        raise SignInRefused(
            "Fitbod did not accept that refresh token. It may be cut short, expired, or older than your password. "
            "Copy a new one, or sign in with your email address and password."
        ) from None
    profile = await read_profile(client)
    account_id = identifier(claims(token).get("sub")) or profile.user_id
    if account_id is None:
        raise Unavailable("Fitbod did not say whose account this is. Try again later; if it lasts, tell the host.")
    return Account(id=account_id, name=profile.basics.name, secrets=tokens.secrets, basics=profile.basics)


def _clean_token(pasted: str) -> str | None:
    """A token without the line breaks, quotes, cookie name and header words that get copied along with it."""
    if cookie := _COOKIE.search(pasted):
        pasted = cookie[1].rstrip().removesuffix("}")
    token = _HEADER_WORDS.sub("", "".join(pasted.split()).strip(_PUNCTUATION)).strip(_PUNCTUATION)
    return token if TOKEN_SHAPE.fullmatch(token) else None


def _rate_limit_key(credential: str) -> str:
    """Used in place of the account id until that is verified, so that a stranger cannot use up its owner's rate."""
    return hashlib.sha256(credential.encode()).hexdigest()


class _UnsavedTokens:
    """The tokens of a connection that does not exist yet."""

    def __init__(self, secrets: Secrets) -> None:
        self.secrets = secrets
        self._lock = asyncio.Lock()

    async def get(self, usable: Callable[[Secrets], bool], renew: Callable[[Secrets], Awaitable[Secrets]]) -> Secrets:
        async with self._lock:
            if not usable(self.secrets):
                self.secrets = await renew(self.secrets)
            return self.secrets
