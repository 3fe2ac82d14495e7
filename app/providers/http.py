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

log = logging.getLogger(__name__)

MAX_REPLY_BYTES = 32 << 20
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


class Http:
    """Shared by everyone, so it keeps no cookies, follows no redirects and ignores proxies and netrc."""

    def __init__(self) -> None:
        self._client = httpx.AsyncClient(
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            headers={"Accept-Encoding": ", ".join(_COMPRESSIONS)},
            verify=_certificates(),
            trust_env=False,
            timeout=REQUEST_SECONDS,
        )

    async def aclose(self) -> None:
        await self._client.aclose()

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
        """Send one request, once. `service` is the name that errors use."""
        exchange = note_request(method, url)
        try:
            # httpx's own timeout restarts with every byte, which a trickling reply would outlast.
            async with (
                asyncio.timeout(REQUEST_SECONDS),
                self._client.stream(
                    method, url, headers=headers, params=params, json=json, content=content
                ) as response,
            ):
                if response.status_code in (403, 429) or response.is_server_error:
                    _log_failure(service, f"HTTP {response.status_code}")
                exchange.body, exchange.status = await _read_body(service, response), response.status_code
                return Reply(service, response.status_code, response.headers, exchange.body)
        except (TimeoutError, httpx.TimeoutException):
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
