"""Saving the plan, and deleting from it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from app.coach.arguments import Arguments, DistanceUnitName, WeightUnitName
from app.coach.person import Person
from app.coach.planning import stored
from app.coach.planning.exceptions import with_exceptions
from app.coach.planning.situation import refresh_for_planning, stored_outlook
from app.coach.planning.workout_entry import Translator, WorkoutEntry
from app.coach.strength.gyms import gyms_of
from app.coach.writes import Outcome, save
from app.training.findings import Finding, Refused, accepted
from app.training.plans.checks import check_save, gravest_first
from app.training.plans.editing import by_day, with_ids_kept
from app.training.plans.planned import PlannedWorkout
from app.training.values import Json
from app.vault.reading import Draft

MOST_A_DAY = 6


class PlanUpdate(Arguments):
    workouts: Annotated[list[WorkoutEntry], Field(min_length=1, max_length=70)]
    revision: Annotated[int, Field(ge=0)] | None = None
    weight_unit: WeightUnitName | None = None
    distance_unit: DistanceUnitName | None = None
    dry_run: bool = False


async def update_weekly_plan(person: Person, update: PlanUpdate) -> Json:
    await refresh_for_planning(person)

    async def change(draft: Draft) -> Outcome:
        now = await stored_outlook(draft, person.now())
        units = now.situation.units.overridden(update.weight_unit, update.distance_unit)
        translator = Translator(now.situation, await gyms_of(draft), units)
        entries, found = _from_today(update.workouts, translator)
        read = [translator.read(each) for each in entries]
        days = {each.date for each in entries}
        replaced = [each for each in now.ahead if each.day in days]
        named = with_ids_kept(replaced, sorted((workout for workout, _ in read), key=lambda each: each.day))
        found += [*(each for _, findings in read for each in findings), *_crowded(named)]
        # A retry of a save that went through changes nothing, so its old revision does no harm.
        if named != replaced:
            found += _stale(update.revision, await stored.revision(draft))
        others = [each for each in now.ahead if each.day not in days]
        situation = await with_exceptions(draft, person.approval, named, others, now.situation)
        findings = accepted(gravest_first(_one_cause_each(found + check_save(now.ahead, named, situation))))
        revision = await stored.revision(draft)
        await stored.replace_days(draft, days, named)
        shown = {
            "units": units,
            "revision": revision if update.dry_run else await stored.revision(draft),
            **_changes(replaced, named, translator, preview=update.dry_run),
        }
        return Outcome(id="plan", shown=shown, findings=findings)

    return await save(person, change, dry_run=update.dry_run)


async def delete_planned(person: Person, id: str, dry_run: bool) -> Json:
    async def change(draft: Draft) -> Outcome:
        workout = await stored.find(draft, id)
        left = [each for each in await stored.between(draft, workout.day, workout.day) if each.id != id]
        await stored.replace_days(draft, {workout.day}, left)
        return Outcome(
            id=id, shown={"deleted": {"date": workout.day, "sport": workout.sport, "purpose": workout.purpose}}
        )

    return await save(person, change, dry_run=dry_run)


def _from_today(entries: Sequence[WorkoutEntry], translator: Translator) -> tuple[list[WorkoutEntry], list[Finding]]:
    """Past days are left as they were planned: they never block a save, and rewriting them would hide a miss."""
    today = translator.situation.today
    ahead = [each for each in entries if each.date >= today]
    past = ", ".join(sorted({str(each.date) for each in entries if each.date < today}))
    if not ahead:
        message, fix = f"Every date is over: today is {today}.", "Plan from today on. log_workout records the past."
        raise Refused([Finding(level="refuse", code="in_the_past", item=past, message=message, fix=fix)])
    note = Finding(level="note", code="in_the_past", item=past, message="Days that are over were left as they were.")
    return ahead, [note] if past else []


def _crowded(workouts: Sequence[PlannedWorkout]) -> Iterator[Finding]:
    for day, held in by_day(workouts).items():
        if len(held) > MOST_A_DAY:
            message = f"A day holds {MOST_A_DAY} workouts at most."
            yield Finding(level="refuse", code="crowded_day", item=str(day), message=message, fix="Check the dates.")
        elif len(held) > 1 and any(each.sport == "rest" for each in held):
            message = "This day is both rest and something else."
            yield Finding(level="refuse", code="crowded_day", item=str(day), message=message, fix="Leave out the rest.")


def _stale(given: int | None, current: int) -> Iterator[Finding]:
    if given not in (None, current):
        message = f"The plan has changed since revision {given}."
        fix = "Read it again with get_week_plan, and send the change with that revision."
        yield Finding(level="refuse", code="stale_revision", item="plan", message=message, fix=fix)


def _one_cause_each(findings: Sequence[Finding]) -> list[Finding]:
    """A workout whose steps or exercises could not be read only seems to lack a size."""
    unread = {each.item.partition(":")[0] for each in findings if each.code in ("unclear_workout", "unknown_exercise")}
    return [each for each in findings if not (each.code == "missing_size" and each.item in unread)]


def _changes(
    replaced: Sequence[PlannedWorkout], named: Sequence[PlannedWorkout], translator: Translator, *, preview: bool
) -> Json:
    """A preview is in full, since it may be what the athlete approves."""
    before, kept = {each.id: each for each in replaced}, {each.id for each in named}
    show = translator.detail if preview else translator.row
    rows = []
    for each in named:
        old = before.get(each.id)
        change = "added" if old is None else "unchanged" if old == each else "changed"
        was = show(old) if old and old != each and preview else None
        rows.append(show(each) | {"id": None if preview and not old else each.id, "change": change, "was": was})
    return {"workouts": rows, "removed": [translator.row(each) for each in replaced if each.id not in kept] or None}
