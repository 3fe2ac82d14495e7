from datetime import date

import pytest

from app.records import plan
from app.training.planned import PlannedWorkout
from tests.coach.lifting import did, log

PLATES = [{"weight": 45, "count": 4}, {"weight": 25, "count": 2}, {"weight": 10, "count": 4}, {"weight": 5, "count": 2}]


@pytest.mark.parametrize("units", ["metric", "imperial"])
@pytest.mark.parametrize("minutes", [20, 75])
async def test_a_generated_workout_saves_as_a_routine_unchanged(spotter, units, minutes):
    chat = await spotter.join(units=units, experience="intermediate", sex="male")
    await chat.call("save_gym", equipment=["garage_gym"], plates=PLATES, dumbbells=[15, 25, 40], weight_unit="lb")
    generated = await chat.call("generate_workout", duration_min=minutes)
    saved = await chat.call("build_routine", name=generated["name"], exercises=generated["exercises"])
    assert all(each.pop("reason") for each in generated["exercises"])
    assert saved["exercises"] == generated["exercises"]
    assert "findings" not in saved
    assert generated["exercises"][0]["plates_per_side"].endswith(" lb")


async def test_a_fresh_install_gets_a_workout_and_is_told_what_was_assumed(chat):
    generated = await chat.call("generate_workout")
    assert len(generated["exercises"]) >= 4
    assert [each.split()[0] for each in generated["assumed"]] == ["No", "Experience", "Body"]
    assert (await chat.call("list_routines"))["routines"] == []


async def test_yesterdays_hard_run_eases_todays_legs_but_not_tomorrows(chat):
    await chat.call("log_workout", date="2026-03-17", sport="running", duration_min=40, rpe=8)
    today = await chat.call("generate_workout", focus="legs")
    assert "hard run on 2026-03-17" in today["reasons"][0]
    assert "hard run" not in str(await chat.call("generate_workout", focus="legs", date="2026-03-19"))


async def test_one_exercise_is_replaced_by_one_that_is_not_avoided(chat):
    await chat.call("save_gym", equipment=["dumbbells", "bench"])
    answer = await chat.call("generate_workout", replace="bench press", avoid=["dumbbell bench press"])
    assert answer["replaces"] == "Barbell Bench Press"
    assert [each["exercise"] for each in answer["exercises"]] == ["Dumbbell Floor Press"]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"focus": ["sholders"]}, "Nearest: shoulders"),
        ({"replace": "bench prss"}, "Bench Press"),
        ({"gym": "Moon"}, "save_gym"),
        ({"duration_min": 2}, "10"),
        ({"date": "2026-03-01"}, "from 2026-03-18"),
    ],
)
async def test_a_bad_request_names_the_valid_choices(chat, arguments, advice):
    assert advice in await chat.error("generate_workout", **arguments)


async def test_tomorrows_planned_hard_run_eases_todays_legs(chat):
    run = PlannedWorkout(id="planned_1", day=date(2026, 3, 19), sport="running", intensity="threshold", duration_s=1500)
    await (await chat.person()).store.change(lambda draft: plan.replace_days(draft, [run.day], [run]))
    assert "hard run on 2026-03-19" in (await chat.call("generate_workout", focus="legs"))["reasons"][0]


def sets_in(generated):
    return sum(each["set_count"] for each in generated["exercises"])


@pytest.mark.parametrize("experience", ["beginner", "advanced"])
async def test_a_weary_day_gets_less_and_binds_no_other(spotter, experience):
    chat = await spotter.join(experience=experience, sex="male")
    usual = await chat.call("generate_workout", duration_min=60)
    await chat.call("check_in", sleep_hours=3)
    weary = await chat.call("generate_workout", duration_min=60)
    assert (weary["readiness"]["verdict"], weary["readiness"]["volume_factor"]) == ("ease", 0.7)
    assert 0.4 * sets_in(usual) <= sets_in(weary) <= 0.7 * sets_in(usual)
    assert weary["exercises"][0]["weight"] <= 0.8 * usual["exercises"][0]["weight"]
    assert await chat.call("generate_workout", duration_min=60, date="2026-03-19") == usual


async def test_an_ill_person_gets_no_session_and_a_preview_says_so(chat):
    routine = await chat.call("build_routine", name="A", exercises=[{"exercise": "squat", "set_count": 3, "reps": 5}])
    await chat.call("check_in", ill=True)
    assert "ill today" in (await chat.error("generate_workout")).lower()
    assert (await chat.call("preview_session", id=routine["id"]))["readiness"]["verdict"] == "rest"
    assert "readiness" not in await chat.call("preview_session", id=routine["id"], date="2026-03-20")


async def test_no_starting_weight_is_offered_for_a_forbidden_lift(chat):
    await chat.call("save_injury", region="shoulder", severity="moderate")
    start = (await chat.call("find_exercises", query="bench press"))["exercises"][0]["start_with"]
    assert (list(start), "shoulder" in start["reason"]) == (["reason"], True)


async def test_a_starting_1rm_is_held_to_the_limit_of_its_exercise(chat):
    assert "over 160 kg" in await chat.error("save_exercise", exercise="dumbbell curl", starting_1rm=300)


async def test_the_trend_and_the_generator_agree_on_a_weighted_pull_up(chat):
    for day in ("03-12", "03-15"):
        await log(chat, day, did("pull up", 20, 8, count=3))
    due = (await chat.call("estimate_1rm", exercise="pull up"))["progression_due"]
    start = (await chat.call("find_exercises", query="pull up"))["exercises"][0]["start_with"]
    assert due["to"]["weight"] == start["weight"] == 21.25


async def test_a_light_full_body_day_does_not_claim_that_everything_was_trained(chat):
    await log(chat, "03-17", did("deadlift", 100, 5, 4), did("bench press", 60, 5, 4), did("barbell row", 50, 8, 4))
    assert "neither upper body nor legs are fully rested" in (await chat.call("generate_workout"))["reasons"][0]
