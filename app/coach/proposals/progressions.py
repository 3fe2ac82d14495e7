"""An approved progression. It sets the next target wherever the lift is prescribed, and leaves history alone."""

from collections.abc import Sequence
from dataclasses import replace

from app.coach.arguments import Arguments, Name
from app.coach.exercises.personal import catalogue_of, preferences_of
from app.coach.injuries.gate import gate_of
from app.coach.injuries.lifting import held_back
from app.coach.person import Person
from app.coach.planning import stored as plan
from app.coach.sources.sync import refresh
from app.coach.strength import lifts
from app.coach.strength.gyms import gym_of
from app.coach.strength.routines import ROUTINES
from app.coach.strength.targets import TARGETS, ApprovedTarget
from app.coach.writes import Outcome, save
from app.errors import BadInput
from app.training.findings import Finding, Refused
from app.training.routines import Prescription
from app.training.strength.one_rep_max import SAME_KG
from app.training.strength.preferences import Preference
from app.training.strength.progression import Progression, progression_due, step_among
from app.training.values import Json
from app.vault.reading import Draft


class ProgressionEntry(Arguments):
    exercise: Name
    dry_run: bool = False


async def apply_progression(person: Person, entry: ProgressionEntry) -> Json:
    await refresh(person, "workouts", "gyms", "injuries")
    today, units = await person.today(), (await person.profile()).display_units
    lift = lifts.logged_as(entry.exercise, await lifts.lifts_of(person), await catalogue_of(person.store))

    async def change(draft: Draft) -> Outcome:
        weights = (await gym_of(draft)).loads_for(lift.exercise) if lift else None
        rep_range = (await preferences_of(draft)).get(lift.id, Preference()).rep_range if lift else None
        due = lift and progression_due(lift, today, step_among(weights, lift.assisted), rep_range)
        if not (lift and due):
            raise BadInput("No progression is due for this exercise. estimate_1rm lists those that are.")
        if why := held_back(await gate_of(draft, person.now()), lift.exercise):
            raise Refused([Finding(level="refuse", code="injury_restriction", item=lift.name, message=why)])
        target = ApprovedTarget(after=lift.performances[-1].workout_id, weight_kg=due.weight_kg, reps=due.reps)
        draft.put(TARGETS, await draft.read(TARGETS) | {lift.id: target})
        routines = []
        for each in await draft.read(ROUTINES):
            if (exercises := _progressed(each.exercises, lift.id, due)) != each.exercises:
                each = replace(each, exercises=exercises, weights_set_on=each.weights_set_on | {lift.id: today})
            routines.append(each)
        renewed = [each.name for each in routines if each not in await draft.read(ROUTINES)]
        draft.put(ROUTINES, tuple(routines))
        ahead = await plan.between(draft, today)
        after = [replace(each, exercises=_progressed(each.exercises, lift.id, due)) for each in ahead]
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


def _progressed(exercises: Sequence[Prescription], id: str, due: Progression) -> tuple[Prescription, ...]:
    """Only where the lift is prescribed as it was last done: a lighter or heavier day is meant to differ."""

    def follows(each: Prescription) -> bool:
        same_weight = each.weight_kg is None or abs(each.weight_kg - (due.from_kg or 0)) <= SAME_KG
        return each.exercise_id == id and same_weight and due.rep_range[0] <= (each.top_reps or 0) <= due.from_reps

    def moved(each: Prescription) -> Prescription:
        reps = due.reps if due.kind == "reps" else min(each.reps or due.reps, due.reps)
        most = None if due.kind == "reps" or reps == each.top_reps else each.top_reps
        return replace(each, weight_kg=due.weight_kg, reps=reps, reps_max=most)

    return tuple(moved(each) if follows(each) else each for each in exercises)
