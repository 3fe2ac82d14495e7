"""Today's program day, the plan that holds it, and the report on it."""

from tests.coach.injuries.athlete import hurt
from tests.coach.planning.builders import codes, lifting, on, plan, refusals, sets, workout
from tests.coach.programs.lifter import (
    BENCH,
    GUIDE,
    PULLDOWN,
    ROW,
    SQUAT,
    STRONGLIFTS,
    day,
    did,
    lift,
    log,
    planned,
    start_stronglifts,
    start_wendler,
    tracks,
    week,
    weights,
)
from tests.coach.returning.athlete import recovered


def names(rows):
    return list(dict.fromkeys(each["exercise"] for each in rows))


async def test_the_planned_day_comes_first_then_other_planned_lifting_then_the_next_day(chat):
    await start_stronglifts(chat)
    await plan(chat, lifting(1, sets(BENCH, 3, 40), name="Own"), planned(2, "b"), lifting(2, sets(ROW, 3, 40)))
    shown = [await chat.call("preview_session", date=on(offset)) for offset in (0, 1, 2, 3)]
    assert [each.get("program_day") or each["name"] for each in shown] == ["A", "Own", "B", "A"]
    assert [weights(each)[0] for each in shown] == [80, 40, 80, 82.5]
    assert "A, B" in await chat.error("preview_session", program_day="C")
    assert "not both" in await chat.error("preview_session", program_day="A", id=shown[1]["id"])


async def test_a_day_can_be_passed_on_to_a_routine_as_it_is(chat):
    await start_wendler(chat)
    shown = await chat.call("preview_session", program_day="squat")
    assert [bool(each.get("warmups")) for each in shown["exercises"]] == [True, False, False, False, False]
    assert weights(await chat.call("build_routine", name="Squat", exercises=shown["exercises"])) == weights(shown)


async def test_a_track_without_a_weight_shows_a_guess_and_then_takes_what_was_lifted(chat):
    await chat.call("save_program", **STRONGLIFTS)
    first = (await chat.call("preview_session"))["exercises"][0]
    assert (20 <= first["weight"] < 60, "first guess" in first["reason"]) == (True, True)
    await log(chat, 0, did(SQUAT, 60))
    assert [(await tracks(chat))[each][0] for each in (SQUAT, BENCH)] == [62.5, None]


async def test_another_gym_rounds_to_its_own_weights_and_leaves_out_what_it_lacks(chat):
    await chat.call("save_gym", name="Club", equipment=["full_gym"])
    await chat.call("save_gym", name="Garage", equipment=["garage_gym"], weight_unit="lb")
    await start_wendler(chat)
    shown = await chat.call("preview_session", program_day="Press", gym="Garage")
    assert (shown["gym"], names(shown["left_out"])) == ("Garage", [PULLDOWN])
    assert shown["exercises"][0]["plates_per_side"] == "10 + 10 lb"


async def test_a_superset_takes_the_last_entry_of_each_exercise(chat):
    both = [{"exercise": name, "scheme": "T3", "superset": "a"} for name in (PULLDOWN, "dumbbell curl")]
    await chat.call("save_program", days=[{"name": "A", "exercises": both}], schemes=GUIDE["GZCLP"]["schemes"])
    shown = (await chat.call("preview_session"))["exercises"]
    assert [(each["set_count"], each.get("superset")) for each in shown] == [(2, None), (2, None), (1, "a"), (1, "a")]


async def test_an_injury_leaves_out_what_it_forbids_and_a_stop_everything(chat):
    await start_stronglifts(chat)
    await plan(chat, planned(1), planned(3))
    assert "conflicts" not in await chat.call("save_injury", region="knee", side="left", severity="moderate")
    shown = await chat.call("preview_session")
    assert (names(shown["exercises"]), names(shown["left_out"])) == ([BENCH, ROW], [SQUAT])
    assert "knee" in (await chat.call("get_week_plan"))["workouts"][0]["left_out"][0]["reason"]
    await chat.call("check_in", red_flags=["chest_pain"])
    shown = await chat.call("preview_session")
    assert (shown["exercises"], names(shown["left_out"])) == ([], [SQUAT, BENCH, ROW])
    assert [each["state"] for each in (await chat.call("get_week_plan"))["workouts"]] == ["blocked", "blocked"]
    assert set(codes(await refusals(chat, planned(2)))) == {"injury_restriction"}


