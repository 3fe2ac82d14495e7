"""Every tool reads a lift's history in the same way."""

import pytest

from tests.coach.lifting import by, did, import_lifts, log, planned, ramp, verdicts

BENCH_RAMP = ramp("bench press", (60, 10), (67.5, 10), (77.5, 9))


async def preview(chat, exercise, **written):
    row = {"exercise": exercise, "set_count": 3, "reps": 5, **written}
    routine = await chat.call("build_routine", name="Day", exercises=[row])
    return (await chat.call("preview_session", id=routine["id"]))["exercises"][0]


async def generated(chat, name, focus, **request):
    return by("exercise", (await chat.call("generate_workout", focus=focus, **request))["exercises"])[name]


async def test_a_ramp_to_one_top_set_is_not_prescribed_for_every_set(chat):
    await log(chat, "03-14", BENCH_RAMP)
    rows = [
        await preview(chat, "bench press", reps=8, reps_max=10),
        await generated(chat, "Barbell Bench Press", "chest"),
    ]
    for row in rows:
        assert (row["set_count"], row["weight"], row["top_set"]) == (3, 70, {"weight": 77.5, "reps": 10})
    assert (await chat.call("find_exercises", query="bench press"))["exercises"][0]["start_with"]["weight"] == 70


async def test_a_top_set_is_kept_by_a_routine_and_is_an_entry_of_its_own_in_a_plan(chat):
    await log(chat, "03-14", BENCH_RAMP)
    row = await generated(chat, "Barbell Bench Press", "chest")
    saved = await chat.call("build_routine", name="Push", exercises=[row])
    assert saved["exercises"] == [{key: row[key] for key in row if key not in ("reason", "last")}]
    assert (await chat.call("preview_session", id="Push"))["exercises"][0]["top_set"] == row["top_set"]
    [workout] = (await chat.call("update_weekly_plan", workouts=[planned(row)], dry_run=True))["workouts"]
    assert [(each["set_count"], each["weight"]) for each in workout["exercises"]] == [(1, 77.5), (2, 70)]
    flat = await chat.call("build_routine", id=saved["id"], exercises=[{"exercise": "bench press", "weight": 70}])
    assert "top_set" not in flat["exercises"][0]


async def test_a_top_set_with_its_own_reps_progresses_and_the_others_follow(chat, clock):
    top, others = {"weight": 100, "reps": 3}, {"exercise": "squat", "set_count": 3, "reps": 8, "weight": 80}
    await chat.call("build_routine", name="One", exercises=[others | {"top_set": top}])
    await chat.call("build_routine", name="Two", exercises=[{"exercise": "squat", "set_count": 1, **top}, others])
    for day in ("03-12", "03-16"):
        await log(chat, day, ramp("squat", (100, 3), (80, 8), (80, 8)))
    [one] = (await chat.call("preview_session", id="One"))["exercises"]
    assert (one["top_set"], one["weight"], one["reps"]) == ({"weight": 102.5, "reps": 3}, 80, 8)
    assert [each["weight"] for each in (await chat.call("preview_session", id="Two"))["exercises"]] == [102.5, 80]


async def test_an_approved_progression_of_one_top_set_is_for_one_set(chat):
    for day in ("03-12", "03-16"):
        await log(chat, day, ramp("bench press", (60, 5), (70, 5), (80, 5)))
    await chat.call("build_routine", name="Push", exercises=[{"exercise": "bench press", "set_count": 3, "reps": 5}])
    proposal = await chat.call("propose_change", tool="progression", arguments={"exercise": "bench"}, reason="Due")
    await chat.call("answer_proposal", id=proposal["id"], answer="approve")
    [row] = (await chat.call("get_routine", id="Push"))["exercises"]
    assert (row["weight"], row["top_set"]) == (75, {"weight": 82.5, "reps": 5})


async def test_unmarked_warm_ups_and_back_off_sets_do_not_steer_a_progression(chat):
    for day in ("03-10", "03-14"):
        await log(chat, day, ramp("deadlift", (60, 5), (100, 3), *[(140, 5)] * 3, (100, 12)))
    due = (await chat.call("estimate_1rm", exercise="deadlift"))["progression_due"]
    assert (due["from"], due["to"]) == ({"weight": 140, "reps": 5}, {"weight": 145, "reps": 5, "set_count": 3})
    row = await generated(chat, "Barbell Deadlift", "hamstrings")
    assert (row["weight"], row["reps"], row["set_count"], "top_set" in row) == (145, 5, 3, False)


