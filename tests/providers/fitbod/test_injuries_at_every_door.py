"""A door that asks the gate first fetches the injuries that Fitbod lists."""

import pytest

from tests.coach.injuries.athlete import injuries


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("estimate_1rm", {}),
        ("save_exercise", {"exercise": "leg extension", "aliases": ["squat"]}),
        ("propose_change", {"tool": "progression", "arguments": {"exercise": "back squat"}, "reason": "It is due"}),
    ],
)
async def test_a_new_injury_counts_without_a_sync(world, account, lifter, tool, arguments):
    await lifter.call("sync_sources")
    account.put("user_injuries", note="sore knee")
    world.clock.advance(days=1)
    await lifter.result(tool, **arguments)
    assert [each["region"] for each in await injuries(lifter)] == ["knee"]
