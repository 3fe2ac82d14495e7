"""Forgiving reads of a provider's data, where any field may be null, absent or of another type."""

import math
from datetime import UTC, date, datetime
from typing import Any

import jwt

from app.engine.zones import zone_names
from app.training.values import Json

NOTE_LENGTH = 2000

# Far above any real measurement, and far below what would overflow a sum.
_TOO_LARGE = 1e15


def dig(node: object, *path: str) -> Any:
    """The value at a path of keys, or None as soon as a step is missing."""
    for key in path:
        node = node.get(key) if isinstance(node, dict) else None
    return node


def as_dict(node: object) -> Json:
    return node if isinstance(node, dict) else {}


def as_list(node: object) -> list[Any]:
    return node if isinstance(node, list) else []


def objects(node: object) -> list[Json]:
    return [item for item in as_list(node) if isinstance(item, dict)]


def number(node: object) -> float | None:
    if isinstance(node, bool) or not isinstance(node, int | float):
        return None
    return float(node) if abs(node) < _TOO_LARGE and math.isfinite(node) else None


def decimal(written: str | None) -> float | None:
    """A number in XML or CSV, where it is text."""
    try:
        return number(float(written or ""))
    except ValueError:
        return None


def positive(node: object) -> float | None:
    """A measurement, where providers write 0 or -1 for "not measured"."""
    found = number(node)
    return found if found is not None and found > 0 else None


def zero_or_more(node: object) -> float | None:
    found = number(node)
    return found if found is not None and found >= 0 else None


def between(node: object, low: float, high: float) -> float | None:
    found = number(node)
    return found if found is not None and low <= found <= high else None


def text(node: object, limit: int = 200) -> str | None:
    """Someone's words, bounded, and without the lone surrogates that JSON allows and UTF-8 does not."""
    if not isinstance(node, str):
        return None
    return node.strip()[:limit].encode(errors="replace").decode() or None


def identifier(node: object) -> str | None:
    """An id that may come as a string or a number."""
    return str(node) if type(node) is int else text(node)


def instant(node: object) -> datetime | None:
    """An ISO 8601 time in UTC. One without an offset is taken to be in UTC already."""
    try:
        parsed = datetime.fromisoformat(node) if isinstance(node, str) else None
    except ValueError:
        return None
    if parsed is None or not 1970 <= parsed.year <= 2200:
        return None
    return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)


def day(node: object) -> date | None:
    """The date of a calendar date or of a wall time."""
    found = instant(node)
    return found.date() if found else None


def birth_date(node: object) -> date | None:
    try:
        born = date.fromisoformat(text(node) or "")
    except ValueError:
        return None
    return born if born.year > 1900 else None


def zone_name(node: object) -> str | None:
    name = text(node)
    return name if name in zone_names() else None


def claims(token: str) -> Json:
    """What a JWT says of itself, unverified: good for knowing when to renew it, and nothing else."""
    try:
        return jwt.decode(token, options={"verify_signature": False})
    except jwt.InvalidTokenError:
        return {}


def expires_within(token: str, seconds: float, now: datetime) -> bool:
    """False for a token that states no expiry, which is then used until it draws a 401."""
    expiry = number(claims(token).get("exp"))
    return expiry is not None and expiry - now.timestamp() <= seconds
