async def test_lifting_that_the_watch_never_saw_is_done_and_carries_load(world, clock):
    chat = await world.join(garmin=world.garmin.add_account())
    bench = {"exercise": "bench press", "set_count": 3, "reps": 5, "weight": 60}
    planned = {"date": "2026-03-18", "sport": "strength", "intensity": "moderate", "purpose": "upper body"}
    await chat.call("update_weekly_plan", workouts=[planned | {"exercises": [bench]}])
    await chat.call("log_workout", exercises=[{"exercise": "bench press", "sets": [{"weight": 60, "reps": 5}] * 3}])
    clock.advance(days=1)
    snapshot = await chat.call("get_coaching_snapshot")
    assert (snapshot["sources"]["garmin"]["state"], snapshot.get("anomalies")) == ("fresh", None)
    assert snapshot["sports"]["strength"]["points_7_days"] > 0
    assert [each["state"] for each in (await chat.call("get_week_plan"))["workouts"]] == ["done"]
