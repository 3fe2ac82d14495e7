"""Workouts with several sports, impossible figures and possible duplicates, as the chat sees them."""

import json

import pytest

from tests.standins.fitbod import did, lift, workout
from tests.standins.garmin import activity, run, strength

HEADER = "title,start_time,end_time,description,exercise_title,superset_id,exercise_notes,set_index,set_type,weight_kg,reps,distance_km,duration_seconds,rpe"  # noqa: E501
SQUATS, RUN, RIDE = ("Squat (Barbell)", 100, 5, "", ""), ("Running", "", "", 5, 1500), ("Cycling", "", "", 12, 1800)


def hevy(*sets, day=16, start="18:00", end="19:00"):
    times = f'"{day} Mar 2026, {start}","{day} Mar 2026, {end}"'
    return "\n".join(
        [HEADER, *(f"Evening,{times},,{name},,,0,normal,{','.join(map(str, rest))}," for name, *rest in sets)]
    )


@pytest.fixture
def watch(world):
    return world.garmin.add_account()


@pytest.fixture
async def chat(world, watch):
    return await world.join(garmin=watch)


async def rows(chat, **query):
    return (await chat.call("list_workouts", **query))["workouts"]


async def totals(chat, **query):
    return (await chat.call("list_workouts", **query))["totals"]


async def longest_run(chat):
    return (await chat.call("get_training_load"))["by_sport"]["running"]["capacity"]["longest_30_days"]


async def refusals(chat, km):
    plan = [{"date": "2026-03-19", "sport": "running", "distance": km, "intensity": "easy", "purpose": "base"}]
    result = await chat.result("update_weekly_plan", workouts=plan, dry_run=True)
    return [
        each["code"] for each in json.loads(result.content[0].text).get("findings", []) if each["level"] == "refuse"
    ]


async def test_a_run_and_a_ride_in_one_log_each_count_for_their_sport(chat):
    await chat.import_file(hevy(RUN, RIDE))
    listed = await chat.call("list_workouts")
    [row] = listed["workouts"]
    run_leg, ride_leg = {"duration_min": 25, "distance": 5}, {"duration_min": 30, "distance": 12}
    assert (row["sport"], row["legs"]) == (
        "multisport",
        [{"sport": "running"} | run_leg, {"sport": "cycling"} | ride_leg],
    )
    assert listed["by_sport"] == {"running": {"workouts": 1} | run_leg, "cycling": {"workouts": 1} | ride_leg}
    assert await totals(chat, sport="running") == {"workouts": 1} | run_leg
    assert await totals(chat, sport="multisport") == {"workouts": 1, "duration_min": 55, "distance": 17}
    assert (await longest_run(chat), await refusals(chat, 15)) == (run_leg, ["run_too_long"])
    records = await chat.call("get_personal_records")
    assert (records["distances"][0]["time"], records["longest"]["cycling"]["distance"]) == ("25:00", 12)
    load = await chat.call("get_training_load")
    assert (await chat.call("get_workout", id=row["id"]))["load"]["points"] == load["points_7_days"]


async def test_two_runs_in_one_log_are_one_run(chat):
    await chat.import_file(hevy(RUN, ("Treadmill", "", "", 2, 600)))
    [row] = await rows(chat)
    assert (row["sport"], row["distance"], "legs" in row) == ("running", 7, False)


async def test_sports_told_as_exercises_are_legs_too(chat):
    exercises = [{"exercise": name, "sets": [{"distance": km}]} for name, km in (("Running", 5), ("Cycling", 12))]
    row = (await chat.call("log_workout", exercises=exercises))["workout"]
    assert (row["sport"], (await totals(chat, sport="cycling"))["distance"]) == ("multisport", 12)


async def test_a_run_inside_lifting_counts_as_running(chat):
    await chat.import_file(hevy(SQUATS, RUN))
    [row] = await rows(chat, sport="running")
    assert (row["sport"], row["legs"]) == ("strength", [{"sport": "running", "duration_min": 25, "distance": 5}])
    assert await totals(chat, sport="strength") == {
        "workouts": 1,
        "duration_min": 35,
        "working_sets": 1,
        "tonnage": 500,
    }
    assert (await longest_run(chat))["distance"] == 5


@pytest.mark.parametrize(
    ("start", "minutes", "km"), [("18:35", 28, 5), ("17:30", 28, 5), ("15:35", 25, 5), ("07:00", 28, 10)]
)
async def test_the_watchs_record_of_that_run_counts_once(chat, watch, start, minutes, km):
    watch.add(run(f"2026-03-16 {start}", km=5, minutes=minutes))
    await chat.import_file(hevy(SQUATS, RUN))
    assert (await totals(chat, sport="running"))["distance"] == (await longest_run(chat))["distance"] == km
    assert (await totals(chat))["distance"] == km


