"""Reaching Fitbod's hosts: their addresses, our rate limit, and the Cloudflare firewall in front of them."""

from collections.abc import Mapping
from typing import Literal

from aiolimiter import AsyncLimiter
from cachetools import LRUCache
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_chain, wait_fixed

from app.errors import Blocked
from app.providers.http import Http, Reply
from app.training.values import value

type Host = Literal["gate-keeper", "nautilus", "metros", "pyserve", "gympulse", "billing", "blimp"]
type Query = Mapping[str, str | int]

DEFAULT_USER_AGENT = (
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
)

_PACED_ACCOUNTS = 1024


@value
class RequestRate:
    """The limit on requests for one account. Fitbod states none, but its firewall blocks bursts."""

    per_second: float = 6
    burst: int = 10
    block_pauses: tuple[float, ...] = (1, 3, 6)  # seconds before each further try


class Hosts:
    def __init__(self, http: Http, *, url: str, user_agent: str, pace: RequestRate) -> None:
        self._http = http
        self._url = url.rstrip("/")
        self._headers = {"User-Agent": user_agent, "Accept": "application/json", "Content-Type": "application/json"}
        self._pace = pace
        self._limiters: LRUCache[str, AsyncLimiter] = LRUCache(_PACED_ACCOUNTS)

    async def send(
        self,
        account: str,
        method: str,
        host: Host,
        path: str,
        *,
        headers: Mapping[str, str] | None = None,
        query: Query | None = None,
        body: object = None,
    ) -> Reply:
        """Send at the account's pace. Only a blocked request is repeated: it never reached Fitbod, so that is safe."""
        url = self._url.replace("{service}", host) + path
        sent = {**self._headers, **(headers or {})}

        async def attempt() -> Reply:
            await self._limiter(account).acquire()
            reply = await self._http.send("Fitbod", method, url, headers=sent, params=query, json=body)
            if reply.status == 403 and reply.is_html:
                raise Blocked(
                    "Fitbod refused this server at its firewall. This is a block, not a bad password or token, and it "
                    "may last. Export a CSV file from the Fitbod app (Log, Settings, Export Workout Data) and import "
                    "it at /import."
                )
            return reply

        pauses = self._pace.block_pauses
        return await AsyncRetrying(
            retry=retry_if_exception_type(Blocked),
            wait=wait_chain(*map(wait_fixed, pauses)),
            stop=stop_after_attempt(len(pauses) + 1),
            reraise=True,
        )(attempt)

    def _limiter(self, account: str) -> AsyncLimiter:
        if account not in self._limiters:
            self._limiters[account] = AsyncLimiter(self._pace.burst, self._pace.burst / self._pace.per_second)
        return self._limiters[account]
