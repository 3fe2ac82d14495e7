"""Logging a write, and keeping what it replaced in the very commit that replaces it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from app.coach.account import changes
from app.coach.undo.words import summary_of
from app.engine.person import Person
from app.engine.writes import Outcome, before_commit
from app.errors import BadInput, Damaged
from app.records import history, plan, undos, versions
from app.records.routines import ROUTINES
from app.records.undos import Undo
from app.records.versions import Scope
from app.training.ids import new_id
from app.training.sources import GYM_APP
from app.training.values import Json
from app.vault.reading import Draft, Reader

_UNDOABLE_TOOLS = (
    "log_workout",
    "log_bodyweight",
    "build_routine",
    "save_program",
    "update_weekly_plan",
    "delete_item",
)


async def logged(person: Person, tool: str, arguments: Json, write: Callable[[], Awaitable[Json]]) -> Json:
    """Run a write tool's call, and log it. No write has to know of this: each is compared with what it found."""
    id, no_effect = new_id("change"), False

    async def keep(draft: Draft, outcome: Outcome) -> None:
        nonlocal no_effect
        found = Draft(person.store)
        found.seen.update(draft.seen)  # the very records that the write read
        with suppress(Damaged):  # which costs the undo, and not the write
            undo = await _undo_of(found, draft, outcome, await person.today())
            no_effect = undo is not None and undo.before == undo.after
            if undo and not no_effect:
                change = changes.of_call(id, person.now(), tool, arguments, outcome.answer())
                summary = await summary_of(found, draft, undo, change)
                await changes.add(draft, replace(change, summary=summary))
                await undos.add(draft, id, undo, person.now())

    with before_commit(keep if tool in _UNDOABLE_TOOLS else None):
        answer = await write()
    await changes.note(person, replace(changes.of_call(id, person.now(), tool, arguments, answer), no_effect=no_effect))
    return answer


async def _undo_of(old: Reader, new: Reader, outcome: Outcome, today: date) -> Undo | None:
    """None for a kind of thing that cannot be put back, or if an app took it where Spotter cannot take it out."""
    if (scope := await _scope(old, new, outcome, today)) is None:
        return None
    before, after = await versions.read(old, scope), await versions.read(new, scope)
    elsewhere = {each.source for each in (*before.copies, *after.copies)} - {"spotter", GYM_APP}
    if any(before.copies_in(source) != after.copies_in(source) for source in elsewhere):
        return None
    changed_phase = scope.lifting_program and await old.read(plan.SEASON) != await new.read(plan.SEASON)
    if changed_phase and before == after:
        return None
    own = [each.id for each in await old.read(ROUTINES)] if scope.routine_id else []
    return Undo(
        scope=scope,
        before=before.only("spotter", GYM_APP),
        after=after.only("spotter", GYM_APP),
        routine_place=own.index(scope.routine_id) if scope.routine_id in own else None,
        changed_phase=changed_phase,
    )


async def _scope(old: Reader, new: Reader, outcome: Outcome, today: date) -> Scope | None:
    """An app's answer also brings whatever was done in the app meanwhile, so only the write's own ids count."""
    id = outcome.id or ""
    ids = frozenset({id, *outcome.touched})
    match id.partition("_")[0]:
        case "workout":
            with suppress(BadInput):  # a new one has no earlier parts
                ids |= {part.id for part in (await history.find(old, id)).parts}
            return Scope(workout_ids=ids)
        case "weighin":
            return Scope(weigh_in_ids=ids)
        case "routine":
            return Scope(routine_id=id)
        case "lifting":
            return Scope(lifting_program=True)
        case "planned":
            return Scope(plan_days=frozenset({(await plan.find(old, id)).day}))
        case "plan":
            before, after = await plan.between(old, today), await plan.between(new, today)
            differing = (each for each in (*before, *after) if (each in before) != (each in after))
            return Scope(plan_days=frozenset(each.day for each in differing))
    return None
