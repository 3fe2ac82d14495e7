"""Laying newer knowledge over older."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, cast


def overlaid[T](old: T | None, new: T) -> T:
    """`new`, with whatever it leaves unknown taken from `old`: field by field and key by key, at any depth."""
    return cast(T, _overlaid(old, new))


def _overlaid(old: Any, new: Any) -> Any:
    if old is None or new is None:
        return old if new is None else new
    if isinstance(new, dict):
        return old | {key: _overlaid(old.get(key), each) for key, each in new.items()}
    if is_dataclass(new) and not isinstance(new, type):
        names = [each.name for each in fields(new)]
        return replace(new, **{name: _overlaid(getattr(old, name), getattr(new, name)) for name in names})
    return new
