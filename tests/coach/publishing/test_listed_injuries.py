"""An injury entered in Fitbod since the last sync counts before anything reaches the gym app."""

import pytest

from tests.coach.planning.builders import lifting, plan, sets
from tests.coach.publishing.builders import our_routines


@pytest.fixture
async def account(world, lifter):
    account = world.fitbod.add_account()
    await lifter.connect_fitbod(account.email, account.password)
    await lifter.call("update_athlete", publish_to=["opengym"])
    await plan(lifter, lifting(2, sets("barbell back squat", 3, 50, reps=8)))
    await world.settle()
    account.put("user_injuries", anything="leftKnee")
    world.clock.advance(minutes=10)
    return account


async def test_it_keeps_a_routine_off_the_schedule(lifter, account):
    findings = await lifter.findings("set_gym_schedule", days=[{"day": "sat", "routines": ["Legs"]}])
    assert {each["code"] for each in findings} == {"injury_restriction"}


async def test_it_keeps_a_planned_workout_from_being_published(lifter, account, gym):
    assert "Moderate knee injury" in await lifter.error("publish_plan", dry_run=False)
    assert our_routines(gym) == []