async def test_one_light_day_is_passed_over_and_two_set_a_new_weight(chat):
    await import_lifts(chat, {ago: [did("squat", 60 if ago == 6 else 100, 5, 3)] for ago in (15, 12, 9, 6)})
    for row in (await preview(chat, "squat"), await generated(chat, "Barbell Back Squat", "quads")):
        assert (row["weight"], row["last"]) == (102.5, {"date": "2026-03-12", "weight": 60, "reps": 5})
        assert "2026-03-12 was a light day" in row["reason"]
    assert (await chat.call("estimate_1rm", exercise="squat"))["progression_due"]["from"]["weight"] == 100
    await log(chat, "03-15", did("squat", 60, 5, 3))
    assert (await preview(chat, "squat", set_count=4))["weight"] == 62.5


async def test_an_injurys_cap_is_of_the_working_weight_and_holds_a_top_set(chat):
    ramped = [ramp("bench press", (80, 5), (90, 5), (100, 5))]
    await import_lifts(chat, {12: ramped, 9: ramped, 6: [did("bench press", 60, 5, 3)]})
    await chat.call("save_injury", region="shoulder", severity="mild")
    row = await preview(chat, "bench press")
    assert (row["weight"], "top_set" in row) == (70, False)


@pytest.mark.parametrize("slip", [(180, 5), (80, 55)])
async def test_a_large_change_is_saved_but_no_prescription_rests_on_it(chat, slip):
    await import_lifts(chat, {ago: [did("bench press", 80, 5)] for ago in (12, 8)})
    logged = await log(chat, "03-14", did("bench press", *slip))
    assert verdicts(logged["findings"]) == [("warn", "large_change")]
    for row in (await preview(chat, "bench press"), await generated(chat, "Barbell Bench Press", "chest")):
        assert (row["weight"], row["reps"], "corrected or repeated" in row["reason"]) == (82.5, 5, True)


async def test_a_large_change_is_marked_until_it_is_repeated(chat):
    await import_lifts(chat, {ago: [did("bench press", 110 if ago == 6 else 80, 5)] for ago in (12, 9, 6)})
    assert (await chat.call("estimate_1rm", exercise="bench"))["best"]["unconfirmed"]
    assert (await chat.call("get_personal_records"))["lifts"][0]["heaviest"]["unconfirmed"]
    assert "findings" not in await log(chat, "03-15", did("bench press", 110, 5))
    assert "unconfirmed" not in (await chat.call("estimate_1rm", exercise="bench"))["best"]
    assert (await preview(chat, "bench press"))["weight"] == 112.5


@pytest.mark.parametrize(
    ("exercise", "before", "weight", "codes"),
    [
        ("deadlift", [], 900, ["implausible_set"]),
        ("dumbbell curl", [], 160, ["implausible_set"]),
        ("leg press", [], 600, []),
        ("deadlift", [100] * 3, 225, ["implausible_set"]),
        ("deadlift", [100] * 3, 140, ["large_change"]),
        ("deadlift", [100] * 2, 130, []),
        ("dumbbell curl", [10] * 3, 45, ["large_change"]),
        ("weighted pull up", [5] * 3, 15, []),
        ("assisted pull up", [10] * 3, 60, []),
    ],
)
async def test_which_sets_are_doubted(chat, exercise, before, weight, codes):
    for day, kg in enumerate(before, 10):
        await log(chat, f"03-{day}", did(exercise, kg, 5))
    logged = await log(chat, "03-16", did(exercise, weight, 5))
    assert verdicts(logged.get("findings")) == [("warn", code) for code in codes]
    [shown] = (await chat.call("get_workout", id=logged["id"]))["exercises"][0]["sets"]
    assert shown.get("doubtful", False) == (codes == ["implausible_set"])


async def test_a_doubtful_set_counts_in_totals_alone_and_clears_when_repeated(chat):
    slip = ramp("squat", (60, 5), (225, 5))
    await import_lifts(
        chat, {15: [did("squat", 100, 5)], 12: [did("squat", 100, 5)], 9: [did("squat", 100, 5)], 6: [slip]}
    )
    workout = await chat.call("get_workout", date="2026-03-12")
    assert (workout["tonnage"], "records" in workout) == (1425, False)
    assert (await chat.call("estimate_1rm", exercise="squat"))["best"]["weight"] == 100
    assert (await chat.call("get_personal_records"))["lifts"][0]["heaviest"]["weight"] == 100
    assert (await chat.call("muscle_balance"))["placed_sets"] == 5
    again = await chat.call("log_workout", id=workout["id"], exercises=workout["exercises"])
    assert verdicts(again["findings"]) == [("warn", "implausible_set")]
    await log(chat, "03-15", did("squat", 225, 5))
    assert "doubtful" not in str(await chat.call("get_workout", id=workout["id"]))


