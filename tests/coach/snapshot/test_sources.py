import asyncio

import pytest

from tests.coach.followup.athlete import day, snapshot
from tests.standins.fitbod import did, lift, workout
from tests.standins.garmin.activities import run


@pytest.fixture
async def both(world):
    lifter, runner = world.fitbod.add_account(), world.garmin.add_account()
    lifter.add(workout(f"{day(-2)}T17:00:00Z", lift("Back Squat", did(60, 5))))
    runner.add(run(f"{day(-3)}T07:00:00"))
    runner.wear(world.clock().date(), days=7)
    chat = await world.join(fitbod=lifter, garmin=runner)
    await snapshot(chat)
    await world.settle()
    return chat, runner


def states(seen):
    return [each["state"] for each in seen["last_7_days"]]


async def test_fresh_sources_are_not_called_unless_forced(world, both):
    chat, runner = both
    runner.add(run(f"{day(0)}T07:00:00"))
    calls = len(world.fitbod.requests), len(world.garmin.calls())
    seen = await snapshot(chat, sections=["strength", "recovery", "memory", "plan"])
    assert (len(world.fitbod.requests), len(world.garmin.calls())) == calls
    assert states(seen) == ["rest", "rest", "rest", "trained", "trained", "rest", "unknown"]
    assert seen["sources"] == {name: {"state": "fresh", "data_age_min": 0} for name in ("fitbod", "garmin")}
    assert states(await snapshot(chat, refresh=True))[-1] == "trained"


async def test_a_source_that_is_down_is_named_and_its_days_are_unknown(world, clock, both):
    clock.advance(days=2)
    world.fitbod.fail()
    seen = await snapshot(both[0])
    assert seen["sources"]["fitbod"] == {"state": "failing", "data_age_min": 2880}
    assert [each["source"] for each in seen["notices"]] == ["fitbod"]
    assert states(seen) == ["rest", "trained", "trained", "rest", "unknown", "unknown", "unknown"]


async def test_stale_feeds_refresh_side_by_side(world, clock, both):
    clock.advance(hours=1)
    holds = [world.fitbod.hold(), world.garmin.hold("activitylist"), world.garmin.hold("sleep")]
    asking = asyncio.create_task(snapshot(both[0]))
    async with asyncio.timeout(10):  # under a read's own patience, after which it would move on to the next
        await asyncio.gather(holds[0].reached.wait(), *(each.reached() for each in holds[1:]))
    for each in holds:
        each.release()
    assert "notices" not in await asking
