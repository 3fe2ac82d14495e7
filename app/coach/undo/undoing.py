"""Listing the latest changes, and taking one back."""

from dataclasses import replace
from itertools import takewhile

from app.coach.account import changes
from app.coach.account.changes import Change
from app.coach.body.bodyweight import shown_weigh_in
from app.coach.planning.situation import refresh_for_planning
from app.coach.planning.weeks import days_over_note
from app.coach.undo import gym_app
from app.coach.undo.checks import check_undo
from app.coach.undo.keeping import workout_or_none
from app.coach.undo.words import UNOFFICIAL_APPS, finding_in_words, in_a_sentence, instead_of_undoing
from app.coach.workouts import workout_views
from app.coach.workouts.logged_lifts import lifts_in
from app.engine import destinations
from app.engine.arguments import Arguments, Id
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.engine.writes import Outcome, intended_key, save, send
from app.records import plan, undos, versions
from app.records.injury_gate import first_judged_day
from app.records.profile import PROFILE
from app.records.routines import store_extras
from app.records.undos import UNDOABLE_FOR, Undo
from app.records.versions import Version
from app.training.findings import Finding, Refused, raise_if_refused, refusal
from app.training.sources import GYM_APP, title
from app.training.values import Json
from app.vault.reading import Draft

_LISTED = 10
_NOW_OURS = f"The copy in {title(GYM_APP)} stays deleted, so this is back as Spotter's own."


class UndoRequest(Arguments):
    id: Id | None = None
    dry_run: bool = False


async def undo_change(person: Person, request: UndoRequest) -> Json:
    if request.id is None:
        return await _listed(person)
    change = await _find(person, request.id)
    if change.undone:
        return {"status": "repeated", "id": change.id, **await _shown(person, change)}
    undo = await undos.find(person.store, request.id, person.now())
    if undo is None:
        raise Refused([_cannot_undo(person, change)])
    return await _undo(person, request, change, undo)


async def _changes(person: Person) -> list[Change]:
    """Newest first. A call that was sent twice must not hide the one that made the change."""
    return [each for each in await changes.latest(person) if not each.no_effect]


async def _listed(person: Person) -> Json:
    profile, undoable = await person.profile(), await undos.ids(person.store, person.now())
    every = await _changes(person)
    deleted = [each for each in every[_LISTED:] if each.id in undoable and _deletes_workout(each)]
    rows = (
        {
            "id": each.id,
            "at": profile.calendar.local(each.at),
            "tool": each.tool,
            "item_id": each.item_id,
            "summary": in_a_sentence(each, profile.unit_system),
            "undoable": each.id in undoable,
            "undone": each.undone or None,
        }
        for each in (*every[:_LISTED], *deleted)
    )
    return {"changes": rows_that_fit(rows)}


async def _find(person: Person, id: str) -> Change:
    every = await _changes(person)
    if found := next((each for each in every if each.id == id), None):
        return found
    latest = next((each for each in every if each.item_id == id and not each.undone), None)
    fix = f"The latest change to that is {latest.id}." if latest else "Call undo_change without id for the list."
    raise Refused([refusal("cannot_undo", id, "No change has this id; the log may have been cleared.", fix)])


async def _undo(person: Person, request: UndoRequest, change: Change, undo: Undo) -> Json:
    await _refresh(person, undo)
    now = await _unchanged(person, change, undo, retried=bool(await intended_key(person, request)))
    undo, notes = await _without_days_over(person, change, undo)
    note = _NOW_OURS if gym_app.deleted_there(undo) else None
    undo = gym_app.as_spotters_own(undo) if note else undo

    async def restore(draft: Draft, findings: tuple[Finding, ...]) -> Outcome:
        await versions.restore(draft, undo.scope, undo.before, undo.routine_place)
        for routine in undo.before.only(GYM_APP).routines:
            await store_extras(draft, routine.id, routine)
        warnings = (finding_in_words(each) for each in findings if each.level == "warn")
        await changes.mark_undone(draft, change, person.author, tuple(dict.fromkeys(warnings)))
        restored = await _as_restored(draft, change, undo, request.dry_run)
        shown = await _shown(person, change, dry_run=request.dry_run) | restored | {"note": note}
        touched = (*filter(None, [change.item_id]), *undo.scope.workout_ids, *undo.scope.weigh_in_ids)
        return Outcome(id=change.id, shown=shown, findings=(*findings, *notes), touched=touched)

    async def restore_here(draft: Draft) -> Outcome:
        return await restore(draft, raise_if_refused(await check_undo(draft, undo, person.now())))

    if (deliver := await gym_app.delivery(person, undo, now)) is None:
        return await save(person, restore_here, dry_run=request.dry_run)
    findings = raise_if_refused([*await check_undo(person.store, undo, person.now()), *gym_app.lost_settings(undo)])
    creates = None if request.dry_run else request
    return await send(person, deliver, lambda it, _: restore(it, findings), dry_run=request.dry_run, creates=creates)


