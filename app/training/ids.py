"""Ids: new ones, and those that follow from what a thing is and so are the same every time."""

import hashlib
import secrets


def derived_id(kind: str, key: str) -> str:
    """Stored records refer to these ids, so how they are made must not change."""
    return f"{kind}_{hashlib.sha256(key.encode()).hexdigest()[:12]}"


def new_id(kind: str) -> str:
    return f"{kind}_{secrets.token_hex(6)}"
