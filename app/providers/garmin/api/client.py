"""Calls to Garmin's data host: `Server` is shared by all accounts, and a `Client` calls it for one of them."""

import asyncio
import math
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import quote
from weakref import WeakValueDictionary

from cachetools import LRUCache
from tenacity import AsyncRetrying, retry_if_result, stop_after_attempt, wait_exponential

from app.engine import probing
from app.engine.access import Access, Clock, Secrets
from app.errors import BadInput, Blocked, Unavailable
from app.providers.fields import dig, expires_within, text
from app.providers.garmin.api import keys
from app.providers.garmin.api.hosts import Hosts
from app.providers.garmin.api.library import UPLOAD_EXPORT, Library, api_headers
from app.providers.http import WAIT_SECONDS, Http, Reply
from app.providers.slots import Slots

CALLS_AT_ONCE = 4
GET_ATTEMPTS = 3
REFRESH_THREADS = 8
RENEW_EARLY_SECONDS = 900
PAUSE_SECONDS = 120  # after a 429, unless it asks for longer
MAX_PAUSE_SECONDS = 3600
NAMES_KEPT = 1024
ACTIVITY = "/activity-service/activity"
SOCIAL_PROFILE = "/userprofile-service/socialProfile"

type Params = Mapping[str, str | int]


class Server:
    def __init__(
        self, http: Http, clock: Clock, hosts: Hosts, library: Library, *, retry_seconds: float, api_keys: bool
    ) -> None:
        self._http = http
        self._clock = clock
        self._hosts = hosts
        self._library = library
        self._retry_seconds = retry_seconds
        self._api_keys = api_keys
        self.display_names = LRUCache[str, str](NAMES_KEPT)
        self._pool = ThreadPoolExecutor(REFRESH_THREADS, "garmin-refresh")
        # Nothing queues in the pool, where it would still spend its token after the server had stopped.
        self._threads = Slots("Garmin", REFRESH_THREADS, WAIT_SECONDS)
        self._semaphores: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._paused_until: dict[str, datetime] = {}

    def close(self) -> None:
        self._pool.shutdown(wait=False)

    async def refresh(self, secrets: Secrets) -> Secrets:
        """Spend the refresh token on a new pair, or trade the key for a new token."""
        if keys.is_key(secrets):
            return await keys.exchange(self._http, self._hosts, self._require_allowed(secrets))
        async with self._threads.take():
            return await asyncio.get_running_loop().run_in_executor(self._pool, self._library.refresh, secrets)

    def remember_name(self, account_id: str, profile: object) -> str | None:
        name = text(dig(profile, "displayName"))
        if name is None or not name.strip("."):  # dots alone would climb the path
            return None
        self.display_names[account_id] = name
        return name

    async def send(self, access: Access, method: str, path: str, params: Params | None, json: object) -> Reply:
        """Garmin's reply, unless it is a 401, 403 or 429, which mean the same on every path."""
        async with self._semaphores.setdefault(access.account_id, asyncio.Semaphore(CALLS_AT_ONCE)):
            self._check_pause(access.account_id)
            secrets = await access.tokens.get(self._is_fresh, self.refresh)
            reply = await self.send_with(secrets, method, path, params, json)
            if reply.status == 401:
                refused = secrets["di_token"]
                secrets = await access.tokens.get(lambda stored: stored["di_token"] != refused, self.refresh)
                reply = await self.send_with(secrets, method, path, params, json)
            if reply.status == 429:
                self._pause(access.account_id, reply)
                self._check_pause(access.account_id)
            return _unless_refused(reply)

    async def send_with(
        self, secrets: Secrets, method: str, path: str, params: Params | None = None, json: object = None
    ) -> Reply:
        """Send with exactly these tokens. Only a GET is repeated, since a write that failed may have happened."""
        url, headers = self._address(self._require_allowed(secrets))
        retrying = AsyncRetrying(
            retry=retry_if_result(lambda reply: reply.status >= 500),
            stop=stop_after_attempt(GET_ATTEMPTS if method == "GET" else 1),
            wait=wait_exponential(self._retry_seconds),
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )
        return await retrying(self._http.send, "Garmin", method, url + path, headers=headers, params=params, json=json)

    def _address(self, secrets: Secrets) -> tuple[str, dict[str, str]]:
        if keys.is_key(secrets):
            headers = {"Authorization": f"Bearer {secrets['di_token']}", "Accept": "application/json"}
            return self._hosts.url("personal.connectapi", secrets["domain"]), headers
        return self._hosts.url("connectapi", secrets["domain"]), api_headers(secrets["di_token"])

    def _require_allowed(self, secrets: Secrets) -> Secrets:
        if keys.is_key(secrets) and not self._api_keys:
            raise BadInput(
                "Personal API keys are off on this server. Use the Garmin sign-in, or ask the host to set "
                "SPOTTER_GARMIN_API_KEYS=true."
            )
        return secrets

    def _is_fresh(self, secrets: Secrets) -> bool:
        return not expires_within(secrets["di_token"], RENEW_EARLY_SECONDS, self._clock())

    def _pause(self, account_id: str, reply: Reply) -> None:
        seconds = min(max(reply.retry_after_s or 0, PAUSE_SECONDS), MAX_PAUSE_SECONDS)
        self._paused_until[account_id] = self._clock() + timedelta(seconds=seconds)

    def _check_pause(self, account_id: str) -> None:
        now = self._clock()
        minutes = math.ceil((self._paused_until.get(account_id, now) - now).total_seconds() / 60)
        if minutes > 0:
            raise Unavailable(f"Garmin is limiting requests for this account. Try again in {minutes} min.")
        self._paused_until.pop(account_id, None)


class Client:
    def __init__(self, server: Server, access: Access) -> None:
        self._server = server
        self._access = access

    @property
    def profile_id(self) -> str:
        """An account's id is its domain, then this."""
        return self._access.account_id.rpartition(":")[2]

    async def uses_api_key(self) -> bool:
        """Whether the account is connected with a Personal API key, and not with a sign-in."""
        return keys.is_key(await self._access.tokens.get(lambda _: True, self._server.refresh))

    async def send(self, method: str, path: str, *, params: Params | None = None, json: object = None) -> Reply:
        if method != "GET" and await self.uses_api_key():
            raise keys.NeedsSignIn("writing to Garmin")
        return await self._server.send(self._access, method, path, params, json)

    async def get(self, path: str, params: Params | None = None) -> Any:
        """The JSON at a path, or None where Garmin has no data."""
        return body_of(await self.send("GET", path, params=params))

    async def get_by_name(self, path: str, params: Params | None = None) -> Any:
        """The same, for a path that ends in the account's display name."""
        account_id, names = self._access.account_id, self._server.display_names
        name = names.get(account_id) or self._server.remember_name(account_id, await self.get(SOCIAL_PROFILE))
        if name is None:
            raise Unavailable("Garmin did not say what this account's display name is. Try again later.")
        probing.note_name(name)
        try:
            return await self.get(f"{path}/{quote(name, safe='')}", params)
        except Unavailable:
            names.pop(account_id, None)  # the person may have changed it
            raise


def body_of(reply: Reply) -> Any:
    _unless_refused(reply).raise_for_status()
    return None if reply.status == 204 else reply.json()


def _unless_refused(reply: Reply) -> Reply:
    if reply.status == 401:
        raise Unavailable("Garmin turned down a token that it had just issued. Try later; if it lasts, reconnect.")
    if reply.status == 403:
        raise Blocked(
            "Garmin refused this server's request (HTTP 403). Try again later; if it lasts, tell the host. "
            f"{UPLOAD_EXPORT}"
        )
    return reply