async def test_a_lift_whose_only_set_is_doubtful_is_prescribed_as_a_new_one(chat):
    await log(chat, "03-10", did("deadlift", 900, 5))
    assert (await chat.call("estimate_1rm"))["lifts"] == []
    assert (await preview(chat, "deadlift"))["weight"] < 60


async def test_a_weight_that_is_not_the_last_one_is_explained(chat):
    await import_lifts(chat, {ago: [did("dumbbell curl", 20, 6, 3)] for ago in (8, 4)})
    usual = await generated(chat, "Dumbbell Curl", "biceps")
    assert (usual["weight"], "last" in usual) == (20, False)
    assert await generated(chat, "Dumbbell Curl", "biceps", goal="general") == usual
    longer = await generated(chat, "Dumbbell Curl", "biceps", goal="hypertrophy")
    written = await preview(chat, "dumbbell curl", reps=12, weight=14)
    assert longer["last"] == written["last"] == {"date": "2026-03-14", "weight": 20, "reps": 6}
    assert (longer["weight"], "for other reps" in longer["reason"]) == (14, True)
    assert (written["weight"], "written after the lift was last done" in written["reason"]) == (14, True)


@pytest.mark.parametrize(
    ("others", "weights", "workouts"),
    [
        (range(7, 160, 7), [80] * 5, [4]),
        (range(7, 50, 7), [80] * 5, []),  # a break from all lifting
        (range(7, 160, 7), [100, 70, 75, 80, 85], []),  # on the way back
    ],
)
async def test_a_lift_that_comes_round_seldom_can_stall(chat, others, weights, workouts):
    bench = {ago: [did("bench press", kg, 5)] for ago, kg in zip((150, 100, 50, 20, 5), weights, strict=True)}
    await import_lifts(chat, {ago: [did("push up", 0, 20)] for ago in others} | bench)
    assert [each["workouts"] for each in (await chat.call("estimate_1rm"))["stalled"]] == workouts


@pytest.mark.parametrize(
    ("count", "every", "level"), [(50, 4, "intermediate"), (49, 4, "beginner"), (60, 2, "beginner")]
)
async def test_experience_is_assumed_from_the_last_year(chat, count, every, level):
    await import_lifts(chat, {3 + place * every: [did("squat", 80, 5, 3)] for place in range(count)})
    workout = await chat.call("generate_workout", duration_min=90)
    assert f"{level} is assumed" in " ".join(workout["assumed"])
    assert workout["exercises"] == (await chat.call("generate_workout", duration_min=90, experience=level))["exercises"]


@pytest.mark.parametrize("exercise", ["weighted pull up", "chin up", "Triceps Dip (Weighted)", "Weighted Ring Dip"])
async def test_a_body_weight_lifts_max_is_estimated_on_the_whole_load(chat, exercise):
    await log(chat, "03-10", did(exercise, 10, 5))
    for answer in (await chat.call("estimate_1rm", exercise=exercise), await chat.call("estimate_1rm")):
        assert ("one_rep_max" in str(answer), "log_bodyweight" in answer["note"]) == (False, True)
    await chat.call("log_bodyweight", weight=80)
    best = (await chat.call("estimate_1rm", exercise=exercise))["best"]
    record = (await chat.call("get_personal_records"))["lifts"][0]["estimated_1rm"]
    assert [(each["one_rep_max"], each["one_rep_max_total"]) for each in (best, record)] == [(25, 105)] * 2


async def test_added_weight_is_prescribed_by_the_whole_load(chat):
    await chat.call("log_bodyweight", weight=80)
    await import_lifts(chat, {ago: [did("weighted pull up", 10, 5, 3)] for ago in (8, 4)})
    assert (await preview(chat, "weighted pull up"))["weight"] == 11.25
    assert "weight" not in await preview(chat, "weighted pull up", reps=10)  # 105 kg allows 75 for twelve


async def test_a_limit_keeps_the_lifts_most_trained_lately(chat):
    def stations(numbers):
        return [did(f"Station {number} (Plate Loaded Machine)", 20 + number, 5) for number in numbers]

    await import_lifts(chat, {200: stations(range(140))} | {ago: stations(range(30)) for ago in range(3, 38, 7)})
    whole, short = await chat.call("estimate_1rm"), await chat.result("estimate_1rm", limit=25)
    assert (len(whole["lifts"]), len(whole["stalled"])) == (140, 30)
    assert len(short.content[0].text) < 10_000
    short = await chat.call("estimate_1rm", limit=25)
    assert (len(short["lifts"]), "115 of lifts" in short["note"]) == (25, True)
    assert max(each["weight"] for each in short["lifts"]) < 50
