"""When a password may be tried. Garmin limits sign-ins by account and by address, and retries prolong its blocks."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from cachetools import TTLCache

from app.engine.access import Clock
from app.errors import Unavailable
from app.providers.garmin.api.library import PASTE_TOKENS, UPLOAD_EXPORT

ACCOUNT_MINUTES = (5, 15, 60, 240)
GATEWAY_MINUTES = (30, 60, 120)
FREE_FAILURES = 3  # a mistyped password can be corrected at once
ACCOUNTS_TO_TRIP = 3  # this many limited in a row, within half an hour, mean that this server's address is limited
_LIMITING = "Garmin is limiting sign-ins"


@dataclass
class _Wait:
    """A wait that grows each time it is imposed."""

    minutes: tuple[int, ...]
    imposed: int = 0
    until: datetime | None = None
    reason: str = ""

    def impose(self, now: datetime, reason: str) -> None:
        self.until = now + timedelta(minutes=self.minutes[min(self.imposed, len(self.minutes) - 1)])
        self.imposed += 1
        self.reason = reason

    def minutes_left(self, now: datetime) -> int:
        return max(0, math.ceil((self.until - now).total_seconds() / 60)) if self.until else 0


class Cooldowns:
    """Kept in memory, for one process. An `account` is a hash of its domain and email."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._busy: set[str] = set()
        self._gateway = _Wait(GATEWAY_MINUTES)
        self._waits: TTLCache[str, _Wait] = TTLCache(10_000, 24 * 3600, self._seconds)
        self._failures: TTLCache[str, int] = TTLCache(10_000, 3600, self._seconds)
        self._limited: TTLCache[str, bool] = TTLCache(ACCOUNTS_TO_TRIP, 1800, self._seconds)

    @contextmanager
    def slot(self, account: str) -> Iterator[None]:
        if account in self._busy:
            raise Unavailable("A sign-in to this Garmin account is still under way. Try again in a minute.")
        self._busy.add(account)
        try:
            yield
        finally:
            self._busy.remove(account)

    def check(self, account: str) -> None:
        """Raise, with the time left, if this account or the whole gateway must wait."""
        if self._longest_wait(account).minutes_left(self._clock()):
            raise self._refusal(account)

    def succeeded(self, account: str) -> None:
        self._waits.pop(account, None)
        self._failures.pop(account, None)
        self._limited.clear()
        self._gateway = _Wait(GATEWAY_MINUTES)

    def failed(self, account: str) -> None:
        self._failures[account] = failures = self._failures.get(account, 0) + 1
        if failures > FREE_FAILURES:
            self._start_wait(account, "Several sign-ins to this Garmin account failed, and more could get it blocked")

    def limited(self, account: str) -> Unavailable:
        """Note that Garmin turned this account away, and return the error that says for how long."""
        self._start_wait(account, _LIMITING)
        self._limited[account] = True
        if len(self._limited) == ACCOUNTS_TO_TRIP:
            self._limited.clear()
            self._gateway.impose(self._clock(), f"{_LIMITING} from this server")
        return self._refusal(account)

    def _longest_wait(self, account: str) -> _Wait:
        now = self._clock()
        return max(self._waits.get(account, self._gateway), self._gateway, key=lambda wait: wait.minutes_left(now))

    def _refusal(self, account: str) -> Unavailable:
        wait = self._longest_wait(account)
        left = wait.minutes_left(self._clock())
        later = f"Try again later, in {left} minute{'s' * (left != 1)}."
        return Unavailable(f"{wait.reason}. {later} {PASTE_TOKENS} {UPLOAD_EXPORT}")

    def _start_wait(self, account: str, reason: str) -> None:
        self._waits[account] = wait = self._waits.get(account, _Wait(ACCOUNT_MINUTES))
        wait.impose(self._clock(), reason)

    def _seconds(self) -> float:
        return self._clock().timestamp()
