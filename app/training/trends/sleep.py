"""Whether lifting goes better after more sleep. The thresholds are our convention."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from statistics import fmean, median
from typing import Literal

from app.training.strength.history import LiftHistory
from app.training.strength.trends import best_by_workout
from app.training.trends.series import Sample, is_significant, pearson
from app.training.values import value

NEARBY = timedelta(days=28)
FEWEST_NEARBY = 2
FEWEST_PAIRS = 10
SHORT_NIGHT_S = 7 * 3600


@value
class NightAndWorkout:
    night_s: float
    performance_pct: float


@value
class SleepLink:
    verdict: Literal["too_few", "better_with_more_sleep", "worse_with_more_sleep", "no_clear_link"]
    r: float | None = None


def performances_pct(lifts: Iterable[LiftHistory], body_kg: float | None) -> list[Sample]:
    """For each workout, how far its lifts' 1RMs were above their usual ones at the time."""
    found = defaultdict(list)
    for lift in lifts:
        # One typo would outweigh any night's sleep, so a large change counts only once it is repeated.
        believed = ((done, best) for done, best in best_by_workout(lift, body_kg=body_kg) if best)
        maxes = [(done, best.total_kg or best.one_rep_max_kg) for done, best in believed if not best.unconfirmed]
        for done, kg in maxes:
            nearby = [it for other, it in maxes if other is not done and abs(other.day - done.day) <= NEARBY]
            if len(nearby) >= FEWEST_NEARBY:
                found[done.day, done.workout_id].append(100 * (kg / median(nearby) - 1))
    return [Sample(day=day, value=fmean(each), workout_id=id) for (day, id), each in sorted(found.items())]


def sleep_link(pairs: Sequence[NightAndWorkout]) -> SleepLink:
    if len(pairs) < FEWEST_PAIRS:
        return SleepLink(verdict="too_few")
    r = pearson([each.night_s for each in pairs], [each.performance_pct for each in pairs])
    if r is None or not is_significant(r, len(pairs)):
        return SleepLink(verdict="no_clear_link", r=r)
    return SleepLink(verdict="better_with_more_sleep" if r > 0 else "worse_with_more_sleep", r=r)
