import pytest

MAN = {"sex": "male", "height_cm": 180, "birth_date": "1991-01-01"}


@pytest.fixture
async def man(spotter):
    chat = await spotter.join(**MAN)
    await chat.call("log_bodyweight", weight=80, date="2026-03-04")
    return chat


async def test_targets_name_their_formula_and_follow_the_latest_body(man):
    before = await man.call("get_nutrition_targets")
    assert (before["resting_kcal"], before["formula"]) == (1755, "Mifflin-St Jeor")
    await man.call("log_bodyweight", weight=75, body_fat_pct=20)
    after = await man.call("get_nutrition_targets")
    assert (after["resting_kcal"], after["formula"]) == (1666, "Katch-McArdle")
    assert (await man.call("get_nutrition_targets", date="2026-03-10"))["resting_kcal"] == 1755


async def test_todays_target_follows_todays_training(man):
    resting = await man.call("get_nutrition_targets")
    assert resting["today"]["kcal"] == resting["rest_day"]["kcal"] == 2457
    await man.call("log_workout", sport="running", duration_min=90)
    today = (await man.call("get_nutrition_targets"))["today"]
    assert (today["trained"], today["kcal"]) == (True, 2457 + 1020)
    assert today["protein_g"] == resting["today"]["protein_g"] == 144


async def test_what_is_missing_is_asked_for_and_never_assumed(chat):
    await chat.call("update_athlete", sex="female")
    await chat.call("log_bodyweight", weight=60)
    answer = await chat.call("get_nutrition_targets")
    assert "today" not in answer
    assert "their height_cm, birth_date, or" in answer["note"]


async def test_a_cut_is_measured_against_its_rate(man):
    goal = {"goal": "cut", "goal_weight": 76, "weekly_rate": 0.5, "start_date": "2026-03-04"}
    await man.call("update_athlete", nutrition=goal)
    assert (await man.call("get_athlete"))["nutrition"] == goal
    assert (await man.call("get_nutrition_targets"))["progress"]["pace"] == "unknown"
    await man.call("log_bodyweight", weight=79.5, date="2026-03-11")
    await man.call("log_bodyweight", weight=79)
    answer = await man.call("get_nutrition_targets")
    assert answer["rest_day"]["maintenance_kcal"] - answer["rest_day"]["kcal"] == 550
    assert answer["progress"] == {
        "start_date": "2026-03-04",
        "start_weight": 80,
        "change": -1,
        "weekly_change": -0.5,
        "pace": "on_track",
        "goal_date": "2026-04-29",
    }


async def test_a_steep_cut_warns_and_stops_at_resting_energy(man):
    saved = await man.call("update_athlete", nutrition={"goal": "lose weight", "weekly_rate": 1.1})
    assert saved["findings"][0]["level"] == "warn"
    answer = await man.call("get_nutrition_targets")
    assert answer["rest_day"]["kcal"] == 1755
    assert "raised to resting energy" in answer["note"]


@pytest.mark.parametrize(
    ("goal", "hint"),
    [
        ({"goal": "cut", "weekly_rate": 2}, "at most 0.8 kg"),
        ({"weekly_rate": 0.5}, "cut or bulk"),
        ({"goal": "cut", "goal_weight": 7}, "20 to 400 kg"),
        ({"goal": "cut", "start_date": "2026-04-01"}, "still to come"),
        ({"goal": "shred"}, "cut, maintain, bulk"),
    ],
)
async def test_a_bad_goal_changes_nothing_else_either(man, goal, hint):
    assert hint in await man.error("update_athlete", name="Rui", nutrition=goal)
    assert not (await man.call("get_athlete")).keys() & {"name", "nutrition"}


@pytest.mark.parametrize(
    ("profile", "goal", "why"),
    [
        ({}, {"goal_weight": 80}, "goal weight is reached"),
        ({"birth_date": "2010-01-01"}, {}, "under the age of 18"),
        ({"height_cm": 210}, {}, "BMI under 18.5"),
    ],
)
async def test_a_cut_gives_way_to_maintenance(man, profile, goal, why):
    await man.call("update_athlete", nutrition={"goal": "cut", **goal})
    await man.call("update_athlete", name="Rui", **profile)
    answer = await man.call("get_nutrition_targets")
    assert answer["rest_day"]["kcal"] == answer["rest_day"]["maintenance_kcal"]
    assert why in answer["note"]


async def test_a_new_aim_does_not_inherit_the_old_rate(man):
    await man.call("update_athlete", nutrition={"goal": "cut", "weekly_rate": 0.7})
    await man.call("update_athlete", nutrition={"goal": "bulk"})
    assert (await man.call("get_nutrition_targets"))["target_weekly_change"] == 0.2


async def test_a_planned_workout_is_fuelled_once_and_a_blocked_one_not_at_all(man):
    async def target(day):
        found = (await man.call("get_nutrition_targets", date=day))["today"]
        return found["kcal"] - 2457, found.get("planned_kcal")

    run = {"sport": "running", "intensity": "easy", "purpose": "base", "duration_min": 30}
    await man.call("update_weekly_plan", workouts=[run | {"date": "2026-03-18"}, run | {"date": "2026-03-21"}])
    assert await target("2026-03-18") == await target("2026-03-21") == (340, 340)  # 8.5 x 80 kg x half an hour
    await man.call("log_workout", sport="running", duration_min=30)
    assert await target("2026-03-18") == (340, None)
    await man.call("save_injury", region="knee", severity="moderate")
    assert await target("2026-03-21") == (0, None)
