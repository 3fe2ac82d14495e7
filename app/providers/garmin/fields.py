"""The forms that dates and zeros take in Garmin's JSON."""

from datetime import UTC, date, datetime

from app.providers.fields import instant, number, positive

_YEAR_2200_MS = 7_258_118_400_000


def day(node: object) -> date | None:
    """The date of a calendar date or of a wall time."""
    found = instant(node)
    return found.date() if found else None


def from_millis(node: object) -> datetime | None:
    millis = positive(node)
    return datetime.fromtimestamp(millis // 1000, UTC) if millis and millis < _YEAR_2200_MS else None


def zero_or_more(node: object) -> float | None:
    found = number(node)
    return found if found is not None and found >= 0 else None
