"""What is saved already and no longer allowed. It is worked out on reading, so it cannot go stale."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from app.coach.injuries.return_views import returning_shown
from app.engine.person import Person
from app.engine.writes import Outcome, save
from app.records.injuries import INJURIES
from app.records.injury_gate import first_judged_day, gate_of
from app.records.lifting_program import plan_ahead
from app.records.memory import store_past_restrictions
from app.records.published import COPIES
from app.records.returns import reported_returns
from app.records.routines import routines_of
from app.training.findings import refused
from app.training.injuries.gate import InjuryGate
from app.training.values import Json
from app.vault.reading import Draft, Reader

RECHECKED = ("returning", "conflicts", "routines_in_conflict")  # the keys that `save_and_recheck` adds


async def find_conflicts(reader: Reader, gate: InjuryGate) -> Json:
    """Planned workouts that are blocked, and routines that hold something forbidden."""
    if not gate.can_refuse:
        return {}
    plan = await plan_ahead(reader, gate.today, gate)
    blocked = gate.blocked(plan)
    workouts = [
        {"id": each.id, "date": each.day, "sport": each.sport, "blocked": blocked[each.id][0].message}
        for each in plan
        if each.id in blocked
    ]
    copies = {each.ref for each in await reader.read(COPIES) if each.state != "gone"}  # the plan speaks for these
    routines = [
        {"id": each.id, "name": each.name, "exercises": list(dict.fromkeys(found.item for found in refusals))}
        for each in await routines_of(reader)
        if each.id not in copies and (refusals := refused(gate.exercises(each.exercises)))
    ]
    return {"conflicts": workouts or None, "routines_in_conflict": routines or None}


async def save_and_recheck(person: Person, change: Callable[[Draft], Awaitable[Outcome]], *, dry_run: bool) -> Json:
    """Every write that can tighten an injury or start a return is saved through here, and reports what that blocks."""

    async def rechecked(draft: Draft) -> Outcome:
        today = await first_judged_day(draft, person.now())
        before, returns = await draft.read(INJURIES), await reported_returns(draft, today)
        outcome = await change(draft)
        same = await draft.read(INJURIES) == before and await reported_returns(draft, today) == returns
        if same and "injury" not in outcome.shown:
            return outcome
        await store_past_restrictions(draft, before.known, (await draft.read(INJURIES)).known, person.now())
        gate = await gate_of(draft, person.now())
        found = {"returning": returning_shown(gate, gate.today), **await find_conflicts(draft, gate)}
        advice = "Tell the person what is blocked, and replace it with update_weekly_plan."
        return replace(outcome, shown={"next": advice if found.get("conflicts") else None, **outcome.shown, **found})

    return await save(person, rechecked, dry_run=dry_run)
