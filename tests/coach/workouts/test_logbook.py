import asyncio

import pytest

SQUATS = [{"exercise": "Back Squat", "sets": [{"weight": 60, "reps": 5, "warmup": True}, {"weight": 100, "reps": 5}]}]
RUN = {"date": "2026-03-02", "start_time": "07:00", "sport": "running", "duration_min": 30, "distance": 5}
STRONG = (
    "Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,Seconds,Notes,Workout Notes,RPE\n"
    "2026-03-02 18:00:00,Legs,1h,Squat (Barbell),1,100,5,0,0,,,\n"
)


async def count(chat):
    return (await chat.call("list_workouts"))["totals"]["workouts"]


async def test_a_logged_workout_reads_back_in_the_shape_it_was_given(chat):
    exercises = [*SQUATS, {"exercise": "Plank", "sets": [{"seconds": 90}]}]
    saved = await chat.call("log_workout", date="2026-03-02", start_time="18:00", duration_min=60, exercises=exercises)
    workout = await chat.call("get_workout", id=saved["id"])
    assert saved["status"] == "saved"
    assert [{key: each[key] for key in ("exercise", "sets")} for each in workout["exercises"]] == exercises
    assert (workout["sport"], workout["working_sets"], workout["tonnage"]) == ("strength", 1, 500)
    assert await chat.call("get_workout", date="2026-03-02") == workout


async def test_pounds_do_not_drift(spotter):
    chat = await spotter.join(units="imperial")
    saved = await chat.call(
        "log_workout", exercises=[{"exercise": "Bench Press", "sets": [{"weight": 135, "reps": 5}]}]
    )
    workout = await chat.call("get_workout", id=saved["id"])
    assert workout["units"] == {"weight": "lb", "distance": "mi"}
    assert (workout["exercises"][0]["sets"][0]["weight"], workout["tonnage"]) == (135, 675)


async def test_a_stated_unit_outranks_the_profile(chat):
    saved = await chat.call("log_workout", sport="jog", distance=3, distance_unit="miles")
    assert (saved["workout"]["sport"], saved["workout"]["distance"]) == ("running", 4.828)


async def test_unknown_figures_are_left_out_of_the_totals(chat):
    await chat.call("log_workout", sport="yoga")
    assert (await chat.call("list_workouts"))["totals"] == {"workouts": 1}


async def test_today_is_the_persons_own(spotter, clock):
    chat = await spotter.join(timezone="Pacific/Kiritimati")
    assert (await chat.call("log_workout", sport="yoga"))["workout"]["date"] == "2026-03-19"
    assert "2026-03-19" in await chat.error("log_workout", sport="yoga", date="2026-03-20")


async def test_a_repeat_returns_the_first_result_for_ten_minutes(chat, clock):
    first = await chat.call("log_workout", **RUN)
    assert await chat.call("log_workout", **RUN) == first | {"status": "repeated"}
    clock.advance(minutes=11)
    again = await chat.call("log_workout", **RUN)
    assert again["id"] != first["id"]
    assert again["findings"][0]["item"] == first["id"]


@pytest.mark.parametrize(("tool", "change"), [("delete_item", {"dry_run": False}), ("log_workout", {"rpe": 9})])
async def test_a_changed_or_deleted_workout_can_be_logged_again(chat, tool, change):
    first = await chat.call("log_workout", **RUN)
    await chat.call(tool, id=first["id"], **change)
    assert (await chat.call("log_workout", **RUN))["status"] == "saved"


async def test_concurrent_writes_sent_twice_land_once_each(chat):
    calls = [chat.call("log_workout", sport="yoga", name=f"Class {n}") for n in range(10) for _ in range(2)]
    assert sorted(each["status"] for each in await asyncio.gather(*calls)) == ["repeated"] * 10 + ["saved"] * 10
    assert await count(chat) == 10


async def test_a_dry_run_shows_the_workout_and_keeps_nothing(chat):
    preview = await chat.call("log_workout", exercises=SQUATS, dry_run=True)
    assert (preview["status"], preview["workout"]["tonnage"]) == ("dry_run", 500)
    assert "id" not in preview
    assert await count(chat) == 0
    assert (await chat.call("log_workout", exercises=SQUATS))["status"] == "saved"


async def test_a_correction_leaves_other_fields_alone_and_can_move_the_month(chat):
    saved = await chat.call("log_workout", **RUN, notes="windy")
    await chat.call("log_workout", id=saved["id"], date="2026-01-31", rpe=6)
    workout = await chat.call("get_workout", id=saved["id"])
    assert [workout[key] for key in ("date", "start_time", "distance", "rpe", "notes")] == [
        "2026-01-31", "07:00", 5, 6, "windy"
    ]  # fmt: skip
    assert await count(chat) == 1


async def test_a_correction_to_a_files_workout_survives_importing_it_again(chat):
    await chat.import_file(STRONG, "kg")
    id = (await chat.call("get_workout", date="2026-03-02"))["id"]
    await chat.call("log_workout", id=id, rpe=8, duration_min=50)
    await chat.import_file(STRONG, "kg")
    workout = await chat.call("get_workout", id=id)
    assert (workout["rpe"], workout["duration_min"], workout["sources"]) == (8, 50, ["import"])
    assert "Change them there" in await chat.error("log_workout", id=id, date="2026-03-01")


