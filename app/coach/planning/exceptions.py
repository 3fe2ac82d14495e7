"""Exceptions to a plan's refusals. Each covers one workout as written, and only the athlete can approve it."""

from collections.abc import Sequence
from dataclasses import replace

from app.coach.injuries.gate import WAIVERS
from app.coach.proposals.consent import Approval, require_approval
from app.training.injuries.gate import refused
from app.training.injuries.waivers import SIZE, Waiver, as_written, standing
from app.training.plans.checks import too_big
from app.training.plans.growth import in_minutes
from app.training.plans.planned import PlannedWorkout
from app.training.plans.situation import Situation
from app.vault.reading import Draft

_KEPT = 200


async def with_exceptions(
    draft: Draft,
    approval: Approval | None,
    named: Sequence[PlannedWorkout],
    others: Sequence[PlannedWorkout],
    situation: Situation,
) -> Situation:
    """If the call asks for an exception, waive as little as lets `named` pass, starting from the longest workout."""
    if approval is None or approval.exception is None:
        return situation
    plan = sorted([*others, *named], key=lambda each: each.day)
    seconds = {each.id: each.size_at(situation.speeds).duration_s or 0 for each in named}
    for workout in sorted(named, key=lambda each: -seconds[each.id]):
        if lifted := _refusers(workout, plan, situation):
            length = f", about {in_minutes(seconds[workout.id])}" if seconds[workout.id] else ""
            what = f"{workout.sport} on {workout.day} ({workout.intensity}{length})"
            require_approval(approval, [f"Allow {what} in spite of {each}." for each in lifted.values()])
            waiver = Waiver(
                day=workout.day,
                sport=workout.sport,
                written=as_written(workout),
                lifts=frozenset(lifted),
                reason=approval.exception,
            )
            waivers = (*situation.gate.waivers, waiver)[-_KEPT:]
            draft.put(WAIVERS, waivers)
            situation = replace(situation, gate=replace(situation.gate, waivers=waivers))
    return situation


def _refusers(workout: PlannedWorkout, plan: Sequence[PlannedWorkout], situation: Situation) -> dict[str, str]:
    """What a waiver would have to lift, and each in words. A severe injury allows none."""
    gate, earlier = situation.gate, [each for each in plan if each.day <= workout.day]
    found = {
        standing(injury): f"your {injury.label}"
        for injury in gate.injuries
        if injury.severity != "severe" and refused(gate.against(injury, workout, earlier))
    }
    return found | ({SIZE: "the limits on how fast training grows"} if workout.id in too_big(plan, situation) else {})
