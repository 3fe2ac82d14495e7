"""Ids that follow from what a thing is, and so are the same every time."""

import hashlib


def derived_id(kind: str, key: str) -> str:
    """Stored records refer to these ids, so how they are made must not change."""
    return f"{kind}_{hashlib.sha256(key.encode()).hexdigest()[:12]}"
