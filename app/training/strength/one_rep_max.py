"""Estimating a one-rep max from one set."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from app.training.workouts import Set

type Formula = Literal["epley", "brzycki", "lombardi"]

MAX_ESTIMATE_REPS = 12
# Apps round when they convert units: 135 lb comes back as 61.2 kg from one and 61.235 kg from another.
SAME_KG = 0.06

_FACTORS: dict[Formula, Callable[[float], float]] = {
    "epley": lambda reps: 1 + reps / 30,
    "brzycki": lambda reps: 36 / (37 - reps),
    "lombardi": lambda reps: reps**0.1,
}


def one_rep_max(weight_kg: float, reps: int, formula: Formula = "epley", body_kg: float = 0) -> float | None:
    """None when the set is a poor guide. `body_kg` is lifted too, and the answer is what could be added to it."""
    if weight_kg <= 0 or not 1 <= reps <= MAX_ESTIMATE_REPS:
        return None
    return weight_kg if reps == 1 else (body_kg + weight_kg) * _FACTORS[formula](reps) - body_kg


def least_max(done: Set, body_kg: float = 0, most_reps: float = MAX_ESTIMATE_REPS) -> float:
    """The 1RM that any set shows at least, with `body_kg` in it. A longer set counts as `most_reps`, a hold as one."""
    return (body_kg + (done.weight_kg or 0)) * _least_factor(done.reps or 1, most_reps)


@lru_cache(256)
def _least_factor(reps: int, most_reps: float) -> float:
    return 1 if reps == 1 else _FACTORS["epley"](min(reps, most_reps))
