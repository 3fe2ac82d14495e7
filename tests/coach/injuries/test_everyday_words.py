"""The first arguments that a chat would try."""

import pytest

from tests.coach.injuries.athlete import hurt, injuries
from tests.coach.planning.builders import codes, plan, refusals, workout


@pytest.mark.parametrize("word", ["sprints", "hill run", "fartlek", "tempo_run"])
async def test_a_fast_word_counts_on_a_step_and_under_any_word_for_easy(chat, word):
    await hurt(chat, "mild")
    steps = [{"repeat": 4, "steps": [{"sport": word, "duration_min": 1}]}]
    for each in (workout(1, duration_min=20, steps=steps), workout(1, word, "light", duration_min=20)):
        assert codes(await refusals(chat, each)) == ["injury_restriction"]


async def test_a_rest_day_may_call_its_intensity_rest(chat):
    assert (await plan(chat, workout(1, "rest", "rest"), workout(2, "rest day", "none")))["status"] == "saved"


async def test_an_unlisted_sport_is_pointed_to_other(chat):
    assert "give other" in await chat.error("update_weekly_plan", workouts=[workout(1, "elliptical")])


async def test_a_region_may_carry_its_side(chat):
    await chat.call("save_injury", region="Left knee", severity="mild")
    [flared] = (await chat.call("check_in", region="left_knee", pain=7))["injuries"]
    assert (flared["region"], flared["side"], "run" in flared["forbidden"]) == ("knee", "left", True)
    assert "region" in await chat.error("save_injury", region="left knee", side="right", severity="mild")


@pytest.mark.parametrize(("first", "then"), [({"side": "left"}, {}), ({}, {"side": "left"})])
async def test_milder_news_without_the_same_side_is_no_second_injury(chat, first, then):
    await chat.call("save_injury", region="achilles", severity="moderate", **first)
    answer = await chat.call("save_injury", region="achilles", severity="mild", **then)
    assert answer["status"] == "needs_approval"
    assert [each["severity"] for each in await injuries(chat)] == ["moderate"]
