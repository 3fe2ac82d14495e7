from app.providers.intervals.api.wellness import ATTRIBUTION


async def weights(chat):
    return [(each["date"], each["weight"]) for each in (await chat.call("get_bodyweight"))["entries"]]


async def test_only_what_was_measured_on_our_scales_is_taken(ana, chat):
    ana.wellness = {
        "2026-03-16": {"sleepSecs": 27000, "sleepScore": 81, "hrv": 48, "restingHR": 52, "steps": 9000, "weight": 65},
        "2026-03-17": {"sleepSecs": 25200, "hrvSDNN": 90, "stress": 2, "readiness": 5},
        "2026-03-18": {},
    }
    assert (await chat.call("get_recovery", start_date="2026-03-01"))["days"] == [
        {"date": "2026-03-17", "sleep_hours": 7},
        {"date": "2026-03-16", "sleep_hours": 7.5, "sleep_score": 81, "hrv_ms": 48, "resting_hr": 52, "steps": 9000},
    ]
    assert await weights(chat) == [("2026-03-16", 65)]


async def test_wherever_it_is_shown_it_may_be_garmins(ana, chat):
    assert "attribution" not in await chat.call("get_recovery")
    ana.wellness = {day: {"hrv": 48, "weight": 65} for day in ("2025-11-01", "2026-03-17")}
    await chat.call("sync_sources")
    answers = [
        await chat.call("get_recovery"),
        await chat.call("get_bodyweight"),
        await chat.call("get_trend", metric="hrv"),
        await chat.call("get_trend", metric="bodyweight"),
        (await chat.call("get_coaching_snapshot", sections=["recovery"]))["sections"]["recovery"],
    ]
    assert [each.get("attribution") for each in answers] == [ATTRIBUTION] * len(answers)


async def test_the_profiles_weight_stands_in_until_a_weigh_in_and_a_deleted_one_goes(ana, chat):
    await chat.call("sync_sources")
    assert await weights(chat) == [("2026-03-18", 66)]
    ana.wellness = {"2026-03-10": {"weight": 65}, "2026-03-12": {"weight": 95}}
    await chat.call("sync_sources")
    assert await weights(chat) == [("2026-03-10", 65), ("2026-03-12", 95)]
    ana.wellness["2026-03-12"] = {}
    await chat.call("sync_sources")
    assert await weights(chat) == [("2026-03-10", 65)]


async def test_the_profiles_weight_does_not_pass_for_newer_than_a_logged_one(world, ana):
    chat = await world.join()
    await chat.call("log_bodyweight", weight=70, date="2026-03-15")
    await chat.connect_intervals(ana.key)
    await chat.call("sync_sources")
    assert await weights(chat) == [("2026-03-15", 70)]


async def test_thresholds_zones_and_basics_are_taken(ana, chat):
    ana.athlete["sportSettings"].append({"types": ["Swim"], "threshold_pace": 1.0, "pace_units": "SECS_100M"})
    await chat.call("sync_sources")
    shown = await chat.call("get_athlete")
    figures = {name: each["value"] for name, each in shown["thresholds"].items()}
    assert set(figures.values()) == {220, "4:46/km", "1:40/100m", 170, 191}
    assert (shown["name"], shown["sex"], shown["birth_date"]) == ("Ana Example", "female", "1990-05-14")
    zones = shown["zones"]["heart_rate"]["running"]
    assert len(zones) == 5 and "173" in str(zones[-1])