@pytest.mark.parametrize(("km", "state"), [(5, "done"), (15, "planned")])
async def test_a_leg_completes_a_planned_run_unless_it_is_a_warm_up(chat, km, state):
    await chat.call("log_workout", sport="running", date="2026-03-10", distance=15, duration_min=90)
    plan = [{"date": "2026-03-18", "sport": "running", "distance": km, "intensity": "easy", "purpose": "base"}]
    await chat.call("update_weekly_plan", workouts=plan)
    await chat.import_file(hevy(SQUATS, RUN, day=18, start="07:00", end="08:00"))
    assert (await chat.call("get_coaching_snapshot"))["plan"]["today"][0]["state"] == state


async def test_a_possible_duplicate_counts_once_until_it_is_split(chat, watch):
    watch.add(run("2026-03-16 07:00", km=10, minutes=55))
    alone = await chat.call("get_training_load")
    told = await chat.call("log_workout", sport="running", date="2026-03-16", distance=10)
    assert await chat.call("get_training_load") == alone
    assert await refusals(chat, 20) == ["run_too_long"]
    await chat.call("log_workout", id=told["id"], split=True)
    assert ((await longest_run(chat))["distance"], "run_too_long" in await refusals(chat, 20)) == (20, False)


async def test_two_real_runs_in_a_day_both_count_beside_a_note_of_one(chat, watch):
    watch.add(run("2026-03-16 07:00", km=5, minutes=28), run("2026-03-16 18:00", km=10, minutes=55))
    await chat.call("log_workout", sport="running", date="2026-03-16", distance=10)
    assert (await longest_run(chat))["distance"] == 15


async def test_an_impossible_distance_is_unknown_until_it_is_corrected(chat, watch):
    watch.add(run("2026-03-14 07:00", km=8, minutes=48), run("2026-03-16 07:00", km=408, minutes=48))
    glitch, _ = await rows(chat)
    assert (glitch["suspect"], glitch["duration_min"], "distance" in glitch) == (["distance"], 48, False)
    assert (
        (await totals(chat))["distance"]
        == (await chat.call("get_personal_records"))["longest"]["running"]["distance"]
        == 8
    )
    assert "run_too_long" in await refusals(chat, 30)
    snapshot = await chat.call("get_coaching_snapshot")
    assert (json.dumps(snapshot).count(glitch["id"]), "log_workout" in snapshot["suspect_workouts"]["fix"]) == (1, True)

    corrected = (await chat.call("log_workout", id=glitch["id"], distance=8.5))["workout"]
    assert (corrected["distance"], "suspect" in corrected) == (8.5, False)
    assert "suspect_workouts" not in await chat.call("get_coaching_snapshot")


@pytest.mark.parametrize(
    ("kind", "km", "hours", "suspect"),
    [
        ("running", 8, 20, ["duration_min"]),
        ("running", 8, 1100, ["duration_min"]),
        ("yoga", 0, 13, ["duration_min"]),
        ("running", 10, 0.35, ["distance"]),
        ("running", 408, 20, ["distance", "duration_min"]),
        ("lap_swimming", 1.5, 23, ["duration_min"]),
        ("running", 0.4, 0.014, None),
        ("running", 100, 20, None),
        ("hiking", 12, 13, None),
    ],
)
async def test_what_cannot_be_true(chat, watch, kind, km, hours, suspect):
    watch.add(activity(kind, "2026-01-10 07:00", minutes=hours * 60, distance=km * 1000))
    [row] = await rows(chat)
    assert row.get("suspect") == suspect
    points = (await chat.call("get_workout", id=row["id"])).get("load", {}).get("points", 0)
    assert not suspect or points < 100


async def test_an_impossible_leg_costs_only_its_own_figure(chat):
    await chat.import_file(hevy(("Running", "", "", 408, 1500), RIDE))
    [row] = await rows(chat)
    assert (row["suspect"], row["legs"][0]) == (["distance"], {"sport": "running", "duration_min": 25})
    assert (await totals(chat))["distance"] == 12


async def test_another_sources_figure_stands_in_for_an_impossible_one(chat, watch):
    watch.add(run("2026-03-16 18:00", km=408, minutes=25))
    await chat.import_file(hevy(RUN))
    [row] = await rows(chat)
    assert (row["distance"], "suspect" in row) == (5, False)


@pytest.mark.parametrize(("kind", "workouts"), [("indoor_cardio", 1), ("hiit", 1), ("running", 2), ("cycling", 2)])
async def test_a_gym_visit_under_another_name_is_one_workout(chat, watch, kind, workouts):
    watch.add(activity("other", "2026-03-16 18:02", minutes=56, averageHR=121, activityType={"typeKey": kind}))
    await chat.import_file(hevy(SQUATS))
    found = await rows(chat)
    assert len(found) == workouts
    assert workouts == 2 or (found[0]["sport"], found[0]["avg_hr"], found[0]["tonnage"]) == ("strength", 121, 500)


