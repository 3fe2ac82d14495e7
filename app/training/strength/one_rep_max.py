"""Estimates of a one-rep max, and whether a lift has stopped improving."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from typing import Literal

from app.training.strength.history import LiftHistory
from app.training.values import value

type Formula = Literal["epley", "brzycki", "lombardi"]

MOST_REPS = 12
CONFIDENT_REPS = 10
STALL_WORKOUTS = 4
STALL_SPAN = timedelta(days=21)
BREAK = timedelta(days=42)  # after this long away, a lift starts afresh
# Apps round when they convert units: 135 lb comes back as 61.2 kg from one and 61.235 kg from another.
SAME_KG = 0.06

_FACTORS: dict[Formula, Callable[[int], float]] = {
    "epley": lambda reps: 1 + reps / 30,
    "brzycki": lambda reps: 36 / (37 - reps),
    "lombardi": lambda reps: reps**0.1,
}


@value
class Estimate:
    one_rep_max_kg: float
    weight_kg: float
    reps: int
    day: date
    workout_id: str

    @property
    def low_confidence(self) -> bool:
        return self.reps > CONFIDENT_REPS


@value
class Stall:
    best: Estimate
    workouts: int  # since the best, none of them better


def one_rep_max(weight_kg: float, reps: int, formula: Formula = "epley") -> float | None:
    """None when the set is a poor guide."""
    if weight_kg <= 0 or not 1 <= reps <= MOST_REPS:
        return None
    return weight_kg if reps == 1 else weight_kg * _FACTORS[formula](reps)


def trend(history: LiftHistory, formula: Formula = "epley") -> list[Estimate]:
    """The best estimate of each workout, oldest first. An assisted lift has none: its weight is help."""
    if history.assisted:
        return []
    estimates = (
        best_of(
            Estimate(one_rep_max_kg=kg, weight_kg=weight, reps=reps, day=done.day, workout_id=done.workout_id)
            for each in done.sets
            if (weight := each.weight_kg) and (reps := each.reps) and (kg := one_rep_max(weight, reps, formula))
        )
        for done in history.performances
    )
    return [each for each in estimates if each]


def best_of(estimates: Iterable[Estimate]) -> Estimate | None:
    """Of equals, the first."""
    best = None
    for each in estimates:
        if best is None or each.one_rep_max_kg > best.one_rep_max_kg + SAME_KG:
            best = each
    return best


def stall(estimates: list[Estimate], today: date) -> Stall | None:
    """No better 1RM in four workouts over 21 days. A lift given up, or rebuilt after a break, is no stall."""
    spell: list[Estimate] = []
    for each in reversed(estimates):
        if (spell[-1].day if spell else today) - each.day > BREAK:
            break
        spell.append(each)
    best = best_of(reversed(spell))
    if best is None:
        return None
    since = spell.index(best)
    stalled = since >= STALL_WORKOUTS and spell[0].day - best.day >= STALL_SPAN
    return Stall(best=best, workouts=since) if stalled else None