async def test_a_day_with_nothing_left_is_blocked_and_holds_up_no_other(chat):
    await start_wendler(chat)
    await plan(chat, planned(1, "Deadlift"), planned(3))
    await hurt(chat, region="back")
    shown = (await chat.call("get_week_plan"))["workouts"]
    assert [(each["name"], each["state"]) for each in shown] == [("Deadlift", "blocked"), ("Bench", "planned")]
    assert "Name another" in (await chat.call("preview_session", date=on(1)))["note"]


async def test_exercises_without_a_weight_have_none(chat):
    hold = {"name": "hold", "sets": [{"count": 2, "seconds": 45}]}
    days = [day("A", ("pull-up", "5x5"), ("plank", "hold"), ("band pull apart", "5x5"))]
    await chat.call("save_program", days=days, schemes=[STRONGLIFTS["schemes"][0], hold])
    await log(chat, 0, did("pull-up", None), {"exercise": "plank", "sets": [{"seconds": 45}, {"seconds": 30}]})
    assert weights(await chat.call("preview_session")) == [None] * 3
    [row] = (await chat.call("get_compliance_report"))["lifting"]
    assert row["exercises"][1]["missed"] == [{"set": 2, "seconds": 45, "done_seconds": 30}]


async def test_a_cap_rounds_down_drops_amrap_and_costs_no_miss(chat):
    await log(chat, -3, did(SQUAT, 130))
    await start_wendler(chat)
    await hurt(chat, "mild", "knee")  # 70% of 130 kg is 91
    shown = await chat.call("preview_session", program_day="Squat")
    squats = [each for each in shown["exercises"] if each["exercise"] == SQUAT]
    assert [(each["set_count"], each["weight"], each.get("amrap")) for each in squats] == [(3, 90, None), (5, 70, None)]
    assert "injury_cap" not in codes(await plan(chat, planned(1, "Squat")))
    await log(chat, 0, did(SQUAT, 90))
    assert (await tracks(chat))[SQUAT] == (142.5, 1, 0)


async def test_a_return_limits_each_planned_day_by_its_own_stage(chat):
    await log(chat, -22, did(SQUAT, 100))
    await recovered(chat, region="knee")
    await chat.call(
        "save_program", days=[day("A", (SQUAT, "T1"))], schemes=GUIDE["GZCLP"]["schemes"], lifts=[lift(SQUAT, 100)]
    )
    saved = await plan(chat, *(planned(offset) for offset in (0, 7, 14, 21)))
    assert "return_too_much" not in codes(saved)
    assert await week(chat) == [("A", 70), ("A", 80), ("A", 90), ("A", 100, 100)]
    [entry] = (await chat.call("preview_session"))["exercises"]
    assert (entry["set_count"], entry.get("amrap"), "return" in entry["reason"]) == (5, None, True)


async def test_a_miss_or_a_skipped_day_changes_the_rest_of_the_week(chat, clock):
    await start_stronglifts(chat)
    await plan(chat, planned(0, exercises=[sets("flurb", 1, 1)]), planned(2), planned(4))
    assert await week(chat) == [("A", 80, 55, 50), ("B", 82.5, 35, 100), ("A", 85, 57.5, 52.5)]
    await log(chat, 0, did(SQUAT, 80, 5, 5, 5, 4, 3), did(BENCH, 55), did(ROW, 50))
    assert await week(chat) == [("A", 80, 55, 50), ("B", 80, 35, 100), ("A", 82.5, 57.5, 52.5)]
    assert (await chat.call("get_coaching_snapshot"))["plan"]["today"][0]["program_day"] == "A"
    clock.advance(days=3)
    assert await week(chat) == [(None,), (None,), ("B", 80, 35, 100)]


