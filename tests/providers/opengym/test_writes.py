import json
from copy import deepcopy

import pytest

from tests.standins.opengym import Device
from tests.standins.opengym.profile import document, ms, workout

BENCH = [{"exercise": "bench press", "sets": [{"weight": 40, "reps": 5, "warmup": True}, {"weight": 65, "reps": 5}]}]


async def routine_named(chat, name):
    return next(each["id"] for each in (await chat.call("list_routines"))["routines"] if each["name"] == name)


async def workout_on(chat, day):
    return await chat.call("get_workout", date=f"2026-03-{day:02}")


def unstamped(item):
    return {key: each for key, each in item.items() if key not in ("_ts", "_f")}


async def test_a_workout_from_a_routine_is_stored_as_the_app_would_store_it(chat, server):
    await chat.call("log_workout", routine_id="Push", exercises=BENCH, start_time="10:00", duration_min=45)
    stored = server.state()["workouts"][-1]
    slot = document()["routines"][0]["ex"][0]
    assert stored | {"id": ""} == {
        "id": "",
        "d": "2026-03-18",
        "start": ms(18, 10),
        "end": ms(18, 10) + 45 * 60_000,
        "routineIds": ["push"],
        "routineId": "push",
        "name": "Push",
        "bw": None,
        "prs": ["0025"],
        "vol": 325,
        "entries": [
            {
                "id": "0025",
                "sets": [{"w": 40, "r": 5, "done": True, "phase": "warmup"}, {"w": 65, "r": 5, "done": True}],
                "topW": 65,
                "target": slot | {"weight": 65},
                "rid": "push",
                "planned": {"sets": 2, "reps": 5, "weight": 60},
            }
        ],
    }
    assert server.state()["exWeights"]["0025"] == {"w": 65, "d": "2026-03-18"}
    assert (await workout_on(chat, 18))["sources"] == ["opengym"]


async def test_a_past_workout_is_stored_in_order_and_touches_no_other(chat, server):
    before = deepcopy(server.state())
    await chat.call("log_workout", date="2026-03-10", exercises=BENCH)
    first, added, last = server.state()["workouts"]
    assert [first, last] == before["workouts"]
    assert (added["start"], added["routineId"], added["_ts"]) == (ms(10), None, ms(18, 12))
    assert server.state()["exWeights"] == before["exWeights"]


async def test_times_that_were_not_given_stay_unknown_until_the_app_changes_them(chat, server, clock):
    await chat.call("log_workout", date="2026-03-10", exercises=BENCH)
    assert not {"start_time", "duration_min"} & (await workout_on(chat, 10)).keys()
    phone = Device(server)
    phone.edit(lambda state, _: state["workouts"][1].update(start=ms(10, 7), end=ms(10, 9)))
    phone.sync()
    clock.advance(minutes=6)
    shown = await workout_on(chat, 10)
    assert (shown["start_time"], shown["duration_min"]) == ("07:00", 120)


async def test_every_kind_of_set_comes_back_as_it_was_logged(chat):
    sets = {
        "Barbell Bench Press": [
            {"weight": 40, "reps": 5, "warmup": True},
            {"weight": 60, "reps": 5, "rpe": 8.5},
            {"weight": 60, "reps": 3, "kind": "failure", "rpe": 10},
            {"weight": 40, "reps": 8, "kind": "drop"},
        ],
        "Sandbag Hug": [{"weight": 30, "seconds": 45}],
        "Treadmill Run": [{"seconds": 1200, "distance": 3}],
    }
    await chat.call("log_workout", to="opengym", exercises=[{"exercise": name, "sets": sets[name]} for name in sets])
    assert [each["sets"] for each in (await workout_on(chat, 18))["exercises"]] == list(sets.values())


async def test_an_exercise_that_opengym_lacks_becomes_one_custom_exercise(chat, server):
    for reps in (5, 6):
        await chat.call("log_workout", exercises=[{"exercise": "Tyre <b>flip</b>", "sets": [{"reps": reps}]}])
    [custom] = server.state()["customEx"]
    assert custom["n"] == "Tyre <b>flip</b>"
    assert [each["entries"][0]["id"] for each in server.state()["workouts"][2:]] == [custom["id"]] * 2


