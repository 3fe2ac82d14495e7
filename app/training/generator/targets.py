"""The weight and reps to aim for next in one exercise, and why."""

from dataclasses import replace
from datetime import date

from app.training.exercises import MUSCLE_GROUPS, Exercise
from app.training.generator.lifter import Lifter
from app.training.routines import Prescription
from app.training.strength.history import LiftHistory, Performance
from app.training.strength.one_rep_max import BREAK, MOST_REPS, SAME_KG, one_rep_max
from app.training.strength.preferences import RepRange
from app.training.strength.progression import progression_due, working_weight
from app.training.values import value
from app.training.weights import Weights

SPARE_REPS = 2
ASSUMED_BODY_KG = 60
_HEAVIEST_BODY_KG = 95  # strength does not grow in step with body weight
_BY_EXPERIENCE = {"beginner": 1.0, "intermediate": 1.25, "advanced": 1.5}
_BY_SEX = {"male": (1.0, 1.0), "female": (0.6, 0.75), None: (0.75, 0.85)}  # upper body, legs
_FIRST_ASSISTANCE = 0.6  # of body weight
_AFTER_A_BREAK, _AFTER_MISSES = 0.85, 0.9
_HOLD_AS_REPS = (8, 8)  # a carry or a hold is loaded like a set of this many
_MOST_LIGHT_REPS = 20


@value
class Target:
    reason: str
    reps: RepRange | None = None  # None for a timed exercise
    weight_kg: float | None = None
    wanted_kg: float | None = None  # before it was fitted to the gym

    @property
    def fit(self) -> float:
        """The weight that the gym has, as a share of the one that was wanted."""
        return self.weight_kg / self.wanted_kg if self.weight_kg and self.wanted_kg else 1.0

    def applied_to(self, prescription: Prescription) -> Prescription:
        fewest, most = self.reps or (None, None)
        return replace(prescription, weight_kg=self.weight_kg, reps=fewest, reps_max=None if most == fewest else most)


def target_for(exercise: Exercise, reps: RepRange | None, lifter: Lifter) -> Target:
    """From workouts at like reps, else from the lift's 1RM, else from a low guess."""
    history = lifter.histories.get(exercise.id)
    alike = _alike(exercise, reps, lifter)
    wanted = _continued(alike, reps, lifter) if alike else _estimated(exercise, history, reps, lifter)
    return fitted(_capped(wanted, exercise, lifter), exercise, lifter)


def next_in_routine(written: Prescription, exercise: Exercise, set_on: date | None, lifter: Lifter) -> Target:
    """A written weight holds until the lift has been done since `set_on`, or was last done at that very weight."""
    reps = (written.reps, written.reps_max or written.reps) if written.reps else None
    if written.weight_kg is None:
        return target_for(exercise, reps, lifter)
    if alike := _alike(exercise, reps, lifter):
        last = alike.performances[-1]
        if last.day > (set_on or date.min) or abs(working_weight(alike, last) - written.weight_kg) <= SAME_KG:
            return target_for(exercise, reps, lifter)
    as_written = Target(reason="As the routine has it.", reps=reps, weight_kg=written.weight_kg)
    return fitted(_capped(as_written, exercise, lifter), exercise, lifter)


def fitted(target: Target, exercise: Exercise, lifter: Lifter) -> Target:
    """With a weight that the gym has, on the easier side. Where that is much lighter, reps make up for it."""
    weights, wanted = lifter.gym.weights_for(exercise), target.weight_kg
    if not (weights and wanted):
        return target
    if exercise.assisted:
        return replace(target, weight_kg=weights.next_above(wanted - SAME_KG) or weights.kg[-1])
    kg = weights.at_most(wanted + SAME_KG) or weights.kg[0]
    target = replace(target, weight_kg=kg, wanted_kg=wanted)
    if kg > wanted + SAME_KG:
        return replace(target, reason=f"{target.reason} The gym has nothing lighter than {lifter.says(kg)}.")
    if target.reps and _outgrown(weights, kg, wanted) and exercise.id not in lifter.limits.capped:
        fewest, most = target.reps
        more = max(0, min(round((wanted / kg - 1) * (30 + most)), _MOST_LIGHT_REPS - most))
        reason = f"{target.reason} The gym stops at {lifter.says(kg)}, so do more reps and lower slowly."
        return replace(target, reps=(fewest + more, most + more), reason=reason)
    return target


def first_one_rep_max(exercise: Exercise, lifter: Lifter) -> float | None:
    """A low guess for a lift that has no history."""
    if exercise.ratio is None:
        return None
    upper, legs = _BY_SEX[lifter.sex]
    by_sex = legs if set(exercise.primary) & set(MUSCLE_GROUPS["legs"]) else upper
    age = lifter.age or 30
    by_age = 0.75 if age < 16 else max(0.6, 1 - max(0, age - 45) / 100)
    body_kg = min(lifter.body_kg or ASSUMED_BODY_KG, _HEAVIEST_BODY_KG)
    return exercise.ratio * body_kg * by_sex * by_age * _BY_EXPERIENCE[lifter.experience]


