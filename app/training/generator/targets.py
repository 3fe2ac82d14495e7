"""The weight and reps to aim for next in one exercise, and why."""

from dataclasses import replace
from datetime import date
from math import inf

from app.training.exercises import Exercise
from app.training.generator.estimates import ASSUMED_BODY_KG, first_max, recent_max
from app.training.generator.lifter import Lifter
from app.training.routines import Prescription
from app.training.strength.history import LiftHistory, Performance
from app.training.strength.one_rep_max import BREAK, SAME_KG
from app.training.strength.preferences import RepRange
from app.training.strength.progression import LARGEST_GAIN, progression_due, step_among, working_weight
from app.training.values import value
from app.training.weights import Weights

SPARE_REPS = 2
_FIRST_ASSISTANCE = 0.6  # of body weight
_AFTER_A_BREAK, _AFTER_MISSES = 0.85, 0.9
_HOLD_AS_REPS = (8, 8)  # a carry or a hold is loaded like a set of this many
_MOST_LIGHT_REPS = 20
_MAYBE_A_PAIR = "Few gyms have such dumbbells: ask whether that is the weight of the pair."


@value
class Target:
    reason: str
    reps: RepRange | None = None  # None for a timed exercise
    weight_kg: float | None = None
    wanted_kg: float | None = None  # before it was fitted to the gym
    proven: bool = False  # the person has lifted or written this very weight

    @property
    def fit(self) -> float:
        """The weight that the gym has, as a share of the one that was wanted."""
        return self.weight_kg / self.wanted_kg if self.weight_kg and self.wanted_kg else 1.0

    def applied_to(self, prescription: Prescription) -> Prescription:
        fewest, most = self.reps or (None, None)
        return replace(prescription, weight_kg=self.weight_kg, reps=fewest, reps_max=None if most == fewest else most)


def target_for(exercise: Exercise, reps: RepRange | None, lifter: Lifter) -> Target:
    """From workouts at like reps, else from the lift's 1RM, else from a low guess."""
    alike = _alike(exercise, reps, lifter)
    wanted = _continued(alike, reps, lifter) if alike else _estimated(exercise, reps, lifter)
    if exercise.bodyweight and wanted.weight_kg and lifter.gym.added_weights() is None:
        wanted = Target(reason="This gym has no weight to add.", reps=reps)
    return fitted(_capped(wanted, exercise, lifter), exercise, lifter)


def next_in_routine(written: Prescription, exercise: Exercise, set_on: date | None, lifter: Lifter) -> Target:
    """A written weight holds until the lift has been done since `set_on`, or was last done at that very weight."""
    reps = (written.reps, written.reps_max or written.reps) if written.reps else None
    if written.weight_kg is None:
        return target_for(exercise, reps, lifter)
    wanted = Target(reason="As the routine has it.", reps=reps, weight_kg=written.weight_kg, proven=True)
    if alike := _alike(exercise, reps, lifter, written.weight_kg):
        last = alike.performances[-1]
        if last.day > (set_on or date.min) or abs(working_weight(alike, last) - written.weight_kg) <= SAME_KG:
            wanted = _continued(alike, reps, lifter)
    return fitted(_capped(wanted, exercise, lifter), exercise, lifter)


def fitted(target: Target, exercise: Exercise, lifter: Lifter) -> Target:
    """With a weight that the gym has, on the easier side. Where that is much lighter, reps make up for it.

    Sizes that are only assumed do not overrule a weight that the person is known to have.
    """
    weights, wanted = lifter.gym.loads_for(exercise), target.weight_kg
    if not (weights and wanted):
        return target
    if target.proven and weights.assumed and not weights.exactly(wanted):
        beyond_any_rack = exercise.load == "dumbbells" and wanted > weights.kg[-1]
        return replace(target, reason=f"{target.reason} {_MAYBE_A_PAIR}") if beyond_any_rack else target
    if exercise.assisted:
        return replace(target, weight_kg=weights.next_above(wanted - SAME_KG) or weights.kg[-1])
    kg = weights.at_most(wanted + SAME_KG) or weights.kg[0]
    target = replace(target, weight_kg=kg, wanted_kg=wanted)
    if kg > wanted + 2 * SAME_KG:
        return replace(target, reason=f"{target.reason} The gym has nothing lighter than {lifter.says(kg)}.")
    if target.reps and _outgrown(weights, kg, wanted) and exercise.id not in lifter.limits.capped:
        fewest, most = target.reps
        more = max(0, min(round((wanted / kg - 1) * (30 + most)), _MOST_LIGHT_REPS - most))
        reason = f"{target.reason} The gym stops at {lifter.says(kg)}, so do more reps and lower slowly."
        return replace(target, reps=(max(fewest, min(fewest + more, 15)), most + more), reason=reason)
    if target.proven and kg < wanted - SAME_KG:
        return replace(target, reason=f"{target.reason} This gym cannot make {lifter.says(wanted)}, so it is less.")
    return target


def _outgrown(weights: Weights, kg: float, wanted: float) -> bool:
    return kg == weights.kg[-1] and kg < 0.9 * wanted


def _alike(exercise: Exercise, reps: RepRange | None, lifter: Lifter, written_kg: float = inf) -> LiftHistory | None:
    """The recent workouts at about these reps. A heavy day's triples say little of a light day's tens."""
    if (history := lifter.histories.get(exercise.id)) is None:
        return None
    weights = lifter.gym.weights_for(exercise)

    def is_alike(done: Performance) -> bool:
        if not (reps and weights) or exercise.assisted:
            return True
        kg, most = working_weight(history, done), max(_top_set_reps(history, done))
        # A lift whose next weight is too big a step progresses by reps, far beyond its range.
        by_reps = reps[1] >= 10 and (weights.next_above(kg + SAME_KG) or inf) > kg * (1 + LARGEST_GAIN) + SAME_KG
        return kg > 0 and most >= reps[0] and (most <= reps[1] + 2 or by_reps or kg >= written_kg - SAME_KG)

    recent = tuple(each for each in history.performances if lifter.today - each.day <= BREAK and is_alike(each))
    return replace(history, performances=recent) if recent else None


