"""A lift's one-rep max over time, and whether it has stopped improving."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import pairwise

from app.training.strength.history import BREAK, IN_TRAINING, LOOK_BACK, LiftHistory, Performance
from app.training.strength.loads import lifts_body
from app.training.strength.one_rep_max import SAME_KG, Formula, one_rep_max
from app.training.values import value
from app.training.workouts import Set

CONFIDENT_REPS = 10
STALL_WORKOUTS = 4
STALL_SPAN = timedelta(days=21)


@value
class Estimate:
    one_rep_max_kg: float  # where the body is lifted, what could be added to it
    total_kg: float | None = None  # and that with the body
    weight_kg: float
    reps: int
    day: date
    unconfirmed: bool = False

    @property
    def low_confidence(self) -> bool:
        return self.reps > CONFIDENT_REPS


@value
class Stall:
    best: Estimate
    workouts: int  # since the best, none of them better


def body_in_estimates(history: LiftHistory, body_kg: float | None) -> float | None:
    """The body weight in its 1RM. None for a lift that has no 1RM: an assisted one, or one of an unknown body."""
    return None if history.assisted else body_kg if lifts_body(history.exercise) else 0


def estimate(
    history: LiftHistory, done: Performance, each: Set, formula: Formula, body_kg: float | None
) -> Estimate | None:
    lifted, weight, reps = body_in_estimates(history, body_kg), each.weight_kg or 0, each.reps or 0
    if lifted is None or not (kg := one_rep_max(weight, reps, formula, lifted)):
        return None
    return Estimate(
        one_rep_max_kg=kg,
        total_kg=kg + lifted if lifted else None,
        weight_kg=weight,
        reps=reps,
        day=done.day,
        unconfirmed=bool(done.doubts) and each in done.unconfirmed,
    )


def trend(history: LiftHistory, formula: Formula = "epley", body_kg: float | None = None) -> list[Estimate]:
    """The best estimate of each workout, oldest first."""
    return [best for _, best in best_by_workout(history, formula, body_kg) if best]


def best_by_workout(
    history: LiftHistory, formula: Formula = "epley", body_kg: float | None = None
) -> list[tuple[Performance, Estimate | None]]:
    return [(done, _best_in(history, done, done.sets + done.unconfirmed, formula, body_kg)) for done in history.logged]


def best_of(estimates: Iterable[Estimate]) -> Estimate | None:
    """Of equals, the first."""
    best = None
    for each in estimates:
        if best is None or each.one_rep_max_kg > best.one_rep_max_kg + SAME_KG:
            best = each
    return best


def since_last_break(lifting_days: Sequence[date], today: date) -> date:
    """The first day that counts for a stall. A break is one from all lifting, since apps rotate their exercises."""
    first = today
    for day in reversed(lifting_days):
        if first - day > BREAK or today - day > LOOK_BACK:
            break
        first = day
    return first


def stall(
    history: LiftHistory, since: date, today: date, formula: Formula = "epley", body_kg: float | None = None
) -> Stall | None:
    """No better 1RM in four workouts over 21 days. A lift that was given up, or is being rebuilt, is no stall."""
    bests = (_best_in(history, done, done.sets, formula, body_kg) for done in history.performances if done.day >= since)
    estimates = [each for each in bests if each]
    best = best_of(estimates)
    if best is None or today - estimates[-1].day > IN_TRAINING or history.logged[-1].unconfirmed:
        return None
    after = estimates[estimates.index(best) + 1 :]
    if len(after) < STALL_WORKOUTS or after[-1].day - best.day < STALL_SPAN:
        return None
    left_aside = any(later.day - earlier.day > BREAK for earlier, later in pairwise([best, *after]))
    rebuilding = left_aside and best_of(after) is after[-1]
    return None if rebuilding else Stall(best=best, workouts=len(after))


def _best_in(
    history: LiftHistory, done: Performance, sets: Iterable[Set], formula: Formula, body_kg: float | None
) -> Estimate | None:
    return best_of(filter(None, (estimate(history, done, each, formula, body_kg) for each in sets)))
