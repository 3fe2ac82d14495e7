"""The coaching score and its four parts. None stands for a part that is unknown."""

from collections.abc import Mapping

from app.training.followup import rules
from app.training.load.series import RatioBand


def on_pace(start: float, target: float, elapsed: float) -> float:
    """The fitness of a straight line from `start` to `target`, when this share of the time has passed."""
    return min(target, start + (target - start) * elapsed)


def progress(fitness: float, pace: float, target: float) -> int:
    return rules.AT_TARGET if fitness >= target else _points(fitness / pace if pace else 1, rules.BY_SHARE_OF_PACE)


def health(active: int, improving: int, ratio: RatioBand | None) -> int:
    lost = active * rules.PER_ACTIVE_INJURY + improving * rules.PER_IMPROVING_INJURY + rules.PER_RATIO.get(ratio, 0)
    return max(0, rules.HEALTHY - lost)


def adherence(share_done: float | None) -> int | None:
    return None if share_done is None else _points(share_done, rules.BY_SHARE_DONE)


def learning(responses: int) -> int:
    return _points(responses, rules.BY_RESPONSES)


def overall(parts: Mapping[str, int | None]) -> int:
    """Unknown parts drop out, and the others are reweighted."""
    known = [(points, rules.WEIGHTS[name]) for name, points in parts.items() if points is not None]
    return round(sum(points * weight for points, weight in known) / sum(weight for _, weight in known))


def _points[N: float](figure: float, table: Mapping[N, int]) -> int:
    return next(points for least, points in table.items() if figure >= least)
