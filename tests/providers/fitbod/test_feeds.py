import pytest

from app.engine import connections
from app.records.injuries import INJURIES
from tests.standins.fitbod import did, lift, metric, workout

SQUATS = [{"exercise": "back squat", "set_count": 3, "reps": 5, "weight": 100}]


async def gyms(chat):
    return {each["name"]: each for each in (await chat.call("get_athlete")).get("gyms", [])}


async def injuries(chat):
    await chat.call("sync_sources")
    return await (await chat.person()).store.read(INJURIES)


async def test_body_metrics_join_the_weigh_ins_in_the_persons_units(account, lifter):
    account.measure(
        metric("Weight", 176.37, "lbs"), metric("Body Fat Percentage", 18, "%"), metric("Waist", 32, "in"),
        metric("Left Bicep", 36, "cm"), metric("BMI", 24, ""), metric("Fat Mass", 14, "kg"), metric("Hips", None, "cm"),
    )  # fmt: skip
    answer = await lifter.call("get_bodyweight")
    [entry] = answer["entries"]
    assert (entry["date"], entry["weight"], entry["body_fat_pct"]) == ("2026-03-16", 80, 18)
    assert (entry["measurements"], entry["sources"]) == ({"waist": 81.28, "left_arm": 36}, ["fitbod"])
    assert "notices" not in answer


async def test_latest_values_build_a_series(world, account, lifter):
    account.measure(metric("Weight", 80, "kg"), metric("Waist", 82, "cm"))
    await lifter.call("get_bodyweight")
    account.measure(metric("Weight", 79, "kg", "2026-03-18"), metric("Waist", 82, "cm"))
    world.clock.advance(minutes=6)
    entries = (await lifter.call("get_bodyweight"))["entries"]
    assert [(each["weight"], each.get("measurements")) for each in entries] == [(80, {"waist": 82}), (79, None)]


@pytest.mark.parametrize(
    "row",
    [metric("Weight", 80, None), metric("Weight", 80, "kg", "soon"), metric("Body Fat", 0.18, "%"), {"label": [1]}],
)
async def test_a_metric_that_is_not_understood_is_named_and_never_guessed(account, lifter, row):
    account.measure(row)
    answer = await lifter.call("get_bodyweight")
    assert answer["entries"] == []
    assert "1 of Fitbod's body metrics" in answer["notices"][0]["message"]


async def test_gyms_join_with_unplaced_names_shown_and_weights_unknown(account, lifter):
    account.add_gym("Hotel", "Dumbbells")
    home = account.add_gym("Home", "Barbells", "Flat Bench", "Yoke", metric=False)
    account.add_gym("Gone")["attributes"]["deleted"] = True
    account.config["current_gym_id"] = int(home["id"])
    found = await gyms(lifter)
    assert list(found) == ["Home", "Hotel"]
    assert found["Home"] | {"id": ""} == {
        "id": "", "name": "Home", "default": True, "weight_unit": "lb", "source": "fitbod",
        "equipment": ["barbell", "bench", "plates"], "unplaced_equipment": ["Yoke"],
    }  # fmt: skip
    assert "dumbbells" not in found["Hotel"]


async def test_edits_here_and_in_fitbod_both_last(account, lifter):
    home = account.add_gym("Home", "Dumbbells", "TRX")
    await gyms(lifter)
    await lifter.call("save_gym", name="Home", add=["band"], dumbbells=[10, 20])
    account.lists["gym_equipment"].pop()
    account.equip(home, "Kettlebells")
    await lifter.call("sync_sources")
    gym = (await gyms(lifter))["Home"]
    assert (gym["equipment"], gym["dumbbells"]) == (["band", "dumbbells", "kettlebell"], [10, 20])


async def test_the_persons_own_gym_keeps_its_name_and_stays_the_default(account, lifter):
    await lifter.call("save_gym", name="Home", equipment=["band"])
    account.add_gym("Home", "Dumbbells")
    await lifter.call("sync_sources")
    found = await gyms(lifter)
    assert {name: each.get("default") for name, each in found.items()} == {"Home": True, "Home (Fitbod)": None}
    await connections.disconnect(await lifter.person(), "fitbod", keep_history=False)
    assert list(await gyms(lifter)) == ["Home"]


