"""A target for one exercise, and bringing it within the gym's weights and the person's limits."""

from dataclasses import replace

from app.training.exercises import Exercise
from app.training.exercises.exercise import RepRange
from app.training.generator.lifter import Lifter, reaching
from app.training.routines import Prescription
from app.training.strength.loads import adds_weight, scaled_kg
from app.training.strength.one_rep_max import SAME_KG
from app.training.strength.progression import working_weight
from app.training.values import value
from app.training.weights import ROUNDING_KG, Weights
from app.training.workouts import Set

_BACK_OFF = 0.9  # of the top set
_MAX_LIGHT_REPS = 20
_MAYBE_A_PAIR = "Few gyms have such dumbbells: ask whether that is the weight of the pair."


@value
class LiftTarget:
    reason: str
    reps: RepRange | None = None  # None for a timed exercise
    weight_kg: float | None = None  # it suits every set
    top_set: Set | None = None  # one of the sets, which is harder
    fit: float = 1  # the weight that the gym has, as a share of the one that was wanted
    proven: bool = False  # the person has lifted or written this very weight

    @property
    def hardest_kg(self) -> float | None:
        return self.top_set.weight_kg if self.top_set else self.weight_kg

    def applied_to(self, prescription: Prescription) -> Prescription:
        reps, written = self.reps, prescription.rep_range
        if prescription.amrap and reps and written:
            reps = min(reps, written)  # its reps are only the least, so a good day does not raise them
        fewest, most = reps or (None, None)
        reps_max = None if most == fewest else most
        return replace(prescription, reps=fewest, reps_max=reps_max).with_weights(self.weight_kg, self.top_set)


def within_limits(target: LiftTarget, exercise: Exercise, lifter: Lifter) -> LiftTarget:
    """Every weight that is prescribed comes through here, a top set's too."""
    others = _limited(replace(target, top_set=None), exercise, lifter)
    if target.top_set is None:
        return others
    top = _limited(replace(target, weight_kg=target.top_set.weight_kg, top_set=None), exercise, lifter)
    if top.weight_kg == others.weight_kg:
        return top
    return replace(top, weight_kg=others.weight_kg, top_set=replace(target.top_set, weight_kg=top.weight_kg))


def back_off_kg(top_kg: float, exercise: Exercise, weights: Weights | None, body_kg: float | None) -> float | None:
    """About a tenth less load than a top set's. 0 is the body alone, and None means that nothing is easier."""
    wanted = scaled_kg(exercise, top_kg, _BACK_OFF, body_kg)
    if weights is None:
        return None
    if adds_weight(exercise) and wanted < weights.kg[0] / 2:
        return 0 if top_kg else None
    sizes = reaching(weights, top_kg).kg
    easier = [kg for kg in sizes if (kg > top_kg + SAME_KG if exercise.assisted else kg < top_kg - SAME_KG)]
    return min(easier, key=lambda kg: round(abs(kg - wanted), 6), default=None)


def _limited(target: LiftTarget, exercise: Exercise, lifter: Lifter) -> LiftTarget:
    return _within_max(_fit_to_gym(_capped(target, exercise, lifter), exercise, lifter), exercise, lifter)


def _capped(target: LiftTarget, exercise: Exercise, lifter: Lifter) -> LiftTarget:
    if (cap := lifter.limits.capped.get(exercise.id)) is None:
        return target
    history, weights = lifter.histories.get(exercise.id), lifter.weights_for(exercise)
    if exercise.assisted:
        before = working_weight(history, history.latest) if history else 0
        help_kg = max(before, target.weight_kg or 0) if before else None
        return LiftTarget(reason=f"{cap.reason} Take no less help than before.", reps=target.reps, weight_kg=help_kg)
    kg = min(target.weight_kg or 0, cap.most_kg or 0)
    if kg := (weights.at_most(kg) or 0) if weights else kg:
        return LiftTarget(reason=f"{cap.reason} The weight is within its cap.", reps=target.reps, weight_kg=kg)
    return LiftTarget(reason=f"{cap.reason} Go light, and stop at pain.", reps=target.reps)


def _fit_to_gym(target: LiftTarget, exercise: Exercise, lifter: Lifter) -> LiftTarget:
    """With a weight that the gym has, on the easier side. Where that is much lighter, reps make up for it.

    Sizes that are only assumed do not overrule a weight that the person is known to have.
    """
    weights, wanted = lifter.weights_for(exercise), target.weight_kg
    if not (weights and wanted):
        return target
    usual = lifter.gym.loads_for(exercise) or weights
    if target.proven and usual.assumed and not usual.exactly(wanted):
        beyond_any_rack = exercise.load == "dumbbells" and wanted > usual.kg[-1]
        return replace(target, reason=f"{target.reason} {_MAYBE_A_PAIR}") if beyond_any_rack else target
    if exercise.assisted:
        return replace(target, weight_kg=weights.next_above(wanted - SAME_KG) or weights.kg[-1])
    kg = weights.at_most(wanted + SAME_KG) or weights.kg[0]
    target = replace(target, weight_kg=kg, fit=kg / wanted)
    if kg > wanted + 2 * SAME_KG:
        return replace(target, reason=f"{target.reason} The gym has nothing lighter than {lifter.say_weight(kg)}.")
    outgrown = kg == weights.kg[-1] and kg < 0.9 * wanted
    if target.reps and outgrown and exercise.id not in lifter.limits.capped:
        fewest, most = target.reps
        more = max(0, min(round((wanted / kg - 1) * (30 + most)), _MAX_LIGHT_REPS - most))
        reason = f"{target.reason} The gym stops at {lifter.say_weight(kg)}, so do more reps and lower slowly."
        return replace(target, reps=(max(fewest, min(fewest + more, 15)), most + more), reason=reason)
    if target.proven and kg < wanted - SAME_KG:
        return replace(
            target, reason=f"{target.reason} This gym cannot make {lifter.say_weight(wanted)}, so it is less."
        )
    return target


def _within_max(target: LiftTarget, exercise: Exercise, lifter: Lifter) -> LiftTarget:
    """Never a weight that a plan or a routine would be refused for."""
    most, weights = lifter.lift_limits.refused_over_kg(exercise), lifter.weights_for(exercise)
    if most is None or (target.weight_kg or 0) <= most + ROUNDING_KG:
        return target
    kg = weights.at_most(most) if weights else most
    reason = f"{target.reason} That is more than their lifting so far supports, so it is less."
    return replace(target, weight_kg=kg or None, reason=reason, proven=False)
