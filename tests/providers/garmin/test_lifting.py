"""A lifter who has only the watch."""

import pytest

from tests.standins.garmin import strength, weigh_in


@pytest.mark.parametrize("tool", ["generate_workout", "estimate_1rm", "get_personal_records", "muscle_balance"])
async def test_lifting_without_sets_does_not_read_as_no_lifting(chat, ana, tool):
    ana.add(strength("2026-03-17 18:00"))
    note = (await chat.call(tool))["note"]
    assert "1, the latest on 2026-03-17. get_workout shows any that the watch counted" in note


async def test_first_weights_follow_the_scales_without_being_asked_for(world, chat, ana):
    ana.weigh_ins.append(weigh_in("2026-03-17 07:00", 90))
    start = (await chat.call("find_exercises", query="leg press"))["exercises"][0]["start_with"]
    typed = await world.join()
    await typed.call("log_bodyweight", weight=90)
    assert start == (await typed.call("find_exercises", query="leg press"))["exercises"][0]["start_with"]
