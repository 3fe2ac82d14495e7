"""The forms that ids and times take in Garmin's JSON."""

from datetime import UTC, datetime

from app.providers.fields import dig, identifier, positive

_YEAR_2200_MS = 7_258_118_400_000


def id_at(node: object, name: str) -> str | None:
    return as_id(dig(node, name))


def as_id(node: object) -> str | None:
    """It goes into paths, so only digits will do."""
    id = identifier(node)
    return id if id and id.isascii() and id.isdigit() else None


def from_millis(node: object) -> datetime | None:
    millis = positive(node)
    return datetime.fromtimestamp(millis // 1000, UTC) if millis and millis < _YEAR_2200_MS else None
