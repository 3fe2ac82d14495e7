from tests.coach.lifting import by, did, log


def kinds(answer):
    return [(each["exercise"], each["record"]) for each in answer.get("records", [])]


async def test_each_kind_of_lift_has_its_own_kind_of_record(chat):
    plank = {"exercise": "plank", "sets": [{"seconds": 60}, {"seconds": 90}]}
    await log(chat, "03-02", did("squat", 100, 8), did("pull up", 0, 9), did("assisted dip", 20, 6), plank)
    await log(chat, "03-05", did("squat", 110, 1), did("pull up", 0, 9), did("assisted dip", 35, 10))
    lifts = by("exercise", (await chat.call("get_personal_records"))["lifts"])
    assert lifts["squat"]["heaviest"] == {"weight": 110, "reps": 1, "date": "2026-03-05"}
    assert lifts["squat"]["estimated_1rm"] == {"one_rep_max": 126.67, "weight": 100, "reps": 8, "date": "2026-03-02"}
    assert lifts["pull up"]["most_reps"] == {"reps": 9, "date": "2026-03-02"}
    assert lifts["assisted dip"]["least_assistance"]["weight"] == 20
    assert not lifts["assisted dip"].keys() & {"heaviest", "estimated_1rm"}
    assert lifts["Plank"]["longest_hold"]["seconds"] == 90


async def test_one_lift_shows_the_most_reps_at_each_weight(chat):
    await log(chat, "03-02", did("squat", 100, 5), did("squat", 90, 5), did("squat", 80, 10), did("squat", 100, 3))
    [squat] = (await chat.call("get_personal_records", exercise="back-squat"))["lifts"]
    assert [(each["weight"], each["reps"]) for each in squat["rep_maxes"]] == [(100, 5), (80, 10)]


async def test_a_range_gives_the_bests_within_it(chat):
    await log(chat, "01-02", did("squat", 140, 5))
    await log(chat, "03-02", did("squat", 100, 5))
    [squat] = (await chat.call("get_personal_records", start_date="2026-02-01"))["lifts"]
    assert squat["heaviest"]["weight"] == 100


async def test_a_workout_keeps_the_records_that_it_set_on_its_day(chat):
    first = await log(chat, "03-02", did("squat", 100, 5), did("assisted pull up", 30, 8))
    second = await log(chat, "03-05", did("Back Squat", 105, 3), did("assisted pull up", 25, 8))
    await log(chat, "03-09", did("squat", 120, 5))
    assert kinds(first) == []
    assert kinds(second) == [("squat", "heaviest"), ("assisted pull up", "least_assistance")]
    assert second["records"][0]["previous"] == {"weight": 100, "reps": 5, "date": "2026-03-02"}
    assert (await chat.call("get_workout", id=second["id"]))["records"] == second["records"]


async def test_warm_ups_ties_and_more_help_set_no_record(chat):
    await log(chat, "03-02", did("squat", 100, 5), did("assisted dip", 20, 8))
    later = await log(
        chat, "03-05", did("squat", 150, 5, warmup=True), did("squat", 100, 5), did("assisted dip", 30, 8)
    )
    assert kinds(later) == []


async def test_deleting_a_mistake_takes_its_record_with_it(chat):
    await log(chat, "03-02", did("squat", 100, 5))
    slip = await log(chat, "03-05", did("squat", 400, 5))
    await chat.call("delete_item", id=slip["id"], dry_run=False)
    assert (await chat.call("get_personal_records"))["lifts"][0]["heaviest"]["weight"] == 100


async def test_lifts_beyond_the_first_forty_are_named(chat):
    await log(chat, "03-02", *(did(f"Station {number}", 20, 5) for number in range(45)))
    answer = await chat.call("get_personal_records")
    assert (len(answer["lifts"]), len(answer["other_lifts"])) == (40, 5)