async def test_every_parts_id_finds_the_merged_workout_until_it_is_split(chat):
    await chat.import_file(STRONG, "kg")
    from_file = (await chat.call("get_workout", date="2026-03-02"))["id"]
    told = await chat.call("log_workout", date="2026-03-02", start_time="18:05", sport="strength", duration_min=55)
    assert await chat.call("get_workout", id=from_file) == await chat.call("get_workout", id=told["id"])
    await chat.call("log_workout", id=told["id"], split=True)
    assert await count(chat) == 2
    await chat.call("log_workout", id=told["id"], join=from_file)
    assert await count(chat) == 1


async def test_a_doubt_is_raised_and_can_be_settled(chat):
    await chat.import_file(STRONG, "kg")
    told = await chat.call("log_workout", date="2026-03-02", exercises=SQUATS)
    assert [each["code"] for each in told["findings"]] == ["maybe_same_workout"]
    settled = await chat.call("log_workout", id=told["id"], split=True)
    assert "findings" not in settled
    assert (await chat.call("log_workout", id=told["id"], split=True))["status"] == "repeated"
    assert await count(chat) == 2


async def test_deleting_previews_first_then_hides_a_files_copy_for_good(chat):
    await chat.import_file(STRONG, "kg")
    told = await chat.call("log_workout", date="2026-03-02", start_time="18:00", sport="strength", duration_min=60)
    assert (await chat.call("delete_item", id=told["id"]))["status"] == "dry_run"
    assert await count(chat) == 1
    deleted = await chat.call("delete_item", id=told["id"], dry_run=False)
    assert (deleted["removed"], deleted["hidden"]) == (["spotter"], ["import"])
    await chat.import_file(STRONG, "kg")
    assert await count(chat) == 0
    await chat.call("log_workout", date="2026-03-02", start_time="18:00", sport="strength", duration_min=60)
    assert (await chat.call("get_workout", date="2026-03-02"))["sources"] == ["spotter"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "give a sport"),
        ({"sport": "runing"}, "Nearest: running"),
        ({"sport": "running", "duration_min": -5}, "duration_min"),
        ({"sport": "running", "date": "2026-02-30"}, "YYYY-MM-DD"),
        ({"sport": "running", "start_time": "6pm"}, "HH:MM"),
        ({"sport": "running", "distance": 5000, "duration_min": 25}, "distance_unit"),
        ({"exercises": [{"exercise": "Squat", "sets": [{"weight": 5000, "reps": 5}]}]}, "weight_unit"),
        ({"id": "workout_0", "rpe": 5}, "list_workouts"),
    ],
)
async def test_bad_input_names_the_fix_and_saves_nothing(chat, arguments, words):
    assert words in await chat.error("log_workout", **arguments)
    assert await count(chat) == 0


async def test_pages_follow_the_cursor_and_totals_cover_the_range(chat):
    for day in range(1, 6):
        await chat.call("log_workout", **RUN | {"date": f"2026-03-0{day}"})
    await chat.call("log_workout", sport="yoga", date="2026-03-02")
    page = await chat.call("list_workouts", sport="running", start_date="2026-03-02", limit=3)
    rest = await chat.call("list_workouts", cursor=page["next_cursor"])
    assert [each["date"][-1] for each in page["workouts"] + rest["workouts"]] == ["5", "4", "3", "2"]
    assert page["totals"] == rest["totals"] == {"workouts": 4, "duration_min": 120, "distance": 20}
    assert "next_cursor" not in rest
    assert "cursor" in await chat.error("list_workouts", cursor="nonsense")


async def test_a_huge_workout_comes_in_pages(chat):
    sets = [{"weight": 102.5, "reps": 10, "rpe": 8.5, "rest_seconds": 120}] * 50
    saved = await chat.call("log_workout", exercises=[{"exercise": f"Lift {n}", "sets": sets} for n in range(20)])
    first = await chat.call("get_workout", id=saved["id"])
    second = await chat.call("get_workout", id=saved["id"], cursor=first["next_cursor"])
    assert len(first["exercises"]) + len(second["exercises"]) == 20


@pytest.mark.parametrize("correction", [{"duration_min": 20}, {"sport": "hiit"}])
async def test_correcting_a_merged_workout_leaves_it_one_until_it_is_split(chat, correction):
    await chat.import_file(STRONG, "kg")
    saved = await chat.call("log_workout", date="2026-03-02", sport="strength", duration_min=60)
    await chat.call("log_workout", id=saved["id"], **correction)
    [workout] = (await chat.call("list_workouts"))["workouts"]
    assert workout.items() >= (correction | {"sources": ["import", "spotter"], "tonnage": 500}).items()
    await chat.call("log_workout", id=saved["id"], split=True)
    assert await count(chat) == 2


@pytest.mark.parametrize("move", [{"start_time": "18:10"}, {"date": "2026-02-20"}])
async def test_a_merged_workout_is_moved_only_after_a_split(chat, move):
    await chat.import_file(STRONG, "kg")
    saved = await chat.call("log_workout", date="2026-03-02", sport="strength", duration_min=60)
    assert "split it first" in await chat.error("log_workout", id=saved["id"], **move)
    await chat.call("log_workout", id=saved["id"], split=True)
    assert (await chat.call("log_workout", id=saved["id"], **move))["workout"].items() >= move.items()
