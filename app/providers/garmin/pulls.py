"""Many small requests side by side, of which any may fail alone."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from app.engine.feeds import Shortfall
from app.errors import Blocked, Unavailable
from app.providers.garmin.api.keys import NeedsSignIn
from app.providers.garmin.api.library import UPLOAD_EXPORT

COMMIT_EVERY_S = 2


class Requests[K, T]:
    """Leaving the block cancels whatever is still under way."""

    def __init__(self) -> None:
        self._running: dict[asyncio.Future[T], K] = {}
        self.failed: dict[K, Unavailable] = {}

    async def __aenter__(self) -> "Requests[K, T]":
        return self

    async def __aexit__(self, *_: object) -> None:
        for each in self._running:
            each.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    @property
    def running(self) -> bool:
        return bool(self._running)

    def start(self, key: K, request: Callable[[], Awaitable[T]]) -> None:
        self._running[asyncio.ensure_future(request())] = key

    async def answers(self) -> dict[K, T]:
        """Once all have ended, or sooner what there is, so that one that hangs does not hold up the others."""
        while not (await asyncio.wait(self._running, timeout=COMMIT_EVERY_S))[0]:
            pass
        found = {}
        for each in [each for each in self._running if each.done()]:
            key = self._running.pop(each)
            try:
                found[key] = each.result()
            except Unavailable as error:
                self.failed[key] = error
        return found


def shortfall(failed: Iterable[tuple[str, Unavailable]], needs_sign_in: str | None = None) -> Shortfall | None:
    """What a pull left out: the figures whose requests failed, and those that a Personal API key cannot read."""
    errors = dict(failed)
    limit = str(NeedsSignIn(needs_sign_in)) if needs_sign_in else ""
    if not errors:
        return Shortfall(state="limited", message=limit) if limit else None
    problem = str(failure(errors.items())).removesuffix(f" {UPLOAD_EXPORT}")  # the server is not shut out
    return Shortfall(state="partial", message=f"{problem} {limit}".strip())


def failure(failed: Iterable[tuple[str, Unavailable]]) -> Unavailable:
    errors = dict(failed)
    first = next(iter(errors.values()))
    kind = Blocked if isinstance(first, Blocked) else Unavailable
    return kind(f"Not read from Garmin, so old or missing: {', '.join(errors)}. {first}")
