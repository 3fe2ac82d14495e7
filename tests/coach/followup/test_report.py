from tests.coach.followup.athlete import day, did, plan, planned


async def test_an_empty_report_claims_nothing(chat):
    report = await chat.call("get_compliance_report")
    assert report.keys() == {"units", "start_date", "end_date", "score", "note"}
    assert "overall" not in report["score"]


async def test_adherence_is_what_was_done_of_what_is_due_so_far(chat, clock):
    await plan(chat, planned(0), planned(1, "strength"), planned(2, "cycling"), planned(4), planned(6))
    clock.advance(days=4)
    await did(chat, 0, minutes=33)
    await did(chat, 2, "strength")
    report = await chat.call("get_compliance_report")
    assert [each["state"] for each in report["workouts"]] == ["planned", "missed", "moved", "done"]
    assert report["workouts"][-1]["off_plan_pct"] == 10
    assert report["adherence"] == {"done": 2, "due": 3, "percent": 67}
    score = report["score"]
    assert [score[part].get("score") for part in ("progress", "health", "adherence", "learning")] == [None, 90, 65, 30]
    assert score["overall"] == 72  # (90 × 30 + 65 × 20 + 30 × 10) / 60


async def test_targets_show_a_standing_miss_and_do_not_fail_a_week_early(chat, clock):
    targets = [{"sports": ["strength"], "count": 1}, {"sports": ["running"], "duration_min": 35}]
    clock.advance(weeks=-4)
    await chat.call("update_athlete", planning={"weekly_targets": targets})
    clock.advance(weeks=4)
    for offset, sport in [*((each, "running") for each in range(-28, 1, 7)), (-27, "strength"), (-6, "strength")]:
        await did(chat, offset, sport)
    lifts, runs = (await chat.call("get_compliance_report"))["weekly_targets"]
    assert (lifts["state"], lifts["met_of_last_4_weeks"], lifts["standing_miss"]) == ("in_progress", 2, True)
    assert (runs["state"], "standing_miss" in runs) == ("met", False)
    assert (await chat.call("get_compliance_report", end_date=day(-12)))["weekly_targets"][0]["state"] == "short"


async def test_safety_races_and_progress_come_with_their_inputs(chat):
    await chat.call("save_race", name="Half", date=day(70), sport="running", distance=21.1)
    await did(chat, -50)
    await plan(chat, planned(1, minutes=25))
    await chat.call("save_injury", region="knee", severity="moderate")
    report = await chat.call("get_compliance_report")
    assert "knee injury" in report["safety_notes"][0]
    assert report["races"][0]["days_to_go"] == 70
    assert report["score"]["health"] == {"score": 70, "active_injuries": 1, "improving_injuries": 0, "weight": 30}
    assert (report["score"]["progress"]["target"], "goal_balance" in report) == (50, False)


async def test_a_range_must_be_past_and_bounded(chat):
    assert "still to come" in await chat.error("get_compliance_report", start_date=day(1))
    assert "92 days" in await chat.error("get_compliance_report", start_date=day(-92))


async def test_progress_starts_from_the_fitness_of_the_day_that_the_race_was_entered(chat, clock):
    for back in range(0, 120, 4):
        await chat.call("log_workout", date=day(-back), sport="running", duration_min=100, rpe=5)
    await chat.call("save_race", name="Autumn marathon", date=day(200), sport="running", distance=42.2)
    then = (await chat.call("get_training_load"))["fitness"]
    clock.advance(days=100)

    progress = (await chat.call("get_compliance_report"))["score"]["progress"]

    assert progress["on_pace"] == round((then + progress["target"]) / 2)
