import pytest

from tests.coach.lifting import by, did, log

FITBOD = """Date,Exercise,Reps,Weight(kg),Duration(s),Distance(m),Incline,Resistance,isWarmup,Note,multiplier
2026-03-02 10:00:00 +0000,Barbell Bench Press,12,120.0,0.0,0.0,0.0,0.0,true,,1.0
2026-03-02 10:00:00 +0000,Barbell Bench Press,5,90.0,0.0,0.0,0.0,0.0,false,,1.0
"""
STRONG = """Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,Seconds,Notes,Workout Notes,RPE
2026-03-06 17:00:00,Push,1h,Bench Press (Barbell),1,96,5,0,0,,,
2026-03-06 17:00:00,Push,1h,Incline Bench Press (Barbell),1,70,5,0,0,,,
"""
HEVY = """title,start_time,end_time,description,exercise_title,superset_id,exercise_notes,set_index,set_type,\
weight_kg,reps,distance_km,duration_seconds,rpe
Push,"10 Mar 2026, 19:00","10 Mar 2026, 20:00",,Bench Press - Flat (Barbell),,,0,normal,102,5,,,
"""


async def test_one_lift_from_three_apps_under_three_spellings_is_one_trend(chat):
    for export in (FITBOD, STRONG, HEVY):
        await chat.import_file(export, "kg")
    bench = await chat.call("estimate_1rm", exercise="bench")
    assert [each["one_rep_max"] for each in bench["trend"]] == [105, 112, 119]
    assert (bench["exercise"], bench["change"]) == ("Barbell Bench Press", 14)
    assert bench["also_logged_as"] == ["Bench Press (Barbell)", "Bench Press - Flat (Barbell)"]
    table = (await chat.call("estimate_1rm"))["lifts"]
    assert [(each["one_rep_max"], each["muscles"]) for each in table] == [(119, ["chest"]), (81.67, ["chest"])]


async def test_importing_a_workout_twice_adds_one_point(chat):
    await chat.import_file(STRONG, "kg")
    await chat.import_file(STRONG, "kg")
    assert len((await chat.call("estimate_1rm", exercise="bench-press"))["trend"]) == 1


@pytest.mark.parametrize(("formula", "expected"), [("epley", 116.67), ("Brzycki", 112.5), ("lombardi", 117.46)])
async def test_the_formula_can_be_chosen(chat, formula, expected):
    await log(chat, "03-02", did("squat", 100, 5))
    assert (await chat.call("estimate_1rm", exercise="squat", formula=formula))["best"]["one_rep_max"] == expected


async def test_pounds_come_back_exactly_and_step_by_five(spotter):
    chat = await spotter.join(units="imperial")
    for day in ("03-12", "03-16"):
        await log(chat, day, did("squat", 135, 5, 5))
    squat = await chat.call("estimate_1rm", exercise="squat")
    assert (squat["best"]["weight"], squat["best"]["one_rep_max"]) == (135, 157.5)
    assert squat["progression_due"]["to"] == {"weight": 140, "reps": 5, "set_count": 5}


async def test_progressions_follow_the_persons_gym_and_rep_range(chat):
    await chat.call("save_gym", name="Home", equipment=["dumbbells", "bench"], dumbbells=[5, 7.5, 20, 22])
    await chat.call("save_exercise", exercise="dumbbell row", rep_range=[12, 15])
    weights = {"dumbbell lateral raise": 5, "dumbbell bench press": 20, "dumbbell row": 20}
    for day in ("03-12", "03-16"):
        await log(chat, day, *(did(name, kg, 12, 3) for name, kg in weights.items()))
    due = by("exercise", (await chat.call("estimate_1rm"))["progressions_due"])
    assert {name: (each["to"]["weight"], each["to"]["reps"]) for name, each in due.items()} == {
        "dumbbell lateral raise": (5, 13),
        "dumbbell bench press": (22, 8),
    }


async def test_a_gym_that_was_never_saved_is_not_said_to_lack_a_weight(chat):
    for day in ("03-12", "03-16"):
        await log(chat, day, did("leg extension", 140, 12, 3))
    assert "not saved" in (await chat.call("estimate_1rm", exercise="leg extension"))["progression_due"]["note"]


async def test_a_range_limits_the_trend_but_not_what_counts_as_a_stall(chat):
    for day in ("02-16", "02-23", "03-02", "03-09", "03-16"):
        await log(chat, day, did("deadlift", 150 if day == "02-16" else 140, 3))
    answer = await chat.call("estimate_1rm", start_date="2026-03-01")
    assert answer["lifts"][0]["one_rep_max"] == 154
    assert [(each["since"], each["workouts"]) for each in answer["stalled"]] == [("2026-02-16", 4)]
    assert (await chat.call("estimate_1rm", end_date="2026-03-10"))["stalled"] == []


@pytest.mark.parametrize(
    ("lift", "why"),
    [
        (did("assisted pull up", 30, 8), "less is better"),
        (did("push up", 0, 10), "rep records"),
        (did("leg press", 100, 15), "1 to 12 reps"),
    ],
)
async def test_a_lift_without_an_estimate_says_why(chat, lift, why):
    await log(chat, "03-02", lift)
    answer = await chat.call("estimate_1rm", exercise=lift["exercise"])
    assert "best" not in answer
    assert why in answer["note"]


async def test_a_variant_is_never_answered_with_another_lifts_figures(chat):
    await log(chat, "03-02", did("Back Squat", 100, 5))
    await chat.call("save_exercise", exercise="front squat", starting_1rm=80)
    answer = await chat.call("estimate_1rm", exercise="front squat")
    assert "best" not in answer
    assert (answer["starting_1rm"], answer["similar_logged"]) == (80, ["Back Squat"])


async def test_an_unclear_name_is_refused_with_the_logged_lifts_nearest_to_it(chat):
    await log(chat, "03-02", did("Back Squat", 100, 5))
    assert "Nearest: Back Squat" in await chat.error("estimate_1rm", exercise="back sqat")


async def test_a_lift_outside_the_catalogue_is_found_by_its_name_and_its_id(chat):
    await log(chat, "03-02", did("Gym's Blue Thing", 30, 10))
    [row] = (await chat.call("estimate_1rm"))["lifts"]
    for asked in (row["exercise"], row["exercise_id"]):
        assert (await chat.call("estimate_1rm", exercise=asked))["best"]["one_rep_max"] == 40


@pytest.mark.parametrize(
    "tool", ["estimate_1rm", "muscle_balance", "get_personal_records", "get_bodyweight", "get_nutrition_targets"]
)
async def test_an_empty_answer_has_a_note(chat, tool):
    assert (await chat.call(tool))["note"].startswith("No ")
