"""The coaching score with its four parts, and how time is shared between goals. None stands for unknown."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from app.training.followup import rules
from app.training.load.series import RatioBand
from app.training.plans.rules import ENDURANCE_SPORTS, GENTLE_SPORTS
from app.training.plans.settings import GoalBalance
from app.training.season.races import Race
from app.training.sports import Sport, family
from app.training.workouts import Workout

_FOR_PHYSIQUE: tuple[Sport, ...] = ("strength", "hiit")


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


def goal_balance(done: Iterable[Workout], races: Collection[Race]) -> GoalBalance | None:
    """Rounded percentages of time, without mobility and rehabilitation. None where no duration is known."""
    seconds = Counter[str]()
    for each in done:
        if each.duration_s and each.sport not in GENTLE_SPORTS:
            seconds[_goal(each.sport, races)] += round(each.duration_s)
    if not (whole := seconds.total()):
        return None
    return GoalBalance(**{goal: round(100 * part / whole) for goal, part in seconds.items()})


def _points[N: float](figure: float, table: Mapping[N, int]) -> int:
    return next(points for least, points in table.items() if figure >= least)


def _goal(sport: Sport, races: Collection[Race]) -> str:
    if any(each.involves(sport) for each in races) if races else family(sport) in ENDURANCE_SPORTS:
        return "race"
    return "physique" if sport in _FOR_PHYSIQUE else "fun"