def _outgrown(weights: Weights, kg: float, wanted: float) -> bool:
    return kg == weights.kg[-1] and kg < 0.9 * wanted


def _alike(exercise: Exercise, reps: RepRange | None, lifter: Lifter) -> LiftHistory | None:
    """The recent workouts at about these reps. A heavy day's triples say little of a light day's tens."""
    if (history := lifter.histories.get(exercise.id)) is None:
        return None
    recent = [each for each in history.performances if lifter.today - each.day <= BREAK]
    if reps and not (exercise.assisted or exercise.ratio is None):
        # Light lifts progress by reps far beyond their range, because the next weight is too big a step.
        most = reps[1] + 2 if reps[1] < 10 else float("inf")
        recent = [each for each in recent if reps[0] - 2 <= max(_top_set_reps(history, each)) <= most]
    return replace(history, performances=tuple(recent)) if recent else None


def _top_set_reps(history: LiftHistory, done: Performance) -> list[int]:
    kg = working_weight(history, done)
    return [each.reps or 0 for each in done.sets if (each.weight_kg or 0) == kg]


def _continued(history: LiftHistory, reps: RepRange | None, lifter: Lifter) -> Target:
    last = history.performances[-1]
    kg, done = working_weight(history, last) or None, _top_set_reps(history, last)
    if reps is None or not any(done):
        return Target(reason=f"As on {last.day}.", reps=reps, weight_kg=kg)
    was = f"On {last.day}: {', '.join(map(str, done))} reps" + (f" at {lifter.says(kg)}." if kg else ".")
    weights = lifter.gym.weights_for(history.exercise) if history.exercise else None

    def step(from_kg: float) -> float | None:
        if weights is None:
            return None
        return weights.next_below(from_kg - SAME_KG) if history.assisted else weights.next_above(from_kg + SAME_KG)

    if due := progression_due(history, lifter.today, step, reps):
        twice = f"{was} Every set reached {reps[1]} twice running"
        if due.kind == "reps":
            why = ": the next weight is too big a step, or there is none." if kg else "."
            return Target(reason=f"{twice}, so add a rep{why}", reps=(due.reps, due.reps), weight_kg=kg)
        change = "take less help" if history.assisted else "add weight"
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


def _estimated(exercise: Exercise, history: LiftHistory | None, reps: RepRange | None, lifter: Lifter) -> Target:
    spare = f"Stop about {SPARE_REPS} reps short of failure." if reps else "Stop before your form fades."
    if lifter.gym.weights_for(exercise) is None:
        band = exercise.load == "band" and reps
        return Target(reason=f"Choose a band that leaves about {SPARE_REPS} reps spare." if band else spare, reps=reps)
    if exercise.assisted:
        help_kg = _FIRST_ASSISTANCE * (lifter.body_kg or ASSUMED_BODY_KG)
        return Target(reason=f"The assistance is a first guess. {spare}", reps=reps, weight_kg=help_kg)
    if history and (best := _recent_max(history)):
        reason = f"From a 1RM of about {lifter.says(best, digits=0)}"
        if lifter.today - history.performances[-1].day > BREAK:
            best, reason = best * _AFTER_A_BREAK, f"{reason}, lowered after the break"
    elif best := lifter.preference(exercise).starting_1rm_kg:
        reason = f"From the stated 1RM of {lifter.says(best)}"
    elif best := first_one_rep_max(exercise, lifter):
        reason = "The weight is a low first guess"
    else:
        return Target(reason=f"No weight is known: start light. {spare}", reps=reps)
    most = (reps or _HOLD_AS_REPS)[1]
    return Target(reason=f"{reason}.", reps=reps, weight_kg=best / (1 + (most + SPARE_REPS) / 30))


def _recent_max(history: LiftHistory) -> float | None:
    """The best of the last three workouts. A set of more reps than a formula can take counts as its most."""
    last_day = history.performances[-1].day
    sets = [each for done in history.performances[-3:] if last_day - done.day <= BREAK for each in done.sets]
    estimates = (one_rep_max(each.weight_kg or 0, min(each.reps or 0, MOST_REPS)) for each in sets)
    return max(filter(None, estimates), default=None)


def _capped(target: Target, exercise: Exercise, lifter: Lifter) -> Target:
    if (cap := lifter.limits.capped.get(exercise.id)) is None:
        return target
    if not target.weight_kg or exercise.assisted:
        return replace(target, reason=f"Keep it easy: {cap.reason}")
    history = lifter.histories.get(exercise.id)
    usual = (history and working_weight(history, history.performances[-1])) or target.weight_kg
    reason = f"Held to {cap.share:.0%} of the usual weight: {cap.reason}"
    return replace(target, weight_kg=min(target.weight_kg, usual * cap.share), reason=reason)
