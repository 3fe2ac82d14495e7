"""From a password and perhaps a code, or from pasted text, to tokens."""

import asyncio
import hashlib
import json
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from app.engine.access import Clock, CodeNeeded, Secrets
from app.errors import SignInRefused, SpotterError
from app.providers.fields import dig, text
from app.providers.garmin.api.cooldowns import Cooldowns
from app.providers.garmin.api.hosts import DOMAINS, Domain
from app.providers.garmin.api.library import Library, RateLimited
from app.providers.slots import Slots
from app.training.values import Json

THREADS = 4
WAIT_SECONDS = 120  # for a thread, so that no password is sent long after its page has given up


class PasswordSignIn:
    """A sign-in sleeps for many seconds in a thread that cannot be stopped, so it has a pool of its own.

    Each attempt is shielded: when its caller leaves, it keeps the account's slot and still records how it ended.
    """

    def __init__(self, library: Library, clock: Clock) -> None:
        self._library = library
        self._cooldowns = Cooldowns(clock)
        self._pool = ThreadPoolExecutor(THREADS, "garmin-sign-in")
        self._threads = Slots("Garmin", THREADS, WAIT_SECONDS)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def with_password(self, email: str, password: str, domain: Domain) -> Secrets | CodeNeeded:
        email = email.strip()
        if not email or not password:
            raise SignInRefused("Enter both the email and the password of your Garmin account.")
        return await asyncio.shield(self._try_password(email, password, _validate_domain(domain)))

    async def with_code(self, needed: CodeNeeded, code: str) -> Secrets:
        code = "".join(code.split())
        if not code:
            raise SignInRefused("Enter the code that Garmin sent you, or the one in your authenticator app.")
        return await asyncio.shield(self._try_code(needed.state["account"], needed.state["login"], code))

    async def _try_password(self, email: str, password: str, domain: Domain) -> Secrets | CodeNeeded:
        account = hashlib.sha256(f"{domain}:{email.casefold()}".encode(errors="replace")).hexdigest()
        with self._cooldowns.slot(account):
            async with self._threads.take():
                # Only now, as a cool-down may have begun during the wait for a thread.
                self._cooldowns.check(account)
                try:
                    secrets, login = await self._run(account, lambda: self._library.sign_in(email, password, domain))
                except SpotterError:
                    self._cooldowns.failed(account)
                    raise
        self._cooldowns.succeeded(account)
        method = (text(login.get("method")) or "email").lower()
        return secrets or CodeNeeded(method=method, state={"account": account, "login": login})

    async def _try_code(self, account: str, login: Json, code: str) -> Secrets:
        """A code expires soon and sends no password, so it does not wait for a cool-down."""
        with self._cooldowns.slot(account):
            async with self._threads.take():
                return await self._run(account, lambda: self._library.send_code(login, code))

    async def _run[T](self, account: str, step: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, step)
        except RateLimited:
            raise self._cooldowns.limited(account) from None


def read_tokens(pasted: str, domain: Domain) -> Secrets:
    """What a refresh needs, from the text of `Garmin.export_tokens` or of garminconnect's own token file."""
    try:
        # Terminals wrap a long line, and none of the values holds a space.
        found = json.loads("".join(pasted.split()))
    except (ValueError, RecursionError):
        found = None
    secrets = {name: dig(found, name) for name in ("di_refresh_token", "di_client_id")}
    if not all(isinstance(each, str) and re.fullmatch(r"[!-~]+", each) for each in secrets.values()):
        raise SignInRefused(
            "Those are not Garmin tokens. Run `spotter garmin-login` and paste the whole line, from { to }."
        )
    return {**secrets, "domain": _validate_domain(dig(found, "domain") or domain)}


def _validate_domain(domain: Domain) -> Domain:
    if domain not in DOMAINS:
        raise SignInRefused(f"A Garmin account is on {' or '.join(DOMAINS)}. Choose one of them.")
    return domain