async def test_a_plan_that_is_sent_back_or_moved_keeps_its_ids_and_stays_a_program_day(chat):
    await start_stronglifts(chat)
    await plan(chat, planned(1), planned(3))
    before = await chat.call("get_week_plan")
    again = await plan(chat, *before["workouts"], revision=0)
    assert ([each["change"] for each in again["workouts"]], again["revision"]) == (
        ["unchanged"] * 2,
        before["revision"],
    )
    await chat.call("update_weekly_plan", moves=[{"id": before["workouts"][0]["id"], "date": on(4)}])
    assert await week(chat) == [("A", 80, 55, 50), ("B", 82.5, 35, 100)]


async def test_a_day_that_the_program_lacks_is_refused_and_found_later_too(chat):
    assert codes(await refusals(chat, planned(1))) == ["unknown_program_day"]
    id = (await start_stronglifts(chat))["id"]
    found = await refusals(chat, planned(1, "C"), workout(2, duration_min=20, program_day="A"))
    assert sorted(codes(found)) == ["impossible_value", "unknown_program_day"]
    await plan(chat, planned(1))
    await chat.call("delete_item", id=id, dry_run=False)
    assert codes(await chat.call("get_week_plan")) == ["unknown_program_day"]


async def test_the_plans_checks_see_the_filled_day(chat):
    await start_stronglifts(chat)
    await log(chat, -3, did(SQUAT, 50))
    found = await chat.findings("update_weekly_plan", workouts=[planned(1), planned(3)])
    assert [each["level"] for each in found if each["code"] == "lift_too_heavy"] == ["refuse", "warn"]
    assert "lift_too_heavy" in codes(await chat.call("preview_session"))


async def test_the_report_lists_the_missed_sets_of_a_program_day_and_of_a_planned_workout(chat, clock):
    await start_stronglifts(chat)
    await plan(chat, lifting(1, sets("leg press", 1, 100), sets("leg press", 2, 80, 10), sets(PULLDOWN, 3, 40)))
    first = await log(chat, 0, did(SQUAT, 80, 5, 5, 5, 4), did(BENCH, 55), did("dumbbell curl", 10))
    clock.advance(days=1)
    second = await log(chat, 1, did("leg press", 100, 5), did("leg press", 80, 10, 8))
    squat = [{"set": 4, "weight": 80, "reps": 5, "done_reps": 4}, {"set": 5, "weight": 80, "reps": 5}]
    assert (await chat.call("get_compliance_report"))["lifting"] == [
        {
            "date": on(0),
            "workout_id": first,
            "program_day": "A",
            "extra": ["Dumbbell Curl"],
            "exercises": [
                {"exercise": SQUAT, "result": "missed", "missed": squat},
                {"exercise": BENCH, "result": "hit"},
                {"exercise": ROW, "result": "skipped"},
            ],
        },
        {
            "date": on(1),
            "workout_id": second,
            "exercises": [
                {
                    "exercise": "Leg Press",
                    "result": "hit",
                    "missed": [{"set": 3, "weight": 80, "reps": 10, "done_reps": 8}],
                },
                {"exercise": PULLDOWN, "result": "skipped"},
            ],
        },
    ]


async def test_a_workout_that_may_be_recorded_twice_counts_once_until_it_is_split(chat):
    async def counts():
        rows = (await chat.call("get_compliance_report"))["lifting"]
        return (await tracks(chat))[SQUAT], len(rows), len((await chat.call("estimate_1rm", exercise=SQUAT))["trend"])

    await start_stronglifts(chat, start_date=on(-2))
    for clock in ("08:00", "08:05"):
        id = await log(chat, -1, did(SQUAT, 80, 5, 5, 5, 4, 3), start_time=clock, duration_min=50)
    assert await counts() == ((80, 1, 1), 1, 1)
    await chat.call("log_workout", id=id, split=True)
    assert await counts() == ((80, 1, 2), 2, 2)


async def test_a_planned_workout_that_may_be_logged_twice_still_shows_its_missed_sets(chat, clock):
    await plan(chat, lifting(1, sets("leg press", 2, 80, 10)) | {"duration_min": 60})
    clock.advance(days=1)
    for start, minutes in (("08:00", 60), ("08:05", 61)):
        await log(chat, 1, did("leg press", 80, 10, 8), start_time=start, duration_min=minutes)

    [row] = (await chat.call("get_compliance_report"))["lifting"]

    assert [each["result"] for each in row["exercises"]] == ["missed"]
