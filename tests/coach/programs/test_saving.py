import pytest

from tests.coach.injuries.athlete import hurt
from tests.coach.planning.builders import codes, have_lifted, on
from tests.coach.programs.lifter import (
    BENCH,
    ROW,
    SQUAT,
    STRONGLIFTS,
    WENDLER,
    day,
    did,
    lift,
    log,
    start_stronglifts,
    start_wendler,
    tracks,
    weights,
)

FIVES = {"name": "5x5", "sets": [{"count": 5, "reps": 5}]}
SQUATS = {"days": [day("A", (SQUAT, "5x5"))], "schemes": [FIVES]}


async def test_every_fault_comes_back_at_once_and_nothing_is_saved(chat):
    await have_lifted(chat, -3, back_squat=(3, 100), barbell_bench_press=(3, 60))
    days = [
        day("A", (SQUAT, "531"), ("flurb", "5x5"), (BENCH, "5X5"), (ROW, "3x8")),
        day("a", (BENCH, "5x5"), (BENCH, "5x5")),
        day("Next", (ROW, "odd")),
    ]
    odd = {"name": "odd", "sets": [{"stage": 2, "reps": 5, "seconds": 30}, {"stage": 4, "reps": 8, "reps_max": 6}]}
    lifts = [lift(BENCH, 120, stage=2), lift("leg press", 100), lift(ROW, -5), lift("flurb", 20)]
    found = await chat.findings("save_program", days=days, schemes=[FIVES, WENDLER["schemes"][0], odd], lifts=lifts)
    assert sorted((each["code"], each["item"]) for each in found) == [
        ("impossible_value", f"lifts: {ROW}"),
        ("lift_too_heavy", BENCH),
        ("missing_training_max", SQUAT),
        ("unclear_sets", "day Next"),
        ("unclear_sets", "day a"),
        ("unclear_sets", f"day a: {BENCH}"),
        ("unclear_sets", f"lifts: {BENCH}"),
        ("unclear_sets", "lifts: Leg Press"),
        ("unclear_sets", "scheme odd"),
        ("unclear_sets", "scheme odd, row 1"),
        ("unclear_sets", "scheme odd, row 2"),
        ("unknown_exercise", "day A: flurb"),
        ("unknown_scheme", f"day A: {ROW}"),
    ]
    assert "105 kg" in next(each["fix"] for each in found if each["code"] == "missing_training_max")
    assert "lifting_program" not in await chat.call("get_season")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (SQUATS | {"weeks": [{"week": 1, "sport": "cycling", "duration_min": 60}]}, "call of their own"),
        ({"lifts": [lift(SQUAT, 80)]}, "needs days and schemes"),
        (SQUATS | {"start_date": on(-400)}, "within a year"),
        (SQUATS | {"schemes": [FIVES | {"sets": [{"reps": 5, "percent": 0.65}]}]}, "percent"),
        (SQUATS | {"days": [day("A", ("flurb", "5x5"))]}, "unknown_exercise"),
        (SQUATS | {"schemes": [FIVES | {"sets": [{"reps": 5}] * 41}]}, "a workout holds 40"),
        (SQUATS | {"lifts": [lift(SQUAT, 1e300, 1e300)]}, "impossible_value"),
    ],
)
async def test_what_cannot_be_a_program_is_refused_with_the_cause(chat, arguments, said):
    assert said in await chat.error("save_program", **arguments)


async def test_the_heaviest_set_of_any_stage_is_checked(chat):
    await have_lifted(chat, -3, back_squat=(1, 100))
    program = {"days": [day("A", (SQUAT, "531"))], "schemes": WENDLER["schemes"]}
    [found] = await chat.findings("save_program", **program, lifts=[lift(SQUAT, 150)])
    assert (found["code"], "142.5 kg" in found["message"]) == ("lift_too_heavy", True)


async def test_an_injury_and_missing_equipment_only_warn(chat):
    await chat.call("save_gym", name="Garage", equipment=["garage_gym"])
    await hurt(chat, region="knee")
    found = {each["item"]: (each["level"], each["code"]) for each in (await start_wendler(chat))["findings"]}
    assert (found[SQUAT], found["Lat Pulldown"]) == (("warn", "injury_restriction"), ("warn", "missing_equipment"))


