"""The most weight that may be prescribed for each lift."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from datetime import date

from app.training.exercises import Exercise
from app.training.plans import rules
from app.training.strength.history import LiftHistory
from app.training.strength.loads import carried_body_kg, lifts_body
from app.training.strength.one_rep_max import MAX_ESTIMATE_REPS, least_max
from app.training.values import value

HEAVIEST_BODY_KG = 95  # strength does not grow in step with body weight
UNPROVEN_WARN, UNPROVEN_REFUSE = 1.5, 2  # of a novice's 1RM. Only a beginner is refused


@value
class LiftLimits:
    """Weights are as they would be logged, and by exercise id."""

    one_rep_max_kg: Mapping[str, float] = field(default_factory=dict)
    shown_kg: Mapping[str, float] = field(default_factory=dict)  # the least that old or long sets show it to be
    body_kg: float | None = None
    beginner: bool = False  # by their own word

    def lifted_body_kg(self, exercise: Exercise | None) -> float:
        return carried_body_kg(exercise, self.body_kg)

    def guess_kg(self, exercise: Exercise) -> float | None:
        """What stands in for a 1RM where there is none."""
        if exercise.ratio is None or exercise.id in self.one_rep_max_kg:
            return None
        novice = exercise.ratio * min(self.body_kg or HEAVIEST_BODY_KG, HEAVIEST_BODY_KG)
        return max(novice, self.shown_kg.get(exercise.id, 0))

    def refused_over_kg(self, exercise: Exercise) -> float | None:
        if (best := self.one_rep_max_kg.get(exercise.id)) is not None and not exercise.assisted:
            body_kg = self.lifted_body_kg(exercise)
            return (body_kg + best) * rules.LIFT_REFUSE - body_kg
        guess = self.guess_kg(exercise)
        return guess * UNPROVEN_REFUSE if guess and self.beginner else None

    def warned_over_kg(self, exercise: Exercise) -> float | None:
        guess = self.guess_kg(exercise)
        return guess and guess * UNPROVEN_WARN


def lift_limits(
    histories: Iterable[LiftHistory],
    stated_kg: Mapping[str, float],
    today: date,
    body_kg: float | None = None,
    beginner: bool = False,
) -> LiftLimits:
    """A stated 1RM stands until a set gives one. A set in doubt raises no limit."""
    known, shown = dict(stated_kg), {}
    for lift in (each for each in histories if not each.assisted):
        body = carried_body_kg(lift.exercise, body_kg)
        sets = [
            (each, (today - done.day).days <= rules.ONE_REP_MAX_DAYS)
            for done in lift.logged
            for each in done.sets
            if each.weight_kg or (each.reps and lifts_body(lift.exercise))
        ]
        shown[lift.id] = max((least_max(each, body) - body for each, _ in sets), default=0)
        recent = [each for each, is_recent in sets if is_recent]
        best = max((least_max(each, body) - body for each in recent), default=0)
        if any(1 <= (each.reps or 0) <= MAX_ESTIMATE_REPS for each in recent):
            known[lift.id] = best
        elif lift.id in known:
            known[lift.id] = max(known[lift.id], best)
    return LiftLimits(one_rep_max_kg=known, shown_kg=shown, body_kg=body_kg, beginner=beginner)
