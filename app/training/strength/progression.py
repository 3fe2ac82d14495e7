"""When a lift is ready for more, and how much more."""

from collections.abc import Callable
from datetime import date
from typing import Literal

from app.training.strength.history import LiftHistory, Performance
from app.training.strength.one_rep_max import BREAK, SAME_KG
from app.training.strength.preferences import RepRange
from app.training.values import value
from app.training.weights import Weights
from app.training.workouts import Set

# The nearest harder weight that can be put together, in kg: heavier, or less help. None if there is none.
type Step = Callable[[float], float | None]

SMALLEST_GAIN, LARGEST_GAIN = 0.02, 0.10  # ACSM 2009
_USUAL_RANGES: tuple[RepRange, ...] = ((1, 1), (2, 3), (5, 5), (6, 8), (8, 10), (8, 12), (12, 15), (15, 20))
_RECENT_WORKOUTS = 6
_SIMILAR_WEIGHT = 0.15


@value
class Progression:
    kind: Literal["weight", "less_assistance", "reps"]
    from_kg: float | None
    from_reps: int
    weight_kg: float | None
    reps: int
    set_count: int
    rep_range: RepRange


def progression_due(
    history: LiftHistory, today: date, step: Step, rep_range: RepRange | None = None
) -> Progression | None:
    """The next target, if every working set reached the top of the range in the last two workouts, at one weight."""
    recent = history.performances[-2:]
    if len(recent) < 2 or today - recent[0].day > BREAK or not all(map(_straight_sets, recent)):
        return None
    rep_range = rep_range or usual_rep_range(history)
    before, weight = (working_weight(history, each) for each in recent)
    if abs(weight - before) > SAME_KG or min(map(_fewest_reps, recent)) < rep_range[1]:
        return None
    reps = _fewest_reps(recent[-1])
    harder = _harder(weight, step, history.assisted) if weight else None
    return Progression(
        kind="reps" if harder is None else "less_assistance" if history.assisted else "weight",
        from_kg=weight or None,
        from_reps=reps,
        weight_kg=(weight if harder is None else harder) or None,
        reps=reps + 1 if harder is None else rep_range[0],
        set_count=len(_straight_sets(recent[-1])),
        rep_range=rep_range,
    )


def step_among(weights: Weights | None, assisted: bool) -> Step:
    """The steps of a gym's weights. After the least help comes none."""
    if weights is None:
        return lambda _: None
    if assisted:
        return lambda kg: weights.next_below(kg - SAME_KG) or 0
    return lambda kg: weights.next_above(kg + SAME_KG)


def working_weight(history: LiftHistory, done: Performance) -> float:
    """The hardest weight of a workout: the heaviest, or the least help. 0 is body weight alone."""
    weights = [each.weight_kg or 0.0 for each in _straight_sets(done) or done.sets]
    return min(weights) if history.assisted else max(weights)


def usual_rep_range(history: LiftHistory) -> RepRange:
    """The range that the person seems to train this lift in, from recent workouts at about the present weight."""
    weight = working_weight(history, history.performances[-1])
    most = max(
        _fewest_reps(each)
        for each in history.performances[-_RECENT_WORKOUTS:]
        if abs(working_weight(history, each) - weight) <= _SIMILAR_WEIGHT * weight
    )
    return next((each for each in _USUAL_RANGES if most <= each[1]), (_USUAL_RANGES[-1][0], most))


def _harder(weight: float, step: Step, assisted: bool) -> float | None:
    """The smallest step within 2-10%. Help is a small part of the load moved, so any one step less of it will do."""
    if assisted:
        return step(weight)
    chosen, following = None, step(weight)
    while following is not None and (gain := round(following / weight - 1, 3)) <= LARGEST_GAIN:
        chosen = following
        if gain >= SMALLEST_GAIN:
            break
        following = step(chosen)
    return chosen


def _straight_sets(done: Performance) -> list[Set]:
    return [each for each in done.sets if each.reps and each.kind != "drop"]


def _fewest_reps(done: Performance) -> int:
    return min((each.reps or 0 for each in _straight_sets(done)), default=0)
