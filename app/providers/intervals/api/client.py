"""One request to intervals.icu: the key, the rate limits, and what each failure means."""

import hashlib
import math
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from aiolimiter import AsyncLimiter
from cachetools import TLRUCache

from app import __version__
from app.engine.access import Clock
from app.errors import Blocked, ReconnectNeeded, Unavailable
from app.providers.http import Http, Reply

SERVICE = "intervals.icu"
ATHLETE = "/athlete/0"  # the key's owner

# It allows an address 10 requests a second. A burst and the second that follows it stay within that.
BURST, PER_SECOND = 4, 5.0
_USUAL_WAIT_S, _MAX_WAIT_S = 60, 24 * 3600  # a day's allowance ends at midnight

type Query = Mapping[str, str | int]


class Server:
    """Shared by everyone, as the limit on this server's address is."""

    def __init__(self, http: Http, clock: Clock, url: str, per_second: float) -> None:
        self._http, self._clock, self._url = http, clock, f"{url.rstrip('/')}/api/v1"
        self._limiter = AsyncLimiter(BURST, BURST / per_second)
        # By the hash of a key, when it may be used again.
        self._waits: TLRUCache[bytes, datetime] = TLRUCache(
            10_000, lambda _key, until, _now: until.timestamp(), lambda: clock().timestamp()
        )

    async def send(self, key: str, method: str, path: str, query: Query | None, body: object) -> Reply:
        """Raises for the failures that mean the same on every path."""
        hashed = hashlib.sha256(key.encode()).digest()
        self._waits.expire()
        if until := self._waits.get(hashed):
            raise self._limited(until)
        headers = {
            "Authorization": f"Basic {b64encode(f'API_KEY:{key}'.encode()).decode()}",
            "User-Agent": f"Spotter/{__version__}",
            "Accept": "application/json",
        }
        await self._limiter.acquire()
        reply = await self._http.send(SERVICE, method, self._url + path, headers=headers, params=query, json=body)
        if reply.status == 401:
            raise ReconnectNeeded
        if reply.status == 403:
            raise _refusal(reply)
        if reply.status == 429:
            self._waits[hashed] = until = self._clock() + _retry_after(reply)
            raise self._limited(until)
        return reply

    def _limited(self, until: datetime) -> Unavailable:
        minutes = max(1, math.ceil((until - self._clock()).total_seconds() / 60))
        return Unavailable(f"{SERVICE} is limiting requests. Try again in {minutes} minute{'s' * (minutes != 1)}.")


@dataclass(frozen=True)
class Client:
    """One person's way to the server."""

    server: Server
    key: str = field(repr=False)

    async def send(self, method: str, path: str, query: Query | None = None, body: object = None) -> Reply:
        return await self.server.send(self.key, method, path, query, body)

    async def get(self, path: str, query: Query | None = None) -> Reply:
        reply = await self.send("GET", path, query)
        reply.raise_for_status()
        return reply


def items_of(reply: Reply) -> list[object]:
    """A list that cannot be read is not an empty one."""
    reply.raise_for_status()
    if not isinstance(items := reply.json(), list):
        raise reply.unexpected()
    return items


def _refusal(reply: Reply) -> Unavailable:
    if reply.is_html:
        return Blocked(
            f"{SERVICE}'s firewall refuses this server (HTTP 403), whatever the key. Try again later; if it lasts, "
            "tell the host. Meanwhile the watch's own files can be imported."
        )
    return Unavailable(f"{SERVICE} denied access (HTTP 403). Try again later; if it lasts, connect with a new key.")


def _retry_after(reply: Reply) -> timedelta:
    asked = reply.retry_after_s
    return timedelta(seconds=_USUAL_WAIT_S if asked is None else min(asked, _MAX_WAIT_S))
