"""Gathers what a plan, a routine or a generated workout is judged against."""

from datetime import date

from app.coach.endurance.load import stored_load
from app.coach.recovery.diary import readiness_on
from app.errors import Damaged
from app.records import plan
from app.records.exercises import stated_one_rep_maxes
from app.records.injury_gate import gate_on
from app.records.lifts import lifts_between
from app.records.profile import PROFILE
from app.records.weigh_ins import latest_body
from app.training.plans.lift_limits import LiftLimits, lift_limits
from app.training.plans.situation import Situation
from app.training.sports import PLAN_SPEEDS
from app.training.strength.history import LOOK_BACK
from app.vault.reading import Reader


async def situation_on(reader: Reader, today: date, judged_from: date) -> Situation:
    load, gate = await stored_load(reader, today), await reader.derived(gate_on, judged_from)
    own_speeds = {sport: each.median_speed for sport, each in load.capacities.items() if each.median_speed}
    return Situation(
        today=today,
        gate=gate,
        calendar=(await reader.read(PROFILE)).calendar,
        done=[each.workout for each in load.scored],
        hard_days=frozenset(each.workout.day for each in load.scored if each.hard),
        speeds=PLAN_SPEEDS | own_speeds,
        lift_limits=await reader.derived(lift_limits_on, today),
        readiness=await reader.derived(readiness_on, today),
        settings=await reader.read(plan.SETTINGS),
        season=await reader.read(plan.SEASON),
    )


async def lift_limits_on(reader: Reader, today: date) -> LiftLimits:
    stated = await stated_one_rep_maxes(reader)
    lifts = (each for each in (await lifts_between(reader, today - LOOK_BACK, today)).values() if each.performances)
    beginner = (await reader.read(PROFILE)).experience == "beginner"
    return lift_limits(lifts, stated, today, await body_weight_kg(reader), beginner)


async def body_weight_kg(reader: Reader) -> float | None:
    """The latest weigh-in. A damaged one counts as unknown, so that it holds up no plan and no log."""
    try:
        body = await latest_body(reader)
    except Damaged:
        return None
    return body.weight_kg if body else None
