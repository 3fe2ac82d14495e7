from datetime import timedelta

import pytest

from tests.providers.garmin.conftest import TODAY
from tests.standins.garmin import fit, run, strength, weigh_in

USER = {"gender": "FEMALE", "birthDate": "1990-06-01", "height": 168.0, "weight": 63_500.0}


def ago(days):
    return TODAY - timedelta(days=days)


async def garmin_of(chat, tool="sync_sources", **arguments):
    result = await chat.call(tool, **arguments)
    return next(each for each in result.get("sources") or result["connections"] if each["source"] == "garmin")


async def test_the_baseline(chat, ana):
    ana.user_data, ana.fitness = USER, fit(TODAY)
    ana.weigh_ins.append(weigh_in("2026-03-01 07:00", 62))
    ana.add(*(run(f"{ago(back)} 07:00", km=10, minutes=60, averageHR=140) for back in range(4, 300, 7)))
    result = await chat.call("sync_sources")
    found = result["baseline"]
    assert result["status"] == "saved"
    assert [found[key] for key in ("name", "age", "sex", "height_cm", "weight")] == [
        "Ana Example",
        35,
        "female",
        168,
        62,
    ]
    assert len(found["also_known"]) == 3
    assert found["habits"] == [
        {
            "sport": "running",
            "over_days": 180,
            "workouts_per_week": 1,
            "duration_min_per_week": 61,
            "distance_per_week": 10.1,
            "usual_days": ["saturday"],
        }
    ]


async def test_what_the_person_set_stays(chat, ana):
    ana.user_data = USER
    await chat.call("update_athlete", name="Annie", height_cm=170)
    await chat.call("log_bodyweight", weight=60, date=str(ago(20)))
    found = (await chat.call("sync_sources"))["baseline"]
    assert [found[key] for key in ("name", "age", "height_cm", "weight")] == ["Annie", 35, 170, 60]


async def test_the_profiles_weight_stands_until_there_is_a_weigh_in(chat, ana):
    ana.user_data = USER
    await chat.call("sync_sources")
    assert (await chat.call("sync_sources"))["baseline"]["weight"] == 63.5
    ana.weigh_ins.append(weigh_in("2026-03-15 07:00", 62))
    await chat.call("sync_sources")
    assert [each["weight"] for each in (await chat.call("get_bodyweight"))["entries"]] == [62]


async def test_gaps_are_shown_costed_and_filled(world, chat, ana, later):
    ana.wear(TODAY, days=60)
    late = {day: ana.days.pop(day) for day in (ago(10), ago(11), ago(50))}
    ana.add(lifting := strength(f"{ago(20)} 18:00"), run(f"{ago(5)} 07:00", averageHR=140))
    await chat.call("get_recovery")
    await chat.call("get_training_load")
    await later()
    nights = {"days": 3, "latest": [str(day) for day in late]}
    missing = {"sleep": nights, "readiness": nights, "load": {"workouts": 1, "latest": [str(ago(20))]}}
    assert (await garmin_of(chat, "get_connections"))["missing"] == missing
    cost = (await garmin_of(chat, dry_run=True))["requests"]
    assert (cost["gaps"], world.garmin.requests) == (2 * 7 + 1, [])

    ana.days |= late
    ana.details[lifting["activityId"]] = {"rpe": 80}
    state = await garmin_of(chat)
    assert (state["filled"], "missing" in state) == (missing, False)
    assert len(world.garmin.calls("-service/")) - 1 == pytest.approx(sum(cost.values()), abs=1)  # less the profile
    [day] = (await chat.call("get_recovery", start_date=str(ago(50)), end_date=str(ago(50))))["days"]
    assert (day["sleep_hours"], day["hrv_ms"], day["device_readiness"]) == (7.5, 55, 70)


async def test_a_night_that_garmin_does_not_have_is_asked_for_once(chat, ana):
    ana.wear(TODAY, days=30, readiness=None)
    del ana.days[ago(20)]
    state = await garmin_of(chat)
    assert state["missing"] == {"sleep": {"days": 1, "latest": [str(ago(20))], "not_at_garmin": 1}}
    assert (await garmin_of(chat, dry_run=True))["requests"]["gaps"] == 0


async def test_a_gap_whose_request_fails_stays_open(world, chat, ana):
    ana.add(strength(f"{ago(20)} 18:00"))
    world.garmin.fail("/activity-service/")
    result = await chat.call("sync_sources")
    assert (result["status"], "RPE" in result["sources"][0]["fill_problem"]) == ("partial", True)
    assert (await garmin_of(chat, dry_run=True))["requests"]["gaps"] == 1


async def test_one_failing_feed_leaves_the_sync_partial(world, chat, ana):
    ana.add(run("2026-03-17 07:00", averageHR=140))
    world.garmin.fail("/weight-service/")
    result = await chat.call("sync_sources")
    [state] = result["sources"]
    assert (result["status"], state["state"], state["workouts"]) == ("partial", "connected", 1)
    assert "missing: weight." in state["message"]
