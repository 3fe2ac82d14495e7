"""The weight and reps to aim for next in one exercise, and why."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from math import inf

from app.training.exercises import Exercise
from app.training.exercises.exercise import RepRange
from app.training.generator.fitting import LiftTarget, back_off_kg, within_limits
from app.training.generator.guessing import estimated
from app.training.generator.lifter import Lifter
from app.training.routines import Prescription
from app.training.strength.history import BREAK, LiftHistory, Performance, has_one_top_set, top_sets
from app.training.strength.loads import scaled_kg
from app.training.strength.one_rep_max import SAME_KG
from app.training.strength.progression import harder_weight, progression_due, step_among, working_weight
from app.training.weights import Weights
from app.training.workouts import Set

_AFTER_MISSES = 0.9
_MAX_REPS_OVER = 2  # beyond a range, for a workout still to be at like reps
# Too few reps are a miss, not a heavy day, at up to this share of the last weight and from this share of the reps.
_MISS_WEIGHT, _MISS_REPS = 1.05, 0.65


def target_for(exercise: Exercise, reps: RepRange | None, lifter: Lifter, sets: int | None = None) -> LiftTarget:
    """From workouts at similar reps, else from the lift's 1RM, else from a low guess."""
    similar = _similar(exercise, reps, lifter)
    wanted = _from_history(similar, exercise, reps, lifter, sets) if similar else estimated(exercise, reps, lifter)
    if exercise.bodyweight and wanted.hardest_kg and lifter.gym.added_weights() is None:
        wanted = LiftTarget(reason="This gym has no weight to add.", reps=reps)
    return _explained(within_limits(wanted, exercise, lifter), exercise, similar, lifter)


def next_in_routine(written: Prescription, exercise: Exercise, set_on: date | None, lifter: Lifter) -> LiftTarget:
    """A written weight holds until the lift has been done since `set_on`, or was last done at that very weight."""
    reps, sets = written.rep_range, written.set_count
    if exercise.kind in ("mobility", "cardio"):
        return as_written(written, exercise, lifter, "As written.")
    if written.weight_kg is None:
        return target_for(exercise, reps, lifter, sets)
    # A top set may have fewer reps than the others.
    sought = reps and (min(reps[0], written.top_set_reps or reps[0]), reps[1])
    if similar := _similar(exercise, sought, lifter, written.weight_kg):
        last = similar.latest
        if last.day > (set_on or date.min) or abs(working_weight(similar, last) - written.weight_kg) <= SAME_KG:
            if written.top_set and sought != reps:
                wanted = _with_written_top_set(written, similar, exercise, lifter)
            else:
                wanted = _from_history(similar, exercise, reps, lifter, sets)
            return _explained(within_limits(wanted, exercise, lifter), exercise, similar, lifter)
    target = as_written(written, exercise, lifter, "As the routine has it.")
    last_set = lifter.last_set(exercise.id)
    if last_set is None or abs((last_set[1].weight_kg or 0) - written.weight_kg) <= SAME_KG:
        return target
    if last_set[0] <= (set_on or date.min):
        return replace(target, reason=f"{target.reason} That was written after the lift was last done, so it holds.")
    return _explained(target, exercise, None, lifter)


def as_written(written: Prescription, exercise: Exercise, lifter: Lifter, reason: str) -> LiftTarget:
    wanted = LiftTarget(
        reason=reason, reps=written.rep_range, weight_kg=written.every_set_kg, top_set=written.top_set, proven=True
    )
    return within_limits(wanted, exercise, lifter)


def _similar(exercise: Exercise, reps: RepRange | None, lifter: Lifter, written_kg: float = inf) -> LiftHistory | None:
    """The recent workouts at about these reps. A heavy day's triples say little of a light day's tens."""
    if (history := lifter.histories.get(exercise.id)) is None:
        return None
    weights = lifter.gym.weights_for(exercise)
    if reps and weights and not exercise.assisted:
        ids = {each.workout_id for each in _at_like_reps(history, reps, weights, written_kg)}
        history = history.only(lambda each: each.workout_id in ids)
    recent = tuple(each for each in history.performances if lifter.today - each.day <= BREAK) if history else ()
    return replace(history, performances=recent) if history and recent else None


def _at_like_reps(history: LiftHistory, reps: RepRange, weights: Weights, written_kg: float) -> Iterator[Performance]:
    last_kg = 0.0
    for done in (each for each in history.logged if each.sets):
        kg, counts = working_weight(history, done), _top_set_reps(history, done)
        if max(counts) < reps[0]:
            if kg and last_kg - SAME_KG <= kg <= last_kg * _MISS_WEIGHT and max(counts) >= reps[0] * _MISS_REPS:
                yield done
            continue
        # A lift whose next weight is too big a step progresses by reps, far beyond its range.
        by_reps = kg and reps[1] >= 10 and harder_weight(history, kg, step_among(weights, assisted=False)) is None
        if kg and (min(counts) <= reps[1] + _MAX_REPS_OVER or by_reps or kg >= written_kg - SAME_KG):
            last_kg = kg
            yield done


def _top_set_reps(history: LiftHistory, done: Performance) -> list[int]:
    return [each.reps or 0 for each in top_sets(history, done)]


