"""Saying whose data is shown, where a source's terms require it."""

from collections.abc import Iterable

from app.training.body import WeighIn
from app.training.recovery.days import Wellness
from app.training.workouts import Recording


def attribution_of(shown: Iterable[Recording | WeighIn | Wellness]) -> str | None:
    return "; ".join(sorted({each.attribution for each in shown if each.attribution})) or None
