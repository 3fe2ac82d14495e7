"""The forms that ids, dates and zeros take in Garmin's JSON."""

from datetime import UTC, date, datetime

from app.providers.fields import dig, identifier, instant, number, positive

_YEAR_2200_MS = 7_258_118_400_000


def id_at(node: object, name: str) -> str | None:
    return as_id(dig(node, name))


def as_id(node: object) -> str | None:
    """It goes into paths, so only digits will do."""
    id = identifier(node)
    return id if id and id.isascii() and id.isdigit() else None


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