def _from_history(
    history: LiftHistory, exercise: Exercise, reps: RepRange | None, lifter: Lifter, sets: int | None
) -> LiftTarget:
    target, last = _after_last_time(history, exercise, reps, lifter), history.latest
    kg, next_kg = working_weight(history, last), target.weight_kg or 0
    target = replace(target, proven=next_kg == kg)
    lowered = next_kg < kg and not history.assisted
    if sets == 1 or lowered:
        return target
    if not has_one_top_set(history, last):
        done = len(top_sets(history, last))
        advice = f" Only {done} sets were at that weight: take a tenth off for the rest if the reps fall."
        return replace(target, reason=target.reason + advice) if done < min(sets or 0, len(last.sets)) else target
    if (others_kg := back_off_kg(next_kg, exercise, lifter.weights_for(exercise), lifter.body_kg)) is None:
        return target
    beat = _top_set_reps(history, last)[0] + 1 if next_kg == kg else 0
    top_set = Set(weight_kg=target.weight_kg, reps=target.reps and min(max(beat, target.reps[0]), target.reps[1]))
    reason = f"{target.reason} That is for one top set, and the others are about a tenth lighter."
    return replace(target, weight_kg=others_kg or None, top_set=top_set, reason=reason)


def _with_written_top_set(
    written: Prescription, history: LiftHistory, exercise: Exercise, lifter: Lifter
) -> LiftTarget:
    """A top set with reps of its own progresses by those, and the other sets keep their share of it."""
    assert written.top_set_reps and written.weight_kg
    top = _after_last_time(history, exercise, (written.top_set_reps, written.top_set_reps), lifter)
    others_kg = (written.back_off_kg or 0) * (top.weight_kg or 0) / written.weight_kg
    top_set = Set(weight_kg=top.weight_kg, reps=top.reps and top.reps[0])
    return replace(top, reps=written.rep_range, weight_kg=others_kg or None, top_set=top_set)


def _after_last_time(history: LiftHistory, exercise: Exercise, reps: RepRange | None, lifter: Lifter) -> LiftTarget:
    last = history.latest
    kg, done = working_weight(history, last) or None, _top_set_reps(history, last)
    if reps is None or not any(done):
        return LiftTarget(reason=f"As on {last.day}.", reps=reps, weight_kg=kg)
    was = f"On {last.day}: {', '.join(map(str, done))} reps" + (f" at {lifter.say_weight(kg)}." if kg else ".")
    step = step_among(lifter.gym.loads_for(exercise), history.assisted)
    if due := progression_due(history, lifter.today, step, reps):
        twice = f"{was} Every set reached {reps[1]} twice running"
        if due.kind == "reps":
            why = ": the next weight is too big a step, or there is none." if kg else "."
            return LiftTarget(reason=f"{twice}, so add a rep{why}", reps=(due.reps, due.reps), weight_kg=kg)
        change = "add weight" if not history.assisted else "take less help" if due.weight_kg else "do it without help"
        return LiftTarget(reason=f"{twice}, so {change}.", reps=reps, weight_kg=due.weight_kg)
    if not kg and max(done) < reps[0]:
        return LiftTarget(reason=f"{was} Build up from there.", reps=(max(min(done), 1), max(done) + 1))
    if min(done) > reps[1]:
        return LiftTarget(reason=f"{was} Match it, and it goes up.", reps=(min(done), min(done)), weight_kg=kg)
    if kg and not history.assisted and _missed_twice(history, reps[0]):
        reason = f"{was} Short of {reps[0]} twice running, so take a tenth off and build again."
        lighter = scaled_kg(exercise, kg, _AFTER_MISSES, lifter.body_kg)
        return LiftTarget(reason=reason, reps=reps, weight_kg=lighter or None)
    reason = f"{was} It goes up once every set reaches {reps[1]} twice running."
    return LiftTarget(reason=reason, reps=reps, weight_kg=kg)


def _missed_twice(history: LiftHistory, fewest: int) -> bool:
    recent = history.performances[-2:]
    weights = [working_weight(history, each) for each in recent]
    missed = all(min(_top_set_reps(history, each)) < fewest for each in recent)
    return len(recent) == 2 and missed and weights[1] >= weights[0] - SAME_KG


def _explained(target: LiftTarget, exercise: Exercise, used: LiftHistory | None, lifter: Lifter) -> LiftTarget:
    """With why the last workout was passed over, if it was. `used` holds the workouts that were gone by."""
    if (history := lifter.histories.get(exercise.id)) is None:
        return target
    last = history.logged[-1]
    if last.doubts:
        done = last.doubts[0].set
        figures = lifter.say_weight(done.weight_kg or 0) + (f" × {done.reps}" if done.reps else "")
        why = f"{figures} on {last.day} is far beyond the rest, and counts once it is corrected or repeated."
    elif (used and last == used.latest) or lifter.today - last.day > BREAK:
        return target
    elif last != history.latest or (used and last in used.logged):
        why = f"{last.day} was a light day, and is passed over."
    else:
        why = f"The weight of {last.day} was for other reps." if working_weight(history, last) else ""
    return replace(target, reason=f"{target.reason} {why}".strip())
