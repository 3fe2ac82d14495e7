"""Logging a write, and keeping what it replaced in the very commit that replaces it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import get_args

from app.coach.account import changes
from app.coach.account.changes import Change
from app.coach.undo.sentences import Write, sentence_of
from app.coach.wording import clipped
from app.engine.person import Person
from app.engine.results import plain
from app.engine.writes import Outcome, before_commit
from app.errors import BadInput, Damaged, SpotterError
from app.records import history, plan, undos, versions
from app.records.routines import ROUTINES
from app.records.undos import Undo
from app.records.versions import Scope
from app.training.ids import new_id
from app.training.sources import GYM_APP
from app.training.units import Units, UnitSystem
from app.training.values import Json
from app.training.workouts import Workout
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
    id, kept = new_id("change"), Write(tool, arguments, {})

    async def keep(draft: Draft, outcome: Outcome) -> None:
        nonlocal kept
        found = Draft(person.store)
        found.seen.update(draft.seen)  # the very records that the write read
        with suppress(Damaged):  # which costs the undo, and not the write
            undo = await _undo_of(found, draft, outcome, await person.today())
            kept = Write(tool, arguments, outcome.answer(), undo, *await _workouts(found, draft, outcome.id))
            if undo and undo.before != undo.after:
                await changes.add(draft, _entry(id, person, kept))
                await undos.add(draft, id, undo, person.now())

    with before_commit(keep if tool in _UNDOABLE_TOOLS else None):
        answer = await write()
    with suppress(SpotterError):  # the write has happened, and must not be reported as failed
        if id not in await undos.ids(person.store, person.now()):  # else its own commit has logged it
            await changes.note(person, _entry(id, person, replace(kept, answer=plain(answer))))
    return answer


def _entry(id: str, person: Person, write: Write) -> Change:
    return replace(
        changes.of_call(id, person.now(), write.tool, write.arguments, write.answer),
        sentences={
            each: clipped(sentence_of(write, Units.of(each)), changes.MAX_TEXT_CHARS)
            for each in get_args(UnitSystem.__value__)
        },
        author=person.author,
        no_effect=write.undo is not None and write.undo.before == write.undo.after,
    )


async def workout_or_none(reader: Reader, id: str | None) -> Workout | None:
    try:
        return await history.find(reader, id or "")
    except BadInput:
        return None


async def _workouts(old: Reader, new: Reader, id: str | None) -> tuple[Workout | None, Workout | None]:
    if not (id and id.startswith("workout_")):
        return None, None
    return await workout_or_none(old, id), await workout_or_none(new, id)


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
