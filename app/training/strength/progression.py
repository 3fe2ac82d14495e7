"""When a lift is ready for more, and how much more."""

from collections.abc import Callable
from datetime import date
from typing import Literal

from app.training.exercises.exercise import RepRange
from app.training.strength.history import BREAK, LiftHistory, Performance, top_sets
from app.training.strength.loads import moved_kg
from app.training.strength.one_rep_max import SAME_KG
from app.training.values import value
from app.training.weights import Weights

# The nearest harder weight that can be put together, in kg: heavier, or less help. None if there is none.
type NextWeight = Callable[[float], float | None]

SMALLEST_GAIN, LARGEST_GAIN = 0.02, 0.10  # ACSM 2009
_USUAL_RANGES: tuple[RepRange, ...] = ((1, 1), (2, 3), (5, 5), (6, 8), (8, 10), (8, 12), (12, 15), (15, 20))
RECENT_WORKOUTS = 6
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
    history: LiftHistory, today: date, step: NextWeight, rep_range: RepRange | None = None
) -> Progression | None:
    """The next target, if every top set reached the top of the range in the last two workouts, at one weight."""
    recent = history.performances[-2:]
    if len(recent) < 2 or today - recent[0].day > BREAK or not all(_fewest_reps(history, each) for each in recent):
        return None
    rep_range = rep_range or usual_rep_range(history)
    before, weight = (working_weight(history, each) for each in recent)
    if abs(weight - before) > SAME_KG or min(_fewest_reps(history, each) for each in recent) < rep_range[1]:
        return None
    reps = _fewest_reps(history, recent[-1])
    harder = harder_weight(history, weight, step) if weight else None
    return Progression(
        kind="reps" if harder is None else "less_assistance" if history.assisted else "weight",
        from_kg=weight or None,
        from_reps=reps,
        weight_kg=(weight if harder is None else harder) or None,
        reps=reps + 1 if harder is None else rep_range[0],
        set_count=len(top_sets(history, recent[-1])),
        rep_range=rep_range,
    )


def step_among(weights: Weights | None, assisted: bool) -> NextWeight:
    """The steps of a gym's weights. After the least help comes none."""
    if weights is None:
        return lambda _: None
    if assisted:
        return lambda kg: weights.next_below(kg - SAME_KG) or 0
    return lambda kg: weights.next_above(kg + SAME_KG)


def working_weight(history: LiftHistory, done: Performance) -> float:
    """The hardest weight of a workout: the heaviest, or the least help. 0 is body weight alone."""
    return top_sets(history, done)[0].weight_kg or 0.0


def usual_rep_range(history: LiftHistory) -> RepRange:
    """The range that the person seems to train this lift in, from recent workouts at about the present weight."""
    weight = working_weight(history, history.latest)
    most = max(
        _fewest_reps(history, each)
        for each in history.performances[-RECENT_WORKOUTS:]
        if abs(working_weight(history, each) - weight) <= _SIMILAR_WEIGHT * weight
    )
    return next((each for each in _USUAL_RANGES if most <= each[1]), (_USUAL_RANGES[-1][0], most))


def harder_weight(history: LiftHistory, weight: float, step: NextWeight) -> float | None:
    """The smallest step from 2% of the weight to 10% of the load moved. Any one step less of help will do."""
    if history.assisted:
        return step(weight)
    chosen, following, load = None, step(weight), moved_kg(history.exercise, weight)
    while following is not None and round((following - weight) / load, 3) <= LARGEST_GAIN:
        chosen = following
        if round(following / weight - 1, 3) >= SMALLEST_GAIN:
            break
        following = step(chosen)
    return chosen


def _fewest_reps(history: LiftHistory, done: Performance) -> int:
    return min(each.reps or 0 for each in top_sets(history, done))
