"""The one HTTP client under every provider."""

import asyncio
import json
import logging
import ssl
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any

import httpx

from app.engine.probing import note_request
from app.errors import NoReply, Unavailable
from app.providers.slots import Slots

log = logging.getLogger(__name__)

MAX_REPLY_BYTES = 32 << 20
MAX_CONNECTIONS = 32  # to each provider
WAIT_SECONDS = 20  # for one of them
REQUEST_SECONDS = 20
_COMPRESSIONS = ("gzip", "deflate")
_GZIP_OR_ZLIB_HEADER = 32


@dataclass(frozen=True)
class Reply:
    service: str
    status: int
    headers: httpx.Headers = field(repr=False)
    body: bytes = field(repr=False)

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def is_html(self) -> bool:
        return "html" in self.headers.get("content-type", "") or self.body.lstrip().startswith(b"<")

    @property
    def retry_after_s(self) -> float | None:
        """None unless the header is there, and in seconds."""
        header = self.headers.get("retry-after", "")
        return float(header) if header.isdecimal() else None

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            raise self.unexpected() from None

    def raise_for_status(self) -> None:
        if not self.ok:
            raise self.unexpected()

    def unexpected(self) -> Unavailable:
        """The error for a reply that the caller has no use for. Bodies can repeat tokens, so it quotes none."""
        if self.status == 429:
            return Unavailable(f"{self.service} is limiting requests. Try again in a few minutes.")
        what = "in a form that Spotter does not understand" if self.ok else f"with an error (HTTP {self.status})"
        return Unavailable(f"{self.service} answered {what}. Try again later; if it lasts, tell the host.")


class _Pool:
    """One provider's connections. Everyone shares them, so it keeps no cookies and ignores proxies and netrc."""

    def __init__(self, service: str) -> None:
        # Requests wait here, because httpx goes through its whole queue each time that one begins or ends.
        self.slots = Slots(service, MAX_CONNECTIONS, WAIT_SECONDS)
        self.client = httpx.AsyncClient(
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            headers={"Accept-Encoding": ", ".join(_COMPRESSIONS)},
            verify=_certificates(),
            trust_env=False,
            limits=httpx.Limits(max_connections=MAX_CONNECTIONS),
            timeout=None,
        )


class Http:
    """Each provider has a pool of its own, so that one which hangs holds up no other. No redirect is followed."""

    def __init__(self) -> None:
        self._pools: dict[str, _Pool] = {}
        _certificates()  # slow to load, so not during someone's call

    async def aclose(self) -> None:
        for pool in list(self._pools.values()):
            await pool.client.aclose()

    async def send(
        self,
        service: str,
        method: str,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        params: Mapping[str, str | int] | None = None,
        json: object = None,
        content: bytes | None = None,
    ) -> Reply:
        """Send one request, once. `service` names the pool, and is the name that errors use."""
        pool = self._pools.get(service) or self._pools.setdefault(service, _Pool(service))
        exchange = note_request(method, url)
        try:
            async with (
                pool.slots.take(),
                asyncio.timeout(REQUEST_SECONDS),
                pool.client.stream(method, url, headers=headers, params=params, json=json, content=content) as response,
            ):
                if response.status_code in (403, 429) or response.is_server_error:
                    _log_failure(service, f"HTTP {response.status_code}")
                exchange.body, exchange.status = await _read_body(service, response), response.status_code
                return Reply(service, response.status_code, response.headers, exchange.body)
        except TimeoutError:
            _log_failure(service, "timeout")
            raise NoReply(f"{service} did not answer in time. Try again later.") from None
        except (httpx.HTTPError, zlib.error) as error:
            _log_failure(service, type(error).__name__)
            raise NoReply(f"{service} could not be reached, or broke off its answer. Try again later.") from None


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context(trust_env=False)


def _log_failure(service: str, cause: str) -> None:
    log.warning("provider request failed", extra={"fields": {"provider": service.lower(), "cause": cause}})


async def _read_body(service: str, response: httpx.Response) -> bytes:
    """Unpacked here, because httpx unpacks a chunk whole, and a small one can hold gigabytes."""
    packed = response.headers.get("content-encoding", "").lower() in _COMPRESSIONS
    unpacker, body, received = zlib.decompressobj(zlib.MAX_WBITS | _GZIP_OR_ZLIB_HEADER), bytearray(), 0
    async for chunk in response.aiter_raw():
        received += len(chunk)
        body += unpacker.decompress(chunk, MAX_REPLY_BYTES + 1 - len(body)) if packed else chunk
        if max(received, len(body)) > MAX_REPLY_BYTES:
            raise NoReply(f"{service} sent more than {MAX_REPLY_BYTES >> 20} MiB in one reply. Tell the host.")
    return bytes(body)
