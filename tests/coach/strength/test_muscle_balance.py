import pytest

from tests.coach.lifting import by, did, log


async def test_a_secondary_muscle_gets_half_and_warm_ups_nothing(chat):
    await log(chat, "03-16", did("bench press", 40, 10, 2, warmup=True), did("bench press", 80, 5, 4))
    answer = await chat.call("muscle_balance", period="week")
    muscles = by("muscle", answer["muscles"])
    assert [muscles["chest"][key] for key in ("hard_sets", "per_week", "tonnage", "level")] == [4, 4, 1600, 4]
    assert [muscles["front delts"][key] for key in ("hard_sets", "tonnage", "level")] == [2, 800, 2]
    assert "quads" in answer["neglected"]
    assert not muscles.keys() & set(answer["neglected"])


@pytest.mark.parametrize(
    ("asked", "sets"),
    [
        ({"period": "week"}, 1),
        ({"period": "month"}, 3),
        ({}, 3),
        ({"period": "all"}, 4),
        ({"start_date": "2026-02-16", "end_date": "2026-02-17"}, 2),
        ({"period": "week", "end_date": "2026-03-12"}, 2),
    ],
)
async def test_a_week_is_seven_days_and_a_month_thirty(chat, asked, sets):
    for day in ("02-16", "02-17", "03-11", "03-12"):
        await log(chat, day, did("squat", 100, 5))
    answer = await chat.call("muscle_balance", **asked)
    assert (answer["workouts"], by("muscle", answer["muscles"])["quads"]["hard_sets"]) == (sets, sets)


async def test_every_set_is_accounted_for(chat):
    plank = {"exercise": "plank", "sets": [{"seconds": 60}]}
    await log(
        chat, "03-16", plank, did("The Thing", 20, 5, 3), did("Kneeling Sandbag Curl", 10, 8, 2), did("burpee", 0, 20)
    )
    await chat.call("log_workout", sport="strength", duration_min=40)
    answer = await chat.call("muscle_balance")
    assert answer["placed_sets"] == 3
    assert answer["unplaced"] == [{"exercise": "The Thing", "sets": 3}]
    assert answer["inferred"] == [{"exercise": "Kneeling Sandbag Curl", "sets": 2}]
    assert answer["not_strength"] == [{"exercise": "Burpee", "sets": 1}]
    assert "without recorded sets, which count for no muscle: 1" in answer["note"]


async def test_assistance_is_no_tonnage_under_any_name(chat):
    await chat.call("save_exercise", exercise="assisted pull up", aliases=["Gravitron"])
    await log(chat, "03-16", did("Gravitron", 30, 8))
    lats = by("muscle", (await chat.call("muscle_balance"))["muscles"])["lats"]
    assert (lats["hard_sets"], lats.get("tonnage")) == (1, None)


async def test_a_period_and_a_start_date_contradict_each_other(chat):
    assert "not both" in await chat.error("muscle_balance", period="week", start_date="2026-01-01")


@pytest.mark.parametrize(("unplaced", "neglects"), [(2, True), (3, False)])
async def test_no_muscle_is_called_neglected_with_over_a_fifth_of_the_sets_unplaced(chat, unplaced, neglects):
    await log(chat, "03-16", did("bench press", 80, 5, 8), did("Zorblax", 50, 10, unplaced))
    answer = await chat.call("muscle_balance", period="week")
    assert bool(answer.get("neglected")) is neglects
    assert ("Over a fifth" in answer["note"]) is not neglects
