"""The few of many workouts that records can rest on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field

from app.training.endurance.fitness import RACE_METRES, Best
from app.training.endurance.running import PREDICTOR_M, RunPerformance, counts_for, is_longer_than, over, runs_in
from app.training.sports import Sport, family
from app.training.values import value
from app.training.workouts import Workout


@value
class DistanceBests:
    """Unless `any_stands_out`, its runs give the same records as all runs do."""

    runs: tuple[RunPerformance, ...] = ()  # oldest first
    longest: dict[Sport, Best] = field(default_factory=dict)  # by family


def bests_of(workouts: Sequence[Workout]) -> DistanceBests:
    """They are oldest first, and split into legs."""
    outings = (
        (family(each.sport), Best(distance_m=each.distance_m, day=each.day, workout_id=each.id))
        for each in workouts
        if each.sport != "strength" and each.distance_m
    )
    return DistanceBests(runs=_contenders(runs_in(workouts)), longest=longest_of(outings))


def join_bests(parts: Sequence[DistanceBests]) -> DistanceBests:
    """Oldest first."""
    return DistanceBests(
        runs=_contenders([run for each in parts for run in each.runs]),
        longest=longest_of(outing for each in parts for outing in each.longest.items()),
    )


def longest_of(outings: Iterable[tuple[Sport, Best]]) -> dict[Sport, Best]:
    """Of equals, the first."""
    longest: dict[Sport, Best] = {}
    for sport, each in outings:
        if sport not in longest or each.distance_m > longest[sport].distance_m:
            longest[sport] = each
    return longest


def _contenders(runs: Sequence[RunPerformance]) -> tuple[RunPerformance, ...]:
    kept = {*_fastest(runs), *_best_since(runs)}
    return tuple(runs[place] for place in sorted(kept))


def _fastest(runs: Sequence[RunPerformance]) -> Iterator[int]:
    """For each race, the place of the fastest run of that length and of the fastest longer one."""
    for metres in RACE_METRES.values():
        times = [(over(run, metres).seconds, place) for place, run in enumerate(runs) if counts_for(run, metres)]
        paces = [(run.seconds / run.distance_m, place) for place, run in enumerate(runs) if is_longer_than(run, metres)]
        yield from (min(each)[1] for each in (times, paces) if each)


def _best_since(runs: Sequence[RunPerformance]) -> Iterator[int]:
    """The places of those that no two later workouts have matched.

    A run is judged by the best other workout since some day, which is always one of these.
    """
    top_two: dict[str | None, float] = {}
    for place, run in reversed(list(enumerate(runs))):
        if run.distance_m >= PREDICTOR_M and (len(top_two) < 2 or run.vdot > min(top_two.values())):
            yield place
            top_two[run.workout_id] = max(run.vdot, top_two.get(run.workout_id, 0))
            top_two = dict(sorted(top_two.items(), key=lambda each: -each[1])[:2])