async def test_weights_are_stored_in_the_profiles_unit(chat, server):
    server.seed(document(unit="lb"))
    await chat.call("log_workout", exercises=BENCH)
    await chat.call("log_workout", exercises=BENCH, weight_unit="lb")
    assert [each["entries"][0]["topW"] for each in server.state()["workouts"][2:]] == [143.3, 65]


async def test_what_opengym_cannot_hold_is_refused_or_kept_in_spotter(chat, server):
    carry = [{"exercise": "farmer's walk", "sets": [{"weight": 30, "distance": 0.04}]}]
    assert "cannot hold farmer's walk" in await chat.error("log_workout", exercises=carry, to="opengym")
    assert "not over yet" in await chat.error("log_workout", exercises=BENCH, start_time="18:00")
    kept = await chat.call("log_workout", exercises=carry)
    assert (kept["workout"]["sources"], kept["notices"][0]["state"]) == (["spotter"], "not_written")
    assert server.count("PUT", "/api/data") == 0


async def test_a_dry_run_shows_the_part_that_differs_and_sends_nothing(chat, server):
    id = await routine_named(chat, "Legs")
    preview = await chat.call("build_routine", id=id, exercises=[{"exercise": "squat", "reps": 3}], dry_run=True)
    assert preview["changes"] == [{"path": "routines[legs].ex[0043].reps", "from": 5, "to": 3}]
    assert server.count("PUT", "/api/data") == 0
    assert (await chat.call("get_routine", id=id))["exercises"][0]["reps"] == 5


async def test_correcting_one_set_keeps_the_rest_of_the_workout(chat, server):
    sides = {"L": {"w": 14, "r": 6, "done": True}, "R": {"w": 14, "r": 5, "done": True}}
    split = {"id": "0410", "sets": [{"w": 14, "r": 11, "done": True, "sides": sides}], "target": {"side": True}}
    done = workout("w2", 12, 62.5, media=["photo"])
    done["entries"] += [split]
    done["entries"][0]["sets"] = [
        {"w": 62.5, "r": 5, "done": True, "phase": "warmup", "warmup": True, "felt": "good"},
        {"w": 62.5, "r": 5, "done": True, "at": 7},
        {"w": 62.5, "r": 5, "done": False},
    ]
    server.seed(document(workouts=[workout("w1", 9, 60), done]))
    shown = await workout_on(chat, 12)
    shown["exercises"][0]["sets"][0] = {"weight": 70, "reps": 5}
    await chat.call("log_workout", id=shown["id"], exercises=shown["exercises"], rpe=8)
    expected = deepcopy(done) | {"vol": 816.5, "prs": ["0025", "0410"]}
    expected["entries"][0]["topW"] = 70
    expected["entries"][0]["sets"][0] = {"w": 70, "r": 5, "done": True, "phase": None, "felt": "good"}
    assert unstamped(server.state()["workouts"][1]) == expected
    assert (await workout_on(chat, 12))["rpe"] == 8


async def test_a_workout_without_an_id_can_be_moved(chat, server):
    old = workout("", 12, 62.5)
    del old["id"]
    server.seed(document(workouts=[workout("w1", 9, 60), old]))
    id = (await workout_on(chat, 12))["id"]
    await chat.call("log_workout", id=id, date="2026-03-05")
    first = server.state()["workouts"][0]
    assert (first["start"], first["end"]) == (ms(5), ms(5, 19))
    assert (await workout_on(chat, 5))["id"] == id


