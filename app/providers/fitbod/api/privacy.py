"""Passing on a reply whose fields are unknown: bounded, and without tokens or addresses, by name or by look."""

import math
import re
from ipaddress import ip_address
from itertools import islice

from app.providers.fields import text

WITHHELD = "[withheld]"
_MAX_TEXT, _MAX_KEY, _MAX_DEPTH = 2000, 80, 10
_PRIVATE_NAME = re.compile(
    r"token|secret|passw|credential|e_?mail|addr|receipt|signature|cookie|phone|street|postal|postcode|latitude"
    r"|longitude|(google|apple|facebook|advertising|vendor|customer|push|session|transaction)_?id"
    r"|(^|_)(ips?|ipv[46]|auth|authorization|jwt|bearer|key|apikey|fcm|apns|idf[av]|imei|udid|zip|lat|lng|lon|card)(_|$)"
)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_PRIVATE_TEXT = re.compile(
    r"eyJ[\w.-]{8,}|\b[Bb]earer\s+\S+|[\w.+-]{1,64}@[\w-]+\.[\w.-]+|\b\d{1,3}(\.\d{1,3}){3}\b"
    r"|(?<=://)[^/\s@]+(?=@)|(?<=\w\?)\S+=\S*"  # in a link: a user and password, a query
)
_IPV6_LIKE = re.compile(r"[0-9A-Fa-f]{0,4}(:[0-9A-Fa-f]{0,4}){2,7}")
_LONG_RUN = re.compile(r"[A-Za-z0-9_+=-]{24,}")
_WORDS = re.compile(r"(?:(?:[A-Z]?[a-z]{2,20}|[A-Z]{1,20}|[a-z]|\d{1,4}[a-z]{0,2})(?:[_-]|$)|[A-Z]?[a-z]{3,20}+)++")


def is_private(name: str) -> bool:
    snake = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+", "_", name).lower()
    return bool(_PRIVATE_NAME.search(snake))


def redact(node: object, most: int, depth: int = _MAX_DEPTH) -> object:
    """`most` bounds each list and object. Whatever is cut says so."""
    if isinstance(node, dict | list) and depth == 0:
        return "[nested too deeply]"
    if isinstance(node, dict):
        public = ((key, each) for key, each in node.items() if not is_private(key))
        kept = {_redact_text(key)[:_MAX_KEY]: redact(each, most, depth - 1) for key, each in islice(public, most)}
        return kept | ({"[more]": "fields are left out"} if next(public, None) else {})
    if isinstance(node, list):
        rest = [f"[{len(node) - most} more]"] if len(node) > most else []
        return [redact(each, most, depth - 1) for each in node[:most]] + rest
    if isinstance(node, str):
        return _redact_text(node) + ("[…]" if len(node) > _MAX_TEXT else "")
    return None if isinstance(node, float) and not math.isfinite(node) else node


def _redact_text(words: str) -> str:
    words = _PRIVATE_TEXT.sub(WITHHELD, text(words, _MAX_TEXT) or "")
    words = _IPV6_LIKE.sub(lambda found: WITHHELD if _is_address(found[0]) else found[0], words)
    return _LONG_RUN.sub(lambda run: run[0] if _UUID.fullmatch(run[0]) or _WORDS.fullmatch(run[0]) else WITHHELD, words)


def _is_address(words: str) -> bool:
    try:
        ip_address(words)
    except ValueError:
        return False
    return True
