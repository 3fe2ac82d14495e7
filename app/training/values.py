"""What every value in Spotter has in common, and laying a newer value over an older one."""

from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, cast, dataclass_transform

type Json = dict[str, Any]


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def value[T](cls: type[T]) -> type[T]:
    """Make a class an immutable value, so that one decoded copy can be shared between calls.

    Values are stored without the fields that equal their default: a stored value's defaults are part of its format.
    """
    return dataclass(frozen=True, slots=True, kw_only=True)(cls)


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
