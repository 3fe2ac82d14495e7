from tests.coach.planning.builders import codes, have_run, on


async def run(chat, offset, km, minutes):
    return await chat.call("log_workout", sport="running", date=on(offset), distance=km, duration_min=minutes)


async def test_a_record_gives_way_to_a_longer_runs_pace(chat):
    await run(chat, -9, 1, 7)
    longer = await run(chat, -2, 5, 25)
    short, five = (await chat.call("get_personal_records"))["distances"]
    assert (short["time"], short["within_longer_run"], short["id"]) == ("5:00", True, longer["id"])
    assert "within_longer_run" not in five


async def test_a_new_best_time_is_mentioned_and_a_first_attempt_is_not(chat):
    assert "records" not in await run(chat, -9, 10, 58)
    faster = await run(chat, -2, 10, 52)
    assert faster["records"] == [{"race": "10k", "time": "52:00", "previous": "58:00"}]
    assert (await chat.call("get_workout", id=faster["id"]))["records"] == faster["records"]
    assert "records" not in await run(chat, -1, 10, 55)


async def test_no_prediction_rests_on_a_slip_until_it_is_repeated(chat):
    await have_run(chat, {-9: 10, -6: 10})
    before = (await chat.call("get_personal_records"))["race_predictions"]
    slip = await run(chat, -2, 10, 28)
    assert (slip["status"], codes(slip), "records" in slip) == ("saved", ["large_change"], False)
    assert (await chat.call("get_personal_records"))["race_predictions"] == before
    assert codes(await run(chat, -1, 10, 29)) == []
    assert (await chat.call("get_personal_records"))["race_predictions"]["basis"]["id"] == slip["id"]


async def test_a_prediction_beyond_training_says_so(chat):
    await run(chat, -2, 1.8, 9)
    await chat.call("save_race", name="Marathon", date=on(60), sport="running", distance=42.2)
    predicted = (await chat.call("get_personal_records"))["race_predictions"]
    readiness = (await chat.call("get_season"))["race_readiness"]
    assert (predicted["beyond_training"], readiness["beyond_training"]) == (["10k", "half_marathon", "marathon"], True)
    assert "beyond their training" in predicted["note"]
    assert "understate" not in readiness["prediction_basis"]
    await run(chat, -1, 15, 90)
    assert "beyond_training" not in (await chat.call("get_season"))["race_readiness"]


async def test_load_is_given_by_sport(chat):
    await run(chat, -2, 10, 60)
    await chat.call("log_workout", sport="strength", duration_min=30)
    month = (await chat.call("get_training_load"))["last_28_days"]
    assert month["points_by_sport"] == {"running": month["other_sports"], "strength": month["lifting"]}


async def test_a_slip_is_marked_among_the_records_and_hides_no_true_one(chat):
    await have_run(chat, {-9: 10, -6: 10})
    await run(chat, -4, 10, 28)
    assert (await chat.call("get_personal_records"))["distances"][0]["unconfirmed"]
    assert (await run(chat, -2, 10, 55))["records"] == [{"race": "10k", "time": "55:00", "previous": "1:00:00"}]
    await run(chat, -1, 10, 29)
    assert "unconfirmed" not in (await chat.call("get_personal_records"))["distances"][0]


async def test_weeks_before_the_first_workout_do_not_water_down_workouts_a_week(chat):
    await have_run(chat, dict.fromkeys((-12, -10, -8, -5, -3, -1), 5))
    await chat.call("log_workout", sport="cycling", date=on(-2), duration_min=40)
    sports = (await chat.call("get_coaching_snapshot"))["sports"]
    assert {sport: each["workouts_a_week"] for sport, each in sports.items()} == {"running": 3, "cycling": 0.5}
    alone = (await chat.call("get_training_load", sport="cycling"))["by_sport"]["cycling"]
    assert alone["capacity"]["workouts_a_week"] == 0.5
