"""What every value in Spotter has in common."""

from dataclasses import dataclass, field
from typing import Any, dataclass_transform

type Json = dict[str, Any]


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def value[T](cls: type[T]) -> type[T]:
    """Make a class an immutable value, so that one decoded copy can be shared between calls.

    Values are stored without the fields that equal their default: a stored value's defaults are part of its format.
    """
    return dataclass(frozen=True, slots=True, kw_only=True)(cls)
