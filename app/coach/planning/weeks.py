"""Saving the plan, and deleting from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Annotated, Self

from pydantic import Field, model_validator

from app.coach.planning.moves import MoveEntry, moved_workouts
from app.coach.planning.situation import refresh_for_planning, stored_outlook
from app.coach.planning.workout_entry import PlannedWorkoutEntry, WorkoutConverter
from app.coach.strength.prescriptions import removed_exercises
from app.engine.arguments import Arguments, DistanceUnitName, WeightUnitName
from app.engine.consent import Approval, require_approval
from app.engine.person import Person
from app.engine.writes import Outcome, save
from app.records import plan
from app.records.gyms import gyms_of
from app.records.injuries import WAIVERS
from app.records.lifting_program import filled
from app.training.findings import Finding, Refused, raise_if_refused, refusal
from app.training.injuries.waivers import SIZE, Waiver, workout_digest
from app.training.planned import PlannedWorkout, by_day, with_ids_kept
from app.training.plans.checks import check_save, too_big, worst_first
from app.training.plans.growth import in_minutes
from app.training.plans.situation import Situation
from app.training.values import Json
from app.vault.reading import Draft

MAX_A_DAY = 6

_WAIVERS_KEPT = 200


class PlanUpdate(Arguments):
    workouts: Annotated[list[PlannedWorkoutEntry], Field(max_length=70)] | None = None
    moves: Annotated[list[MoveEntry], Field(max_length=70)] | None = None
    revision: Annotated[int, Field(ge=0)] | None = None
    weight_unit: WeightUnitName | None = None
    distance_unit: DistanceUnitName | None = None
    dry_run: bool = False

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not (self.workouts or self.moves):
            raise ValueError("Give workouts, or moves.")
        return self


async def update_weekly_plan(person: Person, update: PlanUpdate) -> Json:
    await refresh_for_planning(person)

    async def change(draft: Draft) -> Outcome:
        outlook = await stored_outlook(draft, person.now())
        units = outlook.situation.units.overridden(update.weight_unit, update.distance_unit)
        converter = WorkoutConverter(outlook.situation, await gyms_of(draft), units)
        named, kept, found = await _requested(draft, update, [each.as_stored() for each in outlook.ahead], converter)
        replaced = [each for each in outlook.ahead if each.as_stored() not in kept]
        days = {each.day for each in (*named, *replaced)}
        on_those_days = [each for each in (*kept, *named) if each.day in days]
        found += _check_days(on_those_days)
        # A retry of a save that went through changes nothing, so its old revision does no harm.
        if named != [each.as_stored() for each in replaced]:
            found += _check_revision(update.revision, await plan.revision(draft))
        named, kept = await _with_program_days(draft, named, kept, outlook.situation)
        situation = await _grant_exceptions(draft, person.approval, named, kept, outlook.situation)
        found += check_save(kept, named, situation, replaced)
        findings = raise_if_refused(worst_first(_without_knock_on_findings(found)))
        revision = await plan.revision(draft)
        await plan.replace_days(draft, days, on_those_days)
        shown = {
            "units": units,
            "revision": revision if update.dry_run else await plan.revision(draft),
            **_changes(replaced, named, converter, preview=update.dry_run),
        }
        return Outcome(id="plan", shown=shown, findings=findings)

    return await save(person, change, dry_run=update.dry_run)


async def delete_planned(person: Person, id: str, dry_run: bool) -> Json:
    async def change(draft: Draft) -> Outcome:
        workout = await plan.find(draft, id)
        left = [each for each in await plan.between(draft, workout.day, workout.day) if each.id != id]
        await plan.replace_days(draft, {workout.day}, left)
        deleted = {"date": workout.day, "sport": workout.sport, "purpose": workout.purpose}
        return Outcome(id=id, shown={"deleted": deleted})

    return await save(person, change, dry_run=dry_run)


def days_over_note(days: str) -> Finding:
    return Finding(level="note", code="in_the_past", item=days, message="Days that are over were left as they were.")


async def _requested(
    draft: Draft, update: PlanUpdate, ahead: Sequence[PlannedWorkout], converter: WorkoutConverter
) -> tuple[list[PlannedWorkout], list[PlannedWorkout], list[Finding]]:
    """The workouts that are written or moved, those of the plan that stay beside them, and what could not be read."""
    today = converter.situation.today
    moved, found = await moved_workouts(draft, update.moves or (), today)
    entries, past = _from_today(update.workouts or (), today, alone=not update.moves)
    read = [converter.read(each) for each in entries]
    others, days = [each for each in ahead if each.id not in {it.id for it in moved}], {each.date for each in entries}
    written = with_ids_kept(
        [each for each in others if each.day in days], sorted((each for each, _ in read), key=lambda each: each.day)
    )
    arrivals = {each.day for each in moved}
    kept = [each for each in others if each.day not in days and not (each.sport == "rest" and each.day in arrivals)]
    named = sorted([*written, *moved], key=lambda each: each.day)
    return named, kept, [*found, *past, *(each for _, findings in read for each in findings)]


async def _with_program_days(
    draft: Draft, named: Sequence[PlannedWorkout], kept: Sequence[PlannedWorkout], situation: Situation
) -> tuple[list[PlannedWorkout], list[PlannedWorkout]]:
    """Both lists as they will read once they are saved, since each program day depends on those before it."""
    whole = sorted([*kept, *named], key=lambda each: each.day)
    by_id = {each.id: each for each in await filled(draft, whole, situation.today, situation.gate)}
    return [by_id[each.id] for each in named], [by_id[each.id] for each in kept]


async def _grant_exceptions(
    draft: Draft,
    approval: Approval | None,
    named: Sequence[PlannedWorkout],
    others: Sequence[PlannedWorkout],
    situation: Situation,
) -> Situation:
    """An exception to a refusal covers one workout as written, and only the athlete can approve it.

    If the call asks for an exception, waive as little as lets `named` pass, starting from the longest workout.
    """
    if approval is None or approval.exception is None:
        return situation
    plan = sorted([*others, *named], key=lambda each: each.day)
    seconds = {each.id: each.size_at(situation.speeds).duration_s or 0 for each in named}
    for workout in sorted(named, key=lambda each: -seconds[each.id]):
        if lifted := _obstacles(workout, plan, situation):
            length = f", about {in_minutes(seconds[workout.id])}" if seconds[workout.id] else ""
            what = f"{workout.sport} on {workout.day} ({workout.intensity}{length})"
            require_approval(approval, [f"Allow {what} in spite of {each}." for each in lifted.values()])
            waiver = Waiver(
                day=workout.day,
                sport=workout.sport,
                written=workout_digest(workout),
                lifts=frozenset(lifted),
                reason=approval.exception,
            )
            waivers = (*situation.gate.waivers, waiver)[-_WAIVERS_KEPT:]
            draft.put(WAIVERS, waivers)
            situation = replace(situation, gate=replace(situation.gate, waivers=waivers))
    return situation


def _obstacles(workout: PlannedWorkout, plan: Sequence[PlannedWorkout], situation: Situation) -> dict[str, str]:
    """What refuses this workout, in words, by its key in a waiver. A severe injury cannot be waived."""
    found = situation.gate.obstacles(workout, [each for each in plan if each.day <= workout.day])
    return found | ({SIZE: "the limits on how fast training grows"} if workout.id in too_big(plan, situation) else {})


def _from_today(
    entries: Sequence[PlannedWorkoutEntry], today: date, *, alone: bool
) -> tuple[list[PlannedWorkoutEntry], list[Finding]]:
    """Past days are left as they were planned: they never block a save, and rewriting them would hide a miss."""
    ahead = [each for each in entries if each.date >= today]
    past = ", ".join(sorted({str(each.date) for each in entries if each.date < today}))
    if alone and not ahead:
        message, fix = f"Every date is over: today is {today}.", "Plan from today on. log_workout records the past."
        raise Refused([refusal("in_the_past", past, message, fix)])
    return ahead, [days_over_note(past)] if past else []


def _check_days(workouts: Sequence[PlannedWorkout]) -> Iterator[Finding]:
    for day, held in by_day(workouts).items():
        if len(held) > MAX_A_DAY:
            message = f"A day holds {MAX_A_DAY} workouts at most."
            yield refusal("crowded_day", str(day), message, "Check the dates.")
        elif len(held) > 1 and any(each.sport == "rest" for each in held):
            message = "This day is both rest and something else."
            yield refusal("crowded_day", str(day), message, "Leave out the rest.")


def _check_revision(given: int | None, current: int) -> Iterator[Finding]:
    if given not in (None, current):
        message = f"The plan has changed since revision {given}."
        fix = "Read it again with get_week_plan, and send the change with that revision."
        yield refusal("stale_revision", "plan", message, fix)


def _without_knock_on_findings(findings: Sequence[Finding]) -> list[Finding]:
    """A workout whose steps or exercises could not be read only seems to lack a size."""
    unread = {each.item.partition(":")[0] for each in findings if each.code in ("unclear_workout", "unknown_exercise")}
    return [each for each in findings if not (each.code == "missing_size" and each.item in unread)]


def _changes(
    replaced: Sequence[PlannedWorkout], named: Sequence[PlannedWorkout], converter: WorkoutConverter, *, preview: bool
) -> Json:
    """A preview is in full, since it may be what the athlete approves."""
    before, kept = {each.id: each for each in replaced}, {each.id for each in named}
    show = converter.detail if preview else converter.row
    rows = []
    for each in named:
        old = before.get(each.id)
        change = "added" if old is None else "unchanged" if old == each else "changed"
        was = show(old) if old and old != each and preview else None
        said = {
            "change": change,
            "was": was,
            "removed_exercises": old and removed_exercises(old.exercises, each.exercises),
        }
        rows.append(show(each) | {"id": None if preview and not old else each.id} | said)
    return {"workouts": rows, "removed": [converter.row(each) for each in replaced if each.id not in kept] or None}