async def test_a_gym_deleted_here_does_not_return(account, lifter):
    account.add_gym("Home", "Dumbbells")
    answer = await lifter.call("delete_item", id=(await gyms(lifter))["Home"]["id"], dry_run=False)
    assert "not built" in answer["note"]
    await lifter.call("sync_sources")
    assert await gyms(lifter) == {}


async def test_garbled_equipment_does_not_empty_a_gym(account, lifter):
    account.add_gym("Home", "Dumbbells")
    await gyms(lifter)
    account.lists["gym_equipment"][0]["attributes"] = {"gymId": 1}
    assert (await lifter.call("sync_sources"))["status"] == "partial"
    assert (await gyms(lifter))["Home"]["equipment"] == ["dumbbells"]


async def test_the_profile_fills_the_baseline_around_what_the_person_set(world, account):
    chat = await world.join(fitbod=account, height_cm=170)
    account.profile |= {"dob": "1990-01-02", "gender": "female", "height": 165}
    baseline = (await chat.call("sync_sources"))["baseline"]
    assert (baseline["age"], baseline["sex"], baseline["height_cm"]) == (36, "female", 170)


async def test_an_injury_in_fitbod_counts_in_the_gate_without_a_sync(account, lifter):
    account.put("user_injuries", anything="leftKnee", created_at="2026-03-01T00:00:00Z")
    findings = await lifter.findings("build_routine", name="Legs", exercises=SQUATS)
    assert "injury_restriction" in {each["code"] for each in findings}


@pytest.mark.parametrize("attributes", [{"body_part_id": 7}, {}, {"a": "knee", "b": "shoulder"}])
async def test_an_injury_that_is_not_understood_becomes_a_question(account, lifter, attributes):
    account.put("user_injuries", **attributes)
    answer = await lifter.call("build_routine", name="Legs", exercises=SQUATS)
    assert "injury_unclear" in {each["code"] for each in answer["findings"]}


async def test_an_injury_is_taken_once_and_again_when_its_region_changes(account, lifter):
    row = account.put("user_injuries", note="sore knee")
    account.put("user_injuries", note="wrist", deleted=True)
    await injuries(lifter)
    row["attributes"]["note"] = "very sore knee"
    assert [each.region for each in (await injuries(lifter)).known] == ["knee"]
    row["attributes"]["note"] = "shoulder"
    assert [each.region for each in (await injuries(lifter)).known] == ["knee", "shoulder"]


async def test_injuries_beyond_the_limit_become_one_question(account, lifter):
    for _ in range(60):
        account.put("user_injuries")
    unclear = (await injuries(lifter)).unclear
    assert (len(unclear), unclear[-1].words) == (50, "more entries than Spotter takes")


FIGURES = {
    "/v1/user/metrics/summary": "body metrics",
    "/api/v3/gym_equipment": "gyms",
    "/api/v3/user_injuries": "injuries",
    "/api/v2/user_profiles": "profile",
}


@pytest.mark.parametrize(("path", "figure"), FIGURES.items())
async def test_one_endpoint_failing_costs_only_its_own_figure(world, account, lifter, path, figure):
    account.add(workout("2026-03-16T17:00:00Z", lift("Back Squat", did(100, 5))))
    account.measure(metric("Weight", 80, "kg"))
    account.add_gym("Home", "Dumbbells")
    account.put("user_injuries", note="knee")
    account.profile["height"] = 165
    world.fitbod.fail(path)
    answer = await lifter.call("sync_sources")
    [source] = answer["sources"]
    assert (answer["status"], source["state"], source["workouts"]) == ("partial", "connected", 1)
    assert f"missing: {figure}" in source["message"]
    arrived = {
        "body metrics": answer["baseline"].get("weight"),
        "gyms": await gyms(lifter),
        "injuries": (await injuries(lifter)).known,
        "profile": answer["baseline"].get("height_cm"),
    }
    assert [name for name, found in arrived.items() if not found] == [figure]
