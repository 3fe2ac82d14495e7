"""Edits after which the app has to behave as the chat was told."""

from tests.standins.opengym.profile import document, ms, workout


def said(item):
    return {key: each for key, each in item.items() if each is not None}


async def test_removing_one_of_two_slots_for_an_exercise_leaves_the_other_as_it_was(chat, server):
    heavy = {"id": "0043", "mode": "reps", "sets": 1, "reps": 3, "weight": 100, "backoff": True, "inc": 5}
    light = {"id": "0043", "mode": "reps", "sets": 3, "reps": 10, "weight": 60, "prog": "off", "tempo": "3010"}
    server.seed(document(routines=[{"id": "legs", "name": "Legs", "ex": [heavy, light]}]))
    await chat.call("build_routine", id="Legs", only="1", exercises=[])
    assert [said(each) for each in server.state()["routines"][0]["ex"]] == [light]


async def test_a_warm_up_mark_does_not_return_when_reps_become_a_hold(chat, server):
    done = workout("w1", 9, 60)
    done["entries"][0]["sets"][0]["phase"] = "warmup"
    server.seed(document(workouts=[done]))
    id = (await chat.call("get_workout", date="2026-03-09"))["id"]
    await chat.call("log_workout", id=id, exercises=[{"exercise": "bench press", "sets": [{"seconds": 20}] * 2}])
    rows = server.state()["workouts"][0]["entries"][0]["sets"]
    assert [said(each) for each in rows] == [{"sec": 20, "w": 0, "done": True}] * 2


async def test_double_progression_goes_with_the_range(chat, server):
    for dose in ({"reps": 8, "reps_max": 12}, {"reps": 5}):
        answer = await chat.call("build_routine", id="Legs", exercises=[{"exercise": "back squat", **dose}])
    assert answer["exercises"][0]["progression"] == "linear"
    assert server.state()["routines"][1]["ex"] == document()["routines"][1]["ex"]


async def test_a_weight_that_the_app_will_not_ask_for_is_pointed_out(chat):
    async def overruled(**bench):
        answer = await chat.call("build_routine", id="Push", only="1", exercises=[{"exercise": "bench press", **bench}])
        return [each["message"] for each in answer["findings"] if each["code"] == "weight_overruled"]

    assert await overruled(weight=50) == ["The app goes on from the history, and will ask for 65 kg, not 50."]
    assert await overruled(rest_seconds=120) == []
    assert await overruled(weight=45, reps=8) == []


async def test_a_workout_that_moves_takes_the_body_weight_and_the_records_of_its_new_day(chat, server):
    server.seed(document(workouts=[workout("w1", 8, 60), workout("w2", 9, 62.5)], exWeights={}))
    id = (await chat.call("get_workout", date="2026-03-08"))["id"]
    await chat.call("log_workout", id=id, date="2026-03-10")
    moved = server.state()["workouts"][-1]
    assert (moved["id"], moved["start"], moved["bw"], moved["prs"]) == ("w1", ms(10), 81.4, [])


async def test_the_best_load_so_far_follows_its_workout_to_a_new_day(chat, server):
    await chat.call("log_workout", id=(await chat.call("get_workout", date="2026-03-12"))["id"], date="2026-03-13")
    assert server.state()["exWeights"] == {"0025": {"w": 62.5, "d": "2026-03-13"}}


async def test_a_correction_with_a_long_note_names_the_limit_and_the_way_round(chat):
    id = (await chat.call("get_workout", date="2026-03-12"))["id"]
    error = await chat.error("log_workout", id=id, notes="x" * 501)
    assert ("up to 500 characters" in error, 'to="spotter"' in error) == (True, True)


async def test_logging_a_date_again_with_body_fat_corrects_its_weight(chat, server):
    await chat.call("log_bodyweight", weight=80)
    for again in ({"weight": 82, "body_fat_pct": 15}, {"weight": 83}):
        assert (await chat.call("log_bodyweight", **again))["weight_corrected_in"] == "opengym"
        [entry] = (await chat.call("get_bodyweight", start_date="2026-03-18"))["entries"]
        assert (entry["weight"], entry["body_fat_pct"]) == (again["weight"], 15)
        assert server.state()["bodyweight"][-1]["w"] == again["weight"]
    await chat.call("log_bodyweight", weight=90, to="spotter")
    assert server.state()["bodyweight"][-1]["w"] == 83
