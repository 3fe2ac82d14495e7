"""An approved progression. It sets the next target wherever the lift is prescribed, and leaves history alone."""

from collections.abc import Sequence
from dataclasses import replace

from app.coach.injuries.routine_checks import why_restricted
from app.coach.strength import lifts
from app.coach.strength.situation import body_weight_kg
from app.engine.arguments import Arguments, DateRange, Name
from app.engine.person import Person
from app.engine.sync import refresh
from app.engine.writes import Outcome, save
from app.errors import BadInput
from app.records import plan
from app.records.exercises import catalogue_of, preferences_of
from app.records.gyms import gym_of
from app.records.injury_gate import gate_of
from app.records.routines import ROUTINES, TARGETS, ApprovedTarget
from app.training.exercises.exercise import Preference
from app.training.findings import Refused, refusal
from app.training.generator.fitting import back_off_kg
from app.training.routines import Prescription, straight_sets
from app.training.strength.history import has_one_top_set
from app.training.strength.one_rep_max import SAME_KG
from app.training.strength.progression import Progression, progression_due, step_among
from app.training.values import Json
from app.training.workouts import Set
from app.vault.reading import Draft


class ProgressionEntry(Arguments):
    exercise: Name
    dry_run: bool = False


async def apply_progression(person: Person, entry: ProgressionEntry) -> Json:
    await refresh(person, "workouts", "gyms", "injuries")
    today, units = await person.today(), (await person.profile()).display_units
    found = await lifts.lifts_of(person, DateRange(), entry.exercise)
    lift = lifts.find_lift(entry.exercise, found, await catalogue_of(person.store))

    async def change(draft: Draft) -> Outcome:
        weights = (await gym_of(draft)).loads_for(lift.exercise) if lift else None
        rep_range = (await preferences_of(draft)).get(lift.id, Preference()).rep_range if lift else None
        due = lift and progression_due(lift, today, step_among(weights, lift.assisted), rep_range)
        if not (lift and due):
            raise BadInput("No progression is due for this exercise. estimate_1rm lists those that are.")
        if why := why_restricted(await gate_of(draft, person.now()), lift.exercise):
            raise Refused([refusal("injury_restriction", lift.name, why)])
        target = ApprovedTarget(after=lift.latest.workout_id, weight_kg=due.weight_kg, reps=due.reps)
        draft.put(TARGETS, await draft.read(TARGETS) | {lift.id: target})
        others_kg = None
        if lift.exercise and has_one_top_set(lift, lift.latest):
            others_kg = back_off_kg(due.weight_kg or 0, lift.exercise, weights, await body_weight_kg(draft))
        routines = []
        for each in await draft.read(ROUTINES):
            if (exercises := _progressed(each.exercises, lift.id, due, others_kg)) != each.exercises:
                each = replace(each, exercises=exercises, weights_set_on=each.weights_set_on | {lift.id: today})
            routines.append(each)
        renewed = [each.name for each in routines if each not in await draft.read(ROUTINES)]
        draft.put(ROUTINES, tuple(routines))
        ahead = await plan.between(draft, today)
        after = [
            replace(each, exercises=straight_sets(_progressed(each.exercises, lift.id, due, others_kg)))
            for each in ahead
        ]
        await plan.replace_days(draft, {each.day for each in ahead}, after)
        shown = {
            "units": units,
            "exercise": lift.name,
            "from": {"weight": units.show_weight(due.from_kg), "reps": due.from_reps},
            "to": {"weight": units.show_weight(due.weight_kg), "reps": due.reps},
            "routines": renewed or None,
            "planned_on": [each.day for each in after if each not in ahead] or None,
        }
        return Outcome(id=lift.id, shown=shown)

    return await save(person, change, dry_run=entry.dry_run)


def _progressed(
    exercises: Sequence[Prescription], id: str, due: Progression, others_kg: float | None
) -> tuple[Prescription, ...]:
    """Only where the lift is prescribed as it was last done: a lighter or heavier day is meant to differ.

    `others_kg` is for the other sets, where the progression is that of one top set.
    """

    def follows(each: Prescription) -> bool:
        same_weight = each.weight_kg is None or abs(each.weight_kg - (due.from_kg or 0)) <= SAME_KG
        return each.exercise_id == id and same_weight and due.rep_range[0] <= (each.top_reps or 0) <= due.from_reps

    def moved(each: Prescription) -> Prescription:
        reps = due.reps if due.kind == "reps" else min(each.reps or due.reps, due.reps)
        most = None if due.kind == "reps" or reps == each.top_reps else each.top_reps
        each = replace(each, weight_kg=due.weight_kg, reps=reps, reps_max=most)
        if others_kg is None or each.set_count == 1:
            return each
        return each.with_weights(others_kg or None, Set(weight_kg=due.weight_kg, reps=reps))

    return tuple(moved(each) if follows(each) else each for each in exercises)
