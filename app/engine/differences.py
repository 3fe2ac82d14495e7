"""What differs between two JSON documents: for a dry run to show, and to check a write against what was read back."""

from collections.abc import Iterator
from typing import Any

from app.training.values import value

_NAMING_KEYS = ("id", "d", "date")


@value
class Difference:
    path: str
    before: Any = None  # None where it is added
    after: Any = None  # None where it is removed


def differences(before: Any, after: Any, path: str = "") -> Iterator[Difference]:
    """The smallest parts that differ. An absent key counts as null, and key order does not count."""
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from differences(before.get(key), after.get(key), f"{path}.{key}" if path else key)
    elif isinstance(before, list) and isinstance(after, list) and (pairs := _paired(before, after)):
        for name, old, new in pairs:
            yield from differences(old, new, f"{path}[{name}]")
    else:
        yield Difference(path=path, before=before, after=after)


def _paired(before: list[Any], after: list[Any]) -> list[tuple[str, Any, Any]]:
    """Items by their names where they have them, so that one insertion is one difference. Else by position."""
    for key in _NAMING_KEYS:
        old, new = _named(before, key), _named(after, key)
        if old is not None and new is not None:
            pairs = [(name, old.get(name), new.get(name)) for name in old | new]
            return pairs if any(was != now for _, was, now in pairs) else []  # only their order has changed
    if len(before) == len(after) and all(isinstance(each, dict) for each in before):
        return [(str(place), *pair) for place, pair in enumerate(zip(before, after, strict=True))]
    kept = [each for each in before if each in after] if len(before) != len(after) else []
    if kept and isinstance(kept[0], dict):
        gone = [(str(place), each, None) for place, each in enumerate(before) if each not in after]
        return gone + [(str(place), None, each) for place, each in enumerate(after) if each not in kept]
    return []


def _named(items: list[Any], key: str) -> dict[str, Any] | None:
    named = {str(each[key]): each for each in items if isinstance(each, dict) and key in each}
    return named if len(named) == len(items) else None