async def test_deleting_a_workout_removes_it_in_opengym_and_hides_a_files_copy(chat, server):
    header = "Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,Seconds,Notes,Workout Notes,RPE\n"
    await chat.import_file(header + "2026-03-12 18:00:00,Push,1h,Bench Press (Barbell),1,62.5,5,0,0,,,\n", "kg")
    deleted = await chat.call("delete_item", id=(await workout_on(chat, 12))["id"], dry_run=False)
    assert (deleted["removed"], deleted["hidden"]) == (["opengym"], ["import"])
    assert [each["id"] for each in server.state()["workouts"]] == ["w1"]
    assert server.state()["exWeights"]["0025"] == {"w": 60, "d": "2026-03-09"}
    assert (await chat.call("list_workouts"))["totals"]["workouts"] == 1


async def test_changing_the_reps_of_one_exercise_changes_nothing_else(chat, server):
    """A lossy edit would dissolve the superset of the first two, or drop fields that we do not model."""
    expected = deepcopy(server.state())
    expected["routines"][0]["ex"][2]["reps"] = 15
    read = await chat.call("get_routine", id="Push")
    read["exercises"][2]["reps"] = 15
    await chat.call("build_routine", id=read["id"], exercises=read["exercises"])
    stored = server.state()
    assert json.dumps([unstamped(each) for each in stored["routines"]]) == json.dumps(
        [unstamped(each) for each in expected["routines"]]
    )
    untouched = [key for key in expected if not key.startswith("_") and key != "routines"]
    assert json.dumps([stored[key] for key in untouched]) == json.dumps([expected[key] for key in untouched])
    assert [key for key in stored if key in expected] == list(expected)


async def test_a_routine_is_created_in_the_apps_terms(chat, server):
    exercises = [
        {"exercise": "bench press", "set_count": 3, "reps": 8, "reps_max": 12, "weight": 60, "rest_seconds": 120},
        {"exercise": "bulgarian split squat", "set_count": 2, "reps": 8},
        {"exercise": "weighted plank", "set_count": 2, "seconds": 45},
    ]
    made = await chat.call("build_routine", name="Mixed", exercises=exercises, notes="Easy week")
    bench, split, plank = server.state()["routines"][-1]["ex"]
    ranged = {"id": "0025", "mode": "reps", "sets": 3, "reps": 12, "repsMin": 8, "weight": 60, "restSec": 120}
    assert bench == ranged | {"prog": "double"}
    assert (split["side"], split["reps"], plank["mode"], plank["sec"]) == (True, 16, "time", 45)
    read = await chat.call("get_routine", id=made["id"])
    assert (read["source"], read["notes"], read["exercises"][1]["reps"]) == ("opengym", "Easy week", 8)


async def test_an_edit_keeps_unknown_exercises_and_what_a_phone_adds_meanwhile(chat, server):
    state = document()
    state["routines"][1]["ex"].append({"id": "9876", "sets": 4, "reps": 9, "weight": 30})
    server.seed(state)
    id, phone = await routine_named(chat, "Legs"), Device(server)

    def rival():
        server.before_put = None
        phone.edit(lambda state, _: state["routines"][1]["ex"].append({"id": "0027", "sets": 1, "reps": 1}))
        phone.sync()

    server.before_put = rival
    await chat.call("build_routine", id=id, only="1", exercises=[{"exercise": "front squat", "weight": 60}])
    assert [each["id"] for each in server.state()["routines"][1]["ex"]] == ["0042", "9876", "0027"]


async def test_deleting_a_routine_takes_it_off_the_schedule(chat, server):
    server.seed(document(dayPlan={"2026-03-20": "push"}))
    await chat.call("delete_item", id=await routine_named(chat, "Push"), dry_run=False)
    state = server.state()
    assert ([each["id"] for each in state["routines"]], state["week"], state["dayPlan"]) == (
        ["legs"],
        {"5": ["legs"]},
        {},
    )
    assert len(state["workouts"]) == 2


async def test_the_schedule_changes_only_on_the_days_named(chat, server):
    days = [
        {"day": "Sun", "routines": ["Push", "Legs"]},
        {"day": "monday", "routines": []},
        {"day": "2026-03-19", "routines": ["Legs"]},
        {"day": "2026-03-20", "routines": []},
    ]
    shown = (await chat.call("set_gym_schedule", days=days))["gym_schedule"]["days"]
    assert server.state()["week"] == {"5": ["legs"], "0": ["push", "legs"]}
    assert [each["planned_by"] for each in shown[:5]] == ["rest", "override", "rest_override", "rest", "weekday"]
    await chat.call("set_gym_schedule", days=[{"day": "2026-03-20", "clear": True}])
    assert server.state()["dayPlan"] == {"2026-03-19": "legs"}


