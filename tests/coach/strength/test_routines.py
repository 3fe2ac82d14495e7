import pytest

BENCH = {"exercise": "bench press", "set_count": 5, "reps": 5, "weight": 80, "rest_seconds": 120, "warmup_sets": 2}
ROW = {"exercise": "barbell row", "set_count": 3, "reps": 8, "reps_max": 12, "weight": 60, "notes": "Pause"}
CURL = {"exercise": "dumbbell curl", "set_count": 3, "reps": 12, "weight": 5}
UPPER = [BENCH | {"superset": "A"}, ROW | {"superset": "A"}, CURL]
PLATES = [{"weight": size, "count": 2} for size in (20, 10, 5, 2.5, 1.25)]


@pytest.fixture
async def home(chat):
    await chat.call("save_gym", name="Home", equipment=["garage_gym"], dumbbells=[5, 7.5, 10], plates=PLATES)


@pytest.fixture
async def upper(chat, home):
    return (await chat.call("build_routine", name="Upper", exercises=UPPER))["id"]


async def exercises(chat, id, tool="get_routine"):
    return (await chat.call(tool, id=id))["exercises"]


async def lift(chat, day, exercise, weight, reps, warmups=()):
    sets = [{"weight": kg, "reps": 20, "warmup": True} for kg in warmups]
    sets += [{"weight": weight, "reps": each} for each in reps]
    await chat.call("log_workout", date=f"2026-03-{day}", exercises=[{"exercise": exercise, "sets": sets}])


async def test_a_routine_shows_its_plates_and_warm_ups(chat, upper):
    bench = (await exercises(chat, upper))[0]
    assert (bench["bar"], bench["plates_per_side"]) == ("20 kg", "20 + 10 kg")
    assert [(each["weight"], each["reps"]) for each in bench["warmups"]] == [(40, 8), (60, 4)]
    [row] = (await chat.call("list_routines"))["routines"]
    assert (row["id"], row["name"], row["working_sets"], len(row["exercises"])) == (upper, "Upper", 11, 3)


@pytest.mark.parametrize("way", ["read back", "names alone", "only"])
async def test_changing_the_third_exercises_reps_changes_nothing_else(chat, upper, way):
    before = await exercises(chat, upper)
    expected = [*before[:2], before[2] | {"reps": 15}]
    change = {"exercise": "dumbbell curl", "reps": 15}
    edits = {
        "read back": {"exercises": expected},
        "names alone": {"exercises": [{"exercise": "bench press"}, {"exercise": "barbell row"}, change]},
        "only": {"only": 3, "exercises": [change]},
    }
    await chat.call("build_routine", id=upper, **edits[way])
    assert await exercises(chat, upper) == expected
    assert [each.get("superset") for each in expected] == ["A", "A", None]


async def test_a_swapped_exercise_keeps_its_sets_and_superset_but_not_the_weight(chat, upper):
    await chat.call("build_routine", id=upper, only="barbell row", exercises=[{"exercise": "pull up"}])
    swapped = (await exercises(chat, upper))[1]
    assert swapped == {"exercise": swapped["exercise"], "set_count": 3, "reps": 8, "reps_max": 12, "superset": "A"}


async def test_removing_half_a_superset_ends_it(chat, upper):
    saved = await chat.call("build_routine", id=upper, only="2", exercises=[])
    assert [each.get("superset") for each in saved["exercises"]] == [None, None]
    assert [each["code"] for each in saved["findings"]] == ["lone_superset"]


async def test_an_exercise_that_comes_twice_is_edited_by_position(chat, home):
    twice = [BENCH, BENCH | {"weight": 60, "reps": 10}]
    id = (await chat.call("build_routine", name="Bench", exercises=twice))["id"]
    change = [{"exercise": "bench press", "weight": 65}]
    assert "Give its position" in await chat.error("build_routine", id=id, only="bench press", exercises=change)
    saved = await chat.call("build_routine", id=id, only="2", exercises=change)
    assert [(each["weight"], each["reps"]) for each in saved["exercises"]] == [(80, 5), (65, 10)]


