"""Personal records in lifting. Weight and reps always come from the same set."""

from collections.abc import Iterator
from datetime import date
from typing import Literal

from app.training.strength.history import LiftHistory, Performance
from app.training.strength.one_rep_max import SAME_KG, one_rep_max
from app.training.strength.trends import body_in_estimates
from app.training.values import value
from app.training.workouts import Set

type RecordKind = Literal["heaviest", "estimated_1rm", "least_assistance", "most_reps", "longest_hold"]
# Higher is better. The second figure settles a tie in the first.
type Score = tuple[float, float]


@value
class LiftRecord:
    kind: RecordKind
    set: Set
    day: date
    workout_id: str
    score: Score
    total_kg: float | None = None  # an estimated 1RM with the body that it lifts
    unconfirmed: bool = False


def records(history: LiftHistory, body_kg: float | None) -> list[LiftRecord]:
    """The standing record of each kind that applies. Of equals, the first."""
    standing: dict[RecordKind, LiftRecord] = {}
    lifted_kg = body_in_estimates(history, body_kg)
    for done in history.logged:
        _update_records(standing, done, history.assisted, lifted_kg)
    return list(standing.values())


def records_broken_in(
    history: LiftHistory, workout_id: str, body_kg: float | None
) -> list[tuple[LiftRecord, LiftRecord]]:
    """The records that a workout set on its day, each with the one that it beat. A first attempt beats nothing."""
    standing: dict[RecordKind, LiftRecord] = {}
    lifted_kg = body_in_estimates(history, body_kg)
    for done in history.logged:
        before = dict(standing)
        _update_records(standing, done, history.assisted, lifted_kg)
        if done.workout_id == workout_id:
            return [(standing[kind], old) for kind, old in before.items() if standing[kind] is not old]
    return []


def rep_maxes(history: LiftHistory) -> list[tuple[Set, date]]:
    """Each set that no other has matched in both weight and reps, hardest weight first."""
    done = [(each, one.day) for one in history.logged for each in one.sets + one.unconfirmed if each.reps]
    sign = 1 if history.assisted else -1
    done.sort(key=lambda pair: (sign * (pair[0].weight_kg or 0), -(pair[0].reps or 0)))
    best: list[tuple[Set, date]] = []
    for each, day in done:
        if not best or (each.reps or 0) > (best[-1][0].reps or 0):
            if best and abs((each.weight_kg or 0) - (best[-1][0].weight_kg or 0)) <= SAME_KG:
                best.pop()
            best.append((each, day))
    return best


def _update_records(
    standing: dict[RecordKind, LiftRecord], done: Performance, assisted: bool, lifted_kg: float | None
) -> None:
    unconfirmed, last = done.unconfirmed, None
    for each in done.sets + unconfirmed:
        figures = each.weight_kg, each.reps, each.seconds, each.distance_m
        if figures == last:  # the usual case, and it beats nothing
            continue
        last = figures
        for kind, score in _scores(each, assisted, lifted_kg):
            if kind not in standing or _beats(score, standing[kind].score):
                standing[kind] = LiftRecord(
                    kind=kind,
                    set=each,
                    day=done.day,
                    workout_id=done.workout_id,
                    score=score,
                    total_kg=score[0] + lifted_kg if lifted_kg and kind == "estimated_1rm" else None,
                    unconfirmed=each in unconfirmed,
                )


def _scores(each: Set, assisted: bool, lifted_kg: float | None) -> Iterator[tuple[RecordKind, Score]]:
    weight, reps = each.weight_kg or 0, each.reps or 0
    if assisted and weight:
        yield "least_assistance", (-weight, reps)
    elif weight:
        yield "heaviest", (weight, reps)
        if lifted_kg is not None and (kg := one_rep_max(weight, reps, "epley", lifted_kg)):
            yield "estimated_1rm", (kg, 0)
    elif reps:
        yield "most_reps", (reps, 0)
    elif each.seconds and not each.distance_m:
        yield "longest_hold", (each.seconds, 0)


def _beats(new: Score, old: Score) -> bool:
    return new[0] > old[0] if abs(new[0] - old[0]) > SAME_KG else new[1] > old[1]