async def test_it_reads_back_as_it_can_be_saved_beside_a_program_of_weeks_and_can_be_ended(chat):
    weeks = [{"week": 1, "sport": "cycling", "duration_min": 60}]
    await chat.call("save_program", goal="Ride", start_date=on(0), weeks=weeks)
    assert "id" not in await start_wendler(chat, dry_run=True)
    id = (await start_wendler(chat))["id"]
    season = await chat.call("get_season")
    saved = season["lifting_program"]
    assert (season["program"]["goal"], saved["id"], saved["start_date"]) == ("Ride", id, on(0))
    again = {key: saved[key] for key in ("goal", "start_date", "days", "schemes", "lifts")}
    await chat.call("save_program", **again)
    assert (await chat.call("get_season", id=id))["lifting_program"] == saved
    assert (await chat.call("get_coaching_snapshot"))["season"]["next_day"] == "Press"
    assert (await chat.call("get_week_brief"))["lifting_program"]["days"] == ["Press", "Deadlift", "Bench", "Squat"]
    await chat.call("delete_item", id=id, dry_run=False)
    assert (await chat.call("get_season")).keys() & {"program", "lifting_program"} == {"program"}
    assert "No lifting program" in await chat.error("preview_session", program_day="next")


async def test_a_new_weight_clears_the_misses_and_leaves_todays_workout_as_it_was_judged(chat):
    await start_stronglifts(chat)
    await log(chat, 0, did(SQUAT, 80, 5, 5, 5, 4, 3), did(BENCH, 55), did(ROW, 50))
    assert (await tracks(chat))[SQUAT] == (80, 1, 1)
    await chat.call("save_program", lifts=[lift(SQUAT, 155)], weight_unit="lb")
    now = await tracks(chat)
    assert (now[SQUAT], now[BENCH]) == ((70.31, 1, 0), (57.5, 1, 0))
    assert weights(await chat.call("preview_session")) == [70, 35, 100]
    [row] = (await chat.call("get_compliance_report"))["lifting"]
    assert row["exercises"][0]["missed"][0] == {"set": 4, "weight": 80, "reps": 5, "done_reps": 4}


async def test_new_days_keep_the_other_tracks_and_a_start_date_begins_afresh(chat):
    id = (await start_stronglifts(chat, start_date=on(-5)))["id"]
    await log(chat, -2, did(SQUAT, 80), did(BENCH, 55), did(ROW, 50))
    days = [day("A", (SQUAT, "5x5"), ("front squat", "5x5")), STRONGLIFTS["days"][1]]
    changed = (await chat.call("save_program", days=days))["lifting_program"]
    assert (changed["id"], changed["next_day"]) == (id, "B")
    assert [each.get("weight") for each in changed["tracks"]] == [82.5, None, 35, 100]
    assert codes(await chat.findings("save_program", schemes=[FIVES])) == ["unknown_scheme"]
    fresh = (await chat.call("save_program", start_date=on(0), lifts=[lift(SQUAT, 60)]))["lifting_program"]
    assert (fresh["id"] != id, fresh["next_day"]) == (True, "A")
    assert [each.get("weight") for each in fresh["tracks"]] == [60, None, None, None]
    assert [each.get("increment") for each in (await chat.call("get_season"))["lifting_program"]["lifts"]] == [5, None]


async def test_the_goal_alone_can_change(chat):
    id = (await start_stronglifts(chat))["id"]
    assert "lifts: []" in await chat.error("save_program", goal="Winter")
    renamed = (await chat.call("save_program", goal="Winter", lifts=[]))["lifting_program"]
    assert (renamed["id"], renamed["goal"], renamed["tracks"][0]["weight"]) == (id, "Winter", 80)


async def test_a_program_can_wait_for_approval(chat):
    held = await chat.call("propose_change", tool="save_program", arguments=SQUATS, reason="Time for a program")
    assert "lifting_program" not in await chat.call("get_season")
    await chat.call("answer_proposal", id=held["id"], answer="approve")
    assert list(await tracks(chat)) == [SQUAT]
