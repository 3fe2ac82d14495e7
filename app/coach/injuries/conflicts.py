"""What is saved already and no longer allowed. It is worked out on reading, so it cannot go stale."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime

from app.coach.followup.stored import note_spells
from app.coach.injuries.gate import INJURIES, gate_of
from app.coach.person import Person
from app.coach.planning import stored
from app.coach.publishing.ledger import LEDGER
from app.coach.strength.routines import routines_of
from app.coach.writes import Outcome, save
from app.training.injuries.gate import Gate, refused
from app.training.values import Json
from app.vault.reading import Draft, Reader

CONFLICTS = ("conflicts", "routines_in_conflict")  # the keys that `conflicts` gives


async def conflicts(reader: Reader, now: datetime) -> Json:
    """Planned workouts that are blocked, and routines that hold something forbidden."""
    return await conflicts_under(await gate_of(reader, now), reader)


async def conflicts_under(gate: Gate, reader: Reader) -> Json:
    if not gate.injuries:
        return {}
    plan = await stored.between(reader, gate.today)
    blocked = gate.blocked(plan)
    workouts = [
        {"id": each.id, "date": each.day, "sport": each.sport, "blocked": blocked[each.id][0].message}
        for each in plan
        if each.id in blocked
    ]
    copies = {each.ref for each in await reader.read(LEDGER) if each.state != "gone"}  # the plan speaks for these
    routines = [
        {"id": each.id, "name": each.name, "exercises": list(dict.fromkeys(found.item for found in refusals))}
        for each in await routines_of(reader)
        if each.id not in copies and (refusals := refused(gate.exercises(each.exercises)))
    ]
    return {"conflicts": workouts or None, "routines_in_conflict": routines or None}


async def save_and_recheck(person: Person, change: Callable[[Draft], Awaitable[Outcome]], *, dry_run: bool) -> Json:
    """Every write that can add or worsen an injury is saved through here, and reports what that blocks."""

    async def rechecked(draft: Draft) -> Outcome:
        before = await draft.read(INJURIES)
        outcome = await change(draft)
        if await draft.read(INJURIES) == before and "injury" not in outcome.shown:
            return outcome
        await note_spells(draft, before.known, (await draft.read(INJURIES)).known, person.now())
        found = await conflicts(draft, person.now())
        advice = "Tell the person what is blocked, and replace it with update_weekly_plan."
        return replace(outcome, shown={"next": advice if found.get("conflicts") else None, **outcome.shown, **found})

    return await save(person, rechecked, dry_run=dry_run)