@pytest.mark.parametrize(
    ("start", "minutes", "doubt"),
    [
        ("03-16 17:02", 50, True),
        ("03-16 04:00", 49, True),
        ("03-16 16:30", 50, False),
        ("03-16 16:00", 45, False),
        ("03-15 18:00", 50, False),
    ],
)
async def test_the_same_length_whole_hours_apart_is_a_question(chat, watch, start, minutes, doubt):
    watch.add(strength(f"2026-{start}", minutes=minutes))
    await chat.import_file(hevy(SQUATS, end="18:50"))
    assert ["maybe_same_as" in each for each in await rows(chat)] == [doubt] * 2


async def test_a_move_leaves_merged_what_was_merged(world):
    lifter = world.fitbod.add_account()
    lifter.add(workout("2026-03-16T18:00+00:00", lift("Back Squat", did(100, 5)), seconds=3600))
    chat = await world.join(fitbod=lifter, timezone="Europe/Lisbon")
    await chat.import_file(hevy(SQUATS))
    before = await rows(chat)
    for zone in ("Europe/Madrid", "Pacific/Auckland", "Europe/Lisbon"):
        await chat.call("update_athlete", timezone=zone)
        assert (len(before), await rows(chat)) == (1, before)


@pytest.mark.parametrize(("kind", "km"), [("running", 6), ("walking", None)])
async def test_one_recording_covers_two_exercises_and_a_treadmill_may_be_a_walk(chat, watch, kind, km):
    watch.add(activity(kind, "2026-03-16 18:05", km=6, minutes=50))
    await chat.import_file(hevy(SQUATS, ("Treadmill", "", "", 3, 1500), ("Treadmill Run", "", "", 3, 1500)))
    assert (await totals(chat, sport="running")).get("distance") == km
    assert (await rows(chat, sport="strength"))[0]["legs_counted_elsewhere"] == ["running"]


async def test_a_corrected_sport_takes_the_distance_with_it(chat):
    await chat.import_file(hevy(("Running", "", "", 6, 3600)))
    [row] = await rows(chat)
    await chat.call("log_workout", id=row["id"], sport="walking")
    assert ((await totals(chat, sport="walking"))["distance"], await rows(chat, sport="running")) == (6, [])


async def test_a_leg_survives_a_merge_with_a_log_that_lacks_it(world):
    lifter = world.fitbod.add_account()
    lifter.add(workout("2026-03-16T18:00+00:00", lift("Back Squat", did(100, 5)), seconds=3600))
    chat = await world.join(fitbod=lifter)
    await chat.import_file(hevy(SQUATS, RUN))
    assert (await totals(chat, sport="running"))["distance"] == 5


@pytest.mark.parametrize(
    ("sets", "stated", "run_km"),
    [
        ((SQUATS, ("Running", "", "", 200, "")), 5, 5),
        ((("Running", "", "", 408, 1500), RIDE), 17, 5),
        ((("Running", "", "", 408, 1500), RIDE), 5, 5),
        ((("Running", "", "", 8, 2400), RIDE), 17, None),
    ],
)
async def test_a_corrected_distance_reaches_the_one_leg_that_can_be_meant(chat, sets, stated, run_km):
    await chat.import_file(hevy(*sets))
    [row] = await rows(chat)
    corrected = (await chat.call("log_workout", id=row["id"], distance=stated))["workout"]
    assert ((await totals(chat, sport="running")).get("distance"), "suspect" in corrected) == (run_km, not run_km)


@pytest.mark.parametrize("notes", [[{"distance": 10, "duration_min": 40}], [{"distance": 10}, {"name": "Tempo"}]])
async def test_however_a_run_is_told_again_it_counts_once(chat, watch, notes):
    watch.add(run("2026-03-16 07:00", km=10, minutes=55))
    for each in notes:
        await chat.call("log_workout", sport="running", date="2026-03-16", **each)
    assert await longest_run(chat) == {"duration_min": 55, "distance": 10}


async def test_a_multisport_goes_against_an_injury_only_by_its_legs(chat, clock):
    await chat.call("save_injury", region="shin", side="left", severity="moderate")
    clock.advance(days=2)
    await chat.import_file(hevy(("Swimming", "", "", 1, 1500), RIDE, day=19))
    assert "anomalies" not in await chat.call("get_coaching_snapshot")
    await chat.import_file(hevy(RUN, RIDE, day=19))
    assert "Did running" in (await chat.call("get_coaching_snapshot"))["anomalies"][0]["message"]