async def _refresh(person: Person, undo: Undo) -> None:
    """Whatever the checks rest on, and the app's copy, which may have been edited there."""
    if undo.scope.plan_days or undo.scope.routine_id or undo.scope.lifting_program:
        await refresh_for_planning(person)
    for copy in undo.after.copies_in(GYM_APP).values():
        await destinations.sync_before_edit(person, type(copy), [GYM_APP])


async def _unchanged(person: Person, change: Change, undo: Undo, *, retried: bool) -> Version:
    """The thing as it is, which must be as the change left it. An earlier try may have reached the app, though."""
    now = (await versions.read(person.store, undo.scope)).only("spotter", GYM_APP)
    half_undone = retried and now.copies_in(GYM_APP) == undo.before.copies_in(GYM_APP)
    if now == undo.after or (half_undone and now.only("spotter") == undo.after.only("spotter")):
        return now
    later = takewhile(lambda each: each.id != change.id, await changes.latest(person))
    ids = [each.id for each in later if await _overlaps(person, each, undo)]
    fix = f"Undo {', then '.join(ids)} first, or make a new change." if ids else instead_of_undoing(change)
    raise Refused([refusal("changed_since", change.item_id or change.id, "This has changed again since.", fix)])


async def _overlaps(person: Person, change: Change, undo: Undo) -> bool:
    other = await undos.find(person.store, change.id, person.now())
    return other is not None and other.scope.overlaps(undo.scope)


async def _without_days_over(person: Person, change: Change, undo: Undo) -> tuple[Undo, tuple[Finding, ...]]:
    """Days that have passed since stay as they were planned: rewriting them would hide a miss."""
    made, today = (await person.profile()).calendar.local(change.at).date(), await person.today()
    since = min(made, await first_judged_day(person.store, person.now()))
    over = {day for day in undo.scope.plan_days if since <= day < today}
    if not over:
        return undo, ()
    item = ", ".join(map(str, sorted(over)))
    if over == undo.scope.plan_days:
        message, fix = "Every day of this change is over.", "Plan from today on with update_weekly_plan."
        raise Refused([refusal("cannot_undo", item, message, fix)])
    return replace(undo, scope=replace(undo.scope, plan_days=undo.scope.plan_days - over)), (days_over_note(item),)


async def _as_restored(draft: Draft, change: Change, undo: Undo, dry_run: bool) -> Json:
    if undo.scope.plan_days and not dry_run:
        return {"revision": await plan.revision(draft)}
    if workout := await workout_or_none(draft, change.item_id) if undo.scope.workout_ids else None:
        profile, lifts = await draft.read(PROFILE), await lifts_in(draft, workout)
        units = profile.display_units
        return {"units": units, "workout": workout_views.detail(lifts, units, profile.calendar)}
    if undo.scope.weigh_in_ids:
        return await shown_weigh_in(draft, change.item_id)
    if _deletes_workout(change):
        message, fix = "Its app or file no longer has this workout.", "Log it again with log_workout."
        raise Refused([refusal("changed_since", change.item_id or change.id, message, fix)])
    return {}


def _cannot_undo(person: Person, change: Change) -> Finding:
    if person.now() - change.at > UNDOABLE_FOR:
        message = f"This change is over {UNDOABLE_FOR.days} days old."
    else:
        message = (
            "Nothing is kept to undo this. Undo takes back changes to a workout, a weigh-in, a routine, the lifting "
            f"program or the plan, unless they were approvals or went to {UNOFFICIAL_APPS}."
        )
    return refusal("cannot_undo", change.id, message, instead_of_undoing(change))


def _deletes_workout(change: Change) -> bool:
    return change.tool == "delete_item" and (change.item_id or "").startswith("workout_")


async def _shown(person: Person, change: Change, *, dry_run: bool = False) -> Json:
    sentence = in_a_sentence(change, (await person.profile()).unit_system)
    return {"item_id": change.item_id, "summary": f"{'Would undo' if dry_run else 'Undid'}: {sentence}"}