@pytest.mark.parametrize(
    ("entry", "code", "advice"),
    [
        (CURL | {"exercise": "dumbell crul"}, "unknown_exercise", "Dumbbell Curl"),
        (CURL | {"weight": -5}, "impossible_value", "Nearest: 5 kg"),
        (CURL | {"weight": 500}, "impossible_value", "Nearest: 10 kg"),
        (CURL | {"weight": 6}, "unavailable_weight", "Nearest: 5 or 7.5 kg"),
        (BENCH | {"weight": 100}, "unavailable_weight", "Nearest: 97.5 kg"),
        (CURL | {"exercise": "leg press"}, "missing_equipment", "leg_press_machine"),
        (CURL | {"reps_max": 8}, "unclear_sets", "reps_max"),
        ({"exercise": "plank", "set_count": 3}, "unclear_sets", "reps or seconds"),
    ],
)
async def test_one_bad_exercise_refuses_the_whole_routine_and_names_the_nearest(chat, home, entry, code, advice):
    [finding] = await chat.findings("build_routine", name="Bad", exercises=[ROW, entry])
    assert finding["code"] == code
    assert advice in finding["message"] + finding.get("fix", "")
    assert (await chat.call("list_routines"))["routines"] == []


async def test_a_superset_cannot_be_split(chat, home):
    findings = await chat.findings("build_routine", name="Bad", exercises=[UPPER[0], CURL, UPPER[1]])
    assert [each["code"] for each in findings] == ["split_superset"]


async def test_without_a_gym_an_odd_weight_only_warns_and_the_assumption_is_stated(chat):
    saved = await chat.call("build_routine", name="Arms", exercises=[CURL | {"weight": 12.5}])
    assert [(each["level"], each["code"]) for each in saved["findings"]] == [
        ("warn", "unavailable_weight"),
        ("note", "assumed_gym"),
    ]


async def test_a_routine_can_be_renamed_after_its_gym_lost_equipment(chat, upper):
    await chat.call("save_gym", remove=["dumbbells"])
    saved = await chat.call("build_routine", id=upper, name="Monday")
    assert [(each["level"], each["code"]) for each in saved["findings"]] == [("warn", "missing_equipment")]
    assert (await chat.call("preview_session", id="monday"))["findings"][0]["item"] == "Dumbbell Curl"


async def test_pounds_survive_a_round_trip_through_kilograms(chat):
    await chat.call("save_gym", equipment=["garage_gym"], plates=[{"weight": 45, "count": 4}], weight_unit="lb")
    saved = await chat.call("build_routine", name="A", exercises=[BENCH | {"weight": 225}], weight_unit="lb")
    await chat.call("build_routine", id=saved["id"], exercises=saved["exercises"])
    await chat.call("update_athlete", units="imperial")
    [bench] = await exercises(chat, saved["id"])
    assert (saved["exercises"][0]["weight"], bench["weight"], bench["plates_per_side"]) == (102.06, 225, "45 + 45 lb")


async def test_a_repeated_call_a_dry_run_and_another_target_add_no_routine(chat, upper):
    again = await chat.call("build_routine", name="Upper", exercises=UPPER)
    assert (again["status"], again["id"]) == ("repeated", upper)
    await chat.call("build_routine", name="Other", exercises=UPPER, dry_run=True)
    assert 'pass to="spotter"' in await chat.error("build_routine", name="Other", exercises=UPPER, to="fitbod")
    assert len((await chat.call("list_routines"))["routines"]) == 1


async def test_a_routine_is_deleted_only_by_its_owner_and_after_a_preview(spotter, chat, upper):
    assert "No routine has this id" in await (await spotter.join()).error("delete_item", id=upper, dry_run=False)
    await chat.call("delete_item", id=upper)
    assert await exercises(chat, upper)
    await chat.call("delete_item", id=upper, dry_run=False)
    assert "build_routine" in (await chat.call("list_routines"))["note"]


async def test_five_by_five_progresses_and_five_kilograms_does_not_jump(chat, upper):
    for day in (13, 16):
        await lift(chat, day, "Bench Press (Barbell)", 80, [5] * 5, warmups=[20, 40])
        await lift(chat, day, "dumbbell curl", 5, [12] * 3)
    bench, row, curl = await exercises(chat, upper, "preview_session")
    assert [(each["weight"], each["reps"]) for each in (bench, row, curl)] == [(82.5, 5), (60, 8), (5, 13)]
    assert "twice running" in bench["reason"]
    assert (await exercises(chat, upper))[0]["weight"] == 80


async def test_a_preview_follows_what_was_lifted_until_the_weight_is_written_anew(chat, clock, upper):
    clock.advance(days=3)
    await lift(chat, 20, "bench press", 85, [5, 5, 4])
    await chat.call("build_routine", id=upper, only="3", exercises=[CURL | {"weight": 7.5}])
    assert (await exercises(chat, upper, "preview_session"))[0]["weight"] == 85
    await chat.call("build_routine", id=upper, only="1", exercises=[BENCH | {"weight": 70}])
    assert (await exercises(chat, upper, "preview_session"))[0]["weight"] == 70