@pytest.mark.parametrize(("rotation_id", "code"), [("loop", "rotation_ended"), (None, "queue_comes_first")])
async def test_a_fixed_week_says_what_became_of_a_running_queue(chat, server, rotation_id, code):
    queue = {"ids": ["push", "legs"], "since": ms(15), "startsOn": "2026-03-15", "rotationId": rotation_id}
    server.seed(document(queue=queue, rotation={"id": "loop", "sequence": ["push", "legs"]}))
    result = await chat.call("set_gym_schedule", days=[{"day": "tue", "routines": ["Legs"]}])
    assert [each["code"] for each in result["findings"]] == [code]
    assert server.state()["queue"] == (None if rotation_id else queue)


async def test_a_bad_schedule_is_refused_with_every_fault(chat, server):
    await chat.call(
        "build_routine", name="Home", to="spotter", exercises=[{"exercise": "push-up", "set_count": 3, "reps": 9}]
    )
    days = [
        {"day": "2026-03-01", "routines": ["Push"]},
        {"day": "2026-03-25", "routines": ["Push", "Legs"]},
        {"day": "friday"},
        {"day": "monday", "routines": ["Home"]},
    ]
    found = await chat.findings("set_gym_schedule", days=days)
    assert [each["item"] for each in found] == [each["day"] for each in days]
    assert "is not in openGym" in found[3]["message"]
    assert server.count("PUT", "/api/data") == 0


async def test_a_weigh_in_is_added_corrected_and_deleted(chat, server):
    await chat.call("log_bodyweight", date="2026-03-08", weight=82.04)
    corrected = await chat.call("log_bodyweight", date="2026-03-10", weight=81)
    stamp = ms(18, 12)
    assert [(each["d"][-2:], each["w"], each["t"] >= stamp) for each in server.state()["bodyweight"]] == [
        ("08", 82, True),
        ("10", 81, True),
    ]
    await chat.call("delete_item", id=corrected["id"], dry_run=False)
    assert [each["weight"] for each in (await chat.call("get_bodyweight"))["entries"]] == [82]
    assert len(server.state()["bodyweight"]) == 1


async def test_the_goal_weight_is_set_in_opengym_and_follows_it(chat, server, clock):
    await chat.call("update_athlete", nutrition={"goal_weight": 78})
    assert server.state()["targetW"] == 78
    phone = Device(server)
    phone.edit(lambda state, _: state.update(targetW=76))
    phone.sync()
    clock.advance(minutes=6)
    assert (await chat.call("get_bodyweight"))["goal_weight"] == 76
    await chat.call("update_athlete", nutrition={"goal_weight": 0})
    assert server.state()["targetW"] is None


async def test_a_custom_exercise_is_created_renamed_and_deleted(chat, server):
    id = (await chat.call("save_exercise", exercise="Sandbag Lap", muscles=["glutes"], secondary_muscles=["abs"]))["id"]
    [custom] = server.state()["customEx"]
    assert (custom["bp"], custom["primaries"], custom["secondaries"]) == ("upper legs", ["gluteal"], ["abs"])
    await chat.call("save_exercise", exercise=id, name="Bag Lap")
    assert server.state()["customEx"][0]["n"] == "Bag Lap"
    await chat.call("build_routine", name="Odd", exercises=[{"exercise": id, "set_count": 2, "reps": 5}])
    await chat.call("log_workout", exercises=[{"exercise": id, "sets": [{"reps": 5}]}])
    await chat.call("delete_item", id=id, dry_run=False)
    assert (server.state()["customEx"], server.state()["routines"][-1]["ex"]) == ([], [])
    assert (await workout_on(chat, 18))["exercises"][0]["exercise"] == "Bag Lap"
