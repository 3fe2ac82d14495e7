"""How training time is shared between racing, fun and physique."""

from collections import Counter
from collections.abc import Collection, Iterable

from app.training.plans.rules import ENDURANCE_SPORTS, GENTLE_SPORTS
from app.training.plans.settings import GoalBalance
from app.training.season.races import Race
from app.training.sports import Sport, family
from app.training.workouts import Workout

_FOR_PHYSIQUE: tuple[Sport, ...] = ("strength", "hiit")


def goal_balance(done: Iterable[Workout], races: Collection[Race]) -> GoalBalance | None:
    """Rounded percentages of time, without mobility and rehabilitation. None where no duration is known."""
    seconds = Counter[str]()
    for each in done:
        if each.duration_s and each.sport not in GENTLE_SPORTS:
            seconds[_goal(each.sport, races)] += round(each.duration_s)
    if not (whole := seconds.total()):
        return None
    return GoalBalance(**{goal: round(100 * part / whole) for goal, part in seconds.items()})


def _goal(sport: Sport, races: Collection[Race]) -> str:
    if any(each.involves(sport) for each in races) if races else family(sport) in ENDURANCE_SPORTS:
        return "race"
    return "physique" if sport in _FOR_PHYSIQUE else "fun"
