import json

import pytest

from tests.coach.lifting import did, log, planned, verdicts

TOO_HEAVY, UNPROVEN = [("refuse", "lift_too_heavy")], "unproven_load"


async def judged(chat, exercise, weight, **more):
    """What a plan and a routine both say of it."""
    row = {"exercise": exercise, "set_count": 3, "reps": 3, "weight": weight, **more}
    results = [
        await chat.result("update_weekly_plan", workouts=[planned(row)], dry_run=True),
        await chat.result("build_routine", name="Heavy", exercises=[row], dry_run=True),
    ]
    in_plan, in_routine = (verdicts(json.loads(each.content[0].text).get("findings")) for each in results)
    assert in_plan == in_routine
    return in_plan


@pytest.mark.parametrize("exercise", ["weighted pull up", "pull up", "weighted dip", "weighted back extension"])
async def test_the_limit_of_a_body_weight_lift_is_on_body_and_added_weight(chat, exercise):
    await log(chat, "03-10", did(exercise, 10, 8))
    assert await judged(chat, exercise, 15) == []
    assert await judged(chat, exercise, 80) == TOO_HEAVY


async def test_that_limit_follows_the_latest_weigh_in(chat):
    await log(chat, "03-10", did("weighted pull up", 10, 8))
    assert await judged(chat, "weighted pull up", 42.5) == TOO_HEAVY  # 110% of 101.3 kg, less 70
    await chat.call("log_bodyweight", weight=90)
    assert await judged(chat, "weighted pull up", 42.5) == []


async def test_more_assistance_is_never_too_heavy(chat):
    await log(chat, "03-10", did("assisted pull up", 10, 8))
    assert await judged(chat, "assisted pull up", 50) == []


async def test_a_lift_without_a_max_is_held_against_a_novices(spotter):
    chat = await spotter.join(experience="beginner")
    await chat.call("log_bodyweight", weight=80)
    assert await judged(chat, "deadlift", 100) == []
    assert await judged(chat, "deadlift", 130) == [("warn", UNPROVEN)]
    assert await judged(chat, "deadlift", 200) == [("refuse", UNPROVEN)]
    await chat.call("save_exercise", exercise="deadlift", starting_1rm=210)
    assert await judged(chat, "deadlift", 200) == []


async def test_only_a_stated_beginner_is_refused_and_an_unknown_body_counts_as_95_kg(chat):
    assert await judged(chat, "deadlift", 142.5) == []
    assert await judged(chat, "deadlift", 300) == [("warn", UNPROVEN)]
    assert await judged(chat, "glute bridge", 100) == []


async def test_a_weight_that_was_lifted_in_long_sets_is_proven(spotter):
    chat = await spotter.join(experience="beginner")
    await log(chat, "03-10", did("leg press", 300, 15), did("squat", 60, 5), did("squat", 100, 15))
    assert await judged(chat, "leg press", 300) == await judged(chat, "squat", 100) == []


@pytest.mark.parametrize("slip", [180, 800])
async def test_a_set_in_doubt_raises_no_limit(chat, slip):
    for day, kg in (("03-09", 80), ("03-12", 80), ("03-16", slip)):
        await log(chat, day, did("bench press", kg, 5))
    assert await judged(chat, "bench press", 150) == TOO_HEAVY


async def test_a_top_set_is_no_way_round_a_limit(chat):
    await log(chat, "03-10", did("bench press", 80, 5))
    assert await judged(chat, "bench press", 70, top_set={"weight": 85, "reps": 3}) == []
    assert await judged(chat, "bench press", 70, top_set={"weight": 150, "reps": 3}) == TOO_HEAVY
    assert await judged(chat, "bench press", 80, top_set={"weight": 70}) == [("refuse", "unclear_sets")]
    await chat.call("save_injury", region="shoulder", severity="mild")
    assert await judged(chat, "bench press", 55) == []
    assert await judged(chat, "bench press", 55, top_set={"weight": 80, "reps": 3}) == [("refuse", "injury_cap")]


async def test_a_routine_that_has_become_too_heavy_can_still_be_edited(chat):
    row = {"exercise": "squat", "set_count": 3, "reps": 5, "weight": 100}
    routine = await chat.call("build_routine", name="Legs", exercises=[row])
    await log(chat, "03-17", did("squat", 50, 5))
    renamed = await chat.call("build_routine", id=routine["id"], name="Leg day")
    assert verdicts(renamed["findings"]) == [("warn", "lift_too_heavy")]
    assert (await chat.call("preview_session", id=routine["id"]))["exercises"][0]["weight"] == 62.5