def _top_set_reps(history: LiftHistory, done: Performance) -> list[int]:
    kg = working_weight(history, done)
    return [each.reps or 0 for each in done.sets if (each.weight_kg or 0) == kg]


def _continued(history: LiftHistory, reps: RepRange | None, lifter: Lifter) -> Target:
    target = _after_last_time(history, reps, lifter)
    last = history.performances[-1]
    kg = working_weight(history, last)
    if target.weight_kg and target.weight_kg >= kg and not history.assisted and _one_top_set(history, last):
        target = replace(target, reason=f"{target.reason} That is for one top set: take a tenth off for any others.")
    return replace(target, proven=target.weight_kg == kg)


def _one_top_set(history: LiftHistory, done: Performance) -> bool:
    """A weight that was worked up to once is too much for straight sets."""
    return len(_top_set_reps(history, done)) == 1 < len(done.sets)


def _after_last_time(history: LiftHistory, reps: RepRange | None, lifter: Lifter) -> Target:
    last = history.performances[-1]
    kg, done = working_weight(history, last) or None, _top_set_reps(history, last)
    if reps is None or not any(done):
        return Target(reason=f"As on {last.day}.", reps=reps, weight_kg=kg)
    was = f"On {last.day}: {', '.join(map(str, done))} reps" + (f" at {lifter.says(kg)}." if kg else ".")
    step = step_among(lifter.gym.loads_for(history.exercise), history.assisted)
    if due := progression_due(history, lifter.today, step, reps):
        twice = f"{was} Every set reached {reps[1]} twice running"
        if due.kind == "reps":
            why = ": the next weight is too big a step, or there is none." if kg else "."
            return Target(reason=f"{twice}, so add a rep{why}", reps=(due.reps, due.reps), weight_kg=kg)
        change = "add weight" if not history.assisted else "take less help" if due.weight_kg else "do it without help"
        return Target(reason=f"{twice}, so {change}.", reps=reps, weight_kg=due.weight_kg)
    if not kg and max(done) < reps[0]:
        return Target(reason=f"{was} Build up from there.", reps=(max(min(done), 1), max(done) + 1))
    if min(done) > reps[1]:
        return Target(reason=f"{was} Match it, and it goes up.", reps=(min(done), min(done)), weight_kg=kg)
    if kg and not history.assisted and _missed_twice(history, reps[0]):
        reason = f"{was} Short of {reps[0]} twice running, so take a tenth off and build again."
        return Target(reason=reason, reps=reps, weight_kg=kg * _AFTER_MISSES)
    return Target(reason=f"{was} It goes up once every set reaches {reps[1]} twice running.", reps=reps, weight_kg=kg)


def _missed_twice(history: LiftHistory, fewest: int) -> bool:
    recent = history.performances[-2:]
    weights = [working_weight(history, each) for each in recent]
    missed = all(min(_top_set_reps(history, each)) < fewest for each in recent)
    return len(recent) == 2 and missed and weights[1] >= weights[0] - SAME_KG


def _estimated(exercise: Exercise, reps: RepRange | None, lifter: Lifter) -> Target:
    history = lifter.histories.get(exercise.id)
    spare = f"Stop about {SPARE_REPS} reps short of failure." if reps else "Stop before your form fades."
    if lifter.gym.weights_for(exercise) is None:
        band = exercise.load == "band" and reps
        return Target(reason=f"Choose a band that leaves about {SPARE_REPS} reps spare." if band else spare, reps=reps)
    if exercise.assisted:
        help_kg = _FIRST_ASSISTANCE * (lifter.body_kg or ASSUMED_BODY_KG)
        return Target(reason=f"The assistance is a first guess. {spare}", reps=reps, weight_kg=help_kg)
    if history and (best := recent_max(history)):
        reason = f"From a 1RM of about {lifter.says(best, digits=0)}"
        if lifter.today - history.performances[-1].day > BREAK:
            best, reason = best * _AFTER_A_BREAK, f"{reason}, lowered after the break"
    elif best := lifter.preference(exercise).starting_1rm_kg:
        reason = f"From the stated 1RM of {lifter.says(best)}"
    elif best := first_max(exercise, lifter):
        reason = "The weight is a low first guess"
    else:
        return Target(reason=f"No weight is known: start light. {spare}", reps=reps)
    most = (reps or _HOLD_AS_REPS)[1]
    return Target(reason=f"{reason}.", reps=reps, weight_kg=best / (1 + (most + SPARE_REPS) / 30))


def _capped(target: Target, exercise: Exercise, lifter: Lifter) -> Target:
    if (cap := lifter.limits.capped.get(exercise.id)) is None:
        return target
    history, weights = lifter.histories.get(exercise.id), lifter.gym.loads_for(exercise)
    if exercise.assisted:
        help_kg = working_weight(history, history.performances[-1]) if history else None
        return Target(
            reason=f"{cap.reason} Take no less help than before.", reps=target.reps, weight_kg=help_kg or None
        )
    kg = min(target.weight_kg or 0, cap.most_kg or 0)
    if kg := (weights.at_most(kg) or 0) if weights else kg:
        return Target(reason=f"{cap.reason} The weight is within its cap.", reps=target.reps, weight_kg=kg)
    return Target(reason=f"{cap.reason} Go light, and stop at pain.", reps=target.reps)
